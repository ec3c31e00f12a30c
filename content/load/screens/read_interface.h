#pragma once

#include "content/game/interface.h"
#include "content/load/media/art_builder.h"
#include "content/load/wording/tables.h"
#include "content/script/sources.h"

namespace tactus::content::ui {

/// The rest of a game, which its screens refer to.
struct Surroundings {
    const sim::Game& game;
    script::Symbols& symbols;
    bool scripts_compiled = false;
    const GameFolder& folder;
    ArtBuilder& art;
    Tables& tables;
    std::vector<std::string> sounds;
    Diagnostics& diagnostics;
};

/// Reads the screens, styles, HUD, nameplates, scoreboard and fonts of game.toml, whose root is given, and of
/// screens/*.toml. The languages are left for the tables to give, once every use of them is known.
Interface read_interface(const TomlValue& manifest, const Surroundings& around);

} // namespace tactus::content::ui
