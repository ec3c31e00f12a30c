#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

namespace tactus::bench {

/// What a ratio should reach. 0 is no bound.
struct Target {
    double at_least = 0;
    double at_most = 0;
};

/// The least CPU time of an iteration of each benchmark, by its name and arguments: "tactus/1000".
struct BestTimes {
    std::map<std::string, double> nanoseconds;

    /// Nothing if either was not run.
    std::optional<double> ratio(const std::string& over, const std::string& under) const;

    /// Prints that ratio, times `scale`, after `what`, and whether it meets its target.
    void compare(const std::string& what, const std::string& over, const std::string& under, Target target = {},
                 double scale = 1) const;
};

/// A benchmark program's main(). Repetitions take turns, and each one's best counts, so that a busy spell of the
/// machine favours none.
int run_and_summarise(int argc, char** argv, const std::function<void(const BestTimes&)>& summarise);

} // namespace tactus::bench
