#pragma once

#include "net/prediction/input_clock.h"
#include "net/session/connection.h"
#include "sim/bot.h"

namespace tactus::bench {

/// A client of the state feed that costs a server what any other does, and its own machine far less: it keeps time,
/// sends a bot's controls and acknowledges each snapshot, but never decodes one.
class BlindClient {
public:
    /// `options` has the game. The bot thinks about `world`, which must outlive it.
    BlindClient(std::unique_ptr<net::Transport> transport, net::SessionOptions options, const sim::State& world,
                std::uint64_t seed);

    void update(net::Time now);
    bool is_playing() const { return inputs_.receipts.newest > 0; }

private:
    void read(const net::Connection::Incoming& incoming, net::Time now);

    net::Connection connection_;
    const sim::Game& game_;
    const sim::State& world_;
    sim::Bot bot_;
    net::InputClock clock_;
    net::InputPacket inputs_{.players = 1};
};

} // namespace tactus::bench
