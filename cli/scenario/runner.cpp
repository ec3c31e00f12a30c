#include "cli/scenario/runner.h"

#include "cli/match/match_inputs.h"
#include "cli/match/world_dump.h"
#include "cli/scenario/controls.h"

#include <fmt/format.h>

#include <algorithm>

namespace tactus::cli {
namespace {

std::string how_things_stand(const sim::World& world, const sim::Game& game, std::size_t seat) {
    if (!world.players[seat].is_present) {
        return {};
    }
    const sim::Object* avatar = sim::find(world, world.players[seat].avatar);
    return "\n  " + player_text(world, game, seat) +
           (avatar != nullptr ? "\n  " + object_text(world, game, *avatar) : "");
}

} // namespace

ScenarioRunner::ScenarioRunner(const PreparedScenario& prepared)
    : prepared_(prepared), condition_game_(prepared.game.logic), checkers_(prepared.scenario.conditions.size()),
      held_(prepared.game.logic.max_players), is_sampled_(held_.size()) {}

bool ScenarioRunner::advance(const sim::World& world, std::vector<sim::Input>& inputs) {
    for (std::size_t seat = 0; world.tick == 0 && seat < prepared_.scenario.players; ++seat) {
        inputs.push_back(join_input(seat));
    }
    play_bots(world, inputs);
    if (failure_ || !std::ranges::all_of(always_, [&](const Step* step) { return expect(*step, world, world.tick); })) {
        return false;
    }
    always_checked_ = always_.size();
    const std::vector<Step>& steps = prepared_.scenario.steps;
    while (next_step_ < steps.size() && perform(steps[next_step_], world, inputs)) {
        ++next_step_;
        step_began_ = world.tick;
    }
    if (world.tick == 0) {
        std::ranges::stable_partition(inputs, [](const sim::Input& input) {
            return input.kind == sim::Input::Kind::option || input.kind == sim::Input::Kind::load;
        });
    }
    return !failure_ && next_step_ < steps.size();
}

void ScenarioRunner::finish(const sim::World& world) {
    const Scenario& scenario = prepared_.scenario;
    const auto fail = [&](const Step& step, std::string_view reason) {
        failure_ = failure_.value_or(fmt::format("{}: {}", to_string(scenario.locate(step.at)), reason));
    };
    for (const Step& step : std::span(scenario.steps).subspan(next_step_)) {
        if (step.kind >= Step::Kind::expect_within) {
            fail(step, fmt::format("the run ended at tick {}, before this was checked", world.tick));
        }
    }
    if (always_checked_ < always_.size()) {
        fail(*always_[always_checked_], "no tick passes after this 'always', so it checks nothing; move it above the "
                                        "steps that it is about, or write 'expect'");
    }
}

void ScenarioRunner::play_bots(const sim::World& world, std::vector<sim::Input>& inputs) {
    for (std::uint16_t index = 0; index < prepared_.scenario.bots; ++index) {
        const auto seat = static_cast<std::uint16_t>(prepared_.scenario.players + index);
        if (world.tick == 0) {
            bots_.emplace_back(prepared_.game.logic, seat, world.seed, prepared_.bot_types[index]);
            inputs.push_back(bot_join_input(seat));
            continue;
        }
        sim::Bot& bot = bots_[index];
        inputs.push_back({.player = seat, .controls = bot.think(world, prepared_.game.logic)});
        inputs.insert(inputs.end(), bot.commands().begin(), bot.commands().end());
        if (!bot.report().faults.empty() && !failure_) {
            failure_ = content::printable(to_string(bot.report().faults.front()));
        }
    }
}

bool ScenarioRunner::perform(const Step& step, const sim::World& world, std::vector<sim::Input>& inputs) {
    const sim::Game& game = prepared_.game.logic;
    const bool has_tick = step.kind == Step::Kind::wait_for_tick || step.kind == Step::Kind::expect_by;
    if (has_tick && world.tick > step.number) {
        failure_ = fmt::format("{}: this is about tick {}, but the steps before it took until tick {}",
                               to_string(prepared_.scenario.locate(step.at)), step.number, world.tick);
        return false;
    }
    switch (step.kind) {
    case Step::Kind::lift: {
        steer(step, inputs);
        sim::Controls seen = world.players[step.seat].controls;
        for (const Scenario::Word& word : step.words) {
            release(seen, *control_named(game, word.text));
        }
        return seen == world.players[step.seat].controls;
    }
    case Step::Kind::join:
    case Step::Kind::leave:
        inputs.push_back({.kind = step.kind == Step::Kind::join ? sim::Input::Kind::join : sim::Input::Kind::leave,
                          .player = step.seat,
                          .value = step.number,
                          .cells = std::vector<sim::Cell>(step.x == 0 ? 0 : 1, step.x)});
        held_[step.seat] = {};
        return true;
    case Step::Kind::stand_in:
        inputs.push_back({.kind = sim::Input::Kind::stand_in, .player = step.seat, .value = step.number});
        return true;
    case Step::Kind::owner:
        inputs.push_back({.kind = sim::Input::Kind::owner, .player = step.seat, .value = step.number});
        return true;
    case Step::Kind::sample:
        is_sampled_[step.seat] = true;
        return true;
    case Step::Kind::lag:
        inputs.push_back({.kind = sim::Input::Kind::lag, .player = step.seat, .value = step.number});
        return true;
    case Step::Kind::command:
    case Step::Kind::option:
    case Step::Kind::load:
        inputs.push_back(prepared_.inputs.at(step.at.line));
        return true;
    case Step::Kind::enter: {
        const auto level = std::ranges::find(game.levels, step.words[0].text, &sim::Level::name);
        inputs.push_back(
            {.kind = sim::Input::Kind::change_level, .value = static_cast<std::uint64_t>(level - game.levels.begin())});
        return true;
    }
    case Step::Kind::wait:
        return world.tick - step_began_ == step.number;
    case Step::Kind::wait_for_tick:
        return world.tick == step.number;
    case Step::Kind::expect_within:
        return expect(step, world, step_began_ + step.number);
    case Step::Kind::expect_by:
        return expect(step, world, step.number);
    case Step::Kind::always:
        always_.push_back(&step);
        return true;
    default:
        steer(step, inputs);
        return true;
    }
}

void ScenarioRunner::steer(const Step& step, std::vector<sim::Input>& inputs) {
    sim::Controls& controls = held_[step.seat];
    if (step.kind == Step::Kind::aim) {
        controls.aim_x = step.x;
        controls.aim_y = step.y;
    } else if (step.kind == Step::Kind::stick || step.kind == Step::Kind::look) {
        const std::size_t axis = step.kind == Step::Kind::stick ? 0 : 2;
        controls.axes[axis] = static_cast<std::int8_t>(step.x);
        controls.axes[axis + 1] = static_cast<std::int8_t>(step.y);
    } else if (step.words.empty()) {
        controls = {.aim_x = controls.aim_x, .aim_y = controls.aim_y};
    }
    for (const Scenario::Word& word : step.words) {
        (step.kind == Step::Kind::hold ? hold : release)(controls, *control_named(prepared_.game.logic, word.text));
    }

    // Releasing and holding again between two ticks is no press, so only a seat's last controls are sent.
    const auto last = std::find_if(inputs.rbegin(), inputs.rend(), [&](const sim::Input& input) {
        return input.player == step.seat && input.kind != sim::Input::Kind::change_level &&
               input.kind != sim::Input::Kind::option;
    });
    if (last != inputs.rend() && last->kind == sim::Input::Kind::controls && !is_sampled_[step.seat]) {
        last->controls = controls;
    } else {
        inputs.push_back({.player = step.seat, .controls = controls});
    }
    is_sampled_[step.seat] = false;
}

bool ScenarioRunner::expect(const Step& step, const sim::World& world, std::uint64_t deadline) {
    condition_game_.bot_type = static_cast<std::uint16_t>(prepared_.first_condition_type + step.condition);
    std::optional<sim::Bot>& checker = checkers_[step.condition];
    if (!checker) {
        checker.emplace(condition_game_, step.seat, prepared_.scenario.seed);
        checker->think(world, condition_game_); // Its first thought only enters its state.
    }
    checker->think(world, condition_game_);
    const sim::Report& report = checker->report();
    if (std::ranges::count(report.logs, condition_holds, &sim::Note::message) != 0) {
        return true;
    }
    if (world.tick >= deadline) {
        const Scenario::Word& condition = prepared_.scenario.conditions[step.condition];
        const bool was_awaited = step.kind != Step::Kind::always && step_began_ < world.tick;
        failure_ = fmt::format("{}: expected {} {} tick {}{}{}", to_string(prepared_.scenario.locate(condition)),
                               content::printable(condition.text), was_awaited ? "by" : "at", world.tick,
                               report.faults.empty() ? "" : ", but " + content::printable(report.faults[0].message),
                               how_things_stand(world, prepared_.game.logic, step.seat));
    }
    return false;
}

} // namespace tactus::cli
