#pragma once

#include "content/game/sounds.h"
#include "content/load/folder.h"
#include "content/text/toml.h"
#include "sim/game.h"

#include <map>
#include <set>

namespace tactus::content {

/// The sounds that a game could use: the files in its own and its packages' sounds/, and what [sounds] says of them and
/// of others.
class SoundLibrary {
public:
    SoundLibrary(const GameFolder& folder, const TomlValue& table, Diagnostics& diagnostics);

    std::vector<std::string> names() const;

    /// The sound that a `music` key names: "" for none, and nothing if the key is absent or wrong.
    std::optional<std::string> read_music(const TomlValue& value) const;

    /// Reads those that the game's scripts name, those that its screens play, and its music.
    std::vector<Sound> load(const sim::Game& game, const std::vector<std::string>& of_screens,
                            const std::vector<std::string>& music) const;

private:
    struct Entry {
        std::filesystem::path file;
        std::uint32_t volume = 100;
    };

    void add_folder(const GameFolder& folder, const TomlValue& table);
    /// Returns the name's key in `entries_`.
    std::string add_spelling(const std::string& name);

    std::map<std::string, Entry> entries_; ///< With accents joined to their letters, as keyboards type them.
    std::set<std::string> spellings_;      ///< Also as written: macOS splits accents off in file names.
    Diagnostics& diagnostics_;
};

} // namespace tactus::content
