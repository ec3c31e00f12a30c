#pragma once

#include "cli/explore/trial.h"

#include <unordered_map>
#include <unordered_set>

namespace tactus::cli {

struct Finding {
    Problem problem;
    Plan plan; ///< Its last tick shows the problem.
};

/// Plays a game at random, over and over, from snapshots of the moments at which something was seen for the first time:
/// a player in a new place, an object in a new state, a variable with a new value. The same setup gives the same
/// search.
class Search {
public:
    explicit Search(const SearchSetup& setup);

    /// Plays a few seconds from one of those moments.
    void branch();

    /// One for each signature, in the order found.
    const std::vector<Finding>& findings() const { return findings_; }
    std::uint64_t ticks() const { return ticks_; }
    std::size_t situations() const { return seen_.size(); }

private:
    /// A moment, as the moves that lead to it from an earlier one.
    struct Node {
        std::size_t parent = 0;
        Plan moves;
    };

    /// A moment that can still be branched from.
    struct Start {
        std::size_t node = 0;
        sim::Snapshot snapshot;
        std::uint64_t progress = 0; ///< A hash of the flags that are set.
        std::uint64_t branches = 0;
    };

    std::int64_t between(std::int64_t low, std::int64_t high);
    Start& choose_start();
    void vary(sim::Controls& controls, const sim::Object* avatar);
    Plan plan_to(std::size_t node, const Plan& then) const;
    void note_problems(std::size_t node, const Plan& since);

    bool sees_something_new();
    bool see(std::initializer_list<std::uint64_t> situation);
    bool see_variables(std::uint64_t owner, std::span<const sim::Variable> variables, std::span<const sim::Cell> cells,
                       bool is_progress);
    std::size_t keep(std::size_t parent, Plan moves);

    const sim::Game& game_;
    std::uint32_t players_;
    Trial trial_;
    std::uint64_t random_;
    std::uint64_t ticks_ = 0;
    std::uint64_t progress_ = 0; ///< Of the trial's world.
    std::vector<Node> nodes_;    ///< The first is the start of the match.
    std::vector<Start> starts_;
    std::unordered_map<std::uint64_t, std::uint64_t> branches_by_progress_;
    std::unordered_set<std::uint64_t> seen_;
    std::vector<Finding> findings_;
};

} // namespace tactus::cli
