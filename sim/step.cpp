#include "sim/step.h"

#include "sim/math/hashing.h"
#include "sim/physics/contacts.h"
#include "sim/physics/movement.h"
#include "sim/tick/animate.h"
#include "sim/tick/combat.h"
#include "sim/tick/controls.h"
#include "sim/tick/lifecycle.h"

namespace tactus::sim {
namespace {

/// Starts new objects and delivers queued events, and then whatever those bring about.
void settle(const Tick& tick, Machine& machine) {
    constexpr int most_rounds = 32;
    Workspace& work = tick.work;
    for (int round = 0; work.started < work.spawned.size() || !work.pending.empty(); ++round) {
        while (work.started < work.spawned.size()) {
            machine.start(work.spawned[work.started++]);
        }
        if (round == most_rounds && !work.pending.empty()) {
            machine.report_fault(work.pending.front().slot, "messages have answered each other 32 times in one tick");
            work.pending.clear();
        }
        const auto count = static_cast<std::ptrdiff_t>(work.pending.size());
        for (std::ptrdiff_t index = 0; index < count; ++index) {
            const Pending pending = work.pending.begin()[index];
            if (is_active(tick.world.objects[pending.slot])) {
                machine.raise(pending);
            }
        }
        work.pending.erase(work.pending.begin(), work.pending.begin() + count);
    }
}

void tell_match(const Tick& tick, Machine& machine, Event event, Cell argument) {
    if (has_match(tick)) {
        machine.raise({0, event, Handler::any, {argument}});
    }
    settle(tick, machine);
}

void remove_player(const Tick& tick, std::uint16_t seat) {
    State& world = tick.world;
    if (find(world, world.players[seat].avatar) != nullptr) {
        destroy_object(tick, world.players[seat].avatar.slot);
    }
    for (Object& object : world.objects) {
        object.player = object.player == seat + 1 ? std::uint16_t{0} : object.player;
    }
    world.players[seat] = {};
    std::fill_n(world.player_cells.begin() + seat * std::ssize(tick.game.player_cells), tick.game.player_cells.size(),
                0);
}

void apply_input(const Tick& tick, Machine& machine, const Input& input) {
    State& world = tick.world;
    if (input.kind == Input::Kind::change_level && input.value < tick.game.levels.size()) {
        tick.work.next_level = static_cast<std::uint16_t>(input.value);
    }
    if (input.player >= world.players.size()) {
        return;
    }
    Player& player = world.players[input.player];
    if (input.kind == Input::Kind::controls && player.is_present) {
        set_controls(player, input.controls, world.tick);
    } else if (input.kind == Input::Kind::join && !player.is_present) {
        player = {.is_present = true, .identity = input.value};
        std::ranges::copy(tick.game.player_cells,
                          world.player_cells.begin() + input.player * std::ssize(tick.game.player_cells));
        tell_match(tick, machine, Event::join, input.player + 1);
    } else if (input.kind == Input::Kind::leave && player.is_present) {
        tell_match(tick, machine, Event::leave, input.player + 1);
        remove_player(tick, input.player);
    }
}

/// Counts a tick of hit pause, if the object is in one.
bool stays_paused(const Tick& tick, std::uint32_t slot) {
    Extras& extras = tick.world.extras[tick.world.objects[slot].extras];
    if (extras[Field::pause] > 0) {
        --extras[Field::pause];
        extras[Field::paused_for] = wrapping_add(extras[Field::paused_for], 1);
        return true;
    }
    if (extras[Field::paused_for] != 0) {
        tick.work.thawed.push_back(slot);
    }
    return false;
}

/// Advances each object's clocks and runs its state: first those that concern only themselves, then the rest.
void run_states(const Tick& tick, Machine& machine) {
    constexpr std::uint32_t clock_limit = 0x7FFFFFFF; // Over a year at 60 ticks a second.
    Workspace& work = tick.work;
    work.later_states.clear();
    work.thawed.clear();
    for (std::uint32_t slot = 0; slot < tick.world.objects.size(); ++slot) {
        Object& object = tick.world.objects[slot];
        if (!is_active(object) || object.is_new || (object.extras != 0 && stays_paused(tick, slot))) {
            continue;
        }
        object.action_time += object.action != no_index && object.action_time < clock_limit ? 1 : 0;
        if (object.action_time == object.frame_end) {
            next_frame(tick, slot);
        } else if ((object.contacts & contact::cramped) != 0) {
            fit_body(tick, slot);
        }
        if (object.state == no_index) {
            continue;
        }
        object.state_time += object.state_time < clock_limit ? 1 : 0;
        if (tick.type_of(object).states[object.state].is_self_contained) {
            machine.tick_state(slot);
        } else {
            work.later_states.push_back(slot);
        }
    }
    for (const std::uint32_t slot : work.later_states) {
        if (is_active(tick.world.objects[slot])) {
            machine.tick_state(slot);
        }
    }
    // Until now, `pressed` has looked back through the pause.
    for (const std::uint32_t slot : work.thawed) {
        set_extra(tick.world, tick.world.objects[slot], Field::paused_for, 0);
    }
}

/// Both sides of a touch hear of it, unless one was destroyed before it came up.
void apply_touches(const Tick& tick, Machine& machine) {
    const State& world = tick.world;
    for (const auto [first, second] : tick.work.touches) {
        if (is_active(world.objects[first]) && is_active(world.objects[second])) {
            machine.raise({first, Event::touch, world.objects[second].type, {id_of(world, second).cell()}});
            machine.raise({second, Event::touch, world.objects[first].type, {id_of(world, first).cell()}});
        }
    }
}

/// Settles, tells the destroyed, and removes them.
void sweep_up(const Tick& tick, Machine& machine) {
    Workspace& work = tick.work;
    settle(tick, machine);
    for (std::size_t told = 0; told < work.destroyed.size();) {
        std::sort(work.destroyed.begin() + static_cast<std::ptrdiff_t>(told), work.destroyed.end());
        for (const std::size_t end = work.destroyed.size(); told < end; ++told) {
            machine.raise({work.destroyed[told], Event::destroy});
        }
        settle(tick, machine);
    }
    free_displaced(tick);
    for (const std::uint32_t slot : work.spawned) {
        tick.world.objects[slot].is_new = false;
    }
    work.spawned.clear();
    work.started = 0;
    remove_destroyed(tick);
}

void change_level(const Tick& tick, Machine& machine) {
    constexpr int most_changes = 4;
    for (int changes = 0; tick.work.next_level && !tick.world.is_partial; ++changes) {
        if (changes == most_changes) {
            machine.report_fault(no_slot, "each new level changes the level again at once");
            return;
        }
        load_level(tick, *tick.work.next_level);
        tick.work.next_level.reset();
        settle(tick, machine);
        tell_match(tick, machine, Event::level, 0);
        sweep_up(tick, machine);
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

Tick begin_tick(World& world, const Game& game) {
    world.report.events.clear();
    world.report.faults.clear();
    world.report.logs.clear();
    Workspace& work = world.workspace.get();
    work.reset(world);
    return {world, game, work, world.report};
}

} // namespace

World start_world(const Game& game, std::uint16_t level, std::uint64_t seed) {
    TACTUS_ASSERT(level < game.levels.size());
    World world = empty_world(game);
    world.seed = seed;
    const Tick tick = begin_tick(world, game);
    Machine machine(tick);
    if (game.match_type != no_index) {
        create_object(tick, game.match_type, level, {}, hash_text("match", 0));
    }
    tick.work.next_level = level;
    change_level(tick, machine);
    return world;
}

void step(World& world, const Game& game, std::span<const Input> inputs) {
    const Tick tick = begin_tick(world, game);
    Machine machine(tick);

    for (const Input& input : inputs) {
        apply_input(tick, machine, input);
    }
    run_states(tick, machine);
    settle(tick, machine);

    free_displaced(tick);
    begin_movement(tick);
    move_solids(tick); // First, so that riders start from where they were carried.
    move_bodies(tick);
    move_held(tick);

    // Finding every contact and hit before applying any keeps order from deciding a fight.
    find_touches(tick);
    find_hits(tick);
    veto_hits(tick, machine);
    count_down_timers(world);
    separate_bodies(tick);
    apply_hits(tick, machine);
    settle(tick, machine); // Landings, walls, tiles and crushes.
    apply_touches(tick, machine);

    sweep_up(tick, machine);
    change_level(tick, machine);
    forget_old_strikes(world);
    check_invariants(tick, machine);
    ++world.tick;
}

} // namespace tactus::sim
