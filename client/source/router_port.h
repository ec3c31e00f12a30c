#pragma once

#include "os/ip_address.h"

#include <memory>

namespace tactus::client {

/// Has the router pass a UDP port on to this machine, by UPnP, for as long as this lasts. No call blocks: a thread of
/// its own asks, renews the lease, and gives the port back. The program's exit waits a moment for that. It is not in
/// the web player.
class RouterPort {
public:
    enum class State : std::uint8_t {
        asking,
        open,
        no_router,
        refused,
        shared_address, ///< The router has no public address: a carrier's NAT, or another router, is beyond it.
    };

    struct Outcome {
        State state = State::asking;
        os::SocketAddress outside; ///< While it is open.
    };

    /// `local` is the game's socket.
    explicit RouterPort(const os::SocketAddress& local);
    RouterPort(const RouterPort&) = delete;
    RouterPort& operator=(const RouterPort&) = delete;
    ~RouterPort();

    Outcome outcome() const;

    struct Task;

private:
    std::shared_ptr<Task> task_;
};

} // namespace tactus::client
