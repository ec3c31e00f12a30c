#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace tactus {

/// The bytes of the character that `text` starts with, if a terminal would obey it or XML cannot hold it. Otherwise 0.
inline std::size_t unprintable_bytes(std::string_view text) {
    const auto byte = [&](std::size_t at) { return at < text.size() ? static_cast<unsigned char>(text[at]) : 0U; };
    if (byte(0) < 0x20 || byte(0) == 0x7f) {
        return 1;
    }
    if (byte(0) == 0xc2 && byte(1) >= 0x80 && byte(1) < 0xa0) {
        return 2;
    }
    return text.starts_with("\xef\xbf\xbe") || text.starts_with("\xef\xbf\xbf") ? 3 : 0;
}

/// UTF-8 with the bytes of each such character written as `\xNN`.
inline std::string printable(std::string_view text) {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string result;
    for (std::size_t to_escape = 0; !text.empty(); text.remove_prefix(1)) {
        to_escape = to_escape > 1 ? to_escape - 1 : unprintable_bytes(text);
        if (const auto byte = static_cast<unsigned char>(text.front()); to_escape > 0) {
            result += {'\\', 'x', digits[byte >> 4U], digits[byte & 15U]};
        } else {
            result += text.front();
        }
    }
    return result;
}

} // namespace tactus
