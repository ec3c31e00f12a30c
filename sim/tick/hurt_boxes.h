#pragma once

#include "sim/tick/workspace.h"

// Where objects can be hit: now, and as a player with lag saw them.

namespace tactus::sim {

inline bool is_target(const TickView& view, const Object& object) {
    return object.exists() && !object.is_destroyed && !object.is_asleep && view.type_of(object).can_be_hit &&
           extra(view.world, object, Field::invulnerable) <= 0;
}

/// Whether they share a team, or one owns the other. `attacker` may be no_slot.
bool are_friends(const State& world, std::uint32_t attacker, std::uint32_t target);

/// Calls `visit(Prism)`.
template <typename Visit>
void for_each_hurt_box(const TickView& view, const Object& object, Visit visit) {
    const Frame* frame = frame_of(view.game, object);
    if (frame != nullptr && view.game.animations[view.type_of(object).animation].has_hurt_boxes) {
        if (!view.work.effort.spend(4 * frame->hurt_boxes.size())) {
            return;
        }
        for (const NamedBox& named : frame->hurt_boxes) {
            visit(prism_of(view.world, view.game, object, named.box));
        }
    } else if (!object.body.empty()) {
        visit(body_prism(view.world, view.game, object));
    }
}

/// Adds this tick's hurt boxes to State::past_boxes, and drops those that nobody can look back to.
void record_hurt_boxes(const Tick& tick);

/// The hurt boxes of the tick that `viewer`'s player sees. Empty if that is the present, or was not recorded.
std::span<const PastBox> boxes_seen_by(const State& world, const Object& viewer);

/// A past box's object, if `viewer` could still hit it.
const Object* target_of(const TickView& view, const PastBox& past, const Object& viewer);

} // namespace tactus::sim
