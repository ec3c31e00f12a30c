#include "sim/step.h"

#include "sim/canonical/pages.h"
#include "sim/life/crossing.h"
#include "sim/life/holding.h"
#include "sim/life/levels.h"
#include "sim/life/memory.h"
#include "sim/phases/combat.h"
#include "sim/phases/inputs.h"
#include "sim/phases/meetings.h"
#include "sim/phases/pause.h"
#include "sim/phases/settle.h"
#include "sim/phases/states.h"
#include "sim/physics/contacts.h"
#include "sim/physics/height.h"
#include "sim/physics/move_events.h"
#include "sim/physics/move_path.h"
#include "sim/physics/movement.h"
#include "sim/script/watcher.h"
#include "sim/tick/hurt_boxes.h"
#include "sim/tick/invariants.h"

namespace tactus::sim {
namespace {

void mark(const Tick& tick, Stage stage) {
    if (const Watch* watch = tick.game.routines->watch) [[unlikely]] {
        watch->watcher->begin_stage(tick, stage);
    }
}

void check_invariants(const Tick& tick, Machine& machine) {
    const auto has_invariant = [](const ObjectType& type) { return type.handles(Event::invariant); };
    if (std::ranges::none_of(tick.game.types, has_invariant)) {
        return;
    }
    for (std::uint32_t slot = 0; slot < tick.world.objects.size(); ++slot) {
        const Object& object = tick.world.objects[slot];
        if (is_active(object) && has_invariant(tick.type_of(object))) {
            machine.check_invariants(slot);
        }
    }
}

void finish_report(const Tick& tick) {
    const auto says_so = [](const Note& note) { return note.message == Effort::complaint; };
    if (tick.work.effort.is_spent() && std::ranges::none_of(tick.report.faults, says_so)) {
        tick.report_fault(Effort::complaint);
    }
    constexpr std::uint64_t heavy = Effort::limit / 16;
    constexpr std::uint64_t effort_of_budget = 4;
    tick.report.was_heavy = tick.work.effort.spent() + tick.work.generation.effort.spent() +
                                effort_of_budget * tick.work.tick_budget_spent >
                            heavy;
    tick.report.log_what_was_dropped(tick.world.tick);
}

Tick begin_tick(World& world, const Game& game) {
    world.report.clear();
    drop_trailing_slots(world);
    Workspace& work = world.workspace.get();
    work.reset(world);
    work.changed_tiles.rebuild(world);
    return {world, game, work, world.report};
}

} // namespace

World start_world(const Game& game, std::uint16_t level, std::uint64_t seed) {
    TACTUS_ASSERT(level < game.levels.size());
    World world = empty_world(game);
    world.seed = seed;
    world.first_level = level;
    const Tick tick = begin_tick(world, game);
    Machine machine(tick);
    mark(tick, Stage::levels);
    start_match(tick, machine);
    commit_memories(tick);
    finish_report(tick);
    mark(tick, Stage::none);
    return world;
}

void step(World& world, const Game& game, std::span<const Input> inputs) {
    const Tick tick = begin_tick(world, game);
    Machine machine(tick);
    const bool was_home_occupied = is_occupied(world, world.home);

    mark(tick, Stage::inputs);
    apply_pause(tick);
    apply_inputs(tick, machine, inputs);
    apply_pause(tick);
    freeze_empty_levels(tick);
    freeze_absent_levels(tick);
    mark(tick, Stage::states);
    run_states(tick, machine);
    mark(tick, Stage::messages);
    settle(tick, machine);

    mark(tick, Stage::solids);
    begin_movement(tick);
    begin_paths(tick);
    move_solids(tick); // First, so that riders start from where they were carried.
    mark(tick, Stage::bodies);
    move_heights(tick);
    move_bodies(tick);
    move_held(tick);
    end_paths(tick);
    mark(tick, Stage::edges);
    move_tile_events_to_world(tick);
    cross_edges(tick);
    move_tile_events_to_levels(tick);

    // Finding every contact and hit before applying any keeps order from deciding a fight.
    tick.work.phase = Phase::handlers;
    mark(tick, Stage::contacts);
    list_move_events(tick);
    find_touches(tick);
    mark(tick, Stage::hits);
    record_hurt_boxes(tick);
    find_hits(tick);
    time_slow_shots(tick);
    veto_hits(tick, machine);
    mark(tick, Stage::timers);
    count_down_timers(tick);
    mark(tick, Stage::separation);
    separate_bodies(tick);
    mark(tick, Stage::handlers);
    apply_meetings(tick, machine);

    mark(tick, Stage::removal);
    sweep_up(tick, machine);
    tick.work.phase = Phase::levels;
    mark(tick, Stage::levels);
    enter_levels(tick, machine);
    reset_empty_levels(tick, machine, was_home_occupied);
    mark(tick, Stage::upkeep);
    finish_paused_tick(tick);
    wake_all(tick);
    forget_old_strikes(tick);
    check_invariants(tick, machine);
    commit_memories(tick);
    finish_report(tick);
    update_page_hashes(world, game);
    assert_tick_is_complete(tick);
    mark(tick, Stage::none);
    ++world.tick;
}

} // namespace tactus::sim
