#pragma once

#include "record/writer.h"

#include <vector>

namespace tactus::cli {

/// All that it takes to play a match again, on its game's first level.
struct Take {
    std::uint64_t seed = 0;
    std::vector<std::vector<sim::Input>> steps;
};

/// The input by which a player with no identity of its own takes a seat.
sim::Input join_input(std::size_t seat);

/// Plays a take into a replay, with art.
Result<void> save_replay(const std::filesystem::path& path, const content::LoadedGame& game, const Take& take,
                         const std::filesystem::path& game_folder = {});

} // namespace tactus::cli
