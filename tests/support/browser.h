#pragma once

#include "net/transport/datagram_port.h"

// What a browser does to reach a server's --web port, for tests and benchmarks that have no browser.

namespace tactus::test {

/// A signed binding request, as long as a browser's.
net::Bytes stun_request();

/// A client's port: a data channel over the UDP of `wire`. It is for the thread that has any others.
std::unique_ptr<net::DatagramPort> dial_data_channel(std::unique_ptr<net::DatagramPort> wire);

/// `more_headers` each end with CR LF.
std::string web_socket_request(const std::string& more_headers = "");

/// A masked binary frame of up to 65,535 bytes.
net::Bytes web_socket_frame(net::ByteSpan message);

/// A client's port: a WebSocket to this machine.
std::unique_ptr<net::DatagramPort> dial_web_socket(std::uint16_t port, const std::string& more_headers = "");

/// A TCP connection to this machine, whose calls do not block.
int dial_tcp(std::uint16_t port);

} // namespace tactus::test
