#include "net/transport/enet_guard.h"

#include <enet/enet.h>

#include <cstring>

namespace tactus::net {
namespace {

constexpr std::size_t least_fragment_bytes = ENET_PROTOCOL_MINIMUM_MTU - fragment_headers;
constexpr std::size_t max_fragments = (max_reliable_bytes + least_fragment_bytes - 1) / least_fragment_bytes;

/// The bytes that follow a command, or nothing if Tactus would never send it. ENet takes a fragment's count on trust,
/// and allocates by it; and it would queue any number of empty sequenced unreliable commands.
std::optional<std::size_t> payload_of(const ENetProtocol& command) {
    switch (command.header.command & ENET_PROTOCOL_COMMAND_MASK) {
    case ENET_PROTOCOL_COMMAND_SEND_RELIABLE:
        return ENET_NET_TO_HOST_16(command.sendReliable.dataLength);
    case ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED:
        return ENET_NET_TO_HOST_16(command.sendUnsequenced.dataLength);
    case ENET_PROTOCOL_COMMAND_SEND_FRAGMENT:
        if (const std::size_t count = ENET_NET_TO_HOST_32(command.sendFragment.fragmentCount);
            count > max_fragments || count > ENET_NET_TO_HOST_32(command.sendFragment.totalLength)) {
            return std::nullopt;
        }
        return ENET_NET_TO_HOST_16(command.sendFragment.dataLength);
    case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE:
    case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE_FRAGMENT:
        return std::nullopt;
    default:
        return 0;
    }
}

bool are_sound(ByteSpan commands) {
    while (!commands.empty()) {
        const auto kind = static_cast<enet_uint8>(commands[0] & ENET_PROTOCOL_COMMAND_MASK);
        const std::size_t size = kind < ENET_PROTOCOL_COMMAND_COUNT ? enet_protocol_command_size(kind) : 0;
        if (size == 0 || size > commands.size()) {
            return false;
        }
        ENetProtocol command{};
        std::memcpy(&command, commands.data(), size);
        const std::optional<std::size_t> payload = payload_of(command);
        if (!payload || size + *payload > commands.size()) {
            return false;
        }
        commands = commands.subspan(size + *payload);
    }
    return true;
}

} // namespace

std::optional<std::size_t> slot_if_sound(ByteSpan datagram) {
    if (datagram.size() < sizeof(ENetProtocolHeader)) {
        return std::nullopt;
    }
    const std::size_t header = std::size_t{datagram[0]} << 8U | datagram[1];
    const bool has_time = (header & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME) != 0;
    if (!are_sound(datagram.subspan(has_time ? sizeof(ENetProtocolHeader) : sizeof(enet_uint16)))) {
        return std::nullopt;
    }
    return header & ENET_PROTOCOL_MAXIMUM_PEER_ID;
}

bool is_connection_request(ByteSpan datagram) {
    return datagram.size() >= sizeof(ENetProtocolHeader) + sizeof(ENetProtocolConnect) &&
           slot_if_sound(datagram) == std::size_t{ENET_PROTOCOL_MAXIMUM_PEER_ID};
}

std::uint32_t connection_id(ByteSpan request) {
    ENetProtocolConnect command{};
    std::memcpy(&command, &request[sizeof(ENetProtocolHeader)], sizeof(command));
    return command.connectID;
}

} // namespace tactus::net
