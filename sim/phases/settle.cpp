#include "sim/phases/settle.h"

#include "sim/life/holding.h"
#include "sim/life/levels.h"
#include "sim/life/lifecycle.h"
#include "sim/math/hashing.h"
#include "sim/physics/movement.h"
#include "sim/world/generated.h"

#include <utility>

namespace tactus::sim {
namespace {

/// Runs a blank level's `on generate`, with the match in that level, and on the generation's own budget and effort.
void generate_level(const Tick& tick, Machine& machine, std::uint16_t level) {
    State& world = tick.world;
    Workspace& work = tick.work;
    if (has_match(tick)) {
        const std::uint16_t home = std::exchange(world.objects[0].level, level);
        const std::uint32_t spent = std::exchange(work.budget_spent[0], tick.game.object_budget);
        work.generation.level = level;
        work.generation.stamped_squares = 0;
        std::swap(work.effort, work.generation.effort);
        machine.raise({0, Event::generate, level});
        std::swap(work.effort, work.generation.effort);
        work.generation.level = no_index;
        work.budget_spent[0] = spent;
        world.objects[0].level = home;
    }
    GeneratedLevel& made = *std::ranges::find(world.generated, level, &GeneratedLevel::level);
    work.effort.spend(made.squares.size() + world.objects.size());
    seal(made);
    work.path.known.clear();
    for (std::uint32_t slot = 0; slot < world.objects.size(); ++slot) {
        if (const Object& object = world.objects[slot]; object.exists() && object.level == level && !object.is_new) {
            work.displaced.push_back(slot); // It came before the walls did.
        }
    }
}

void start_spawned(const Tick& tick, Machine& machine) {
    Workspace& work = tick.work;
    while (work.started < work.spawned.size()) {
        machine.start(work.spawned[work.started++]);
    }
}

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
    if (!work.generation.waiting.empty()) {
        start_spawned(tick, machine); // The match may be new.
        for (const std::uint16_t level : std::exchange(work.generation.waiting, {})) {
            generate_level(tick, machine, level);
        }
    }
    for (int round = 0; work.started < work.spawned.size() || !work.pending.empty(); ++round) {
        start_spawned(tick, machine);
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
    if (work.next_level && tick.world.is_partial && tick.game.levels[*work.next_level].is_generated) {
        work.next_level.reset(); // Only the server can make it.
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
