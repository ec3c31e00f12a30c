#include "cli/test/test_case.h"

#include "cli/replay/replay_commands.h"
#include "cli/scenario/performance.h"
#include "cli/test/discovery.h"
#include "record/compare/translation.h"
#include "sim/step.h"

#include <fmt/core.h>

#include <chrono>

namespace tactus::cli {
namespace {

Result<void> run_replay(const TestCase& test, Coverage* coverage) {
    Result<ReplayTest> opened = open_replay_test(test.file, test.game);
    if (!opened) {
        return opened.error();
    }
    record::Playback& replay = opened->replay;
    const sim::Game& game = opened->game.logic;
    const Result<record::Verdict> verdict = record::verify(replay, &game);
    if (!verdict) {
        return verdict.error();
    }
    if (verdict->difference) {
        return Error{explain(*verdict)};
    }
    if (coverage == nullptr) {
        return {};
    }
    const Result<std::uint16_t> level = record::starting_level(replay, game);
    if (!level) {
        return {}; // It holds today's game, but cannot be played from tick 0: it passes, and covers nothing.
    }
    Take take{replay.contents().seed};
    Result<void> read = record::visit_steps(replay, game, 0, replay.contents().last_tick, [&](auto inputs) {
        take.steps.emplace_back(inputs.begin(), inputs.end());
        return Result<void>();
    });
    return read ? coverage->add(opened->game_path, game, *level, take) : read;
}

Result<std::filesystem::path> game_of(const Scenario& scenario) {
    if (scenario.game.text.empty()) {
        std::filesystem::path folder = enclosing_game(scenario.source.path());
        if (folder.empty()) {
            return Error{scenario.source.path() +
                         ": it names no game; put it in the game's folder, or add a 'game' line"};
        }
        return folder;
    }
    std::filesystem::path path = scenario.path_to(scenario.game);
    if (std::error_code ignored; !exists(path, ignored)) {
        return Error{fmt::format("{}: there is no game at {}", to_string(scenario.locate(scenario.game)),
                                 content::printable(path.string()))};
    }
    return path;
}

/// Plays until the scenario ends, an expectation fails or a script faults.
std::optional<std::string> perform(const Stage& stage, Take& take) {
    const sim::Game& game = stage.game.logic;
    sim::World world = sim::start_world(game, stage.game.first_level, take.seed);
    Performance performance(stage);
    while (world.report.faults.empty()) {
        std::vector<sim::Input> inputs;
        if (!performance.advance(world, inputs)) {
            return performance.failure();
        }
        sim::step(world, game, inputs);
        take.steps.push_back(std::move(inputs));
    }
    return content::printable(to_string(world.report.faults.front()));
}

Result<void> run_scenario(const TestCase& test, Coverage* coverage) {
    content::Diagnostics diagnostics;
    std::optional<Scenario> scenario = read_scenario(test.file, diagnostics);
    if (!scenario) {
        return to_error(diagnostics);
    }
    const Result<std::filesystem::path> game_path = test.game.empty() ? game_of(*scenario) : test.game;
    if (!game_path) {
        return game_path.error();
    }
    const Result<Stage> stage = set_stage(std::move(*scenario), *game_path);
    if (!stage) {
        return stage.error();
    }
    Take take{stage->scenario.seed};
    if (const std::optional<std::string> failure = perform(*stage, take)) {
        const Result<void> saved = save_replay(test.failure_replay, stage->game, take);
        return Error{*failure + '\n' +
                     (saved ? "watch it: tactus-client --replay " + content::printable(test.failure_replay.string())
                            : saved.error().message)};
    }
    if (take.steps.empty() && stage->scenario.conditions.empty()) {
        return Error{test.file.string() + ": it tests nothing; expected a 'wait' or an 'expect'"};
    }
    return coverage != nullptr ? coverage->add(*game_path, stage->game.logic, stage->game.first_level, take)
                               : Result<void>();
}

} // namespace

TestResult run_test(const TestCase& test, Coverage* coverage) {
    const auto started = std::chrono::steady_clock::now();
    const Result<void> passed =
        test.file.extension() == replay_extension ? run_replay(test, coverage) : run_scenario(test, coverage);
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - started;
    return {test.file, passed ? std::nullopt : std::optional(passed.error().message), elapsed.count()};
}

} // namespace tactus::cli
