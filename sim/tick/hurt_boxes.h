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
    const bool has_height = view.type_of(object).body.height.stance != Stance::none;
    if (frame != nullptr && view.game.animations[view.type_of(object).animation].has_hurt_boxes) {
        if (!view.work.effort.spend(4 * frame->hurt_boxes.size())) {
            return;
        }
        for (const NamedBox& named : frame->hurt_boxes) {
            visit(has_height ? prism_of(view.world, view.game, object, named.box) : Prism{placed(object, named.box)});
        }
    } else if (!object.body.empty()) {
        visit(has_height ? body_prism(view.world, view.game, object) : Prism{object.body_box()});
    }
}

/// Whether every client predicts such a body, whoever it belongs to, since avatars ride or push it.
inline bool is_platform(const BodyDef& body) {
    return body.blocking != Blocking::none && (body.motion == Motion::kinematic || body.pushable);
}

/// The seat, plus 1, of the player whose controls decide where an object goes; or 0. Other clients cannot predict it,
/// and draw it in the past. Something that a player has merely dropped is like any other object.
std::uint16_t steering_player(const State& world, const Game& game, const Object& object);

/// Whether an attack or a ray of `viewer` that looks back meets `target` in the past, and not where it is now.
bool is_seen_late(const TickView& view, const Object& viewer, const Object& target);

/// Adds this tick's hurt boxes to State::past_boxes, and drops those that nobody can look back to.
void record_hurt_boxes(const Tick& tick);

/// The hurt boxes of the tick that `viewer`'s player sees. Empty if that is the present, or was not recorded.
std::span<const PastBox> boxes_seen_by(const State& world, const Object& viewer);

/// Calls `visit(PastBox, shift)` for at least those of `seen` that overlap `area` of a level, or do across a seam, and
/// whose objects `viewer` sees late and could still hit.
template <typename Visit>
void for_each_seen_in(const TickView& view, std::span<const PastBox> seen, const Object& viewer, const Box& area,
                      Visit visit) {
    for (const PastBox& past : seen) {
        if (!view.game.has_seams && !overlap(area, past.prism.ground)) {
            continue;
        }
        if (const Object* object = find(view.world, past.object);
            object != nullptr && is_target(view, *object) && is_seen_late(view, viewer, *object)) {
            for_each_shift(
                shifts_onto(view.game, view.work.effort, viewer.level, area, object->level, past.prism.ground),
                [&](Vec2 shift) { visit(past, shift); });
        }
    }
}

} // namespace tactus::sim
