#pragma once

#include "base/result.h"

#include <filesystem>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace tactus::cli {

inline constexpr std::string_view replay_extension = ".trp";

/// The files among `paths`, and those under its folders that have one of the extensions, in any letter case; sorted,
/// and each once. Links are followed, and hidden files and folders are not.
Result<std::vector<std::filesystem::path>> find_files(const std::vector<std::string>& paths,
                                                      std::initializer_list<std::string_view> extensions);

/// In any letter case, and also before a ".txt": Notepad adds that to a name that it does not know, and Windows hides
/// it.
bool has_extension_among(const std::filesystem::path& file, std::initializer_list<std::string_view> extensions);

/// By its name.
bool is_replay(const std::filesystem::path& file);

bool is_game_folder(const std::filesystem::path& folder);

/// The map file that a game's `level` option means, or nothing if it is a level's name.
std::filesystem::path level_file_of(const std::string& level, const std::filesystem::path& game);

/// The nearest folder above a file that has a game.toml, or nothing.
std::filesystem::path enclosing_game(const std::filesystem::path& file);

/// Whether a replay is kept as it was recorded: its folder holds a file called ARCHIVE.
bool is_archived(const std::filesystem::path& replay);

} // namespace tactus::cli
