#pragma once

#include <cstdint>

namespace tactus::render {

enum class Easing : std::uint8_t { linear, in, out, in_out, sine_in_out, back_out, elastic_out, bounce_out };

/// Takes 0 to 0 and 1 to 1. `back_out` and `elastic_out` overshoot on the way.
float eased(Easing easing, float t);

} // namespace tactus::render
