#pragma once

#include <cstdint>
#include <string>

namespace tactus::server {

/// What the server knows of a client, beyond what the client says.
struct Credentials {
    std::string host;
    std::uint64_t owner = 0;                ///< Who it has proved to be: a net::Owner.
    std::string name;                       ///< If not empty, its first player is called this.
    std::uint32_t max_players = UINT32_MAX; ///< That it may seat.
};

} // namespace tactus::server
