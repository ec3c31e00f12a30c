#include "render/scene/easing.h"

#include "render/geometry.h"

namespace tactus::render {
namespace {

/// A fall, then three bounces, each lasting half as long as the one before.
float bounce(float t) {
    constexpr float whole = 2.75F;
    float time = t * whole + 1; // From the start of an imagined first arc, of which the fall is the second half.
    float half_arc = 1;
    while (time > 2 * half_arc && half_arc > 0.125F) {
        time -= 2 * half_arc;
        half_arc /= 2;
    }
    return 1 - time * (2 * half_arc - time);
}

} // namespace

float eased(Easing easing, float t) {
    if (t <= 0 || t >= 1) {
        return t <= 0 ? 0 : 1;
    }
    const float left = 1 - t;
    switch (easing) {
    case Easing::linear:
        break;
    case Easing::in:
        return t * t;
    case Easing::out:
        return 1 - left * left;
    case Easing::in_out:
        return t < 0.5F ? 2 * t * t : 1 - 2 * left * left;
    case Easing::sine_in_out:
        return (1 - direction(180 * t).x) / 2;
    case Easing::back_out:
        return 1 + left * left * (1.7F - 2.7F * left); // Overshoots by a tenth.
    case Easing::elastic_out:
        return 1 - std::exp2(-10 * t) * direction(1170 * t).x;
    case Easing::bounce_out:
        return bounce(t);
    }
    return t;
}

} // namespace tactus::render
