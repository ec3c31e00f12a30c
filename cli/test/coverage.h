#pragma once

#include "cli/common/command.h"
#include "cli/match/match_inputs.h"

#include <map>
#include <mutex>

namespace tactus::cli {

/// Which of the games' states and transitions some test has entered. They are told apart by name and line, so that the
/// builds of a game for different scenarios add up.
class Coverage {
public:
    /// A `goto` in a script.
    struct Transition {
        std::string file;
        std::uint32_t line = 0;
        std::string target;
        friend auto operator<=>(const Transition&, const Transition&) = default;
    };

    /// Whether each was entered.
    struct Marks {
        std::map<std::string, bool> states; ///< As "Hero.Jump", under the type that declares it.
        std::map<Transition, bool> transitions;
    };

    /// Plays a match again, to see where it goes. Threads may call it at once.
    Result<void> add(const std::filesystem::path& game_path, const sim::Game& game, std::uint16_t level,
                     const MatchInputs& match);

    void report(Outcome& outcome) const;

private:
    std::mutex mutex_;
    std::map<std::filesystem::path, Marks> games_;
};

} // namespace tactus::cli
