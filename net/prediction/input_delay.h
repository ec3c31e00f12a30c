#pragma once

#include "net/time.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>

namespace tactus::net {

/// Ticks from a press to the tick that shows it, on the inputs feed. Each takes a tick off every rollback.
class InputDelay {
public:
    /// With no `chosen`, it follows the round trip.
    InputDelay(std::optional<std::uint32_t> chosen, std::uint32_t tick_rate)
        : ticks_(chosen.value_or(0)), is_automatic_(!chosen), tick_rate_(tick_rate) {}

    std::uint32_t ticks() const { return ticks_; }

    /// A player who is alone is never rolled back, and so needs none.
    void adjust(Time now, Time round_trip, bool is_alone) {
        constexpr double unnoticed_seconds = 0.04; // Of rollback.
        constexpr double longest_seconds = 0.05;
        constexpr double steadiness = 0.75;
        const double seconds = std::clamp((to_seconds(round_trip) - unnoticed_seconds) / 3, 0.0, longest_seconds);
        const double error = (is_alone ? 0 : seconds * tick_rate_) - ticks_;
        // Each change repeats or skips a tick of the picture, so they are rare.
        if (is_automatic_ && std::abs(error) > steadiness && now >= next_change_) {
            ticks_ = error > 0 ? ticks_ + 1 : ticks_ - 1;
            next_change_ = now + std::chrono::seconds(1);
        }
    }

private:
    std::uint32_t ticks_;
    bool is_automatic_;
    std::uint32_t tick_rate_;
    Time next_change_{};
};

} // namespace tactus::net
