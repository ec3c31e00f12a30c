#include "cli/run/run.h"

#include "cli/common/discovery.h"
#include "cli/match/match_inputs.h"
#include "cli/match/sync_test.h"
#include "cli/match/world_dump.h"
#include "cli/run/agent.h"
#include "cli/scenario/runner.h"
#include "content/game/bot_choice.h"
#include "content/save/inputs.h"
#include "content/save/save_keeper.h"
#include "content/text/outputs.h"
#include "os/output_file.h"
#include "os/signals.h"
#include "record/playback.h"
#include "sim/canonical/canonical.h"
#include "sim/step.h"

#include <fmt/format.h>

#include <chrono>
#include <iostream>
#include <map>

namespace tactus::cli {
namespace {

/// Prints what scripts say. A fault tends to come back on every tick, so each line's are printed only a few times.
class NotePrinter {
public:
    void print(const sim::Report& report) {
        for (const sim::Note& log : report.logs) {
            print_note(content::printable(to_string(log)));
        }
        faults_ += report.faults_dropped;
        for (const sim::Note& fault : report.faults) {
            ++faults_;
            if (++faults_at_[{fault.file, fault.line}] <= repeats_printed) {
                print_note(content::printable(to_string(fault)));
            }
        }
    }

    std::uint64_t faults() const { return faults_; }

private:
    static constexpr std::uint64_t repeats_printed = 3;

    std::uint64_t faults_ = 0;
    std::map<std::pair<std::string, std::uint32_t>, std::uint64_t> faults_at_;
};

/// A match with no window and no clock. With a scenario, `game` is the one prepared for it.
class HeadlessMatch {
public:
    HeadlessMatch(const RunOptions& options, const content::LoadedGame& game, const PreparedScenario* prepared,
                  RunObserver* observer)
        : options_(options), observer_(observer), game_(game),
          logic_(observer != nullptr ? observer->begin(game) : game.logic),
          first_bot_seat_(prepared != nullptr ? prepared->seats : 0),
          world_(sim::start_world(
              logic_, game.first_level,
              options.seed.value_or(prepared != nullptr ? prepared->scenario.seed : RunOptions::default_seed))) {
        level_file_ = prepared != nullptr ? prepared->level_file : level_file_of(options.level, options.game);
        if (prepared != nullptr) {
            runner_.emplace(*prepared);
        }
    }

    Result<Outcome> play() {
        os::catch_stop_signals();
        os::stop_on_closed_pipe();
        Result<void> done = seat_bots();
        if (done) {
            done = prepare_opening();
        }
        if (done) {
            done = open_files();
        }
        notes_.print(world_.report);
        if (observer_ != nullptr) {
            observer_->note_start();
        }
        const auto started = std::chrono::steady_clock::now();
        while (done && !failure_ && choose_inputs()) {
            done = step();
        }
        const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - started;
        if (observer_ != nullptr) {
            observer_->end(world_);
        }
        if (done && writer_) {
            done = writer_->finish(world_, logic_);
        }
        if (done && keeper_) {
            done = keeper_->close(world_);
        }
        if (done && trace_) {
            done = trace_->close();
        }
        if (!done) {
            return done.error();
        }
        return summary(world_.tick == 0 ? 0 : static_cast<double>(world_.tick) / elapsed.count());
    }

private:
    Result<void> seat_bots() {
        const std::vector<std::string> choices = content::parse_bot_choices(options_.bots).value();
        if (choices.size() > logic_.max_players - first_bot_seat_) {
            return Error{fmt::format("--bots {}: the game has {} free", options_.bots,
                                     counted(logic_.max_players - first_bot_seat_, "seat"))};
        }
        const auto types = content::choose_bots(logic_, choices, choices.size(), condition_prefix);
        if (!types) {
            return Error{"--bots: " + types.error().message};
        }
        for (const std::uint16_t type : *types) {
            bots_.emplace_back(logic_, static_cast<std::uint16_t>(first_bot_seat_ + bots_.size()), world_.seed, type);
        }
        return {};
    }

    Result<void> prepare_opening() {
        Result<std::vector<sim::Input>> chosen = content::parse_options(logic_, options_.match_options);
        if (!chosen) {
            return Error{"--option: " + chosen.error().message};
        }
        opening_ = std::move(*chosen);
        if (!options_.save.empty()) {
            Result<std::unique_ptr<content::SaveKeeper>> keeper =
                content::SaveKeeper::open(game_, {.path = options_.save});
            if (!keeper) {
                return keeper.error();
            }
            keeper_ = std::move(*keeper);
            std::ranges::for_each(keeper_->warnings(), print_note);
        }
        return {};
    }

    Result<void> open_files() {
        if (!options_.record.empty()) {
            std::error_code ignored;
            const bool is_beside_game = equivalent(enclosing_game(options_.record), options_.game, ignored);
            // A new file is written as it goes, so that even a crash leaves a replay of what led to it.
            const bool is_new = !exists(std::filesystem::symlink_status(options_.record, ignored));
            Result<record::Writer> writer = record::Writer::start(options_.record, game_, world_,
                                                                  {.with_art = !options_.without_art && !is_beside_game,
                                                                   .is_live = is_new,
                                                                   .keyframe_ticks = options_.keyframe_ticks,
                                                                   .game_folder = options_.game,
                                                                   .level_file = level_file_});
            if (!writer) {
                return writer.error();
            }
            writer_.emplace(std::move(*writer));
        }
        if (!options_.trace.empty()) {
            Result<os::OutputFile> trace = os::OutputFile::replace(options_.trace, {.makes_folders = true});
            if (!trace) {
                return trace.error();
            }
            trace_.emplace(std::move(*trace));
        }
        return {};
    }

    /// False when the match is over.
    bool choose_inputs() {
        if (os::is_stop_requested()) {
            failure_ = "interrupted";
            return false;
        }
        inputs_.assign(opening_.begin(), opening_.end());
        opening_.clear();
        const bool has_more_to_do = runner_ && runner_->advance(world_, inputs_);
        if (runner_ && runner_->failure()) {
            failure_ = runner_->failure();
            return false;
        }
        if (runner_ && !options_.ticks ? !has_more_to_do
                                       : world_.tick == options_.ticks.value_or(RunOptions::default_ticks)) {
            if (has_more_to_do) {
                print_note(fmt::format("{}: --ticks ended the run before the scenario's end", options_.inputs));
            }
            if (runner_) {
                runner_->finish(world_);
                failure_ = runner_->failure();
            }
            return false;
        }
        std::uint32_t seat = first_bot_seat_;
        for (sim::Bot& bot : bots_) {
            if (world_.tick == 0) {
                inputs_.push_back(bot_join_input(seat));
            } else {
                inputs_.push_back({.player = static_cast<std::uint16_t>(seat), .controls = bot.think(world_, logic_)});
                inputs_.insert(inputs_.end(), bot.commands().begin(), bot.commands().end());
                notes_.print(bot.report());
            }
            ++seat;
        }
        return true;
    }

    Result<void> step() {
        if (keeper_) {
            keeper_->before_step(world_, inputs_);
        }
        if (options_.sync_test) {
            if (const std::optional<std::string> difference = step_with_sync_test(world_, logic_, inputs_)) {
                failure_ = "sync test failed: " + *difference;
            }
        } else {
            sim::step(world_, logic_, inputs_);
        }
        notes_.print(world_.report);
        if (observer_ != nullptr) {
            observer_->note_step(world_);
        }
        if (Result<void> kept = keeper_ ? keeper_->after_step(world_) : Result<void>(); !kept) {
            return kept;
        }
        if (trace_) {
            const std::string line = world_json(world_, logic_).text() + '\n';
            if (Result<void> written = trace_->write({reinterpret_cast<const std::uint8_t*>(line.data()), line.size()});
                !written) {
                return written;
            }
        }
        return writer_ ? writer_->append(world_, logic_, inputs_) : Result<void>();
    }

    Outcome summary(double ticks_per_second) const {
        if (failure_) {
            print_note(*failure_);
        }
        const std::string hash = record::hash_text(sim::hash(world_, logic_));
        const std::size_t objects = count_objects(world_, logic_);
        Outcome outcome{.passed = !failure_ && notes_.faults() == 0};
        outcome.text = fmt::format("{}, {}, hash {}, {:.0f} ticks a second\n", counted(world_.tick, "tick"),
                                   counted(objects, "object"), hash, ticks_per_second);
        outcome.text += notes_.faults() != 0 ? counted(notes_.faults(), "script fault") + '\n' : "";
        outcome.text += options_.sync_test && !failure_ ? "sync test passed\n" : "";
        outcome.text += writer_ ? fmt::format("recorded {}\n", options_.record) : "";
        outcome.json.add("ok", outcome.passed)
            .add("ticks", world_.tick)
            .add("hash", hash)
            .add("objects", objects)
            .add("ticks_per_second", ticks_per_second)
            .add("faults", notes_.faults())
            .add("failure", failure_ ? Json(*failure_) : Json());
        return outcome;
    }

    const RunOptions& options_;
    RunObserver* observer_;
    const content::LoadedGame& game_;
    const sim::Game& logic_;
    std::uint32_t first_bot_seat_;
    sim::World world_;
    std::filesystem::path level_file_;
    std::optional<ScenarioRunner> runner_;
    std::vector<sim::Bot> bots_;
    std::vector<sim::Input> opening_; ///< The options, until the first step.
    std::vector<sim::Input> inputs_;
    std::unique_ptr<content::SaveKeeper> keeper_;
    std::optional<record::Writer> writer_;
    std::optional<os::OutputFile> trace_;
    NotePrinter notes_;
    std::optional<std::string> failure_;
};

Result<Outcome> run_scenario(const RunOptions& options, RunObserver* observer) {
    content::Diagnostics diagnostics;
    std::optional<Scenario> scenario = read_scenario(options.inputs, diagnostics);
    if (!scenario) {
        return to_error(diagnostics);
    }
    const Result<PreparedScenario> prepared =
        prepare_scenario(std::move(*scenario), options.game, options.level, !options.save.empty());
    if (!prepared) {
        return prepared.error();
    }
    return HeadlessMatch(options, prepared->game, &*prepared, observer).play();
}

} // namespace

Result<Outcome> run(const RunOptions& options) {
    return run_observed(options, nullptr);
}

Result<Outcome> run_observed(const RunOptions& options, RunObserver* observer) {
    using Kind = content::Output::Kind;
    if (const Result<void> safe = content::check_outputs({{"--record", options.record, Kind::replay},
                                                          {"--trace", options.trace, Kind::trace},
                                                          {"--save", options.save, Kind::kept}},
                                                         {options.game, options.inputs, options.level});
        !safe) {
        return safe.error();
    }
    if (!options.inputs.empty()) {
        return run_scenario(options, observer);
    }
    const Result<content::LoadedGame> game = open_game(options.game, {.level = options.level});
    if (!game) {
        return game.error();
    }
    if (options.agent) {
        serve_agent(*game, options.seed.value_or(RunOptions::default_seed), std::cin, std::cout);
        return Outcome();
    }
    return HeadlessMatch(options, *game, nullptr, observer).play();
}

} // namespace tactus::cli
