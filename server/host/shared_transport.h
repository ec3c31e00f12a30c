#pragma once

#include "net/transport/transport.h"

#include <deque>
#include <memory>
#include <mutex>
#include <unordered_map>

namespace tactus::server {

/// Shares one transport among threads. Each room has an endpoint of its own, on which it hears only its own clients;
/// new connections come on newcomers(). Any thread may call it, and whichever pumps it reads for all.
class SharedTransport {
public:
    explicit SharedTransport(std::unique_ptr<net::Transport> transport);
    ~SharedTransport(); ///< Its endpoints must have gone.

    net::Transport& newcomers() { return *newcomers_; }

    /// Its receive() gives only what has been pumped, and its flush() does nothing.
    std::unique_ptr<net::Transport> open_endpoint();

    /// Takes a peer off newcomers(), and holds its events until assign().
    void hold(net::PeerId peer);
    void assign(net::PeerId peer, net::Transport& endpoint);

    void pump();

    /// Sends what the endpoints were given. That looks at every peer, so it is left for a call that is expected at
    /// `next_call`, if that is within a millisecond of the last sending.
    void flush(net::Time next_call = net::Time::max());

    bool has_peers() const;
    std::size_t admitted_peers(const std::string& host) const;
    net::Traffic traffic() const;
    std::uint64_t packets_dropped() const;

private:
    class Endpoint;
    using Event = net::Transport::Event;

    struct Peer {
        std::string host;
        std::deque<Event>* inbox = nullptr; ///< Its endpoint's, or its own.
        std::deque<Event> held;
        std::size_t waiting_bytes = 0;
        bool has_gone = false; ///< Its last event is waiting.
    };

    void route(Event event);
    void redirect(net::PeerId peer, std::deque<Event>* inbox);

    mutable std::mutex mutex_;
    std::unique_ptr<net::Transport> transport_;
    std::unordered_map<net::PeerId, Peer> peers_;
    std::deque<Event>* newcomers_inbox_ = nullptr;
    net::Time pumped_at_{};
    net::Time flushed_at_{};
    std::uint64_t packets_dropped_ = 0;
    std::unique_ptr<net::Transport> newcomers_;
};

} // namespace tactus::server
