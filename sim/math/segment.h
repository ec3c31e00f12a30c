#pragma once

#include "sim/math/box.h"

#include <optional>

namespace tactus::sim {

/// A straight path. A time along it runs from 0 to `whole`.
struct Segment {
    static constexpr std::int64_t whole = std::int64_t{1} << 30;
    static constexpr Fixed longest = Fixed::from_int(32768); ///< Along each axis, so that times cannot overflow.

    Vec2 from;
    Vec2 delta;

    constexpr Vec2 at(std::int64_t time) const { return from + Vec2{delta.x * time / whole, delta.y * time / whole}; }

    /// When it is first strictly inside `box`, if ever.
    constexpr std::optional<std::int64_t> entry(const Box& box) const {
        std::int64_t enter = 0;
        std::int64_t leave = whole;
        const auto clip = [&](Fixed low, Fixed high, Fixed step) {
            if (step.raw == 0) {
                return low.raw < 0 && high.raw > 0;
            }
            const Fixed span = abs(step);
            const Fixed first = std::clamp(step.raw > 0 ? low : -high, Fixed{}, span);
            const Fixed last = std::clamp(step.raw > 0 ? high : -low, Fixed{}, span);
            enter = std::max(enter, (first.raw * whole + span.raw - 1) / span.raw);
            leave = std::min(leave, (last.raw * whole + span.raw - 1) / span.raw);
            return enter < leave;
        };
        const Box relative = {box.min - from, box.max - from};
        if (clip(relative.min.x, relative.max.x, delta.x) && clip(relative.min.y, relative.max.y, delta.y)) {
            return enter;
        }
        return std::nullopt;
    }
};

/// Whether two boxes overlapped at any time on their straight ways to where they are now.
constexpr bool swept_overlap(const Box& a, Vec2 a_travel, const Box& b, Vec2 b_travel) {
    if (overlap(a, b)) {
        return true;
    }
    const Vec2 back = b_travel - a_travel;
    return back != Vec2{} && Segment{{}, back}.entry({b.min - a.max, b.max - a.min}).has_value();
}

} // namespace tactus::sim
