#pragma once

#include "sim/game/value_place.h"

#include <cstdint>
#include <optional>

// Between two versions of a game, a struct knows its fields by their names, an array that an enum indexes knows its
// elements by that enum's members, and any other array or list by their positions.

namespace tactus::sim {

/// Where a part of `whole` is in its `twin` from another version of the game. Nothing if it is gone.
std::optional<std::uint32_t> same_part(const ValuePlace& whole, std::uint32_t index, const ValuePlace& twin);

/// Whether equal cells are equal values in both, so that neither needs to be taken apart.
bool mean_the_same(const ValuePlace& one, const ValuePlace& twin);

/// Where only one version says which enum indexes an array, as an old pack does not, this makes `game` name its
/// elements as `other` will: by that enum's members if both have it, and otherwise by position.
void share_element_names(Game& game, const Game& other);

} // namespace tactus::sim
