#pragma once

#include "sim/world.h"

#include <filesystem>

namespace tactus::bench {

/// `path` is from the project's root.
std::filesystem::path in_project(const std::filesystem::path& path);

/// The logic of one of the project's games, such as "bench/crowd".
sim::Game load_logic(const std::filesystem::path& folder);

/// A new match in the level of that name.
sim::World start_in(const sim::Game& game, const std::string& level);

} // namespace tactus::bench
