#pragma once

#include "record/playback.h"

namespace tactus::cli {

struct ReplayTest {
    record::Playback replay;
    std::filesystem::path game_path;
    content::LoadedGame game; ///< Today's.
};

/// The game is `given_game`, or else the one whose folder the replay is in, or else the one that it was recorded from.
Result<ReplayTest> open_replay_test(const std::filesystem::path& file, const std::filesystem::path& given_game);

} // namespace tactus::cli
