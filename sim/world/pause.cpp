#include "sim/world.h"

#include <algorithm>

namespace tactus::sim {
namespace {

/// The innermost of the match's states that pauses the world, or null.
const StateDef* pausing_state(const State& world, const Game& game) {
    if (!game.can_pause || world.objects.empty() || !world.objects[0].exists() ||
        world.objects[0].type != game.match_type) {
        return nullptr;
    }
    const std::vector<StateDef>& states = game.types[game.match_type].states;
    for (std::uint16_t state = world.objects[0].state; state != no_index; state = states[state].parent) {
        if (states[state].pauses) {
            return &states[state];
        }
    }
    return nullptr;
}

} // namespace

bool is_paused(const State& world, const Game& game) {
    return pausing_state(world, game) != nullptr;
}

bool is_paused(const State& world, const Game& game, const Object& object) {
    const StateDef* state = pausing_state(world, game);
    return state != nullptr && object.type != game.match_type && extra(world, object, Field::ignores_pause) == 0 &&
           std::ranges::none_of(state->unpaused_types,
                                [&](std::uint16_t type) { return derives_from(game, object.type, type); });
}

} // namespace tactus::sim
