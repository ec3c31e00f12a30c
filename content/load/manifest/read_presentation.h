#pragma once

#include "content/load/media/art_builder.h"
#include "content/text/toml.h"

namespace tactus::content {

/// The names in [effects], which the compiler needs first.
std::vector<std::string> read_effect_names(const TomlValue& root);

/// Reads the camera, draw order, HUD, nameplates, scoreboard and effects into the art, with the sheets that they use.
void read_presentation(const TomlValue& root, const sim::Game& game, bool scripts_compiled, const GameFolder& folder,
                       ArtBuilder& art);

} // namespace tactus::content
