#include "net/protocol/link.h"

#include "net/protocol/bits.h"

#include <sodium.h>

namespace tactus::net {
namespace {

constexpr std::size_t tag_bytes = crypto_aead_chacha20poly1305_ietf_ABYTES;
constexpr std::size_t counter_bytes = 2;
static_assert(packet_overhead_bytes == counter_bytes + tag_bytes);

using Nonce = std::array<std::uint8_t, crypto_aead_chacha20poly1305_ietf_NPUBBYTES>;

Nonce nonce_of(Channel channel, std::uint64_t counter) {
    Nonce nonce{};
    for (std::size_t byte = 0; byte < sizeof(counter); ++byte) {
        nonce[byte] = static_cast<std::uint8_t>(counter >> (8 * byte));
    }
    nonce.back() = static_cast<std::uint8_t>(channel);
    return nonce;
}

/// Leaves `prefix_bytes` free at the start.
Bytes seal(ByteSpan plain, const Nonce& nonce, const Key& key, std::size_t prefix_bytes) {
    Bytes sealed(prefix_bytes + plain.size() + tag_bytes);
    crypto_aead_chacha20poly1305_ietf_encrypt(&sealed[prefix_bytes], nullptr, plain.data(), plain.size(), nullptr, 0,
                                              nullptr, nonce.data(), key.data());
    return sealed;
}

std::optional<Bytes> unseal(ByteSpan sealed, const Nonce& nonce, const Key& key) {
    if (sealed.size() <= tag_bytes) {
        return std::nullopt;
    }
    Bytes plain(sealed.size() - tag_bytes);
    if (crypto_aead_chacha20poly1305_ietf_decrypt(plain.data(), nullptr, nullptr, sealed.data(), sealed.size(), nullptr,
                                                  0, nonce.data(), key.data()) != 0) {
        return std::nullopt;
    }
    return plain;
}

} // namespace

void Receipts::add(std::uint64_t sequence) {
    if (sequence > newest) {
        mask = sequence - newest < 64 ? mask << (sequence - newest) : 0;
        newest = sequence;
    }
    if (!is_too_old(sequence)) {
        mask |= std::uint64_t{1} << (newest - sequence);
    }
}

void Link::send(const Message& message) {
    Bytes bytes = encode_message(message);
    if (keys_) {
        bytes = seal(bytes, nonce_of(Channel::reliable, ++messages_sent_), keys_->send, 0);
    }
    transport_->send(peer_, Channel::reliable, bytes);
}

std::uint64_t Link::send_packet(ByteSpan bytes, Packet::Kind kind) {
    TACTUS_ASSERT(keys_.has_value());
    const std::uint64_t counter = 2 * ++packets_sent_ + static_cast<std::uint64_t>(kind);
    Bytes sealed = seal(bytes, nonce_of(Channel::unreliable, counter), keys_->send, counter_bytes);
    sealed[0] = static_cast<std::uint8_t>(counter);
    sealed[1] = static_cast<std::uint8_t>(counter >> 8U);
    transport_->send(peer_, Channel::unreliable, sealed);
    return packets_sent_;
}

std::optional<Message> Link::read_message(const Bytes& bytes) {
    if (!keys_) {
        return decode_message(bytes);
    }
    const std::optional<Bytes> plain = unseal(bytes, nonce_of(Channel::reliable, messages_read_ + 1), keys_->receive);
    if (!plain) {
        return std::nullopt;
    }
    ++messages_read_;
    return decode_message(*plain);
}

std::optional<Packet> Link::read_packet(ByteSpan bytes) {
    if (!keys_ || bytes.size() < counter_bytes || bytes.size() > max_unreliable_bytes) {
        return std::nullopt;
    }
    const std::uint64_t counter = widen_16_bits(bytes[0] | std::uint64_t{bytes[1]} << 8U, 2 * packets_read_.newest);
    const std::uint64_t sequence = counter / 2;
    if (packets_read_.has(sequence) || packets_read_.is_too_old(sequence)) {
        return std::nullopt;
    }
    std::optional<Bytes> plain =
        unseal(bytes.subspan(counter_bytes), nonce_of(Channel::unreliable, counter), keys_->receive);
    if (!plain) {
        return std::nullopt;
    }
    packets_read_.add(sequence);
    return Packet{sequence, std::move(*plain), static_cast<Packet::Kind>(counter % 2)};
}

float Link::loss(unsigned packets) const {
    const auto expected = static_cast<int>(std::min<std::uint64_t>(packets_read_.newest, packets));
    return static_cast<float>(expected - std::popcount(low_bits(packets_read_.mask, packets))) /
           static_cast<float>(packets);
}

} // namespace tactus::net
