#include "sim/world/frame.h"

namespace tactus::sim {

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
    TACTUS_DEBUG_ASSERT(frame != action.frames.end());
    object.frame = static_cast<std::uint16_t>(frame - action.frames.begin());
    object.frame_end = !action.loops && frame->end == period ? never : object.action_time + (frame->end - time);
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

} // namespace tactus::sim
