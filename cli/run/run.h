#pragma once

#include "cli/common/command.h"
#include "sim/world.h"

#include <optional>

namespace tactus::cli {

struct RunOptions {
    static constexpr std::uint64_t default_seed = 1;
    static constexpr std::uint64_t default_ticks = 600;

    std::string game;
    std::string level;
    std::optional<std::uint64_t> seed;      ///< Otherwise the scenario's, or the default.
    std::optional<std::uint64_t> ticks;     ///< Likewise.
    std::string bots = "0";                 ///< As content::parse_bot_choices() reads it.
    std::string inputs;                     ///< A scenario.
    std::vector<std::string> match_options; ///< Each NAME=VALUE.
    std::string save;
    std::string record;
    bool without_art = false;
    std::uint64_t keyframe_ticks = 0;
    std::string trace;
    bool sync_test = false;
    bool agent = false;
};

/// What measures a match.
class RunObserver {
public:
    /// Gives the game to step, which plays as `game` does. Both last until end().
    virtual const sim::Game& begin(const content::LoadedGame& game) = 0;
    /// The world has been made, and no step taken.
    virtual void note_start() = 0;
    virtual void note_step(const sim::World& world) = 0;
    virtual void end(const sim::World& world) = 0;

protected:
    ~RunObserver() = default;
};

/// Fails as a check on a script fault, an unmet expectation or a failed sync test.
Result<Outcome> run(const RunOptions& options);

/// The same. `observer` may be null.
Result<Outcome> run_observed(const RunOptions& options, RunObserver* observer);

} // namespace tactus::cli
