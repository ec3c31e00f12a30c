#include "cli/scenario/prepare.h"

#include "cli/common/command.h"
#include "cli/common/discovery.h"
#include "cli/scenario/controls.h"
#include "cli/scenario/text_map.h"
#include "content/game/bot_choice.h"
#include "content/game/names.h"
#include "content/save/inputs.h"
#include "content/save/save_keeper.h"
#include "content/text/suggest.h"
#include "sim/save.h"

#include <fmt/format.h>

#include <algorithm>

namespace tactus::cli {
namespace {

using Step = Scenario::Step;

constexpr std::string_view conditions_path = "(scenario)";

/// The conditions as a script, in which each of the scenario's own lines keeps its columns.
class ConditionScript {
public:
    explicit ConditionScript(const Scenario& scenario) : scenario_(scenario) {
        for (std::size_t index = 0; index < scenario.conditions.size(); ++index) {
            const Scenario::Word& condition = scenario.conditions[index];
            add_ours(fmt::format("bot {}{} {{ state Judging {{ tick {{", condition_prefix, index), condition);
            for (const Scenario::Word& let : scenario.lets) {
                if (let.line < condition.line) {
                    add_theirs(let);
                }
            }
            add_ours("if (", condition);
            add_theirs(condition);
            add_ours(fmt::format(R"() {{ log "{}" }} }} }} }})", condition_holds), condition);
        }
    }

    std::vector<content::ScriptFile> files() const {
        if (text_.empty()) {
            return {};
        }
        return {{std::string(conditions_path), {std::string(conditions_path), text_}}};
    }

    /// Moves the compiler's messages about this script to the scenario. Its warnings are about our wrapping.
    void report(const content::Diagnostics& found, content::Diagnostics& diagnostics) const {
        for (const content::Diagnostic& diagnostic : found.all()) {
            if (diagnostic.where.path != conditions_path) {
                diagnostics.add(diagnostic);
            } else if (diagnostic.severity == content::Severity::error) {
                const int line = std::clamp(diagnostic.where.line, 1, static_cast<int>(origins_.size()));
                Scenario::Word where = origins_[static_cast<std::size_t>(line - 1)];
                where.column = where.column == 0 ? diagnostic.where.column : where.column;
                scenario_.report(where, diagnostic.message, diagnostics);
            }
        }
    }

private:
    void add_ours(std::string_view text, const Scenario::Word& blamed) {
        text_.append(text).push_back('\n');
        origins_.push_back({"", blamed.line, blamed.column});
    }

    void add_theirs(const Scenario::Word& word) {
        text_.append(static_cast<std::size_t>(word.column - 1), ' ').append(word.text).push_back('\n');
        origins_.push_back({"", word.line, 0});
    }

    const Scenario& scenario_;
    std::string text_;
    std::vector<Scenario::Word> origins_; ///< For each line. Column 0 stands for the script's own.
};

std::string level_of(const Scenario& scenario) {
    std::error_code ignored;
    const std::filesystem::path file = scenario.path_to(scenario.level);
    return is_regular_file(file, ignored) ? file.string() : scenario.level.text;
}

bool carries_input(const Step& step) {
    return step.kind == Step::Kind::command || step.kind == Step::Kind::option || step.kind == Step::Kind::load;
}

/// Whoever can take a seat: by a `join`, or under the seat's own number.
std::set<std::uint64_t> possible_players(const Scenario& scenario, const sim::Game& game) {
    std::set<std::uint64_t> identities;
    for (std::uint64_t number = 1; number <= game.max_players; ++number) {
        identities.insert(number);
    }
    for (const Step& step : scenario.steps) {
        if (step.kind == Step::Kind::join) {
            identities.insert(step.number);
        }
    }
    return identities;
}

Result<sim::Input> read_load(const Scenario& scenario, const Step& step, const content::LoadedGame& game,
                             bool has_save) {
    std::string text(static_cast<std::size_t>(step.at.line), '\n'); // So that errors have the scenario's line numbers.
    for (const Scenario::Word& line : std::span(step.words).subspan(1)) {
        text.append(line.text).push_back('\n');
    }
    const Result<content::SaveContents> save = step.words.size() == 1
                                                   ? content::read_save(scenario.path_to(step.words[0]), game)
                                                   : content::read_save_text(scenario.source.path(), text, game);
    if (!save) {
        return save.error();
    }
    std::ranges::for_each(save->warnings, print_note);
    std::set<std::uint64_t> players = possible_players(scenario, game.logic);
    for (const auto& [holder, record] : save->document.records) {
        if (has_save && holder.owner == sim::SavedCell::Owner::player) {
            players.insert(holder.key);
        }
    }
    return sim::load_input(content::cells_in_save(save->document, game, players));
}

std::map<int, sim::Input> read_inputs(const Scenario& scenario, const content::LoadedGame& game, bool has_save,
                                      content::Diagnostics& diagnostics) {
    std::map<int, sim::Input> inputs;
    for (const Step& step : scenario.steps) {
        if (!carries_input(step)) {
            continue;
        }
        const Scenario::Word& word = step.words[0];
        Result<sim::Input> input = step.kind == Step::Kind::load     ? read_load(scenario, step, game, has_save)
                                   : step.kind == Step::Kind::option ? content::parse_option(game.logic, word.text)
                                                                     : content::parse_command(game.logic, word.text);
        if (input) {
            input->player = step.seat;
            inputs.emplace(step.at.line, std::move(*input));
        } else {
            scenario.report(word, input.error().message, diagnostics);
        }
    }
    return inputs;
}

void check_words(const Scenario& scenario, const Step& step, const sim::Game& game, content::Diagnostics& diagnostics) {
    std::vector<std::string_view> known;
    if (step.kind == Step::Kind::enter) {
        known = content::names_of(game.levels);
    } else {
        known.assign(game.buttons.begin(), game.buttons.end());
        known.insert(known.end(), directions.begin(), directions.end());
    }
    for (const Scenario::Word& word : step.words) {
        if (std::ranges::find(known, word.text) == known.end()) {
            scenario.report(word,
                            fmt::format("no {} '{}'{}",
                                        step.kind == Step::Kind::enter ? "level" : "button or direction", word.text,
                                        content::did_you_mean(word.text, known)),
                            diagnostics);
        }
    }
}

/// Returns the number of seats used.
std::uint16_t check_steps(const Scenario& scenario, const sim::Game& game, content::Diagnostics& diagnostics) {
    const std::string too_many = fmt::format("the game has only {}", counted(game.max_players, "seat"));
    auto seats = static_cast<std::uint16_t>(scenario.players + scenario.bots);
    if (seats > game.max_players) {
        scenario.report(scenario.players_at, too_many, diagnostics);
        return 0;
    }
    std::array<bool, sim::limits::players> is_present{};
    std::fill_n(is_present.begin(), seats, true);
    for (const Step& step : scenario.steps) {
        if (!carries_input(step)) {
            check_words(scenario, step, game, diagnostics);
        }
        if (step.kind >= Step::Kind::option && step.seat == 0) {
            continue; // It needs no player.
        }
        const bool joins = step.kind == Step::Kind::join;
        if (step.seat >= game.max_players) {
            scenario.report(step.at, too_many, diagnostics);
        } else if (step.kind < Step::Kind::lag && step.seat >= scenario.players &&
                   step.seat < scenario.players + scenario.bots) {
            scenario.report(step.at, fmt::format("player {} is a bot, and plays by itself", step.seat + 1),
                            diagnostics);
        } else if (is_present[step.seat] == joins) {
            scenario.report(step.at,
                            joins
                                ? fmt::format("player {} has joined already", step.seat + 1)
                                : fmt::format("player {0} is not in the match; add 'players {0}', or 'player {0} join'",
                                              step.seat + 1),
                            diagnostics);
        }
        is_present[step.seat] = step.kind != Step::Kind::leave;
        seats = std::max(seats, static_cast<std::uint16_t>(step.seat + 1));
    }
    return seats;
}

} // namespace

Result<PreparedScenario> prepare_scenario(Scenario scenario, const std::filesystem::path& game_path,
                                          const std::string& level, bool has_save, content::KeptScripts* kept_scripts) {
    const ConditionScript script(scenario);
    const std::string start = level.empty() ? level_of(scenario) : level;
    content::Diagnostics found;
    std::optional<content::LoadedGame> game = content::load_game(
        game_path, {.level = start, .extra_scripts = script.files(), .kept_scripts = kept_scripts}, found);
    content::Diagnostics diagnostics;
    script.report(found, diagnostics);
    if (!game) {
        return to_error(diagnostics);
    }
    if (!scenario.map.empty() && level.empty()) {
        add_text_map(scenario, *game, diagnostics);
    }
    const std::uint16_t seats = check_steps(scenario, game->logic, diagnostics);
    if (diagnostics.has_errors()) {
        return to_error(diagnostics);
    }

    sim::Game& logic = game->logic;
    const auto first_condition = static_cast<std::uint16_t>(
        std::ranges::find(logic.types, fmt::format("{}0", condition_prefix), &sim::ObjectType::name) -
        logic.types.begin());
    if (logic.bot_type == first_condition) {
        const auto own = std::ranges::find_if(logic.types, [](const sim::ObjectType& type) {
            return type.role == sim::Role::bot && !type.name.starts_with(condition_prefix);
        });
        logic.bot_type =
            own == logic.types.end() ? sim::no_index : static_cast<std::uint16_t>(own - logic.types.begin());
    }
    if (const Result<void> checked = sim::prepare(logic); !checked) {
        return Error{fmt::format("{}: {}", scenario.source.path(), checked.error().message)};
    }
    auto bot_types = content::choose_bots(logic, scenario.bot_choices, scenario.bots, condition_prefix);
    if (!bot_types) {
        scenario.report(scenario.bots_at, bot_types.error().message, diagnostics);
    }
    std::map<int, sim::Input> inputs = read_inputs(scenario, *game, has_save, diagnostics);
    if (diagnostics.has_errors()) {
        return to_error(diagnostics);
    }
    return PreparedScenario{std::move(scenario),
                            std::move(*game),
                            first_condition,
                            seats,
                            std::move(inputs),
                            level_file_of(start, game_path),
                            std::move(bot_types).value()};
}

} // namespace tactus::cli
