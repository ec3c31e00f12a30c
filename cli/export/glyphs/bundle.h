#pragma once

#include "base/result.h"
#include "content/game/loaded_game.h"

#include <filesystem>
#include <span>

namespace tactus::cli {

/// The glyphs that a game's text needs, and neither the client's font nor its own has.
struct GlyphBundle {
    std::vector<std::uint8_t> font; ///< A TrueType collection; empty if none is needed.
    std::size_t count = 0;
    std::vector<std::string> families; ///< That they come from.
    std::string licenses;
};

/// Takes them from `fonts`, and then from the installed fonts that anyone may ship. The error says which characters
/// are in none, and where the game at `game_path` uses them.
Result<GlyphBundle> bundle_glyphs(const content::LoadedGame& game, const std::filesystem::path& game_path,
                                  std::span<const std::string> fonts);

} // namespace tactus::cli
