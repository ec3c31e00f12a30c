#pragma once

#include "content/game/art.h"
#include "content/game/load.h"
#include "content/game/sounds.h"
#include "tests/support/files.h"

#include <gmock/gmock.h>

#include <string>
#include <string_view>

namespace tactus::test {

std::string bmp(int width, int height, char shade = 'a');
std::string wav(std::string_view samples, std::string_view other_chunks = "");

/// Tiled's XML. `rows` has a digit for each cell, or is a list of numbers with commas.
std::string property(std::string_view name, std::string_view value, std::string_view type = "string");
std::string properties(std::string_view list);
std::string tile(int gid, std::string_view property_list, std::string_view shapes = "");
std::string layer(std::string_view name, const std::vector<std::string>& rows, std::string_view attributes = "",
                  std::string_view property_list = "");
std::string objects(std::string_view list, std::string_view attributes = "name='things'");
/// A map of 4x4 cells of 4x4 pixels, with tiles 1 to 8.
std::string tmx(std::string_view tiles, std::string_view layers, std::string_view tileset_image = "tiles.bmp");

/// A game's folder, which starts with one empty level, `one`, and a sheet, `sprites/box.toml`.
class SampleGame {
public:
    SampleGame();

    std::filesystem::path path() const { return temp_.path() / "game"; }
    std::filesystem::path write(const std::string& name, std::string_view contents) const;
    /// All of game.toml but its first line, the name.
    void manifest(std::string_view text) const;
    void script(std::string_view text) const { write("scripts/main.tac", text); }
    void level(std::string_view tiles, std::string_view layers) const { write("levels/one.tmx", tmx(tiles, layers)); }

    /// Throws, with the problems, unless it loads.
    const content::LoadedGame& load(const std::string& level = "");
    /// What the last load reported, a line each, with paths from the game's folder.
    const std::vector<std::string>& warnings() const { return problems_; }
    /// The same, for a load that must fail.
    const std::vector<std::string>& errors(const std::string& level = "");

private:
    void try_load(const std::string& level);

    TempDir temp_;
    std::optional<content::LoadedGame> game_;
    std::vector<std::string> problems_;
};

/// Matches problems that have these parts, one each, in order.
template <typename... Parts>
auto say(const Parts&... parts) {
    return testing::ElementsAre(testing::HasSubstr(parts)...);
}

} // namespace tactus::test
