#include "sim/phases/settle.h"

#include "sim/life/holding.h"
#include "sim/life/levels.h"
#include "sim/life/lifecycle.h"
#include "sim/math/hashing.h"
#include "sim/physics/movement.h"

namespace tactus::sim {
namespace {

void welcome_arrivals(const Tick& tick, Machine& machine) {
    Workspace& work = tick.work;
    bring_held_along(tick);
    follow_avatars(tick.world);
    for (const LevelChange& arrival : work.arrivals) {
        if (!is_live(tick.world, arrival.to)) {
            load_level(tick, arrival.to);
        }
        if (find(tick.world, arrival.object) != nullptr) {
            tick.post({arrival.object.slot, Event::arrive, Handler::any, {arrival.from}});
        }
    }
    work.arrivals.clear();
    sweep_up(tick, machine);
}

/// Makes up for an earlier tick that faulted before it had loaded the home level, or one that a player is in.
void load_overdue_levels(const Tick& tick, Machine& machine) {
    const State& world = tick.world;
    const std::size_t before = world.levels.size();
    if (!is_live(world, world.home)) {
        load_level(tick, world.home);
    }
    for (const Player& player : world.players) {
        if (player.is_present && !is_live(world, player.level)) {
            load_level(tick, player.level);
        }
    }
    if (world.levels.size() > before) {
        sweep_up(tick, machine);
    }
}

} // namespace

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
            if (const Object& object = tick.world.objects[pending.slot]; object.exists() && !object.is_destroyed) {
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

void sweep_up(const Tick& tick, Machine& machine) {
    Workspace& work = tick.work;
    constexpr int most_rounds = 4; // Freeing a body may crush it, and its handler may put it inside something again.
    std::size_t told = 0;
    for (int round = 0; round == 0 || (round < most_rounds && !work.pending.empty()); ++round) {
        settle(tick, machine);
        while (told < work.destroyed.size()) {
            std::sort(work.destroyed.begin() + static_cast<std::ptrdiff_t>(told), work.destroyed.end());
            for (const std::size_t end = work.destroyed.size(); told < end; ++told) {
                machine.raise({work.destroyed[told], Event::destroy});
            }
            settle(tick, machine);
        }
        for (const std::uint32_t slot : work.destroyed) {
            drop_held(tick, slot);
        }
        free_displaced(tick);
    }
    work.pending.clear();
    for (const std::uint32_t slot : work.spawned) {
        tick.world.objects[slot].is_new = false;
    }
    TACTUS_DEBUG_ASSERT(work.started == work.spawned.size() && work.pending.empty());
    work.spawned.clear();
    work.started = 0;
    remove_destroyed(tick);
}

void enter_levels(const Tick& tick, Machine& machine) {
    constexpr int most_rounds = 4;
    Workspace& work = tick.work;
    if (!work.next_level && !tick.world.is_partial) {
        load_overdue_levels(tick, machine);
    }
    for (int round = 0; work.next_level || !work.arrivals.empty(); ++round) {
        if (round == most_rounds) {
            tick.report_fault("each new level changes the level again at once");
            break;
        }
        if (work.next_level) {
            replace_levels(tick, *work.next_level);
            work.next_level.reset();
            settle(tick, machine);
            tell_match(tick, machine, Event::level, 0);
            sweep_up(tick, machine);
        } else {
            welcome_arrivals(tick, machine);
        }
    }
    work.next_level.reset();
    work.arrivals.clear();
    follow_avatars(tick.world);
}

void reset_empty_levels(const Tick& tick, Machine& machine, bool was_home_occupied) {
    State& world = tick.world;
    if (world.levels.size() < 2 || world.is_partial) {
        return;
    }
    for (std::size_t index = world.levels.size(); index-- > 0;) {
        const std::uint16_t level = world.levels[index];
        if (tick.game.levels[level].when_empty == WhenEmpty::reset && !is_occupied(world, level) &&
            (level != world.home || was_home_occupied) &&
            tick.work.effort.spend(world.objects.size() + world.tiles.size())) {
            unload_level(tick, level);
        }
    }
    if (!is_live(world, world.home)) {
        load_level(tick, world.home);
        sweep_up(tick, machine);
        enter_levels(tick, machine);
    }
}

void start_match(const Tick& tick, Machine& machine) {
    if (tick.game.match_type != no_index) {
        create_object(tick, tick.game.match_type, tick.world.first_level, {}, hash_text("match", 0));
    }
    tick.work.next_level = tick.world.first_level;
    enter_levels(tick, machine);
}

} // namespace tactus::sim
