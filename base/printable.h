#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace tactus {

/// The bytes of the character that `text` starts with. 0 if it is not UTF-8, a terminal would obey it, or XML cannot
/// hold it.
inline std::size_t printable_character_bytes(std::string_view text) {
    const auto first = static_cast<std::uint8_t>(text.front());
    const auto size = static_cast<std::size_t>(std::countl_one(first));
    if (size == 0) {
        return first >= 0x20 && first != 0x7f ? 1 : 0;
    }
    if (size == 1 || size > 4 || size > text.size()) {
        return 0;
    }
    std::uint32_t code = first & (0x7fU >> size);
    for (const char next : text.substr(1, size - 1)) {
        if (std::countl_one(static_cast<std::uint8_t>(next)) != 1) {
            return 0;
        }
        code = code << 6U | (static_cast<std::uint8_t>(next) & 0x3fU);
    }
    const std::uint32_t least = size == 2 ? 0xa0 : 1U << (5 * size - 4); // Below it are controls and overlong forms.
    const bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
    return code >= least && code <= 0x10ffff && !is_surrogate && code != 0xfffe && code != 0xffff ? size : 0;
}

/// With every other byte written as `\xNN`.
inline std::string printable(std::string_view text) {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string result;
    while (!text.empty()) {
        if (const std::size_t size = printable_character_bytes(text); size > 0) {
            result += text.substr(0, size);
            text.remove_prefix(size);
        } else {
            const auto byte = static_cast<std::uint8_t>(text.front());
            result += {'\\', 'x', digits[byte >> 4U], digits[byte & 15U]};
            text.remove_prefix(1);
        }
    }
    return result;
}

} // namespace tactus
