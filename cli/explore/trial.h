#pragma once

#include "cli/match/match_inputs.h"

#include <string>

namespace tactus::cli {

/// What every player holds, and for how long.
struct Move {
    std::vector<sim::Controls> controls; ///< By seat.
    std::vector<sim::Input> commands;    ///< Sent in its first tick.
    std::uint32_t ticks = 0;
};

/// Moves from the start of a match. The players join in a step of their own, before the first.
using Plan = std::vector<Move>;

/// What stays the same for every plan.
struct SearchSetup {
    const content::LoadedGame& game;
    std::uint64_t seed = 0;
    std::uint32_t players = 1;
};

struct Problem {
    std::string kind;      ///< "fault", "invariant", "in_wall", "out_of_world" or "sync".
    std::string signature; ///< The same whenever the same thing goes wrong.
    std::string message;
    std::uint64_t tick = 0;
};

/// A world that is watched for problems as it is played.
class Trial {
public:
    /// Starts the match, and joins the players.
    explicit Trial(const SearchSetup& setup);

    void step(const Move& move, bool is_first_tick, bool with_sync_test);

    /// Those of the last step, or of the start.
    const std::vector<Problem>& problems() const { return problems_; }

    sim::World& world() { return world_; }

private:
    void advance(bool with_sync_test);
    void look_for_problems();
    void check_body(const sim::Object& object);

    const sim::Game& game_;
    sim::World world_;
    std::vector<sim::Input> inputs_;
    std::vector<Problem> problems_;
};

MatchInputs match_of(const SearchSetup& setup, const Plan& plan);

} // namespace tactus::cli
