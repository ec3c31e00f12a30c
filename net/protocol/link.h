#pragma once

#include "net/protocol/handshake.h"

namespace tactus::net {

/// What a packet's counter and authentication tag add to it.
inline constexpr std::size_t packet_overhead_bytes = 18;
inline constexpr std::size_t max_packet_bytes = max_unreliable_bytes - packet_overhead_bytes;

/// Which of the latest packets, counted from 1, have been seen.
struct Receipts {
    std::uint64_t newest = 0;
    std::uint64_t mask = 0; ///< Bit n is packet `newest - n`.

    bool is_too_old(std::uint64_t sequence) const { return sequence + 64 <= newest; }
    bool has(std::uint64_t sequence) const {
        return sequence <= newest && !is_too_old(sequence) && (mask >> (newest - sequence) & 1U) != 0;
    }
    void add(std::uint64_t sequence);
};

struct Packet {
    enum class Kind : std::uint8_t {
        feed,
        transfer, ///< A block of a pack or a snapshot, or a receipt for some.
    };

    std::uint64_t sequence = 0;
    Bytes bytes;
    Kind kind = Kind::feed;
};

/// One end of a connection: reliable messages, and unreliable packets that arrive at most once.
class Link {
public:
    Link(Transport& transport, PeerId peer) : transport_(&transport), peer_(peer) {}

    /// Encrypts and authenticates all that follows. Packets travel only after this.
    void secure(const SessionKeys& keys) { keys_ = keys; }
    const std::optional<SessionKeys>& keys() const { return keys_; }

    void send(const Message& message);

    /// Returns its sequence number.
    std::uint64_t send_packet(ByteSpan bytes, Packet::Kind kind = Packet::Kind::feed);

    /// Each gives nothing for what is damaged, forged or repeated.
    std::optional<Message> read_message(const Bytes& bytes);
    std::optional<Packet> read_packet(ByteSpan bytes);

    /// The share of the last `packets`, up to 64, that did not arrive.
    float loss(unsigned packets = 64) const;

    std::size_t backlog() const { return transport_->backlog(peer_); }
    std::uint64_t packets_sent() const { return packets_sent_; }
    PeerId peer() const { return peer_; }
    void close() { transport_->disconnect(peer_); }

private:
    Transport* transport_;
    PeerId peer_;
    std::optional<SessionKeys> keys_;
    std::uint64_t messages_sent_ = 0;
    std::uint64_t messages_read_ = 0;
    std::uint64_t packets_sent_ = 0;
    Receipts packets_read_;
};

} // namespace tactus::net
