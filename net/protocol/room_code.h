#pragma once

#include <optional>
#include <string>
#include <string_view>

// A code is the name of a room that a player has opened, such as K3M7-9W2X: its server's letter, and 28 random bits.

namespace tactus::net {

/// A `letter` that no server can have stands for the first.
std::string make_room_code(char letter);

/// From what a player typed: in any case, with or without spaces and dashes, and with O for 0, N for M and the like.
std::optional<std::string> read_room_code(std::string_view typed);

/// Whether it is a code exactly as a server writes one.
bool is_room_code(std::string_view name);

} // namespace tactus::net
