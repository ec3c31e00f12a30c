#include "cli/replay/replay_test.h"

#include "cli/common/command.h"
#include "cli/common/discovery.h"

#include <fmt/format.h>

namespace tactus::cli {

namespace fs = std::filesystem;

Result<ReplayTest> open_replay_test(const fs::path& file, const fs::path& given_game) {
    Result<record::Playback> replay = record::Playback::open(file);
    if (!replay) {
        return replay.error();
    }
    fs::path game_path = given_game.empty() ? enclosing_game(file) : given_game;
    if (game_path.empty()) {
        game_path = replay->contents().game_folder;
    }
    if (game_path.empty()) {
        return Error{file.string() + ": it names no game; put it in the game's folder, or give --game"};
    }
    content::Diagnostics diagnostics;
    std::optional<content::LoadedGame> game = content::load_game(game_path, {}, diagnostics);
    if (!game) {
        return Error{fmt::format("{}: its game does not load:\n{}", file.string(), to_error(diagnostics).message)};
    }
    return ReplayTest{std::move(*replay), std::move(game_path), std::move(*game)};
}

} // namespace tactus::cli
