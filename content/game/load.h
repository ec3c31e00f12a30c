#pragma once

#include "content/game/loaded_game.h"
#include "content/game/script_file.h"
#include "content/text/diagnostics.h"

#include <filesystem>
#include <optional>
#include <string>

// Tactus::content implements this, in content/load/. A program that only plays packs does without it.
namespace tactus::content {

class KeptScripts;

struct LoadOptions {
    /// The level to start on: its name, or the path of any Tiled or LDtk file, whose levels are added after the game's
    /// own. Empty is the game's first.
    std::string level;
    /// Compiled after the game's own, as a scenario's conditions are. A pack cannot take any.
    std::vector<ScriptFile> extra_scripts;
    /// If it is not null, this gets the transitions of a folder's scripts.
    std::vector<Transition>* transitions = nullptr;
    /// If it is not null, this gets all that it takes to compile them again, for a debugger.
    KeptScripts* kept_scripts = nullptr;
    /// Of variables and fns that nothing uses, and states that nothing reaches.
    bool warns_of_unused_code = false;
};

/// Loads a game's folder or a pack, and reports every problem that it can find. It gives nothing if any is an error.
std::optional<LoadedGame> load_game(const std::filesystem::path& path, const LoadOptions& options,
                                    Diagnostics& diagnostics);

} // namespace tactus::content
