#pragma once

#include "net/protocol/link.h"
#include "server/room/rate_limit.h"
#include "server/room/room.h"

#include <map>

namespace tactus::server {

/// A transport's place in the gate's list, and its name for the peer.
using ConnectionId = std::pair<std::size_t, net::PeerId>;

/// Owns the connections: the version check, the key exchange, the password, and limits on what a client may send. A
/// connection comes out of it only once it has passed them all, and its first event is always its Join.
class Gate {
public:
    struct Gone {};
    struct Event {
        ConnectionId connection;
        std::variant<Gone, net::Message, net::Packet> what;
    };

    /// `options` must outlive it.
    Gate(const RoomOptions& options, std::uint32_t tick_rate);

    void listen(std::unique_ptr<net::Transport> transport) { transports_.push_back(std::move(transport)); }

    std::optional<Event> receive(net::Time now);

    /// Ends handshakes that have stalled, and sends what is queued.
    void flush(net::Time now);

    net::Link& link(ConnectionId id) { return connections_.at(id).link; }
    const std::string& host(ConnectionId id) const { return connections_.at(id).host; }

    /// No event follows for that connection.
    void close(ConnectionId id, const std::optional<net::message::Farewell>& farewell);
    void refuse(ConnectionId id, const std::string& reason);

    /// Everyone who is connected, or connects later, is told this.
    void shut(const net::message::Farewell& farewell);

    std::uint64_t packets_rejected() const { return packets_rejected_; }
    net::Traffic traffic() const;

private:
    struct Connection {
        net::Link link;
        std::string host;
        net::Time opened_at{};
        RateLimit messages;
        RateLimit packets;
        bool has_joined = false;
    };

    void admit(ConnectionId id, net::Time now);
    std::optional<Event> read(ConnectionId id, const net::Transport::Event& event, net::Time now);
    void greet(ConnectionId id, const net::Message& message);
    bool check_password(ConnectionId id, const net::message::Join& join);

    const RoomOptions& options_;
    std::uint32_t tick_rate_;
    net::KeyPair key_;
    std::optional<net::Key> password_;
    std::vector<std::unique_ptr<net::Transport>> transports_;
    std::map<ConnectionId, Connection> connections_;
    std::optional<net::message::Farewell> shut_with_;
    RateLimit refusal_logs_{2, 50};
    net::Time now_{};
    std::size_t events_this_update_ = 0;
    std::uint64_t packets_rejected_ = 0;
};

} // namespace tactus::server
