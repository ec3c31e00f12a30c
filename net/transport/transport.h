#pragma once

#include "net/time.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace tactus::net {

using Bytes = std::vector<std::uint8_t>;
using ByteSpan = std::span<const std::uint8_t>;

/// Names one connection, and is never used again. Zero names none.
using PeerId = std::uint64_t;

enum class Channel : std::uint8_t {
    reliable,   ///< Once each, in order.
    unreliable, ///< May be lost, repeated or reordered.
};

/// With its headers, an unreliable message fits in a datagram on any path.
inline constexpr std::size_t max_unreliable_bytes = 1168;
inline constexpr std::size_t max_reliable_bytes = std::size_t{32} << 10U;

/// Since the transport was made. Bytes are UDP payload.
struct Traffic {
    std::uint64_t bytes_received = 0;
    std::uint64_t bytes_sent = 0;
    std::uint64_t datagrams_received = 0;
    std::uint64_t datagrams_sent = 0;

    Traffic& operator+=(const Traffic& other) {
        bytes_received += other.bytes_received;
        bytes_sent += other.bytes_sent;
        datagrams_received += other.datagrams_received;
        datagrams_sent += other.datagrams_sent;
        return *this;
    }
};

/// Carries messages between a server and its clients. No call blocks.
class Transport {
public:
    struct Event {
        enum class Kind : std::uint8_t { connected, message, disconnected };

        Kind kind = Kind::message;
        PeerId peer = 0;
        Channel channel = Channel::reliable;
        Bytes bytes;
    };

    Transport() = default;
    Transport(const Transport&) = delete;
    Transport& operator=(const Transport&) = delete;
    virtual ~Transport() = default;

    /// On a client's transport, starts a new connection to its server.
    virtual PeerId connect() = 0;

    /// Closes a connection once its reliable messages have gone. No event tells this side of it.
    virtual void disconnect(PeerId peer) = 0;

    /// The next thing that has happened, if any.
    virtual std::optional<Event> receive(Time now) = 0;

    /// Queues a message. One for a peer that has gone is dropped.
    virtual void send(PeerId peer, Channel channel, ByteSpan bytes) = 0;

    /// Sends what is queued.
    virtual void flush(Time now) = 0;

    /// Reliable bytes that the peer has yet to acknowledge.
    virtual std::size_t backlog(PeerId peer) const = 0;

    /// The peer's host, without a port: "192.0.2.7".
    virtual std::string host_of(PeerId peer) const = 0;

    virtual Traffic traffic() const = 0;
};

} // namespace tactus::net
