#pragma once

#include "server/room/handshakes.h"
#include "server/room/room.h"

#include <deque>

namespace tactus::server {

/// A transport's place in the list, and its name for the peer.
using ConnectionId = std::pair<std::size_t, net::PeerId>;

/// Owns a room's connections, and limits what a client may send. A connection comes out of it only once it has shaken
/// hands and given the password, and its first event is always its Join.
class Connections {
public:
    struct Gone {};
    struct Event {
        ConnectionId connection;
        std::variant<Gone, net::Message, net::Packet> what;
    };

    /// `options` must outlive it.
    Connections(const RoomOptions& options, std::uint32_t tick_rate);

    void listen(std::unique_ptr<net::Transport> transport);

    /// Takes the transports and the key of the room that this one goes on from. Its clients lose their links, and so
    /// resume here.
    void take_over(Connections& old);

    /// Takes a client that has passed its checks, and whose events will come on that transport.
    ConnectionId admit(std::size_t transport, const JoinRequest& request);

    std::optional<Event> receive(net::Time now);

    /// Ends handshakes that have stalled, and sends what is queued.
    void flush(net::Time now);

    net::Link& link(ConnectionId id) { return open_.at(id).link; }
    const Credentials& credentials(ConnectionId id) const { return open_.at(id).credentials; }
    const std::string& host(ConnectionId id) const { return credentials(id).host; }

    /// No event follows for that connection.
    void close(ConnectionId id, const std::optional<net::message::Farewell>& farewell);
    void refuse(ConnectionId id, const std::string& reason, net::Remedy remedy = net::Remedy::none);

    /// Everyone who is connected, or connects later, is told this.
    void shut(const net::message::Farewell& farewell);

    std::uint64_t refusals() const;
    std::uint64_t packets_rejected() const;
    net::Traffic traffic() const;

private:
    struct Listener {
        std::unique_ptr<net::Transport> transport;
        Handshakes handshakes;
    };

    struct Connection {
        net::Link link;
        Credentials credentials;
        RateLimit messages;
        RateLimit packets;
        RateLimit receipts;
    };

    std::optional<Event> greet(std::size_t transport, const net::Transport::Event& event, net::Time now);
    std::optional<Event> read(ConnectionId id, const net::Transport::Event& event, net::Time now);

    const RoomOptions& options_;
    std::uint32_t tick_rate_;
    net::KeyPair key_;
    std::optional<net::Key> password_;
    std::deque<Listener> listeners_;
    std::map<ConnectionId, Connection> open_;
    net::Time now_{};
    std::size_t events_this_update_ = 0;
    std::uint64_t packets_rejected_ = 0;
};

} // namespace tactus::server
