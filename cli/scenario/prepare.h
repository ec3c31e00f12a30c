#pragma once

#include "base/result.h"
#include "cli/scenario/scenario.h"
#include "content/game/load.h"
#include "sim/input.h"

#include <map>

namespace tactus::cli {

/// What a condition logs if it holds. The game's own functions, which it may call, log other things.
inline constexpr std::string_view condition_holds = "(the scenario's condition holds)";

/// How the names of the bots that conditions are compiled as begin.
inline constexpr std::string_view condition_prefix = "ScenarioCondition";

/// A scenario and the game that is set up for it. Every name in the scenario is one that the game has.
struct PreparedScenario {
    Scenario scenario;
    content::LoadedGame game;
    /// Each condition is compiled as a bot, which can read all of a world and change none of it. This is the type of
    /// the first, and the others follow. A bot logs once if its condition holds.
    std::uint16_t first_condition_type = 0;
    std::uint16_t seats = 0;              ///< That the scenario uses, from the first.
    std::map<int, sim::Input> inputs;     ///< Of the commands, options and loads, by their lines.
    std::filesystem::path level_file;     ///< Empty unless it starts on a map that was named by its path.
    std::vector<std::uint16_t> bot_types; ///< For each of the scenario's bots.
};

/// `level`, if it is given, takes the place of the scenario's own level or map. The error lists every problem.
/// A load leaves out the players who never join, unless the match `has_save` for them to go into.
Result<PreparedScenario> prepare_scenario(Scenario scenario, const std::filesystem::path& game,
                                          const std::string& level = {}, bool has_save = false,
                                          content::KeptScripts* kept_scripts = nullptr);

} // namespace tactus::cli
