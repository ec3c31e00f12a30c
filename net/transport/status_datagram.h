#pragma once

#include "net/transport/transport.h"

#include <algorithm>
#include <array>

// Status queries share the game's port. To ENet, they and their replies would be compressed datagrams, which it drops.

namespace tactus::net {

inline constexpr std::array<std::uint8_t, 8> status_query_mark{0xFF, 0xFF, 'T', 'a', 'c', 't', 'u', '?'};
inline constexpr std::array<std::uint8_t, 8> status_reply_mark{0xFF, 0xFF, 'T', 'a', 'c', 't', 'u', '!'};
inline constexpr std::size_t status_head_bytes = 16; ///< The mark, and a random number.

inline bool is_status_query(ByteSpan datagram) {
    return datagram.size() >= status_head_bytes &&
           std::ranges::equal(datagram.first(status_query_mark.size()), status_query_mark);
}

} // namespace tactus::net
