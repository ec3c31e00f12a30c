#pragma once

#include "net/protocol/packets.h"

#include <deque>

// A client numbers its commands, and repeats each in every packet until the server says that it has been run. Both
// ends keep their counts when a link is made again, so a command runs exactly once, and in order.

namespace tactus::net {

inline constexpr std::size_t max_waiting_commands = 32;
inline constexpr std::uint32_t commands_per_second = 20; ///< Of one client, after as many at once.

/// A client's commands, until its confirmed world shows what they did.
class CommandOutbox {
public:
    /// False if too many are waiting. Its tick is set by schedule().
    bool add(TimedCommand command);

    /// Gives `tick` to those that have none, or a later one from a clock that has since been set back.
    void schedule(std::uint64_t tick);

    void fill(InputPacket& packet) const;

    /// The server had run `taken` commands by its world of `tick`.
    void acknowledge(std::uint32_t taken, std::uint64_t tick);
    void forget_confirmed(std::uint64_t confirmed_tick);

    /// Appends those to predict on `tick`. Any that are late go on `first_tick`, where the prediction began.
    void predict(std::uint64_t tick, std::uint64_t first_tick, std::span<const std::uint16_t> seats,
                 std::vector<sim::Input>& inputs) const;

    bool empty() const { return waiting_.empty(); }

private:
    static constexpr std::uint64_t never = ~std::uint64_t{0};
    struct Waiting {
        TimedCommand command;
        std::uint64_t run_by = never;
    };

    std::deque<Waiting> waiting_;
    std::uint32_t first_number_ = 0;
};

/// One client's commands, waiting at the server for their ticks.
class CommandQueue {
public:
    /// `server_tick` is the next to run.
    void add(const InputPacket& packet, std::uint64_t server_tick, std::uint32_t tick_rate);

    /// The next that is due on `tick`. Those over the rate wait their turn.
    std::optional<TimedCommand> take(std::uint64_t tick, std::uint32_t tick_rate);

    /// How many have been taken, unless the client has shown that it knows.
    std::optional<std::uint32_t> news() const { return taken_ == known_ ? std::nullopt : std::optional(taken_); }

private:
    std::deque<TimedCommand> waiting_;
    std::uint32_t taken_ = 0;
    std::uint32_t known_ = 0;
    std::uint64_t paid_until_ = 0; ///< In ticks times commands_per_second.
    std::uint64_t last_tick_ = 0;
    std::size_t cells_in_tick_ = 0;
};

} // namespace tactus::net
