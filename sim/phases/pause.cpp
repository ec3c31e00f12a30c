#include "sim/phases/pause.h"

#include "sim/tick/controls.h"

namespace tactus::sim {

void apply_pause(const Tick& tick) {
    State& world = tick.world;
    if (!is_paused(world, tick.game)) {
        return;
    }
    tick.work.is_paused = tick.work.has_sleepers = true;
    const std::vector<StateDef>& states = tick.game.types[tick.game.match_type].states;
    for (std::uint16_t state = world.objects[0].state; state != no_index; state = states[state].parent) {
        tick.work.effort.spend(world.objects.size() * states[state].unpaused_types.size());
    }
    for (Object& object : world.objects) {
        if (!object.exists() || tick.work.effort.is_spent() || !is_paused(world, tick.game, object)) {
            continue;
        }
        object.is_asleep = true;
        // As after a stun, a button that is let go meanwhile is `released` in its first tick awake.
        const Cell owed = extra(world, object, Field::stun_buttons);
        if (object.player != 0 && (owed & stun_has_begun) == 0 && !object.is_passive) {
            const Cell held = buttons_held_before(world.players[object.player - 1U], world.tick, 0);
            set_extra(world, object, Field::stun_buttons, owed | stun_has_begun | held);
        }
    }
}

void finish_paused_tick(const Tick& tick) {
    State& world = tick.world;
    if (!tick.work.is_paused) {
        return;
    }
    for (Strike& strike : world.strikes) {
        const Object* attacker = find(world, strike.attacker);
        strike.until += strike.until != 0 && attacker != nullptr && attacker->is_asleep ? 1U : 0U;
    }
    for (Player& player : world.players) {
        if (const Object* avatar = find(world, player.avatar); avatar != nullptr && avatar->is_asleep) {
            player.pressed_at = {};
        }
    }
}

} // namespace tactus::sim
