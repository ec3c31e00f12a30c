#pragma once

#include "net/protocol/packets.h"

namespace tactus::net {

/// One client's inputs, waiting at the server for their ticks.
class InputQueue {
public:
    /// Ticks. An input from further ahead is left for a later packet to bring again.
    static constexpr std::size_t max_lead = 128;

    /// Drops all, and from now on takes only the packets of the epoch that it returns.
    std::uint8_t restart();

    /// `server_tick` is the next to run.
    void add(const InputPacket& packet, std::uint64_t server_tick);

    struct Taken {
        LocalControls controls{};
        bool is_expected = false;          ///< The client has begun to send inputs.
        std::optional<std::uint32_t> lead; ///< Ticks that it had to spare; nothing if it has not come.
    };

    /// Call once for each tick. A missing input repeats the newest one, and a tap that came late is played now.
    /// For a client that `is_silent`, a missing input holds nothing.
    Taken take(std::uint64_t tick, bool is_silent);

    /// The worst-timed input since the last call.
    std::optional<InputTiming> take_timing() { return std::exchange(worst_, std::nullopt); }

private:
    struct Waiting {
        std::uint64_t tick = ~std::uint64_t{0};
        std::uint32_t lead = 0;
        LocalControls controls{};
    };

    std::uint8_t epoch_ = 0;
    std::uint64_t end_tick_ = 0; ///< After the newest input so far; 0 before any.
    std::array<Waiting, max_lead> waiting_{};
    LocalControls held_{};    ///< The newest input whose tick has come.
    LocalControls applied_{}; ///< What the last tick was given.
    LocalControls missed_{};  ///< The presses and pushes that began in late inputs.
    std::optional<InputTiming> worst_;
};

} // namespace tactus::net
