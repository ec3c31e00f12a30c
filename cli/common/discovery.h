#pragma once

#include "base/result.h"

#include <filesystem>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace tactus::cli {

inline constexpr std::string_view replay_extension = ".trp";

/// The files among `paths`, and those under its folders that have one of the extensions; sorted, and each once. Hidden
/// folders and `skipped` are not searched.
Result<std::vector<std::filesystem::path>> find_files(const std::vector<std::string>& paths,
                                                      std::initializer_list<std::string_view> extensions,
                                                      const std::filesystem::path& skipped = {});

/// The nearest folder above a file that has a game.toml, or nothing.
std::filesystem::path enclosing_game(const std::filesystem::path& file);

} // namespace tactus::cli
