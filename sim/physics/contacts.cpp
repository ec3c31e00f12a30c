#include "sim/physics/contacts.h"

#include "sim/math/segment.h"
#include "sim/physics/height.h"
#include "sim/physics/mover.h"

#include <utility>

namespace tactus::sim {
namespace {

bool separates(const Tick& tick, const Object& object, const Object& from) {
    const BodyDef& def = tick.type_of(from).body;
    return def.separation.raw > 0 && (mask_of(tick, object) & def.layers) != 0 &&
           extra(tick.world, from, Field::passable) == 0 && extra(tick.world, from, Field::holder) == 0;
}

/// How far one object moves to get out of another.
Vec2 separation(const Tick& tick, std::uint32_t slot, std::uint32_t from_slot) {
    const Object& object = tick.world.objects[slot];
    const Object& from = tick.world.objects[from_slot];
    const BodyDef& def = tick.type_of(object).body;
    const Box a = object.body_box();
    const Box b = from.body_box();
    const Fixed depth_x = shared_side(Axis::y, a, b);
    const Fixed depth_y = shared_side(Axis::x, a, b);
    const Axis axis = def.top_down && depth_y < depth_x ? Axis::y : Axis::x;
    int direction = sign(along(axis, center_of(object) - center_of(from)));
    // Two in one place go back the way they came, or else the way they face. Only true twins are told apart by key.
    if (direction == 0) {
        direction = sign(along(axis, tick.work.travel[from_slot] - tick.work.travel[slot]));
    }
    if (direction == 0) {
        const bool steps_back = object.facing != from.facing || object.key < from.key;
        direction = axis == Axis::x ? object.facing * (steps_back ? -1 : 1) : (object.key < from.key ? -1 : 1);
    }
    const Fixed half_depth = ((axis == Axis::x ? depth_x : depth_y) + Fixed{1}) / 2;
    return on_axis(axis, std::min(def.separation, half_depth) * direction);
}

bool do_touch(const Tick& tick, Pair pair) {
    const Object& first = tick.world.objects[pair.first];
    const Object& second = tick.world.objects[pair.second];
    const Box a = first.body_box();
    const Box b = second.body_box();
    return swept_overlap(a, swept_travel(tick.work, pair.first, a), b, swept_travel(tick.work, pair.second, b)) &&
           (!tick.game.has_heights || heights_overlap(tick, first, second));
}

} // namespace

[[gnu::flatten]] void find_touches(const Tick& tick) {
    Workspace& work = tick.work;
    work.touchers.resize(tick.world.objects.size());
    std::size_t count = 0;
    for (std::uint32_t slot = 0; const Object& object : tick.world.objects) {
        if (!object.body.empty() && !object.is_destroyed && !object.is_asleep && tick.type_of(object).can_touch) {
            work.touchers[count++] = PixelBox::around(slot, object.level, swept_box(work, slot, object.body_box()));
        }
        ++slot;
    }
    work.pair_finder.find(std::span(work.touchers).first(count), work.touches);
    std::size_t kept = 0;
    for (std::size_t index = 0; index < work.touches.size(); ++index) {
        prefetch_touch(tick, index);
        const Pair pair = work.touches[index];
        TACTUS_DEBUG_ASSERT(pair.first < pair.second);
        work.touches[kept] = pair;
        kept += do_touch(tick, pair) ? 1U : 0U;
    }
    work.touches.resize(kept);
    tick.report.touching_pairs = static_cast<std::uint32_t>(work.touches.size());
}

void separate_bodies(const Tick& tick) {
    Workspace& work = tick.work;
    work.separated.clear();
    if (std::ranges::none_of(tick.game.types, [](const ObjectType& type) { return type.body.separation.raw > 0; })) {
        return;
    }
    for (const auto [first, second] : work.touches) {
        const Object& a = tick.world.objects[first];
        const Object& b = tick.world.objects[second];
        if (separates(tick, a, b) && separates(tick, b, a) && overlap(a.body_box(), b.body_box())) {
            if (work.separated.empty()) {
                work.separation.assign(tick.world.objects.size(), {});
            }
            work.separation[first] += separation(tick, first, second);
            work.separation[second] += separation(tick, second, first);
            work.separated.insert(work.separated.end(), {first, second});
        }
    }
    for (const std::uint32_t slot : work.separated) {
        Object& object = tick.world.objects[slot];
        const BodyDef& def = tick.type_of(object).body;
        const Vec2 push = clamp_either_way(std::exchange(work.separation[slot], {}), def.separation);
        if (is_active(object) && def.motion == Motion::dynamic && !is_frozen(tick.world, object)) {
            Mover mover(tick, slot, Mover::Force::carried);
            mover.slide<Axis::x>(push.x);
            mover.slide<Axis::y>(push.y);
        }
    }
}

} // namespace tactus::sim
