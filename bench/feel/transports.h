#pragma once

#include "content/game/loaded_game.h"
#include "net/transport/impaired.h"

#include <memory>

namespace tactus::bench {

/// Ticks from a press until the server's word on it is back, sampled each frame.
struct TransportDelay {
    const char* name = "";
    double mean = 0;
    std::uint32_t worst_twentieth = 0; ///< The 95th percentile.
};

struct TransportDelays {
    TransportDelay udp{"UDP"};
    TransportDelay data_channel{"data channel"};
    TransportDelay web_socket{"WebSocket"};
};

/// Four bots on each transport play in one room, over loopback and in real time, since DTLS and SCTP read the clock.
/// Throws if one cannot join, or is lost.
TransportDelays compare_transports(const std::shared_ptr<const content::LoadedGame>& game, content::Feed feed,
                                   const net::Impairment& network, net::Time duration);

} // namespace tactus::bench
