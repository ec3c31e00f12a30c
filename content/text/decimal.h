#pragma once

#include "sim/fixed.h"

#include <cstdint>
#include <optional>
#include <string_view>

namespace tactus::content {

/// The value nearest to a decimal such as `-2.25`, `.5` or `1e-3`, with halves away from zero. It uses integers only,
/// so every platform and locale agrees. Nothing if the text is not a number or is out of range.
std::optional<sim::Fixed> parse_fixed(std::string_view text);

/// A whole number in decimal, with an optional sign and nothing else.
std::optional<std::int64_t> parse_integer(std::string_view text);

} // namespace tactus::content
