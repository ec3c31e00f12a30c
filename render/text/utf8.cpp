#include "render/text/utf8.h"

#include <utf8proc.h>

#include <array>

namespace tactus::render {

std::u32string decode_utf8(std::string_view text) {
    std::u32string characters;
    while (!text.empty()) {
        utf8proc_int32_t code = 0;
        utf8proc_ssize_t size =
            utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &code);
        characters += size > 0 ? static_cast<char32_t>(code) : replacement_character;
        if (size <= 0) { // The bytes that continue a malformed sequence go with it.
            for (size = 1; size < std::ssize(text) && (text[static_cast<std::size_t>(size)] & 0xC0) == 0x80;) {
                ++size;
            }
        }
        text.remove_prefix(static_cast<std::size_t>(size));
    }
    return characters;
}

std::string encode_utf8(std::u32string_view text) {
    std::string bytes;
    for (const char32_t given : text) {
        const bool is_valid = utf8proc_codepoint_valid(static_cast<utf8proc_int32_t>(given));
        const auto code = static_cast<utf8proc_int32_t>(is_valid ? given : replacement_character);
        std::array<utf8proc_uint8_t, 4> encoded{};
        const utf8proc_ssize_t size = utf8proc_encode_char(code, encoded.data());
        bytes.append(encoded.begin(), encoded.begin() + size);
    }
    return bytes;
}

char32_t capital_of(char32_t character) {
    // Unicode has a capital ß, but no keyboard shows it.
    return character == U'ß' ? character
                             : static_cast<char32_t>(utf8proc_toupper(static_cast<utf8proc_int32_t>(character)));
}

} // namespace tactus::render
