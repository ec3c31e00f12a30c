#include "sim/math/hashing.h"
#include "sim/math/trig.h"
#include "sim/world.h"
#include "sim/world/generated.h"
#include "sim/world/storage.h"

#include <algorithm>

// Objects that a map places at an angle.

namespace tactus::sim {
namespace {

/// The part of its key in which a stamp's copy of a turned placement differs from that.
constexpr std::uint64_t copy_bits = (std::uint64_t{1} << 20U) - 1;

} // namespace

std::uint16_t turn_of(const Game& game, std::uint64_t key) {
    const std::uint64_t shared = game.generates_levels ? ~copy_bits : ~std::uint64_t{0};
    const auto found = std::ranges::lower_bound(game.turned_objects, std::pair(key & shared, std::uint16_t{0}));
    const bool is_turned = found != game.turned_objects.end() && ((found->first ^ key) & shared) == 0;
    return is_turned ? found->second : std::uint16_t{0};
}

std::uint64_t stamped_key(const Game& game, std::uint64_t placement, std::uint16_t level, std::size_t stamp) {
    const std::uint64_t copy = hash_text(game.levels[level].name, 0) % (copy_bits - limits::stamps) + stamp + 1;
    return turn_of(game, placement) != 0 ? placement ^ copy : hash_pair(placement, copy);
}

Vec2 turned(Vec2 point, std::uint16_t degrees) {
    const Fixed sine = sin(Fixed::from_int(degrees));
    const Fixed cosine = cos(Fixed::from_int(degrees));
    return {point.x * cosine - point.y * sine, point.x * sine + point.y * cosine};
}

Box turned(const Box& box, std::uint16_t degrees) {
    if (box.empty()) {
        return box;
    }
    const Vec2 first = turned(box.min, degrees);
    Box bounds = {first, first};
    for (const Vec2 corner : {Vec2{box.max.x, box.min.y}, box.max, Vec2{box.min.x, box.max.y}}) {
        const Vec2 point = turned(corner, degrees);
        bounds = hull(bounds, {point, point});
    }
    return {clamp_either_way(bounds.min, limits::reach), clamp_either_way(bounds.max, limits::reach)};
}

} // namespace tactus::sim
