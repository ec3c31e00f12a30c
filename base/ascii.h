#pragma once

namespace tactus {

constexpr bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

/// What a name can start with. Every byte of a character beyond ASCII counts.
constexpr bool is_letter(char c) {
    return c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || static_cast<unsigned char>(c) >= 0x80;
}

} // namespace tactus
