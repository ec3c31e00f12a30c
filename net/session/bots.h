#pragma once

#include "net/session/client_session.h"
#include "sim/bot.h"

namespace tactus::net {

/// A client without a window: a real session, played by the game's bot.
class BotClient {
public:
    BotClient(std::unique_ptr<Transport> transport, SessionOptions options, std::uint64_t seed);

    void update(Time now);

    ClientSession& session() { return session_; }
    const ClientSession& session() const { return session_; }

private:
    ClientSession session_;
    std::uint64_t seed_;
    std::vector<std::uint16_t> seats_;
    std::vector<sim::Bot> minds_;
    std::uint64_t thought_tick_ = 0;
};

} // namespace tactus::net
