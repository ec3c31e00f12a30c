#include "content/load/level/level_art.h"

#include "content/game/names.h"
#include "content/game/tile_choice.h"
#include "content/load/level/auto_layers.h"
#include "content/load/level/memo.h"
#include "content/load/level/physics_grid.h"
#include "sim/game/map_grid.h"

#include <algorithm>

namespace tactus::content {
namespace {

std::vector<Decoration> decorations_of(const map::Map& map, const map::Layer& layer, const LevelSource* source) {
    std::vector<Decoration> decorations;
    for (const map::Object& object : layer.objects) {
        const std::optional<map::TilePicture> picture = map.picture_of(object.tile);
        if (!object.visible || (source && source->spawning.contains(&object))) {
            continue;
        }
        if (object.shape == map::Shape::text) {
            decorations.push_back(
                {0, object.position, object.size, object.pivot, object.rotation, object.opacity, object.text});
        }
        if (!picture) {
            continue;
        }
        const map::Tileset& tileset = *map.tileset_of(object.tile);
        const Rect from = picture->source;
        sim::Vec2 size = object.size;
        if (tileset.keeps_aspect) {
            size = {std::min(size.x, size.y * from.width / from.height),
                    std::min(size.y, size.x * from.height / from.width)};
        }
        const sim::Vec2 shift{(object.size.x - size.x) / 2 + size.x * tileset.offset_x / from.width,
                              (object.size.y - size.y) / 2 + size.y * tileset.offset_y / from.height};
        decorations.push_back(
            {object.tile, object.position + shift, size, object.pivot - shift, object.rotation, object.opacity});
    }
    if (layer.draws_by_y) {
        std::ranges::stable_sort(decorations, {}, [](const Decoration& it) { return it.position.y + it.pivot.y; });
    }
    return decorations;
}

const sim::TileChunk& chunk_at(const sim::Level& level, std::int32_t x, std::int32_t y) {
    static constexpr sim::TileChunk empty;
    const auto place = [](const sim::TileChunk& chunk) { return std::pair(chunk.y, chunk.x); };
    const auto found = std::ranges::lower_bound(level.chunks, std::pair(y, x), {}, place);
    return found != level.chunks.end() && place(*found) == std::pair(y, x) ? *found : empty;
}

std::uint16_t physics_at(const sim::Level& level, std::int64_t pixel_x, std::int64_t pixel_y) {
    constexpr std::int32_t side = sim::TileChunk::side;
    const auto x = static_cast<std::int32_t>(floor_divide(pixel_x, level.tile_width));
    const auto y = static_cast<std::int32_t>(floor_divide(pixel_y, level.tile_height));
    const auto index = static_cast<std::size_t>(y & (side - 1)) * side + static_cast<std::size_t>(x & (side - 1));
    return chunk_at(level, x >> sim::TileChunk::shift, y >> sim::TileChunk::shift).tiles[index];
}

/// How often each placed tile lies on each physics tile. Keys are the first << 16 | the second. No tile counts as
/// tile 0, since a test for it would take longer.
void count_pairs(const LayerArt& layer, const sim::Level& level, Memo<std::size_t>& counts) {
    static_assert(LayerGrid::side == sim::TileChunk::side);
    if (level.grid) {
        layer.cells.for_each([&](std::int32_t x, std::int32_t y, std::uint32_t tile) {
            const sim::Vec2 middle = sim::cell_center(*level.grid, {x, y});
            ++counts[std::uint64_t{tile} << 16U | physics_at(level, middle.x.floor(), middle.y.floor())];
        });
        return;
    }
    for (const auto& [key, cells] : layer.cells.chunks()) {
        const sim::TileChunk& physics = chunk_at(level, key.x, key.y);
        for (std::size_t i = 0; i < cells.size(); ++i) {
            ++counts[std::uint64_t{cells[i]} << 16U | physics.tiles[i]];
        }
    }
    for (const map::LooseTile& tile : layer.loose_tiles) {
        ++counts[std::uint64_t{tile.tile} << 16U | physics_at(level, tile.x, tile.y)];
    }
}

map::Sorting sorting_of(const map::Layer& layer) {
    const map::Property* property = find_property(layer.properties, "sort");
    if (property == nullptr || (property->text != "true" && property->text != "false")) {
        return map::Sorting::tall;
    }
    return property->text == "true" ? map::Sorting::all : map::Sorting::none;
}

/// Works out what to draw when a script changes a cell.
class TileChangeArt {
public:
    explicit TileChangeArt(const LevelSource& source) : source_(source), samples_(source.game.tile_kinds.size()) {}

    /// A tile stands for its cell's physics if it gave it. Where physics is drawn apart from the picture, it does if it
    /// is never placed on an empty cell.
    void add_layer(const map::Layer& from, LayerArt& layer, std::size_t index) {
        const sim::Level& level = source_.result();
        const bool is_on_grid =
            level.grid || (layer.cell_width == level.tile_width && layer.cell_height == level.tile_height);
        if (layer.kind != LayerArt::Kind::tiles || !is_on_grid || layer.offset != sim::Vec2{} ||
            layer.parallax != LayerArt().parallax) {
            return;
        }
        const auto given = source_.physics_tiles.find(&from);
        Kinds ids = given == source_.physics_tiles.end() ? Kinds() : given->second;
        Memo<std::size_t> counts;
        if (!ids.empty() || source_.has_unseen_physics) {
            count_pairs(layer, level, counts);
        }
        if (ids.empty()) {
            ids = guess_kinds(counts);
        }
        const bool is_plain_color = from.kind == map::Layer::Kind::int_grid; // Any real tile is the better sample.
        for (const auto& [pair, seen] : counts.all()) {
            const std::size_t kind = physics_of(pair);
            const std::size_t count = is_plain_color ? 0 : seen;
            if (kind != 0 && kind < samples_.size() && count >= samples_[kind].count &&
                ids.contains(placed_of(pair) & map::tile_id_mask)) {
                samples_[kind] = {placed_of(pair), count};
            }
        }
        if (!ids.empty() || !has_physics_layer_) {
            layer_ = index;
        }
        has_physics_layer_ |= !ids.empty();
        for (const auto& [id, kind] : ids) {
            layer.physics_tiles.push_back(id);
            layer.physics_kinds.push_back(kind);
        }
    }

    void finish(LevelArt& level) {
        if (!layer_) {
            return;
        }
        sample_unplaced_kinds();
        level.kind_layer = static_cast<std::uint32_t>(*layer_);
        for (const Sample& sample : samples_) {
            level.kind_tiles.push_back(sample.tile);
        }
    }

private:
    using Kinds = std::map<std::uint32_t, std::uint16_t>; ///< By tile id.

    struct Sample {
        std::uint32_t tile = 0;
        std::size_t count = 0;
    };

    static std::uint32_t placed_of(std::uint64_t pair) { return static_cast<std::uint32_t>(pair >> 16U); }
    static std::uint16_t physics_of(std::uint64_t pair) { return static_cast<std::uint16_t>(pair); }

    /// The tiles that are never on an empty cell. Each stands for the first kind that all of its cells have, if any.
    Kinds guess_kinds(const Memo<std::size_t>& counts) const {
        std::map<std::uint32_t, std::vector<std::uint16_t>> shared;
        std::set<std::uint32_t> on_empty = {0};
        for (const auto& [pair, count] : counts.all()) {
            const std::uint32_t id = placed_of(pair) & map::tile_id_mask;
            std::vector<std::uint16_t> here;
            for (std::uint16_t tile = physics_of(pair); tile != 0; tile = source_.game.tiles[tile].next) {
                here.push_back(source_.game.tiles[tile].kind);
            }
            if (here.empty()) {
                on_empty.insert(id);
            }
            std::erase_if(shared.try_emplace(id, here).first->second,
                          [&](std::uint16_t kind) { return std::ranges::count(here, kind) == 0; });
        }
        Kinds kinds;
        for (const auto& [id, candidates] : shared) {
            if (!on_empty.contains(id)) {
                kinds[id] = candidates.empty() ? std::uint16_t{0} : candidates.front();
            }
        }
        return kinds;
    }

    /// An open door, say, is in the tileset but not in the level.
    void sample_unplaced_kinds() {
        const Names kinds = names_of(source_.game.tile_kinds);
        for (const map::Tileset& tileset : source_.map.tilesets) {
            for (const auto& [id, tile] : tileset.tiles) {
                const map::Property* property = find_property(tile.properties, physics_property);
                const std::size_t kind = property ? find_name(kinds, property->text).value_or(0) : 0;
                if (kind != 0 && samples_[kind].tile == 0 && source_.map.picture_of(id)) {
                    samples_[kind].tile = id;
                }
            }
        }
    }

    const LevelSource& source_;
    std::vector<Sample> samples_; ///< For each kind, the tile seen most often on its full cells.
    std::optional<std::size_t> layer_;
    bool has_physics_layer_ = false;
};

} // namespace

std::optional<LayerArt> MapArtBuilder::take_layer(map::Layer& layer, const LevelSource* source) {
    LayerArt art{.name = layer.name,
                 .offset = layer.offset,
                 .opacity = layer.opacity,
                 .tint = layer.tint,
                 .parallax = layer.parallax,
                 .blend = layer.blend,
                 .sorting = sorting_of(layer),
                 .scales_with_parallax = layer.scales_with_parallax};
    if (layer.kind == map::Layer::Kind::tiles) {
        art.cell_width = layer.cell_width;
        art.cell_height = layer.cell_height;
        art.cells = std::move(layer.cells);
        art.loose_tiles = std::move(layer.loose_tiles);
    } else if (!layer.value_colors.empty() && !layer.cells.chunks().empty()) {
        art.cell_width = layer.cell_width;
        art.cell_height = layer.cell_height;
        art.cells = color_tiles_.tiles_for(layer);
    } else if (layer.kind == map::Layer::Kind::image && layer.image) {
        art.kind = LayerArt::Kind::image;
        art.image = builder_.add_image(layer.image, folder_);
        art.image_source = layer.image_source;
        art.image_size = layer.image_size;
        art.repeat_x = layer.repeat_x;
        art.repeat_y = layer.repeat_y;
    } else {
        art.kind = LayerArt::Kind::decorations;
        art.decorations = decorations_of(map_, layer, source);
        if (art.decorations.empty()) {
            return std::nullopt;
        }
    }
    tiles_.merge(tiles_shown(art));
    return art;
}

/// It fills the last of the level's layers so far.
void MapArtBuilder::add_filling(AutoLayer filling, LevelArt& art) {
    filling.layer = static_cast<std::uint32_t>(art.layers.size() - 1);
    tiles_.merge(tiles_shown(filling));
    art.auto_layers.push_back(std::move(filling));
}

void MapArtBuilder::add_level(map::Level& level, LevelSource* source) {
    LevelArt art{.name = source ? source->result().name : level.name,
                 .bounds = level.bounds,
                 .tileset = static_cast<std::uint32_t>(builder_.art().tilesets.size()),
                 .render_order = level.render_order,
                 .background = level.background,
                 .parallax_origin = level.parallax_origin,
                 .grid = level.grid};
    std::optional<TileChangeArt> changes;
    std::vector<PlannedLayer> planned;
    if (source) {
        changes.emplace(*source);
        if (source->rules.generates_levels) {
            art.value_grids = value_grids_of(*source);
        }
        if (sim::has_generator(source->game, source->index)) {
            planned = plan_auto_layers(*source, art.value_grids, color_tiles_);
        }
    }
    const auto add_unlisted_layers = [&](std::size_t position) {
        for (PlannedLayer& plan : planned) {
            if (plan.position == position && plan.unlisted && plan.unlisted->visible) {
                art.layers.push_back(take_layer(*plan.unlisted, source).value());
                add_filling(std::move(plan.filling), art);
            }
        }
    };
    std::optional<std::size_t> layers_below_objects;
    const auto holds_objects = [&](const map::Layer& layer) {
        // Players walk into levels that spawn nothing, too.
        return source->spawning.empty()
                   ? layer.kind == map::Layer::Kind::objects
                   : std::ranges::any_of(layer.objects, [&](auto& it) { return source->spawning.contains(&it); });
    };
    for (map::Layer& layer : level.layers) {
        const auto position = static_cast<std::size_t>(&layer - level.layers.data());
        add_unlisted_layers(position);
        if (std::optional<LayerArt> taken = layer.visible ? take_layer(layer, source) : std::nullopt) {
            if (changes) {
                changes->add_layer(layer, *taken, art.layers.size());
            }
            art.layers.push_back(std::move(*taken));
            for (PlannedLayer& plan : planned) {
                if (plan.position == position && !plan.unlisted) {
                    add_filling(std::move(plan.filling), art);
                }
            }
        }
        if (source && holds_objects(layer)) {
            layers_below_objects = art.layers.size();
        }
    }
    add_unlisted_layers(level.layers.size());
    art.layers_below_objects = static_cast<std::uint32_t>(layers_below_objects.value_or(art.layers.size()));
    if (changes) {
        changes->finish(art);
    }
    for (const std::uint32_t tile : art.kind_tiles) {
        tiles_.insert(tile & map::tile_id_mask);
    }
    builder_.art().levels.push_back(std::move(art));
}

void MapArtBuilder::finish() {
    builder_.add_tileset(map_, std::move(tiles_), folder_);
    color_tiles_.add_to_last_tileset(builder_);
}

} // namespace tactus::content
