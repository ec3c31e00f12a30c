#pragma once

#include "sim/tick/workspace.h"

namespace tactus::sim {

/// The part of an object's move that contacts and hits must sweep: all of it if the object went further than the size
/// of `box`, and so could have skipped something; otherwise none.
inline Vec2 swept_travel(const Workspace& work, std::uint32_t slot, const Box& box) {
    const Vec2 travel = work.travel[slot];
    const Vec2 size = box.size();
    // Sizes are positive, so one comparison an axis will do, and neither depends on which way it went.
    const auto is_beyond = [](Fixed way, Fixed limit) {
        return static_cast<std::uint64_t>((way + limit).raw) > static_cast<std::uint64_t>(2 * limit.raw);
    };
    return is_beyond(travel.x, size.x) || is_beyond(travel.y, size.y) ? travel : Vec2{};
}

/// `box`, stretched back over its swept travel.
inline Box swept_box(const Workspace& work, std::uint32_t slot, const Box& box) {
    const Vec2 travel = swept_travel(work, slot, box);
    return travel == Vec2{} ? box : hull(box, box.moved(Vec2{} - travel));
}

/// Starts to fetch the objects of the touch some way after `index`. They are anywhere in memory.
inline void prefetch_touch(const Tick& tick, std::size_t index) {
    constexpr std::size_t ahead = 12;
    if (index + ahead < tick.work.touches.size()) {
        for (const std::uint32_t slot :
             {tick.work.touches[index + ahead].first, tick.work.touches[index + ahead].second}) {
            const Object& object = tick.world.objects[slot];
            __builtin_prefetch(&object.position);
            __builtin_prefetch(&object.generation);
            __builtin_prefetch(&object.extras);
            __builtin_prefetch(&tick.work.travel[slot]);
            __builtin_prefetch(&tick.work.budget_spent[slot]);
        }
    }
}

/// Fills Workspace::touches with the pairs of bodies that overlap or passed through each other, in id order.
void find_touches(const Tick& tick);

/// Eases touching bodies that have a `separation` apart. Every push is worked out before any is made.
void separate_bodies(const Tick& tick);

} // namespace tactus::sim
