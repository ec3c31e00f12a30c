#pragma once

#include <cstdint>

namespace tactus::net {

/// What a client asks a server for, if not a room that it can name. The numbers are sent.
enum class Opening : std::uint8_t {
    none,
    private_room, ///< A new one, which only its code leads to.
    public_room,  ///< A new one, which is listed too.
    quick_match,  ///< A listed one that has seats, or else a new public one.
};

} // namespace tactus::net
