#pragma once

#include "record/writer.h"

#include <vector>

namespace tactus::cli {

/// All that it takes to play a match again, on its game's first level.
struct MatchInputs {
    std::uint64_t seed = 0;
    std::vector<std::vector<sim::Input>> steps;
};

/// The input by which a player with no identity of its own takes a seat.
sim::Input join_input(std::size_t seat);
sim::Input bot_join_input(std::size_t seat);

/// Plays a match into a replay, with art.
Result<void> save_replay(const std::filesystem::path& path, const content::LoadedGame& game, const MatchInputs& match,
                         record::WriterOptions options);

} // namespace tactus::cli
