#include "net/protocol/room_code.h"

#include "content/game/online.h"
#include "content/text/unicode.h"
#include "net/protocol/keys.h"

namespace tactus::net {
namespace {

using content::code_symbols;

constexpr std::size_t code_length = 8;
constexpr std::size_t max_typed_code_bytes = 64;

// Each letter of the first looks or sounds like the symbol at its place in the second.
constexpr std::string_view mistaken_letters = "OQILZSBHNAJ";
constexpr std::string_view intended_symbols = "00112588MKK";

/// As ASCII capitals, from the full-width forms of Chinese and Japanese keyboards and Arabic's digits too.
char plain_capital(std::int32_t code) {
    if (code >= 0xFF01 && code <= 0xFF5E) {
        code += '!' - 0xFF01;
    } else if (code >= 0x660 && code <= 0x669) {
        code += '0' - 0x660;
    } else if (code == 0xA0 || code == 0x3000 || code == 0x30FC || (code >= 0x2010 && code <= 0x2015)) {
        code = ' ';
    }
    return code < 0 || code > 'z' ? '?' : static_cast<char>(code >= 'a' ? code - 'a' + 'A' : code);
}

} // namespace

std::string make_room_code(char letter) {
    const Key random = random_key();
    std::string code(1, code_symbols.find(letter) == std::string_view::npos ? code_symbols.front() : letter);
    while (code.size() < code_length) {
        code += code_symbols[random[code.size()] % code_symbols.size()];
    }
    return code.insert(code_length / 2, 1, '-');
}

std::optional<std::string> read_room_code(std::string_view typed) {
    if (typed.size() > max_typed_code_bytes) {
        return std::nullopt;
    }
    std::string code;
    while (!typed.empty()) {
        const content::Character character = content::first_character(typed);
        typed.remove_prefix(character.size);
        const char symbol = plain_capital(character.code);
        if (const std::size_t place = mistaken_letters.find(symbol); place != std::string_view::npos) {
            code += intended_symbols[place];
        } else if (code_symbols.find(symbol) != std::string_view::npos) {
            code += symbol;
        } else if (symbol > ' ' && symbol != '-') {
            return std::nullopt;
        }
    }
    return code.size() == code_length ? std::optional(code.insert(code_length / 2, 1, '-')) : std::nullopt;
}

bool is_room_code(std::string_view name) {
    return read_room_code(name) == name;
}

} // namespace tactus::net
