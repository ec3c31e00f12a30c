#pragma once

#include "net/transport/transport.h"

namespace tactus::net {

/// ENet splits whatever does not leave this many bytes of a datagram free.
inline constexpr std::uint32_t fragment_headers = 28;

/// The slot that a datagram is for, if ENet can be trusted with it: each command is whole, and one that Tactus sends.
std::optional<std::size_t> slot_if_sound(ByteSpan datagram);

/// Whether it is sound, and for no slot yet.
bool is_connection_request(ByteSpan datagram);

/// The random number that a request and its repeats carry, as ENetPeer::connectID has it.
std::uint32_t connection_id(ByteSpan request);

} // namespace tactus::net
