#pragma once

#include "sim/game.h"

#include <cstdint>
#include <optional>
#include <string>

// An array that an enum indexes knows its elements by that enum's members, and any other by their positions.

namespace tactus::sim {

/// What goes between the brackets: "potion" or "2".
std::string element_name(const Game& game, const Variable& array, std::uint32_t element);

/// Where an element of `array` is in its `twin` from another version of the game. Nothing if it is gone. A single
/// value counts as element 0.
std::optional<std::uint32_t> same_element(const Game& from, const Variable& array, std::uint32_t element,
                                          const Game& to, const Variable& twin);

/// A pack may not say which enums index its arrays. This gives each such array of `game` the enum that its namesake
/// has in `other`, if `game` has one of that name and of the array's length.
void adopt_index_enums(Game& game, const Game& other);

} // namespace tactus::sim
