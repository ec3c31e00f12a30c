#include "content/game/tile_choice.h"

#include "content/game/tiles.h"
#include "sim/math/hashing.h"

#include <algorithm>
#include <cstdlib>

namespace tactus::content {
namespace {

using sim::Fixed;

constexpr std::uint64_t every_place = 0x0101'0101'0101'0101;
constexpr std::uint64_t edge_places = 0x00FF'00FF'00FF'00FF;

/// LDtk's choice among `count` for a cell. It runs as JavaScript, which rounds the product to a double.
std::int32_t ldtk_choice(std::int64_t seed, std::int32_t x, std::int32_t y, std::int64_t count) {
    auto hash = static_cast<std::int32_t>(seed + std::int64_t{x} * 374'761'393 + std::int64_t{y} * 668'265'263);
    const auto product = static_cast<double>(std::int64_t{hash ^ (hash >> 13)} * 1'274'126'177);
    hash = static_cast<std::int32_t>(static_cast<std::int64_t>(product));
    return static_cast<std::int32_t>((hash ^ (hash >> 16)) % count);
}

std::uint64_t hash_of_place(std::uint64_t seed, std::int64_t x, std::int64_t y) {
    return sim::hash_pair(sim::hash_pair(seed, static_cast<std::uint64_t>(x)), static_cast<std::uint64_t>(y));
}

/// Gradient noise, which is above 0 half of the time.
Fixed noise_at(std::uint64_t seed, sim::Vec2 point) {
    constexpr Fixed one = Fixed::from_int(1);
    const sim::Vec2 inside = point - sim::Vec2{Fixed::from_int(point.x.floor()), Fixed::from_int(point.y.floor())};
    const auto slope_from = [&](int across, int down) {
        const std::uint64_t hash = hash_of_place(seed, point.x.floor() + across, point.y.floor() + down);
        return Fixed{static_cast<std::int16_t>(hash)} * (inside.x - one * across) +
               Fixed{static_cast<std::int16_t>(hash >> 16U)} * (inside.y - one * down);
    };
    const auto blend = [&](Fixed from, Fixed to, Fixed share) {
        return from + (to - from) * (share * share * (one * 3 - share * 2));
    };
    return blend(blend(slope_from(0, 0), slope_from(1, 0), inside.x),
                 blend(slope_from(0, 1), slope_from(1, 1), inside.x), inside.y);
}

bool is_in_patch(const AutoRule& rule, std::int32_t seed, std::int32_t x, std::int32_t y) {
    Fixed sum;
    for (std::int32_t octave = 0; octave < rule.noise_octaves; ++octave) {
        const Fixed scale = rule.noise_scale * (1 << octave);
        const sim::Vec2 middle = {scale * x + scale / 2, scale * y + scale / 2};
        sum +=
            noise_at(hash_of_place(static_cast<std::uint32_t>(seed), rule.noise_seed, octave), middle) / (1 << octave);
    }
    return sum.raw >= 0;
}

bool is_on_spacing(const AutoRule& rule, std::int32_t x, std::int32_t y) {
    const Rect& spacing = rule.spacing;
    const std::int32_t row = rule.checker == AutoRule::Checker::vertical ? y + x / spacing.width % 2 : y - spacing.y;
    const std::int32_t column =
        rule.checker == AutoRule::Checker::horizontal ? x + y / spacing.height % 2 : x - spacing.x;
    return row % spacing.height == 0 && column % spacing.width == 0;
}

bool is_value(std::int32_t value, std::int32_t asked, std::span<const ValueGrid::Membership> groups) {
    if (asked == AutoRule::anything) {
        return value != 0;
    }
    if (asked < AutoRule::first_group) {
        return value == asked;
    }
    const auto found = std::ranges::lower_bound(groups, value, {}, &ValueGrid::Membership::value);
    return found != groups.end() && found->value == value && found->group == asked / AutoRule::first_group - 1;
}

/// Bit 0 of `flips` mirrors the pattern left to right, and bit 1 top to bottom.
bool matches(const AutoRule& rule, std::span<const ValueGrid::Membership> groups, std::int32_t x, std::int32_t y,
             int flips, const ValueReader& value_at) {
    for (std::int32_t index = 0; index < rule.size * rule.size; ++index) {
        const std::int32_t asked = rule.pattern[static_cast<std::size_t>(index)];
        if (asked == 0) {
            continue;
        }
        const std::int32_t right = index % rule.size - rule.size / 2;
        const std::int32_t down = index / rule.size - rule.size / 2;
        const std::int32_t inside =
            value_at((flips & 1) != 0 ? x - right : x + right, flips >= 2 ? y - down : y + down);
        const std::int32_t value = inside < 0 ? rule.outside_value : inside;
        if (value < 0 || is_value(value, std::abs(asked), groups) != (asked > 0)) {
            return false;
        }
    }
    return true;
}

/// Returns whether they cover their cell.
bool add_output(const AutoRule& rule, std::int64_t seed, std::int32_t x, std::int32_t y, int flips, std::uint32_t rank,
                std::vector<ChosenTile>& tiles) {
    const std::int32_t right = rule.scatter.x + ldtk_choice(seed + flips, x, y, rule.scatter.width);
    const std::int32_t down = rule.scatter.y + ldtk_choice(seed + 1, x, y, rule.scatter.height);
    const bool flips_x = (flips & 1) != 0;
    const bool flips_y = flips >= 2;
    const auto chosen = static_cast<std::size_t>(ldtk_choice(seed + flips, x, y, std::ssize(rule.outputs)));
    bool is_opaque = false;
    for (const AutoRule::Tile& tile : rule.outputs[chosen].tiles) {
        tiles.push_back({tile.tile | (flips_x ? map::flip_x_bit : 0) | (flips_y ? map::flip_y_bit : 0),
                         (tile.x + right) * (flips_x ? -1 : 1), (tile.y + down) * (flips_y ? -1 : 1), rule.alpha,
                         rank});
        is_opaque = is_opaque || tile.is_opaque;
    }
    return is_opaque && rule.alpha == 255 && rule.scatter == AutoRule().scatter;
}

bool has_color(std::uint64_t colors, std::uint8_t color) {
    bool found = false;
    for (unsigned place = 0; place < 8; ++place) {
        found = found || color_at(colors, place) == color;
    }
    return found;
}

} // namespace

void apply_rules(const AutoLayer& layer, std::span<const ValueGrid::Membership> groups, std::int32_t x, std::int32_t y,
                 const ValueReader& value_at, std::vector<ChosenTile>& tiles) {
    auto rank = static_cast<std::uint32_t>(layer.rules.size()) + 1;
    for (const AutoRule& rule : layer.rules) {
        --rank;
        const std::int64_t seed = std::int64_t{layer.seed} + rule.uid;
        if (!is_on_spacing(rule, x, y) || ldtk_choice(seed, x, y, 100) >= rule.percent) {
            continue;
        }
        bool is_covered = false;
        for (int flips = 0; flips < 4; ++flips) {
            if (((flips & 1) != 0 && !rule.flips_x) || (flips >= 2 && !rule.flips_y) ||
                !matches(rule, groups, x, y, flips, value_at) ||
                (rule.noise_scale.raw != 0 && !is_in_patch(rule, layer.seed, x, y))) {
                continue;
            }
            is_covered = add_output(rule, seed, x, y, flips, rank, tiles) || is_covered;
            if (rule.breaks_on_match) {
                return;
            }
        }
        if (is_covered) {
            return;
        }
    }
}

std::set<std::uint32_t> tiles_shown(const AutoLayer& layer) {
    std::set<std::uint32_t> ids;
    for (const AutoRule& rule : layer.rules) {
        for (const AutoRule::Output& output : rule.outputs) {
            for (const AutoRule::Tile& tile : output.tiles) {
                ids.insert(tile.tile & map::tile_id_mask);
            }
        }
    }
    for (const TerrainTile& tile : layer.terrain) {
        ids.insert(tile.tile & map::tile_id_mask);
    }
    return ids;
}

std::int32_t reach_of_rules(const AutoLayer& layer) {
    std::int32_t reach = 0;
    for (const AutoRule& rule : layer.rules) {
        for (const AutoRule::Output& output : rule.outputs) {
            for (const AutoRule::Tile& tile : output.tiles) {
                const std::int32_t left = tile.x + rule.scatter.x;
                const std::int32_t top = tile.y + rule.scatter.y;
                reach = std::max({reach, -left, -top, left + rule.scatter.width - 1, top + rule.scatter.height - 1});
            }
        }
    }
    return reach;
}

std::uint64_t flipped_colors(std::uint64_t colors, std::uint32_t tile) {
    // Each flip mirrors the ring of places, about the one that is half of its number.
    const auto mirror = [&](std::uint32_t bit, unsigned sum) {
        std::uint64_t mirrored = 0;
        for (unsigned place = 0; place < 8; ++place) {
            mirrored |= std::uint64_t{color_at(colors, (sum - place) % 8)} << (8 * place);
        }
        colors = (tile & bit) != 0 ? mirrored : colors;
    };
    mirror(map::flip_diagonal_bit, 14);
    mirror(map::flip_x_bit, 8);
    mirror(map::flip_y_bit, 12);
    return colors;
}

TerrainPicker::TerrainPicker(const AutoLayer& layer) : layer_(layer) {
    for (const TerrainTile& tile : layer.terrain) {
        used_ |= ((tile.colors & edge_places) != 0 ? edge_places : 0) |
                 ((tile.colors & ~edge_places) != 0 ? ~edge_places : 0);
        if (tile.tile <= map::tile_id_mask) {
            unflipped_[tile.tile] = tile.colors;
        }
    }
}

std::optional<std::uint64_t> TerrainPicker::colors_of(std::uint32_t tile) const {
    const auto found = unflipped_.find(tile & map::tile_id_mask);
    return found == unflipped_.end() ? std::nullopt : std::optional(flipped_colors(found->second, tile));
}

const std::vector<const TerrainTile*>& TerrainPicker::nearest_to(std::uint64_t wanted, std::uint8_t own) const {
    const auto [entry, is_new] = nearest_.try_emplace({wanted, own});
    if (!is_new) {
        return entry->second;
    }
    unsigned least = ~0U;
    for (const TerrainTile& tile : layer_.terrain) {
        unsigned cost = own == 0 || has_color(tile.colors, own) ? 0 : 100;
        for (unsigned place = 0; place < 8; ++place) { // A third colour stands out most, and the cell's own least.
            if (const std::uint8_t color = color_at(tile.colors, place); color != color_at(wanted, place)) {
                cost += (color == own ? 3U : 4U) + (has_color(wanted, color) ? 0U : 4U);
            }
        }
        if (cost < least) {
            least = cost;
            entry->second.clear();
        }
        if (cost == least) {
            entry->second.push_back(&tile);
        }
    }
    return entry->second;
}

std::uint32_t TerrainPicker::pick(std::uint64_t wanted, std::uint8_t own, std::int32_t x, std::int32_t y) const {
    wanted &= used_;
    if (own != 0 && !has_color(wanted, own)) { // It is too thin to have an edge or a corner, and must still be seen.
        wanted = own * every_place & used_;
    }
    if (wanted == 0) {
        return 0;
    }
    const std::vector<const TerrainTile*>& tiles = nearest_to(wanted, own);
    std::uint64_t total = 0;
    for (const TerrainTile* tile : tiles) {
        total += tile->weight;
    }
    std::uint64_t left = hash_of_place(layer_.layer, x, y) % std::max<std::uint64_t>(total, 1);
    for (const TerrainTile* tile : tiles) {
        if (left < tile->weight) {
            return tile->tile;
        }
        left -= tile->weight;
    }
    return tiles.front()->tile;
}

} // namespace tactus::content
