#pragma once

#include "content/game/loaded_game.h"
#include "content/load/media/sound_library.h"

namespace tactus::content {

/// game.toml's [world]: where a game starts, and how each level wraps, sounds and behaves when it is empty.
class WorldSettings {
public:
    /// The game's own levels have their names by now. `music` has an entry for each.
    WorldSettings(const TomlValue& table, const SoundLibrary& library, LoadedGame& game,
                  std::vector<std::string>& music);

    /// Once all levels are built, as that gives them their sizes.
    void apply(sim::Game& game) const;

private:
    struct Rules {
        sim::WhenEmpty when_empty = sim::WhenEmpty::freeze;
        bool wraps_x = false;
        bool wraps_y = false;
        std::optional<TomlValue> wrap;

        void read(const TomlValue& table);
    };

    Rules common_;
    std::map<std::size_t, Rules> own_; ///< By level.
};

} // namespace tactus::content
