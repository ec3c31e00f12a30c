#pragma once

#include "net/time.h"

namespace tactus::server {

/// Says when ticks are due. Each is timed from the start, not from the one before, so no error adds up.
class TickTimer {
public:
    explicit TickTimer(std::uint32_t tick_rate) : tick_rate_(tick_rate) {}

    /// The next tick is due at `now`, whatever was owed.
    void restart(net::Time now) {
        start_ = now;
        ticks_ = 0;
    }

    void count_tick() { ++ticks_; }

    net::Time next_due() const { return start_ + ticks_ * second / tick_rate_; }
    net::Time period() const { return second / tick_rate_; }

private:
    static constexpr net::Time second = std::chrono::seconds(1);

    std::int64_t tick_rate_;
    net::Time start_{};
    std::int64_t ticks_ = 0;
};

} // namespace tactus::server
