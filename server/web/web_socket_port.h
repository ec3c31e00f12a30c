#pragma once

#include "net/transport/datagram_port.h"
#include "os/tcp.h"
#include "server/room/log.h"
#include "server/web/session_limits.h"

#include <mutex>

namespace tactus::server {

/// Connections that have asked to be WebSockets, on their way from the page's thread to the port.
struct WebSocketArrivals {
    struct Arrival {
        os::TcpStream stream;
        os::IpAddress client; ///< Behind a trusted proxy, it is not the stream's other end.
        std::string reply;    ///< Yet to be sent.
    };

    static constexpr std::size_t max_waiting = 256;

    std::mutex mutex;
    std::vector<Arrival> waiting;
};

/// Browsers' WebSockets. `sockets` is for it alone.
std::unique_ptr<net::DatagramPort> web_socket_port(std::shared_ptr<WebSocketArrivals> arrivals, os::SocketSet sockets,
                                                   SessionLimits limits, Log log);

} // namespace tactus::server
