#pragma once

#include "net/transport/udp.h"

namespace tactus::net {

/// A network of datagrams inside one process, with one server. Connections over it are ENet's, as they are over UDP,
/// and run on whatever clock the caller keeps. Its transports may outlive it, and once all are made, each may have a
/// thread.
class MemoryDatagrams {
public:
    MemoryDatagrams();

    /// The server's end. A later one takes over from it, as a restarted server would.
    std::unique_ptr<Transport> listen(ListenOptions options = {}, const Impairment& impairment = {});

    /// A client's end. `host` is the IP address that the server sees it come from.
    std::unique_ptr<Transport> dial(const Impairment& impairment = {}, std::string_view host = "127.0.0.1");

    struct Mailboxes;

private:
    std::shared_ptr<Mailboxes> mailboxes_;
};

} // namespace tactus::net
