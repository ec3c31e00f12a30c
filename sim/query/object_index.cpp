#include "sim/query/object_index.h"

#include "sim/world/storage.h"

namespace tactus::sim {
namespace {

Box extent(const Object& object) {
    return hull(object.body_box(), Box{object.position, object.position}.grown(Fixed{1}));
}

} // namespace

bool ObjectIndex::holds(const Game& game, const Object& object) const {
    if (!object.exists()) {
        return false;
    }
    const ObjectType& type = game.types[object.type];
    return type.role == Role::object && (holds_ == Holds::everything || type.body.blocking != Blocking::none);
}

void ObjectIndex::build(const State& world, const Game& game) {
    constexpr Fixed margin = Fixed::from_int(3); // For gravity, slopes and being carried.
    grid_.clear();
    strays_.clear();
    rooms_.assign(world.objects.size(), {});
    for (std::uint32_t slot = 0; slot < world.objects.size(); ++slot) {
        const Object& object = world.objects[slot];
        if (holds(game, object)) {
            const Box now = extent(object);
            rooms_[slot].box = hull(now, now.moved(clamp_either_way(object.velocity, limits::speed))).grown(margin);
            grid_.add(slot, object.level, rooms_[slot].box);
        }
    }
    grid_.build();
    is_built_ = true;
}

void ObjectIndex::update_built(const State& world, const Game& game, std::uint32_t slot) {
    const Object& object = world.objects[slot];
    if (!holds(game, object)) {
        return;
    }
    rooms_.resize(world.objects.size());
    if (!rooms_[slot].is_stray && !contains(rooms_[slot].box, extent(object))) {
        rooms_[slot].is_stray = true;
        strays_.push_back(slot);
        // Every query reads every stray, so past the square root of the count a rebuild is cheaper.
        is_built_ = strays_.size() < 16 || strays_.size() * strays_.size() < 16 * rooms_.size();
    }
}

bool TypeIndex::List::wants(const Game& game, const Object& object) const {
    if (object.type == game.match_type) {
        return type != no_index && derives_from(game, object.type, type); // Only when asked for by its type.
    }
    return (level == no_index || level == object.level) && derives_from(game, object.type, type);
}

void TypeIndex::forget() {
    used_ = 0;
}

void TypeIndex::add(const State& world, const Game& game, std::uint32_t slot) {
    if (!effort_.spend(4 * used_)) {
        return forget();
    }
    for (List& list : std::span(lists_).first(used_)) {
        if (list.wants(game, world.objects[slot])) {
            const auto place = std::ranges::lower_bound(list.slots, slot);
            effort_.spend_on_moving(std::span(place, list.slots.end()).size());
            list.slots.insert(place, slot);
        }
    }
}

void TypeIndex::remove(const State& world, const Game& game, std::uint32_t slot) {
    if (!effort_.spend(4 * used_)) {
        return forget();
    }
    for (List& list : std::span(lists_).first(used_)) {
        const auto found = std::ranges::lower_bound(list.slots, slot);
        if (list.wants(game, world.objects[slot]) && found != list.slots.end() && *found == slot) {
            effort_.spend_on_moving(std::span(found, list.slots.end()).size());
            list.slots.erase(found);
        }
    }
}

std::span<const std::uint32_t> TypeIndex::of(const State& world, const Game& game, std::uint16_t type,
                                             std::uint16_t level) {
    if (!effort_.spend(used_)) {
        return {};
    }
    for (const List& list : std::span(lists_).first(used_)) {
        if (list.type == type && list.level == level) {
            return list.slots;
        }
    }
    effort_.spend(4 * world.objects.size());
    if (used_ == lists_.size()) {
        lists_.emplace_back();
    }
    List& list = lists_[used_++];
    list.type = type;
    list.level = level;
    list.slots.clear();
    for (std::uint32_t slot = 0; slot < world.objects.size(); ++slot) {
        const Object& object = world.objects[slot];
        if (object.exists() && !object.is_destroyed && list.wants(game, object)) {
            list.slots.push_back(slot);
        }
    }
    return list.slots;
}

} // namespace tactus::sim
