#pragma once

#include "sim/game/value.h"

#include <array>
#include <string>
#include <string_view>
#include <variant>

// What a screen can read of the client that shows it, beside the game's world. A pack stores the names that it uses.

namespace tactus::content::ui {

struct ClientValue {
    enum class Kind : std::uint8_t { integer, fixed, boolean, string, list };

    /// As a screen writes it. "replays.title" is a part of each item of the list "replays".
    std::string_view name;
    Kind kind = Kind::integer;
};

/// The type of a value that is one of the client's strings.
inline constexpr sim::ValueType client_string{sim::ValueKind::name, 0xFFFD};

/// Which item is meant, of a list and of a list within that. The client checks that it has such an item.
using ClientRows = std::array<std::size_t, 2>;

/// Nothing, if the client has no such value now; an int, a bool or a list's length; a fixed; or a string.
using ClientAnswer = std::variant<std::monostate, std::int64_t, double, std::string>;

} // namespace tactus::content::ui
