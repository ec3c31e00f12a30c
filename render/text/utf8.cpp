#include "render/text/utf8.h"

#include <array>
#include <bit>

namespace tactus::render {
namespace {

/// The first character that needs 1, 2, 3 and 4 bytes.
constexpr std::array<char32_t, 4> smallest = {0, 0x80, 0x800, 0x10000};

bool is_character(char32_t code) {
    return code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
}

} // namespace

std::u32string decode_utf8(std::string_view text) {
    std::u32string characters;
    for (std::size_t i = 0; i < text.size();) {
        const auto lead = static_cast<unsigned char>(text[i++]);
        const auto length = static_cast<std::size_t>(std::countl_one(lead));
        if (length < 2 || length > 4) {
            characters += length == 0 ? lead : replacement_character;
            continue;
        }
        char32_t code = lead & (0x7FU >> length);
        std::size_t read = 1;
        for (; read < length && i < text.size() && (text[i] & 0xC0) == 0x80; ++read) {
            code = code << 6 | static_cast<char32_t>(text[i++] & 0x3F);
        }
        characters +=
            read == length && code >= smallest[length - 1] && is_character(code) ? code : replacement_character;
    }
    return characters;
}

std::string encode_utf8(std::u32string_view text) {
    std::string bytes;
    for (const char32_t given : text) {
        const char32_t code = is_character(given) ? given : replacement_character;
        int following = int{code >= smallest[1]} + int{code >= smallest[2]} + int{code >= smallest[3]};
        bytes += static_cast<char>(following == 0 ? code : (0xFF80U >> following) | code >> (6 * following));
        while (following-- > 0) {
            bytes += static_cast<char>(0x80 | (code >> (6 * following) & 0x3F));
        }
    }
    return bytes;
}

} // namespace tactus::render
