#pragma once

#include "record/playback.h"

#include <initializer_list>

namespace tactus::cli {

inline constexpr std::string_view replay_extension = ".trp";

/// The files among `paths`, and those under its folders that have one of the extensions; sorted, and each once. Hidden
/// folders and `skipped` are not searched.
Result<std::vector<std::filesystem::path>> find_files(const std::vector<std::string>& paths,
                                                      std::initializer_list<std::string_view> extensions,
                                                      const std::filesystem::path& skipped = {});

/// The nearest folder above a file that has a game.toml, or nothing.
std::filesystem::path enclosing_game(const std::filesystem::path& file);

struct ReplayTest {
    record::Playback replay;
    std::filesystem::path game_path;
    content::LoadedGame game; ///< Today's.
};

/// The game is `given_game`, or else the one whose folder the replay is in, or else the one that it was recorded from.
Result<ReplayTest> open_replay_test(const std::filesystem::path& file, const std::filesystem::path& given_game);

} // namespace tactus::cli
