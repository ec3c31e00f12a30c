#pragma once

#include <charconv>
#include <concepts>
#include <memory>
#include <optional>
#include <string_view>

namespace tactus {

/// Nothing unless all of the text is one number that fits. A leading 0 means nothing, and the locale has no say.
/// For an integer, `base` may give another than 10.
template <typename Number>
std::optional<Number> parse_number(std::string_view text, std::same_as<int> auto... base) {
    Number value = 0;
    const char* end = std::to_address(text.end());
    const std::from_chars_result read = std::from_chars(std::to_address(text.begin()), end, value, base...);
    return read.ec == std::errc() && read.ptr == end ? std::optional(value) : std::nullopt;
}

} // namespace tactus
