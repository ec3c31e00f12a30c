#pragma once

#include "content/load/level/level_source.h"

namespace tactus::content {

/// What a tile, an IntGrid value or an object is to the physics.
struct KindChoice {
    std::uint16_t kind = 0;
    bool uses_shapes = true;
};

// Each of these asks the game's rules in order, and then falls back on the `physics` property.

KindChoice kind_of_cell(LevelSource& source, const map::Layer& layer, std::uint32_t value);
KindChoice kind_of_object(LevelSource& source, const map::Layer& layer, const map::Object& object);

/// The kind that a `physics` property names, if there is one.
std::optional<std::uint16_t> declared_kind(LevelSource& source, const map::Properties& properties);

} // namespace tactus::content
