#pragma once

#include "net/transport/transport.h"

#include <memory>

namespace tactus::net {

/// A perfect network inside one process, with one server. Its transports may outlive it, and each may have a thread.
class MemoryNetwork {
public:
    MemoryNetwork();

    /// The server's end. A later one takes over from it, as a restarted server would.
    std::unique_ptr<Transport> listen();

    /// A client's end. `host` is where the server sees it come from.
    std::unique_ptr<Transport> dial(std::string host = "local");

    struct Wires;

private:
    std::shared_ptr<Wires> wires_;
};

} // namespace tactus::net
