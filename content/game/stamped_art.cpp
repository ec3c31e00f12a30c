#include "content/game/stamped_art.h"

#include "sim/world/generated.h"

#include <algorithm>
#include <array>

namespace tactus::content {
namespace {

constexpr std::size_t most_layers = 256;            // Rooms add no more than this.
constexpr std::size_t most_loose_items = 1U << 20U; // Nor more pictures off the grid.

/// Such a layer belongs to its map as a whole, and not to any cell.
bool is_backdrop(const LayerArt& layer) {
    return layer.kind == LayerArt::Kind::image || layer.parallax != LayerArt().parallax;
}

bool are_counterparts(const LayerArt& a, const LayerArt& b) {
    return !is_backdrop(a) && !is_backdrop(b) && a.name == b.name && a.kind == b.kind && a.offset == b.offset &&
           a.cell_width == b.cell_width && a.cell_height == b.cell_height;
}

LayerArt look_of(const LayerArt& layer) {
    return {.kind = layer.kind,
            .name = layer.name,
            .offset = layer.offset,
            .opacity = layer.opacity,
            .tint = layer.tint,
            .cell_width = layer.cell_width,
            .cell_height = layer.cell_height,
            .blend = layer.blend};
}

class ArtStamper {
public:
    ArtStamper(const Art& art, const sim::Game& game, const sim::GeneratedLevel& made,
               std::span<const std::uint16_t> covering)
        : art_(art), game_(game), made_(made), covering_(covering), own_(art.levels[made.level]),
          grid_(game.levels[made.level]) {}

    StampedArt run() {
        LevelArt& level = result_.level;
        level = {.name = own_.name,
                 .bounds = {0, 0, made_.columns * grid_.tile_width, made_.rows * grid_.tile_height},
                 .render_order = own_.render_order,
                 .background = own_.background,
                 .parallax_origin = own_.parallax_origin,
                 .layers_below_objects = own_.layers_below_objects};
        for (const LayerArt& layer : own_.layers) {
            level.layers.push_back(is_backdrop(layer) ? layer : look_of(layer));
            result_.own_layers.push_back(&layer);
        }
        add_tileset(own_.tileset);
        for (const sim::Stamp& stamp : made_.stamps) {
            if (result_.rooms.try_emplace(stamp.room).second) {
                add_layers(art_.levels[stamp.room]);
                add_tileset(art_.levels[stamp.room].tileset);
            }
        }
        for (auto& [index, room] : result_.rooms) {
            link_room(index, room);
        }
        for (std::size_t index = 0; index < made_.stamps.size() && loose_items_ < most_loose_items; ++index) {
            copy_loose_items(index);
        }
        return std::move(result_);
    }

private:
    /// Each Tiled map numbers its tiles by itself, so those that look alike are taken to be the same.
    void add_tileset(std::uint32_t index) {
        const auto [ids, is_new] = result_.ids.try_emplace(index);
        if (!is_new) {
            return;
        }
        std::vector<TileArt>& tiles = result_.tileset.tiles;
        const std::size_t first = tiles.size();
        const bool is_own = index == own_.tileset;
        for (const TileArt& tile : art_.tilesets[index].tiles) {
            const std::uint32_t next = is_own ? tile.id : (tiles.empty() ? 0 : tiles.back().id) + 1;
            const auto [entry, is_unseen] =
                by_look_.try_emplace({tile.image, static_cast<std::int64_t>(tile.animation.size()), tile.source.x,
                                      tile.source.y, tile.source.width, tile.source.height, tile.place.x, tile.place.y,
                                      tile.place.width, tile.place.height},
                                     next);
            if (is_own || is_unseen) {
                tiles.emplace_back(tile).id = next;
            }
            ids->second[tile.id] = is_own ? next : entry->second;
        }
        for (TileArt& tile : std::span(tiles).subspan(first)) {
            for (map::TileFrame& frame : tile.animation) {
                frame.tile = ids->second[frame.tile];
            }
        }
    }

    /// One that the level lacks goes after the room's last, on the same side of the objects as in the room.
    void add_layers(const LevelArt& room) {
        std::vector<LayerArt>& layers = result_.level.layers;
        std::uint32_t& below = result_.level.layers_below_objects;
        std::size_t next = below;
        for (std::size_t index = room.layers.size();
             index-- > 0;) { // Until one matches, they go under the first that does.
            next = index < room.layers_below_objects ? std::min(next, find_counterpart(room.layers[index])) : next;
        }
        for (std::size_t index = 0; index < room.layers.size(); ++index) {
            const LayerArt& layer = room.layers[index];
            if (const std::size_t found = find_counterpart(layer); found < layers.size()) {
                next = found + 1;
            } else if (!is_backdrop(layer) && layers.size() < most_layers) {
                const bool is_below = index < room.layers_below_objects;
                next = is_below ? std::min<std::size_t>(next, below) : std::max<std::size_t>(next, below);
                layers.insert(layers.begin() + static_cast<std::ptrdiff_t>(next), look_of(layer));
                result_.own_layers.insert(result_.own_layers.begin() + static_cast<std::ptrdiff_t>(next++), nullptr);
                below += is_below ? 1 : 0;
            }
        }
    }

    std::size_t find_counterpart(const LayerArt& layer) const {
        const std::vector<LayerArt>& layers = result_.level.layers;
        const auto found =
            std::ranges::find_if(layers, [&](const LayerArt& it) { return are_counterparts(it, layer); });
        return static_cast<std::size_t>(found - layers.begin());
    }

    void link_room(std::uint16_t index, StampedArt::Room& room) {
        const LevelArt& drawn = art_.levels[index];
        room.tileset = drawn.tileset;
        room.layers.resize(result_.level.layers.size());
        for (const LayerArt& layer : drawn.layers) {
            // Of several with one name, each goes to the next of the level's.
            for (std::size_t at = 0; at < room.layers.size(); ++at) {
                if (room.layers[at] == nullptr && are_counterparts(result_.level.layers[at], layer)) {
                    room.layers[at] = &layer;
                    break;
                }
            }
        }
        for (const ValueGrid& grid : own_.value_grids) {
            const auto found = std::ranges::find_if(drawn.value_grids, [&](const ValueGrid& it) {
                return it.name == grid.name && it.cell_size == grid.cell_size;
            });
            room.value_grids.push_back(found == drawn.value_grids.end() ? nullptr : &*found);
        }
    }

    bool has_rules(std::size_t layer) const {
        return std::ranges::any_of(own_.auto_layers, [&](const AutoLayer& it) {
            return !it.rules.empty() && &own_.layers[it.layer] == result_.own_layers[layer];
        });
    }

    /// What is off the grid is copied once, unless a later stamp covers it.
    void copy_loose_items(std::size_t index) {
        const sim::Stamp& stamp = made_.stamps[index];
        const StampedArt::Room& room = result_.rooms.at(stamp.room);
        const sim::Vec2 shift = sim::shift_of(game_, stamp);
        const auto is_kept = [&](sim::Vec2 point) {
            const std::int64_t x = std::clamp<std::int64_t>(point.x.floor() / grid_.tile_width, 0, made_.columns - 1);
            const std::int64_t y = std::clamp<std::int64_t>(point.y.floor() / grid_.tile_height, 0, made_.rows - 1);
            return ++loose_items_ < most_loose_items &&
                   covering_[made_.index_of(static_cast<std::int32_t>(x), static_cast<std::int32_t>(y))] <= index + 1;
        };
        for (std::size_t at = 0; at < room.layers.size(); ++at) {
            if (room.layers[at] == nullptr || has_rules(at)) {
                continue;
            }
            const LayerArt& from = *room.layers[at];
            LayerArt& to = result_.level.layers[at];
            const auto copy_tile = [&](std::uint32_t tile, std::int64_t x, std::int64_t y, std::uint8_t alpha) {
                const sim::Vec2 place = sim::Vec2{sim::Fixed::from_int(x), sim::Fixed::from_int(y)} + shift;
                if (is_kept(place) && std::max(abs(place.x), abs(place.y)) < sim::limits::coordinate) {
                    to.loose_tiles.push_back({result_.adopted(room, tile), static_cast<std::int32_t>(place.x.floor()),
                                              static_cast<std::int32_t>(place.y.floor()), alpha});
                }
            };
            if (!is_on_grid(from, grid_)) {
                from.cells.for_each([&](std::int64_t x, std::int64_t y, std::uint32_t tile) {
                    copy_tile(tile, x * from.cell_width, y * from.cell_height, 255);
                });
            }
            for (const map::LooseTile& tile : from.loose_tiles) {
                copy_tile(tile.tile, tile.x, tile.y, tile.alpha);
            }
            for (const Decoration& decoration : from.decorations) {
                if (is_kept(decoration.position + sim::Vec2{decoration.size.x / 2, decoration.size.y / 2} + shift)) {
                    Decoration& copy = to.decorations.emplace_back(decoration);
                    copy.tile = result_.adopted(room, decoration.tile);
                    copy.position += shift;
                }
            }
        }
    }

    const Art& art_;
    const sim::Game& game_;
    const sim::GeneratedLevel& made_;
    std::span<const std::uint16_t> covering_;
    const LevelArt& own_;
    const sim::Level& grid_;
    StampedArt result_;
    std::map<std::array<std::int64_t, 10>, std::uint32_t> by_look_;
    std::size_t loose_items_ = 0;
};

} // namespace

std::uint32_t StampedArt::adopted(const Room& room, std::uint32_t tile) const {
    const std::map<std::uint32_t, std::uint32_t>& new_ids = ids.at(room.tileset);
    const auto found = new_ids.find(tile & map::tile_id_mask);
    return found == new_ids.end() ? 0 : found->second | (tile & ~map::tile_id_mask);
}

bool is_on_grid(const LayerArt& layer, const sim::Level& level) {
    return layer.kind == LayerArt::Kind::tiles && !is_backdrop(layer) && layer.cell_width == level.tile_width &&
           layer.cell_height == level.tile_height;
}

StampedArt stamp_art(const Art& art, const sim::Game& game, const sim::GeneratedLevel& made,
                     std::span<const std::uint16_t> covering) {
    return ArtStamper(art, game, made, covering).run();
}

} // namespace tactus::content
