#include "content/load/level/terrain_layers.h"

#include "content/game/names.h"
#include "content/game/tile_choice.h"
#include "content/load/level/kind_finder.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>
#include <set>

namespace tactus::content {
namespace {

using TileCounts = std::map<std::uint32_t, std::size_t>; ///< By id.

struct SetInMap {
    const map::Tileset* tileset = nullptr;
    const map::TerrainSet* set = nullptr;
};

/// The flips that a tileset allows, but for none at all.
std::vector<std::uint32_t> allowed_flips(const map::Tileset& tileset) {
    constexpr std::uint32_t x = map::flip_x_bit;
    constexpr std::uint32_t y = map::flip_y_bit;
    constexpr std::uint32_t diagonal = map::flip_diagonal_bit;
    if (tileset.may_rotate && (tileset.may_flip_x || tileset.may_flip_y)) {
        return {x, y, x | y, diagonal, diagonal | x, diagonal | y, diagonal | x | y};
    }
    if (tileset.may_rotate) {
        return {diagonal | x, x | y, diagonal | y};
    }
    std::vector<std::uint32_t> flips = {x, y, x | y};
    std::erase_if(flips, [&](std::uint32_t it) {
        return ((it & x) != 0 && !tileset.may_flip_x) || ((it & y) != 0 && !tileset.may_flip_y);
    });
    return flips;
}

class TerrainPlanner {
public:
    TerrainPlanner(LevelSource& source, const map::Layer& layer, const TileCounts& placed, SetInMap terrain)
        : source_(source), layer_(layer), placed_(placed), tileset_(*terrain.tileset), set_(*terrain.set) {
        for (const TerrainTile& tile : set_.tiles) {
            for (unsigned place = 0; place < 8; ++place) {
                uses_place_[place % 2] = uses_place_[place % 2] || color_at(tile.colors, place) != 0;
            }
        }
    }

    AutoLayer plan() {
        AutoLayer filling{.terrain = weighted_tiles(),
                          .kind_colors = std::vector<std::uint8_t>(source_.game.tile_kinds.size()),
                          .color_ranks = {background_rank}};
        const bool has_clear_parts =
            std::ranges::any_of(set_.tiles, [&](const TerrainTile& tile) { return colors_in(tile).contains(0); });
        std::vector<std::pair<bool, std::size_t>> best(filling.kind_colors.size()); // Named, then most placed.
        for (std::size_t index = 0; index < set_.colors.size(); ++index) {
            const auto color = static_cast<std::uint8_t>(index + 1);
            const Survey survey = survey_of(color);
            const std::optional<std::uint16_t> named = named_kind(set_.colors[index]);
            const std::uint16_t kind = named.value_or(survey.full_kind.value_or(0));
            const std::pair merit(named.has_value(), survey.placed + 1);
            if (merit > best[kind] && (kind != 0 || named || !has_clear_parts)) {
                best[kind] = merit;
                filling.kind_colors[kind] = color;
            }
            filling.color_ranks.push_back(rank_of(kind, survey));
        }
        return filling;
    }

private:
    static constexpr std::uint8_t background_rank = 1;

    struct Survey {
        std::optional<std::uint16_t> full_kind;  ///< Of the first tile that is all of the colour.
        std::size_t placed = 0;                  ///< Of such tiles.
        std::vector<std::uint16_t> border_kinds; ///< Of each tile that is partly of it.
    };

    std::set<std::uint8_t> colors_in(const TerrainTile& tile) const {
        std::set<std::uint8_t> colors;
        for (unsigned place = 0; place < 8; ++place) {
            if (uses_place_[place % 2]) {
                colors.insert(color_at(tile.colors, place));
            }
        }
        return colors;
    }

    Survey survey_of(std::uint8_t color) const {
        Survey survey;
        for (const TerrainTile& tile : set_.tiles) {
            const std::set<std::uint8_t> colors = colors_in(tile);
            if (!colors.contains(color)) {
                continue;
            }
            const std::uint16_t kind = kind_of_cell(source_, layer_, tile.tile).kind;
            if (colors.size() > 1) {
                survey.border_kinds.push_back(kind);
            } else {
                survey.full_kind = survey.full_kind.value_or(kind);
                survey.placed += placed_.contains(tile.tile) ? placed_.at(tile.tile) : 0;
            }
        }
        return survey;
    }

    std::optional<std::uint16_t> named_kind(const map::TerrainSet::Color& color) const {
        if (const std::optional<std::uint16_t> declared = declared_kind(source_, color.properties)) {
            return declared;
        }
        const std::optional<std::size_t> kind = find_name(names_of(source_.game.tile_kinds), color.name);
        return kind ? std::optional(static_cast<std::uint16_t>(*kind)) : std::nullopt;
    }

    /// A border is drawn in the cells of the higher rank. That is a kind's own, unless its tileset says that only its
    /// full tiles are of that kind, as of water with a shore that can be walked on.
    std::uint8_t rank_of(std::uint16_t kind, const Survey& survey) const {
        if (kind == 0) {
            return background_rank;
        }
        const bool spreads = survey.full_kind == kind &&
                             2 * std::ranges::count(survey.border_kinds, kind) < std::ssize(survey.border_kinds);
        return static_cast<std::uint8_t>(spreads ? 0 : background_rank + 1 + precedence(source_.game.tile_kinds[kind]));
    }

    bool can_be_drawn(std::uint32_t id) const {
        const map::Tile* tile = source_.map.find_tile(id);
        const auto has_picture = [&](map::TileFrame frame) { return source_.map.picture_of(frame.tile).has_value(); };
        return source_.map.tileset_of(id) == &tileset_ && source_.map.picture_of(id) &&
               (tile == nullptr || std::ranges::all_of(tile->animation, has_picture));
    }

    /// A tile's probability is its own times that of each colour at each of its places.
    std::vector<TerrainTile> weighted_tiles() const {
        std::vector<TerrainTile> tiles;
        std::set<std::uint64_t> unflipped;
        for (TerrainTile tile : set_.tiles) {
            const map::Tile* own = source_.map.find_tile(tile.tile);
            sim::Fixed weight = own == nullptr ? sim::Fixed::from_int(1) : own->probability;
            for (unsigned place = 0; place < 8; ++place) {
                if (const std::uint8_t color = color_at(tile.colors, place); color != 0) {
                    weight = std::min(weight * set_.colors[color - 1U].probability, sim::Fixed::from_int(60'000));
                }
            }
            tile.weight = static_cast<std::uint32_t>(weight.raw);
            if (can_be_drawn(tile.tile)) {
                tiles.push_back(tile);
                unflipped.insert(tile.colors);
            }
        }
        const std::size_t count = tiles.size();
        for (const std::uint32_t flips : allowed_flips(tileset_)) {
            for (std::size_t index = 0; index < count; ++index) {
                const TerrainTile tile = {tiles[index].tile | flips, flipped_colors(tiles[index].colors, flips),
                                          tiles[index].weight};
                if (!tileset_.prefers_unflipped || !unflipped.contains(tile.colors)) {
                    tiles.push_back(tile);
                }
            }
        }
        tiles.resize(std::min(tiles.size(), AutoLayer::max_terrain_tiles));
        return tiles;
    }

    LevelSource& source_;
    const map::Layer& layer_;
    const TileCounts& placed_;
    const map::Tileset& tileset_;
    const map::TerrainSet& set_;
    std::array<bool, 2> uses_place_{}; ///< Edges, then corners.
};

std::size_t count_placed(const map::TerrainSet& set, const TileCounts& placed) {
    std::size_t count = 0;
    for (const TerrainTile& tile : set.tiles) {
        count += placed.contains(tile.tile) ? placed.at(tile.tile) : 0;
    }
    return count;
}

/// The one that its `terrain` property names, or else that of which it has most tiles.
const SetInMap* set_for(const LevelSource& source, const map::Layer& layer, const TileCounts& placed,
                        const std::vector<SetInMap>& sets) {
    if (const map::Property* property = find_property(layer.properties, "terrain")) {
        Names names;
        for (const SetInMap& each : sets) {
            names.emplace_back(each.set->name);
        }
        const std::optional<std::size_t> index = find_name(names, property->text);
        if (!index && !property->text.empty()) {
            source.diagnostics.error(property->where, fmt::format("the map's tilesets have no terrain set '{}'{}",
                                                                  property->text, hint_for(names, property->text)));
        }
        return index ? &sets[*index] : nullptr;
    }
    const auto count_of = [&](const SetInMap& each) { return count_placed(*each.set, placed); };
    const auto most = std::ranges::max_element(sets, {}, count_of);
    return most == sets.end() || count_of(*most) == 0 ? nullptr : &*most;
}

} // namespace

std::vector<PlannedLayer> plan_terrain_layers(LevelSource& source) {
    std::vector<SetInMap> sets;
    for (const map::Tileset& tileset : source.map.tilesets) {
        for (const map::TerrainSet& set : tileset.terrain_sets) {
            sets.push_back({&tileset, &set});
        }
    }
    std::vector<PlannedLayer> planned;
    std::set<const SetInMap*> used;
    std::optional<std::size_t> spare; // The topmost layer with nothing in it.
    for (std::size_t index = 0; index < source.level.layers.size(); ++index) {
        const map::Layer& layer = source.level.layers[index];
        if (layer.kind != map::Layer::Kind::tiles || !layer.visible || layer.parallax != map::Layer().parallax) {
            continue;
        }
        TileCounts placed;
        layer.cells.for_each(
            [&](std::int32_t, std::int32_t, std::uint32_t tile) { ++placed[tile & map::tile_id_mask]; });
        const bool is_named = find_property(layer.properties, "terrain") != nullptr;
        // A higher layer with a few tiles of the same set would cover the lower.
        if (const SetInMap* set = set_for(source, layer, placed, sets);
            set != nullptr && (used.insert(set).second || is_named)) {
            planned.push_back({.position = index, .filling = TerrainPlanner(source, layer, placed, *set).plan()});
        }
        spare = placed.empty() && !is_named ? index : spare;
    }
    for (auto set = sets.begin(); set != sets.end() && planned.empty() && spare; ++set) {
        AutoLayer filling = TerrainPlanner(source, source.level.layers[*spare], {}, *set).plan();
        if (std::any_of(filling.kind_colors.begin() + 1, filling.kind_colors.end(), std::identity())) {
            planned.push_back({.position = *spare, .filling = std::move(filling)});
        }
    }
    std::erase_if(planned, [](const PlannedLayer& layer) { return layer.filling.terrain.empty(); });
    return planned;
}

} // namespace tactus::content
