#include "bench/support/games.h"

#include "content/game/load.h"
#include "sim/step.h"

#include <cstdio>

namespace tactus::bench {

std::filesystem::path in_project(const std::filesystem::path& path) {
    return TACTUS_SOURCE_DIR / path;
}

sim::Game load_logic(const std::filesystem::path& folder) {
    content::Diagnostics diagnostics;
    std::optional<content::LoadedGame> game = content::load_game(in_project(folder), {}, diagnostics);
    std::fputs(diagnostics.text().c_str(), stderr);
    TACTUS_ASSERT(game.has_value());
    return std::move(game->logic);
}

sim::World start_in(const sim::Game& game, const std::string& level) {
    const auto found = std::ranges::find(game.levels, level, &sim::Level::name);
    return sim::start_world(game, static_cast<std::uint16_t>(found - game.levels.begin()), 1);
}

} // namespace tactus::bench
