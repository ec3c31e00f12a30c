#pragma once

#include "content/game/art.h"
#include "content/text/toml.h"

namespace tactus::content {

/// [palettes], from the root of game.toml.
std::vector<PaletteDef> read_palettes(const TomlValue& root);

/// Warns of each colour that a palette replaces but no sheet has, once all sheets are in the art.
void check_palette_colors(const TomlValue& root, const Art& art);

} // namespace tactus::content
