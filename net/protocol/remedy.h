#pragma once

#include <cstdint>

namespace tactus::net {

/// What would get a refused player in. The numbers are on the wire, and a client takes one that it lacks for none.
enum class Remedy : std::uint8_t {
    none,
    password, ///< It was missing or wrong.
    watch,    ///< The seats are taken, but there is a place for a spectator.
};

} // namespace tactus::net
