#pragma once

#include "sim/world.h"

namespace tactus::sim {

inline const Action& action_of(const Game& game, const Object& object) {
    TACTUS_DEBUG_ASSERT(object.action != no_index);
    return game.animations[game.types[object.type].animation].actions[object.action];
}

/// Sets Object::frame and Object::frame_end from its action and action_time.
void find_frame(const Game& game, Object& object);

/// Whether its action has played through at least once.
bool has_finished_action(const Game& game, const Object& object);

/// A named point of its frame, from its origin and facing right; (0, 0) if this frame has none.
Vec2 frame_point(const Game& game, const Object& object, Cell name);

} // namespace tactus::sim
