#include "cli/explore/trial.h"

#include "cli/match/sync_test.h"
#include "sim/canonical/describe.h"
#include "sim/physics/tile_grid.h"
#include "sim/step.h"

#include <fmt/format.h>

namespace tactus::cli {
namespace {

/// Pixels beyond a level's edge in which a game may still deal with a body: a pit kills a little way down.
constexpr sim::Fixed world_margin = sim::Fixed::from_int(512);

std::vector<sim::Input> joins_of(const SearchSetup& setup) {
    std::vector<sim::Input> joins;
    while (joins.size() < setup.players) {
        joins.push_back(join_input(joins.size()));
    }
    return joins;
}

void inputs_of(const Move& move, bool is_first_tick, std::vector<sim::Input>& inputs) {
    inputs.clear();
    for (const sim::Controls& controls : move.controls) {
        inputs.push_back({.player = static_cast<std::uint16_t>(inputs.size()), .controls = controls});
    }
    if (is_first_tick) {
        inputs.insert(inputs.end(), move.commands.begin(), move.commands.end());
    }
}

} // namespace

Trial::Trial(const SearchSetup& setup)
    : game_(setup.game.logic), world_(sim::start_world(game_, setup.game.first_level, setup.seed)),
      inputs_(joins_of(setup)) {
    look_for_problems();
    advance(true);
}

void Trial::step(const Move& move, bool is_first_tick, bool with_sync_test) {
    problems_.clear();
    inputs_of(move, is_first_tick, inputs_);
    advance(with_sync_test);
}

void Trial::advance(bool with_sync_test) {
    if (!with_sync_test) {
        sim::step(world_, game_, inputs_);
    } else if (std::optional<std::string> difference = step_with_sync_test(world_, game_, inputs_)) {
        problems_.push_back({"sync", "sync", std::move(*difference), world_.tick});
    }
    look_for_problems();
}

void Trial::look_for_problems() {
    for (const sim::Note& fault : world_.report.faults) {
        problems_.push_back({fault.message.starts_with("invariant") ? "invariant" : "fault",
                             fault.file.empty() ? fault.message : fmt::format("{}:{}", fault.file, fault.line),
                             to_string(fault), world_.tick});
    }
    for (const sim::Object& object : world_.objects) {
        if (object.exists() && game_.types[object.type].body.motion == sim::Motion::dynamic && !object.body.empty()) {
            check_body(object);
        }
    }
}

void Trial::check_body(const sim::Object& object) {
    const sim::ObjectType& type = game_.types[object.type];
    const auto report = [&](const char* kind, std::string_view what) {
        problems_.push_back({kind, fmt::format("{} {}", kind, type.name),
                             fmt::format("{} is {} at ({}, {}), tick {}", sim::object_label(game_, object), what,
                                         to_string(object.position.x), to_string(object.position.y), world_.tick),
                             world_.tick});
    };
    const auto ignored = static_cast<std::uint32_t>(sim::extra(world_, object, sim::Field::ignored_layers));
    if (!overlap(sim::bounds_of(world_, game_, object.level).grown(world_margin), object.body_box())) {
        report("out_of_world", "far outside the level");
    } else if (sim::TileGrid(world_, game_, object.level).is_solid(object.body_box(), type.body.mask & ~ignored)) {
        report("in_wall", "inside a solid tile");
    }
}

MatchInputs match_of(const SearchSetup& setup, const Plan& plan) {
    MatchInputs match{setup.seed, {joins_of(setup)}};
    std::vector<sim::Input> inputs;
    for (const Move& move : plan) {
        for (std::uint32_t tick = 0; tick < move.ticks; ++tick) {
            inputs_of(move, tick == 0, inputs);
            match.steps.push_back(inputs);
        }
    }
    return match;
}

} // namespace tactus::cli
