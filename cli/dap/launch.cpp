#include "cli/common/command.h"
#include "cli/common/discovery.h"
#include "cli/dap/debuggee.h"
#include "cli/match/match_inputs.h"
#include "cli/run/run.h"
#include "cli/scenario/runner.h"
#include "content/game/bot_choice.h"
#include "content/pack/pack.h"
#include "content/text/paths.h"
#include "record/reader.h"
#include "sim/canonical/canonical.h"
#include "sim/step.h"

#include <fmt/format.h>

#include <algorithm>

namespace tactus::cli::dap {
namespace {

constexpr std::uint64_t default_seconds = 300;

/// A match that bots and a scenario play as it is first stepped.
class PlayedInputs final : public InputSource {
public:
    PlayedInputs(PreparedScenario prepared, bool has_scenario, std::optional<std::uint64_t> ticks)
        : prepared_(std::move(prepared)), ticks_(ticks) {
        if (has_scenario) {
            runner_.emplace(prepared_);
        }
    }

    Result<void> add_bots(const std::string& list, std::uint64_t seed) {
        const sim::Game& game = prepared_.game.logic;
        const Result<std::vector<std::string>> choices = content::parse_bot_choices(list);
        if (choices && choices->size() > game.max_players - prepared_.seats) {
            return Error{
                fmt::format("'bots': the game has {} free", counted(game.max_players - prepared_.seats, "seat"))};
        }
        const Result<std::vector<std::uint16_t>> types =
            choices ? content::choose_bots(game, *choices, choices->size(), condition_prefix) : choices.error();
        if (!types) {
            return Error{"'bots': " + types.error().message};
        }
        for (const std::uint16_t type : *types) {
            bots_.emplace_back(game, static_cast<std::uint16_t>(prepared_.seats + bots_.size()), seed, type);
        }
        return {};
    }

    Supply inputs(const sim::World& world, std::vector<sim::Input>& inputs) override {
        if (world.tick == steps_.size() && !is_over_) {
            is_over_ = !play(world);
        }
        if (world.tick >= steps_.size()) {
            return Supply::over;
        }
        inputs = steps_[static_cast<std::size_t>(world.tick)];
        return Supply::ready;
    }

private:
    bool play(const sim::World& world) {
        std::vector<sim::Input> chosen;
        const bool has_more_to_do = runner_ && runner_->advance(world, chosen);
        if ((ticks_ ? world.tick == *ticks_ : !has_more_to_do) || (runner_ && runner_->failure())) {
            if (runner_) {
                runner_->finish(world);
                failure = runner_->failure();
            }
            return false;
        }
        std::uint16_t seat = prepared_.seats;
        for (sim::Bot& bot : bots_) {
            if (world.tick == 0) {
                chosen.push_back(bot_join_input(seat++));
                continue;
            }
            chosen.push_back({.player = seat++, .controls = bot.think(world, prepared_.game.logic)});
            chosen.insert(chosen.end(), bot.commands().begin(), bot.commands().end());
            for (const std::vector<sim::Note>* said : {&bot.report().logs, &bot.report().faults}) {
                for (const sim::Note& note : *said) {
                    notes.push_back(to_string(note));
                }
            }
        }
        steps_.push_back(std::move(chosen));
        return true;
    }

    PreparedScenario prepared_;
    std::optional<std::uint64_t> ticks_;
    std::optional<ScenarioRunner> runner_;
    std::vector<sim::Bot> bots_;
    std::vector<std::vector<sim::Input>> steps_;
    bool is_over_ = false;
};

class RecordedInputs final : public InputSource {
public:
    RecordedInputs(record::Reader reader, sim::Game game) : reader_(std::move(reader)), game_(std::move(game)) {}

    Supply inputs(const sim::World& world, std::vector<sim::Input>& inputs) override {
        const record::Contents& contents = reader_.contents();
        if (world.tick > contents.first_tick &&
            (world.tick % ticks_between_checks == 0 || world.tick == contents.last_tick)) {
            check(world);
        }
        if (world.tick >= contents.last_tick) {
            failure = contents.damage ? std::optional(contents.damage->message) : std::nullopt;
            return Supply::over;
        }
        const Result<record::RecordedStep> step = reader_.read_step(world.tick);
        if (!step) {
            failure = step.error().message;
            return Supply::over;
        }
        inputs.assign(step->inputs.begin(), step->inputs.end());
        return Supply::ready;
    }

    void skip(sim::World& world, std::uint64_t tick) override {
        const std::uint64_t nearest = *(std::ranges::upper_bound(reader_.contents().keyframes, tick) - 1);
        if (nearest > world.tick) {
            if (Result<record::Keyframe> keyframe = reader_.read_keyframe(nearest, game_)) {
                world = std::move(keyframe->world);
            }
        }
    }

private:
    static constexpr std::uint64_t ticks_between_checks = 32;

    void check(const sim::World& world) {
        const Result<record::RecordedStep> step = reader_.read_step(world.tick - 1);
        if (!has_differed_ && step && step->hash != static_cast<std::uint32_t>(sim::hash(world, game_))) {
            has_differed_ = true;
            notes.push_back(
                fmt::format("By tick {}, this engine does not play the match as it was recorded, so what you "
                            "see is not what happened. `tactus replay verify` says more.",
                            world.tick));
        }
    }

    record::Reader reader_;
    sim::Game game_;
    bool has_differed_ = false;
};

Result<Debuggee> launch_replay(const LaunchOptions& options) {
    Result<record::Reader> reader = record::Reader::open(options.program);
    Result<content::LoadedGame> game = reader ? reader->read_game() : reader.error();
    if (!game) {
        return game.error();
    }
    if (reader->contents().has_views) {
        return Error{options.program.string() +
                     ": it has only what one client was sent on the state feed, and no inputs, so no script can be run "
                     "again; debug the server's recording of the match"};
    }
    Result<record::Keyframe> first = reader->read_keyframe(reader->contents().first_tick, game->logic);
    if (!first) {
        return first.error();
    }
    std::filesystem::path folder = options.game.empty() ? reader->contents().game_folder : options.game;
    folder = folder.empty() ? enclosing_game(options.program) : folder;
    Debuggee debuggee{.game = game->logic, .first = std::move(first->world)};
    debuggee.source = std::make_unique<RecordedInputs>(std::move(*reader), std::move(game->logic));
    borrow_scripts(debuggee, folder);
    return debuggee;
}

/// `game` is what to play it on, if it does not say.
Result<PreparedScenario> open_scenario(const std::filesystem::path& file, std::filesystem::path game, bool is_chosen,
                                       const std::string& level, content::KeptScripts& scripts) {
    content::Diagnostics diagnostics;
    std::optional<Scenario> scenario = read_scenario(file, diagnostics);
    if (!scenario) {
        return content::to_error(diagnostics);
    }
    if (!is_chosen) {
        const std::filesystem::path own =
            scenario->game.text.empty() ? enclosing_game(file) : scenario->path_to(scenario->game);
        game = own.empty() ? game : own;
    }
    if (game.empty()) {
        return Error{file.string() + ": it names no game; put it in the game's folder, or add a 'game' line"};
    }
    return prepare_scenario(std::move(*scenario), game, level, false, &scripts);
}

Result<PreparedScenario> open_plain_game(const LaunchOptions& options, content::KeptScripts& scripts) {
    content::Diagnostics diagnostics;
    std::optional<content::LoadedGame> game =
        content::load_game(options.program, {.level = options.level, .kept_scripts = &scripts}, diagnostics);
    if (!game) {
        return content::to_error(diagnostics);
    }
    return PreparedScenario{.scenario = {.source = {"", ""}, .seed = RunOptions::default_seed},
                            .game = std::move(*game)};
}

/// Whether the two have the same code and variables. Their maps may differ.
bool has_same_scripts(const sim::Game& packed, const sim::Game& folder) {
    sim::Game mixed = packed;
    mixed.program = folder.program;
    mixed.types = folder.types;
    mixed.enums = folder.enums;
    mixed.composites = folder.composites;
    mixed.world_variables = folder.world_variables;
    mixed.player_variables = folder.player_variables;
    mixed.level_variables = folder.level_variables;
    const std::size_t levels = std::min(packed.levels.size(), folder.levels.size());
    return content::logic_digest(mixed) == content::logic_digest(packed) &&
           std::ranges::equal(std::span(packed.levels).first(levels), std::span(folder.levels).first(levels), {},
                              &sim::Level::name, &sim::Level::name);
}

} // namespace

Debuggee InputSource::successor() {
    return {};
}

void borrow_scripts(Debuggee& debuggee, const std::filesystem::path& folder) {
    content::KeptScripts scripts;
    content::Diagnostics diagnostics;
    std::string reason;
    if (!is_game_folder(folder) || folder.empty()) {
        reason = folder.empty() ? "No game's folder was given as 'game'" : folder.string() + " is not a game's folder";
    } else if (const auto game = content::load_game(folder, {.kept_scripts = &scripts}, diagnostics); !game) {
        reason = fmt::format("{}The game in {} does not load", diagnostics.text(), folder.string());
    } else if (!has_same_scripts(debuggee.game, game->logic)) {
        reason = fmt::format("The scripts in {} are not those that this match was played with", folder.string());
        const auto is_condition = [](const sim::ObjectType& type) { return type.name.starts_with(condition_prefix); };
        if (std::ranges::any_of(debuggee.game.types, is_condition)) {
            reason += " (it has a scenario's conditions too; launch that scenario)";
        }
    } else {
        scripts.complete(game->logic);
        debuggee.scripts = std::move(scripts);
        debuggee.game.program = game->logic.program; // Its lines may have moved.
        return;
    }
    debuggee.source->notes.push_back(
        reason + ", so there is no source, and there are no locals, expressions or breakpoints on lines. Stepping, "
                 "stacks, faults, variables and data breakpoints work, with the line numbers of the match's own "
                 "version. For the rest, set 'game' to a folder that has that version.");
}

Result<Debuggee> launch(const LaunchOptions& options) {
    if (is_replay(options.program)) {
        return launch_replay(options);
    }
    Debuggee debuggee;
    const bool is_scenario = content::extension_of(options.program) == Scenario::extension;
    const bool has_scenario = is_scenario || !options.inputs.empty();
    Result<PreparedScenario> prepared =
        is_scenario    ? open_scenario(options.program, options.game, false, options.level, debuggee.scripts)
        : has_scenario ? open_scenario(options.inputs, options.program, true, options.level, debuggee.scripts)
                       : open_plain_game(options, debuggee.scripts);
    if (!prepared) {
        return prepared.error();
    }
    debuggee.game = prepared->game.logic;
    debuggee.scripts.complete(debuggee.game);
    const std::uint64_t seed = options.seed.value_or(prepared->scenario.seed);
    debuggee.first = sim::start_world(debuggee.game, prepared->game.first_level, seed);
    const std::optional<std::uint64_t> ticks =
        has_scenario ? options.ticks : options.ticks.value_or(default_seconds * debuggee.game.tick_rate);
    auto source = std::make_unique<PlayedInputs>(std::move(*prepared), has_scenario, ticks);
    if (const Result<void> seated = source->add_bots(options.bots.value_or(has_scenario ? "0" : "1"), seed); !seated) {
        return seated.error();
    }
    debuggee.source = std::move(source);
    if (!debuggee.scripts.has_scripts()) {
        borrow_scripts(debuggee, options.game);
    }
    return debuggee;
}

} // namespace tactus::cli::dap
