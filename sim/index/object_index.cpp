#include "sim/index/object_index.h"

#include "sim/world/storage.h"

namespace tactus::sim {
namespace {

/// Its body and its origin.
inline PixelBox extent(std::uint32_t slot, const Object& object) {
    const LocalBox& body = object.body;
    const LocalBox both = {std::min(body.left, -1), std::min(body.top, -1), std::max(body.right, 1),
                           std::max(body.bottom, 1)};
    return PixelBox::around(slot, object.level, both.box().moved(object.position));
}

/// Its extent, now and after its next move.
inline PixelBox room_for(std::uint32_t slot, const Object& object) {
    constexpr std::int32_t margin = 3; // Pixels, for gravity, slopes and being carried.
    // Toward zero, since the rooms decide who moves jointly, and mirrored worlds must agree on that.
    const auto x = static_cast<std::int32_t>(clamp_either_way(object.velocity.x, limits::speed).raw / Fixed::one_raw);
    const auto y = static_cast<std::int32_t>(clamp_either_way(object.velocity.y, limits::speed).floor());
    PixelBox box = extent(slot, object);
    const std::int32_t left = std::min(x, 0) - margin;
    const std::int32_t up = std::min(y, 0) - margin;
    box.left += left;
    box.top += up;
    box.right += x - left;
    box.bottom += y - up;
    return box;
}

/// Whether a list of a type and a level looks where an object is. The match is found only by its type.
bool is_within_reach(const Game& game, const Object& object, std::uint16_t type, std::uint16_t level) {
    return object.type == game.match_type ? type != no_index : level == no_index || level == object.level;
}

/// derives_from(), with the answers for a game's first types in a table.
class Family {
public:
    Family(const Game& game, std::uint16_t ancestor) : game_(game), ancestor_(ancestor) {
        for (std::size_t type = 0; type < std::min(game.types.size(), known_.size()); ++type) {
            const std::uint16_t parent = game.types[type].parent;
            known_[type] = type == ancestor || (parent == no_index ? ancestor == no_index : known_[parent]);
        }
    }

    bool holds(std::uint16_t type) const {
        return type < known_.size() ? known_[type] : derives_from(game_, type, ancestor_);
    }

private:
    const Game& game_;
    std::uint16_t ancestor_;
    std::array<bool, 128> known_{};
};

} // namespace

inline bool ObjectIndex::holds(const Game& game, const Object& object) const {
    if (!object.exists()) {
        return false;
    }
    const ObjectType& type = game.types[object.type];
    return (holds_ == Holds::everything || type.body.blocking != Blocking::none) && type.role == Role::object;
}

bool ObjectIndex::build(const State& world, const Game& game) {
    if (!effort_.spend(4 * world.objects.size())) {
        return false;
    }
    grid_.clear();
    strays_.clear();
    searches_kept_ = 0;
    rooms_.resize(world.objects.size());
    Room* room = rooms_.data();
    for (std::uint32_t slot = 0; const Object& object : world.objects) {
        if (holds(game, object)) {
            const PixelBox box = room_for(slot, object);
            *room = {box};
            grid_.add(box);
        } else {
            *room = {};
        }
        ++room;
        ++slot;
    }
    grid_.build();
    if (holds_ == Holds::blocking_bodies) {
        occupancy_.clear(grid_.size());
        effort_.spend(grid_.size() * Effort::record);
        grid_.for_each([this](const PixelBox& box) { occupancy_.add(box); });
    }
    if (game.has_seams) {
        extents_.clear(game);
        grid_.for_each([this](const PixelBox& box) { extents_.add(box); });
    }
    is_built_ = true;
    return true;
}

void ObjectIndex::update_built(const State& world, const Game& game, std::uint32_t slot) {
    const Object& object = world.objects[slot];
    const PixelBox now = extent(slot, object);
    if ((slot < rooms_.size() && rooms_[slot].stray == 0 && rooms_[slot].box.contains(now)) || !holds(game, object)) {
        return;
    }
    if (slot >= rooms_.size()) {
        rooms_.resize(world.objects.size());
    }
    Room& room = rooms_[slot];
    if (room.stray == 0) {
        strays_.emplace_back();
        room.stray = static_cast<std::uint32_t>(strays_.size());
        // Every query reads every stray, so past the square root of the count a rebuild is cheaper.
        is_built_ = strays_.size() < 16 || strays_.size() * strays_.size() < 16 * rooms_.size();
    }
    strays_[room.stray - 1] = {now.left, now.top, now.right, now.bottom, slot};
    if (holds_ == Holds::blocking_bodies) {
        occupancy_.add(now);
    }
    if (game.has_seams) {
        extents_.add(now);
    }
}

std::span<const std::uint32_t> ObjectIndex::search(std::uint16_t level, const Box& box) {
    std::size_t index = 0;
    while (index < searches_kept_ && (searches_[index].level != level || searches_[index].box != box)) {
        ++index;
    }
    if (index == searches_kept_) {
        searches_kept_ = std::min(searches_kept_ + 1, searches_.size());
        index = searches_kept_ - 1;
        Search& made = searches_[index];
        made.level = level;
        made.box = box;
        made.slots.clear();
        grid_.query(level, box, [&](std::uint32_t slot) { made.slots.push_back(slot); });
        effort_.spend(4 * made.slots.size());
        std::ranges::sort(made.slots);
    }
    for (; index > 0; --index) {
        std::swap(searches_[index], searches_[index - 1]);
    }
    return searches_.front().slots;
}

bool ObjectIndex::finds_any(const State& world, const Game& game, std::uint16_t level, const Box& box) {
    bool found = false;
    query_around(world, game, level, box, [&](std::uint32_t, Vec2) { found = true; });
    return found;
}

inline bool TypeIndex::List::wants(const Game& game, const Object& object) const {
    return is_within_reach(game, object, type, level) && derives_from(game, object.type, type);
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
    // Types are mixed in no order, so this counts what it keeps, and does not branch on it.
    found_.resize(world.objects.size());
    std::size_t count = 0;
    const Family family(game, type);
    for (std::uint32_t slot = 0; const Object& object : world.objects) {
        found_[count] = slot++;
        count += static_cast<unsigned>(family.holds(object.type)) &
                 static_cast<unsigned>(is_within_reach(game, object, type, level) && object.exists() &&
                                       !object.is_destroyed);
    }
    list.slots.assign(found_.begin(), found_.begin() + static_cast<std::ptrdiff_t>(count));
    return list.slots;
}

} // namespace tactus::sim
