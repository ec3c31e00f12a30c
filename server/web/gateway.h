#pragma once

#include "net/protocol/keys.h"
#include "net/transport/datagram_port.h"
#include "net/transport/prefix.h"
#include "net/transport/udp.h"
#include "server/room/log.h"

namespace tactus::server {

/// Lets browsers in, on one port number: data channels on UDP, and WebSockets and the game's page on TCP.
class Gateway {
public:
    struct Options {
        net::Address address;
        std::string game;                      ///< The one whose page it serves. Empty serves none.
        std::size_t max_sessions = 0;          ///< Of each transport.
        std::size_t max_sessions_per_host = 0; ///< 0 is no limit.
        std::vector<net::Prefix> trusted_proxies;
        net::Impairment impairment;
        Log log;
    };

    /// HTTP connections at a time, beside the WebSockets.
    static constexpr std::size_t max_requests = 256;

    /// Takes the port, and makes the page. Callers wait until start().
    static Result<std::unique_ptr<Gateway>> open(const Options& options);

    Gateway() = default;
    Gateway(const Gateway&) = delete;
    Gateway& operator=(const Gateway&) = delete;
    virtual ~Gateway() = default;

    /// Where browsers' datagrams come. They may outlive it.
    virtual std::vector<std::unique_ptr<net::DatagramPort>> take_ports() = 0;

    /// Serves HTTP from now on, on a thread of its own.
    virtual void start(const net::Key& server_key, bool needs_password) = 0;

    virtual net::Address address() const = 0;
};

} // namespace tactus::server
