#include "content/game/load.h"
#include "content/pack/check_media.h"
#include "record/playback.h"

namespace tactus::record {
namespace {

/// Whether today's art is safe to draw an older game with, and shows its things and walls truly.
bool can_lend_art(const content::LoadedGame& today, const sim::Game& old) {
    const auto same_type = [](const sim::ObjectType& a, const sim::ObjectType& b) {
        return a.name == b.name && a.animation == b.animation;
    };
    const auto same_chunk = [](const sim::TileChunk& a, const sim::TileChunk& b) {
        return a.x == b.x && a.y == b.y && a.tiles == b.tiles;
    };
    const auto same_level = [&](const sim::Level& a, const sim::Level& b) {
        return std::ranges::equal(a.chunks, b.chunks, same_chunk);
    };
    return today.art && content::check_art(*today.art, old) && content::check_sounds(*today.sounds, old) &&
           std::ranges::equal(today.logic.types, old.types, same_type) &&
           std::ranges::equal(today.logic.levels, old.levels, same_level);
}

} // namespace

Result<void> Playback::borrow_art() {
    if (game_.art) {
        return {};
    }
    const std::filesystem::path& folder = contents().game_folder;
    content::Diagnostics ignored;
    const std::optional<content::LoadedGame> today =
        folder.empty() ? std::nullopt : content::load_game(folder, {}, ignored);
    if (!today || !can_lend_art(*today, game_.logic)) {
        return Error{path().string() + ": it has no art, and the game that it tests is gone or has changed"};
    }
    game_.art = today->art;
    game_.sounds = today->sounds;
    return {};
}

} // namespace tactus::record
