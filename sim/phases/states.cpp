#include "sim/phases/states.h"

#include "sim/game/rules.h"
#include "sim/life/animate.h"
#include "sim/physics/movement.h"
#include "sim/tick/controls.h"
#include "sim/tick/late_start.h"

#include <utility>

namespace tactus::sim {
namespace {

constexpr std::uint32_t clock_limit = 0x7FFFFFFF; // Over a year at 60 ticks a second.

inline void advance_action(const Tick& tick, std::uint32_t slot, Object& object) {
    if (object.action != no_index && object.action_time < clock_limit) {
        ++object.action_time;
    }
    if (object.action_time == object.frame_end) {
        next_frame(tick, slot);
    } else if ((object.contacts & contact::cramped) != 0) {
        fit_body(tick, slot);
    }
}

void advance_state(Object& object) {
    if (object.state_time < clock_limit) {
        ++object.state_time;
    }
}

/// Notes what a stunned object's player was holding, and afterwards which of that has been let go.
void follow_stun(const Tick& tick, const Object& object, Extras& extras) {
    Cell& buttons = extras[Field::stun_buttons];
    if (object.player == 0 || rules_1::loses_releases_in_stun(tick.game)) {
        buttons = 0;
        return;
    }
    const Player& player = tick.world.players[object.player - 1U];
    if (extras[Field::stun] == 0) {
        buttons &= ~(stun_has_begun | player.controls.buttons);
    } else if ((buttons & stun_has_begun) == 0) {
        buttons |= stun_has_begun | buttons_held_before(player, tick.world.tick, extras[Field::paused_for]);
    }
}

/// For an object in or just out of a hit pause, a stun or a late start. Returns whether its state is to run.
[[gnu::noinline]] bool advance_unusual_clocks(const Tick& tick, std::uint32_t slot) {
    Object& object = tick.world.objects[slot];
    Extras& extras = tick.world.extras[object.extras];
    follow_stun(tick, object, extras);
    if (extras[Field::pause] > 0) {
        --extras[Field::pause];
        extras[Field::paused_for] = wrapping_add(extras[Field::paused_for], 1);
        return false;
    }
    tick.work.thawed.push_back(slot);
    LateStart late = LateStart::from_cell(extras[Field::late_start]);
    const bool holds_action = std::exchange(late.holds_action, false);
    extras[Field::late_start] = late.cell(); // The rest is for Machine::tick_states.
    if (!holds_action) {
        advance_action(tick, slot, object);
    }
    if (object.state != no_index && !late.holds_state) {
        advance_state(object);
    }
    if (object.state == no_index || !late.holds_state) {
        set_extra(tick.world, object, Field::late_start, 0);
    }
    return object.state != no_index;
}

bool has_unusual_clocks(const State& world, const Object& object) {
    if (object.extras == 0) {
        return false;
    }
    const Extras& extras = world.extras[object.extras];
    return (extras[Field::pause] | extras[Field::paused_for] | extras[Field::stun] | extras[Field::stun_buttons] |
            extras[Field::late_start]) != 0;
}

/// Until now, `pressed` and `released` have looked back through the pause or the stun.
void end_looking_back(const Tick& tick, Object& object) {
    set_extra(tick.world, object, Field::paused_for, 0);
    if ((extra(tick.world, object, Field::stun_buttons) & stun_has_begun) == 0) {
        set_extra(tick.world, object, Field::stun_buttons, 0);
    }
}

} // namespace

void run_states(const Tick& tick, Machine& machine) {
    Workspace& work = tick.work;
    const bool runs_some_early = rules_1::runs_self_contained_states_first(tick.game);
    const auto slots = static_cast<std::uint32_t>(tick.world.objects.size());
    work.phase = Phase::states;
    work.thawed.clear();
    work.due_states.resize(slots);
    std::uint32_t* due_end = work.due_states.data();
    Object* const objects = tick.world.objects.data(); // Nothing spawns in this loop.
    const bool has_many_extras = tick.world.extras.size() > 64;
    for (std::uint32_t slot = 0; slot < slots; ++slot) {
        if (has_many_extras) {
            prefetch_extras_after<Field::pause, Field::stun, Field::late_start, Field::stun_buttons>(tick.world, slot);
        }
        Object& object = objects[slot];
        if (!is_awake(object) || object.is_new) {
            continue;
        }
        if (has_unusual_clocks(tick.world, object)) {
            if (!advance_unusual_clocks(tick, slot)) {
                continue;
            }
            if (extra(tick.world, object, Field::late_start) != 0) {
                *due_end++ = slot | Workspace::late_state;
                continue;
            }
        } else {
            advance_action(tick, slot, object);
            if (object.state == no_index) {
                continue;
            }
            advance_state(object);
        }
        if (runs_some_early && tick.type_of(object).states[object.state].is_self_contained) [[unlikely]] {
            machine.tick_state(slot);
        } else {
            *due_end++ = slot;
        }
    }
    machine.tick_states({work.due_states.data(), due_end});
    for (const std::uint32_t slot : work.thawed) {
        end_looking_back(tick, tick.world.objects[slot]);
    }
    work.phase = Phase::messages;
}

} // namespace tactus::sim
