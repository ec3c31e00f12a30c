#include "sim/tick/animate.h"

#include "sim/physics/movement.h"

namespace tactus::sim {
namespace {

const Action& action_of(const Game& game, const Object& object) {
    return game.animations[game.types[object.type].animation].actions[object.action];
}

void begin_frame(const Tick& tick, std::uint32_t slot) {
    fit_body(tick, slot);
    for (const std::uint32_t event : frame_of(tick.game, tick.world.objects[slot])->events) {
        tick.post({slot, Event::animation, event});
    }
}

} // namespace

void find_frame(const Game& game, Object& object) {
    constexpr std::uint32_t never = 0xFFFFFFFF;
    if (object.action == no_index) {
        object.frame = 0;
        object.frame_end = never;
        return;
    }
    const Action& action = action_of(game, object);
    const std::uint32_t period = action.frames.back().end;
    const std::uint32_t time = action.loops ? object.action_time % period : std::min(object.action_time, period - 1);
    const auto frame = std::ranges::upper_bound(action.frames, time, {}, &Frame::end);
    object.frame = static_cast<std::uint16_t>(frame - action.frames.begin());
    object.frame_end = !action.loops && frame->end == period ? never : object.action_time + (frame->end - time);
}

void start_action(const Tick& tick, std::uint32_t slot, std::uint16_t action) {
    Object& object = tick.world.objects[slot];
    object.action = action;
    object.action_time = 0;
    find_frame(tick.game, object);
    if (action_of(tick.game, object).has_attack_boxes) {
        start_swing(tick, object);
    }
    begin_frame(tick, slot);
}

void next_frame(const Tick& tick, std::uint32_t slot) {
    Object& object = tick.world.objects[slot];
    find_frame(tick.game, object);
    if (object.frame == 0 && action_of(tick.game, object).has_attack_boxes) {
        start_swing(tick, object);
    }
    begin_frame(tick, slot);
}

bool has_finished_action(const Game& game, const Object& object) {
    return object.action == no_index || object.action_time >= action_of(game, object).frames.back().end;
}

Vec2 frame_point(const Game& game, const Object& object, Cell name) {
    if (const Frame* frame = frame_of(game, object)) {
        for (const NamedPoint& named : frame->points) {
            if (named.name == name) {
                return named.point;
            }
        }
    }
    return {};
}

Spot spot_of(const View& view, const Object& object, Vec2 offset) {
    const bool is_upright = view.type_of(object).body.height.stance == Stance::upright;
    const Fixed z = {extra(view.world, object, Field::z)};
    return {object.position + Vec2{offset.x * object.facing, is_upright ? Fixed{} : offset.y},
            is_upright ? z - offset.y : z};
}

void start_swing(const Tick& tick, Object& object) {
    if (tick.type_of(object).can_attack) {
        set_extra(tick.world, object, Field::swing, wrapping_add(extra(tick.world, object, Field::swing), 1));
    }
}

} // namespace tactus::sim
