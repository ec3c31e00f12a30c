#pragma once

#include "sim/fixed.h"

#include <optional>

// Worked out in integers to about 50 bits, and rounded to the nearest step. Nothing if the result does not fit.

namespace tactus::sim {

/// `exponent` is not negative.
std::optional<std::int64_t> whole_power(std::int64_t base, std::int64_t exponent);

/// A negative `base` needs a whole exponent, and 0 one that is not negative.
std::optional<Fixed> power(Fixed base, Fixed exponent);

std::optional<Fixed> exponential(Fixed exponent);

/// `value` is above 0.
Fixed binary_logarithm(Fixed value);

} // namespace tactus::sim
