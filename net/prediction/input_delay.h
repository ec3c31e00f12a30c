#pragma once

#include "net/time.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <utility>

namespace tactus::net {

/// Ticks from a press to the tick that shows it, on the inputs feed. Each takes a tick off every rollback.
class InputDelay {
public:
    /// With no `chosen`, it follows the round trip.
    InputDelay(std::optional<std::uint32_t> chosen, std::uint32_t tick_rate)
        : wanted_(chosen.value_or(0)), ticks_(wanted_), is_automatic_(!chosen), tick_rate_(tick_rate) {}

    /// It has a fraction while it changes, which it does by running the picture a little slow or fast.
    double ticks() const { return ticks_; }

    /// A player who is alone is never rolled back, and so needs none.
    void adjust(Time now, Time round_trip, bool is_alone) {
        constexpr double unnoticed_seconds = 0.04; // Of rollback.
        constexpr double longest_seconds = 0.05;
        constexpr double steadiness = 0.75;
        constexpr double change_of_pace = 0.04;
        const double seconds = std::clamp((to_seconds(round_trip) - unnoticed_seconds) / 3, 0.0, longest_seconds);
        const double best = is_alone ? 0 : seconds * tick_rate_;
        if (is_automatic_ && std::abs(best - wanted_) > steadiness) {
            wanted_ = std::round(best);
        }
        const double elapsed = std::clamp(to_seconds(now - std::exchange(adjusted_at_, now)) * tick_rate_, 0.0, 1.0);
        ticks_ = std::clamp(wanted_, ticks_ - change_of_pace * elapsed, ticks_ + change_of_pace * elapsed);
    }

private:
    double wanted_;
    double ticks_;
    bool is_automatic_;
    std::uint32_t tick_rate_;
    Time adjusted_at_{};
};

} // namespace tactus::net
