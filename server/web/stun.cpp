#include "server/web/stun.h"

#include <openssl/evp.h>
#include <openssl/hmac.h>
#include <zlib.h>

#include <algorithm>
#include <array>

namespace tactus::server {
namespace {

// From RFC 8489.
constexpr std::size_t stun_header_bytes = 20;
constexpr std::size_t stun_cookie_offset = 4; // The transaction's id follows it.
constexpr std::array<std::uint8_t, 4> stun_cookie{0x21, 0x12, 0xA4, 0x42};
constexpr std::size_t binding_request = 0x0001;
constexpr std::size_t binding_success = 0x0101;
constexpr std::size_t message_integrity = 0x0008;
constexpr std::size_t xor_mapped_address = 0x0020;
constexpr std::size_t stun_fingerprint = 0x8028;
constexpr std::size_t attribute_header_bytes = 4;
constexpr std::size_t max_stun_bytes = 548;

using StunSignature = std::array<std::uint8_t, 20>;

std::size_t read_16(net::ByteSpan bytes, std::size_t at) {
    return std::size_t{bytes[at]} << 8U | bytes[at + 1];
}

void append_16(net::Bytes& bytes, std::size_t number) {
    bytes.push_back(static_cast<std::uint8_t>(number >> 8U));
    bytes.push_back(static_cast<std::uint8_t>(number));
}

/// As it will be with one more attribute, of this size.
void set_stun_length(net::Bytes& message, std::size_t value_bytes) {
    const std::size_t length = message.size() - stun_header_bytes + attribute_header_bytes + value_bytes;
    message[2] = static_cast<std::uint8_t>(length >> 8U);
    message[3] = static_cast<std::uint8_t>(length);
}

StunSignature signature_after(net::Bytes& message) {
    StunSignature signature{};
    set_stun_length(message, signature.size());
    HMAC(EVP_sha1(), ice_password.data(), static_cast<int>(ice_password.size()), message.data(), message.size(),
         signature.data(), nullptr);
    return signature;
}

bool is_signed(net::ByteSpan request) {
    for (std::size_t at = stun_header_bytes; at + attribute_header_bytes <= request.size();) {
        const std::size_t size = read_16(request, at + 2);
        const net::ByteSpan rest = request.subspan(at + attribute_header_bytes);
        if (size > rest.size()) {
            return false;
        }
        if (read_16(request, at) == message_integrity) {
            net::Bytes before(request.begin(), request.begin() + static_cast<std::ptrdiff_t>(at));
            return std::ranges::equal(signature_after(before), rest.first(size));
        }
        at += attribute_header_bytes + (size + 3) / 4 * 4;
    }
    return false;
}

} // namespace

void seal_stun(net::Bytes& message) {
    const StunSignature signature = signature_after(message);
    append_16(message, message_integrity);
    append_16(message, signature.size());
    message.insert(message.end(), signature.begin(), signature.end());

    set_stun_length(message, sizeof(std::uint32_t));
    const std::size_t checksum = crc32_z(0, message.data(), message.size()) ^ 0x5354554EU;
    for (const std::size_t half : {stun_fingerprint, sizeof(std::uint32_t), checksum >> 16U, checksum}) {
        append_16(message, half);
    }
}

net::Bytes answer_stun(net::ByteSpan request, const os::SocketAddress& sender) {
    if (request.size() < stun_header_bytes || request.size() > max_stun_bytes ||
        read_16(request, 0) != binding_request || read_16(request, 2) != request.size() - stun_header_bytes ||
        !std::ranges::equal(request.subspan(stun_cookie_offset, stun_cookie.size()), stun_cookie) ||
        !is_signed(request)) {
        return {};
    }
    const net::ByteSpan mask = request.subspan(stun_cookie_offset, stun_header_bytes - stun_cookie_offset);
    const net::ByteSpan host = net::ByteSpan(sender.host.bytes).last(sender.host.is_v4() ? 4 : 16);
    net::Bytes reply;
    append_16(reply, binding_success);
    append_16(reply, 0);
    reply.insert(reply.end(), mask.begin(), mask.end());
    append_16(reply, xor_mapped_address);
    append_16(reply, 4 + host.size());
    append_16(reply, sender.host.is_v4() ? 1 : 2);
    append_16(reply, sender.port ^ read_16(mask, 0));
    for (std::size_t index = 0; index < host.size(); ++index) {
        reply.push_back(static_cast<std::uint8_t>(host[index] ^ mask[index]));
    }
    seal_stun(reply);
    return reply.size() <= request.size() ? reply : net::Bytes();
}

} // namespace tactus::server
