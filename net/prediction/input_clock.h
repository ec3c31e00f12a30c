#pragma once

#include "net/protocol/packets.h"

#include <deque>

namespace tactus::net {

/// Says when each tick's input is due, so that nearly all reach the server with a tick to spare and few with more.
///
/// The server reports how early an input came. With the setting that the clock had when it was sent, that gives the
/// setting at which it would have been just in time, however the clock has moved since: so nothing oscillates.
class InputClock {
public:
    explicit InputClock(std::uint32_t tick_rate) : tick_rate_(tick_rate) {}

    /// The server was at `server_tick` half a round trip ago. Inputs are to arrive `margin` ticks early.
    void start(std::uint64_t server_tick, Time now, Time round_trip, double margin);

    /// Runs a little fast or slow until it is right. It jumps, forward only, when it is far behind.
    void advance(Time now);

    /// The inputs of all ticks before this are due.
    std::uint64_t due_tick() const;

    /// How far it is to the next, from 0 to 1.
    float fraction() const;

    void note_sent(std::uint64_t tick, Time now);
    void note_timing(const InputTiming& timing, std::uint64_t server_tick, Time now);

    Time round_trip() const { return round_trip_; }
    std::int32_t lead() const { return lead_; }

private:
    struct Sent {
        std::uint64_t tick = ~std::uint64_t{0};
        Time time{};
        double shift = 0;
    };

    double position() const;

    std::uint32_t tick_rate_;
    std::uint64_t start_tick_ = 0;
    Time start_time_{};
    Time now_{};
    double margin_ = 1;
    double shift_ = 0; ///< Ticks that it is ahead of plain time since the start.
    double target_shift_ = 0;
    std::array<Sent, 512> sent_{};
    std::deque<double> needed_shifts_;
    Time round_trip_{};
    std::int32_t lead_ = 0;
};

} // namespace tactus::net
