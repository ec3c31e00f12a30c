#include "content/load/level/physics_layer.h"

#include "content/game/distinct_tiles.h"
#include "content/load/level/grid_physics.h"
#include "content/load/level/kind_finder.h"
#include "content/load/level/physics_grid.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <tuple>

namespace tactus::content {
namespace {

using sim::Fixed;
using sim::Vec2;

constexpr const char* gap_problem = "a cell holds one run of pixels in each column, so a gap was filled";

Vec2 pixels(std::int64_t x, std::int64_t y) {
    return {Fixed::from_int(x), Fixed::from_int(y)};
}

Outline box_outline(Vec2 size) {
    return {{}, {size.x, {}}, size, {{}, size.y}};
}

std::set<const map::Layer*> layers_with_physics(LevelSource& source) {
    std::set<const map::Layer*> layers;
    for (const map::Layer& layer : source.level.layers) {
        const auto has_kind = [&](std::uint32_t value) { return kind_of_cell(source, layer, value).kind != 0; };
        std::set<std::uint32_t> values = distinct_values(layer.cells, layer.loose_tiles);
        if (source.rules.generates_levels) { // A level and its rooms need one grid, whatever each has drawn.
            for (const auto& [value, name] : layer.value_names) {
                values.insert(value);
            }
        }
        if (std::ranges::any_of(values, has_kind)) {
            layers.insert(&layer);
        }
    }
    return layers;
}

/// The polygons of one tile or object.
struct Figure {
    std::map<std::uint16_t, std::vector<Outline>> by_kind;
    std::string name; ///< For warnings.
    Location where;

    template <typename Move>
    void move_points(Move move) {
        for (auto& [kind, polygons] : by_kind) {
            for (Outline& polygon : polygons) {
                std::ranges::transform(polygon, polygon.begin(), move);
            }
        }
    }
};

class Painter {
public:
    Painter(LevelSource& source, PhysicsGrid& grid) : source_(source), grid_(grid) {}

    void paint_cells(const map::Layer& layer) {
        // Every cell of a layer lies alike on the grid, so each tile is cut once.
        const Vec2 phase = phase_of(layer.offset);
        const std::int64_t left = floor_divide(layer.offset.x.floor(), grid_.cell_width());
        const std::int64_t top = floor_divide(layer.offset.y.floor(), grid_.cell_height());
        const std::int64_t step_x = layer.cell_width / grid_.cell_width();
        const std::int64_t step_y = layer.cell_height / grid_.cell_height();
        Memo<Stamp> stamps;
        layer.cells.for_each([&](std::int32_t x, std::int32_t y, std::uint32_t value) {
            const Stamp& stamp = stamps.get(value, [&] { return cut_cell(layer, value, phase); });
            if (!stamp.runs.empty() && !grid_.paint(stamp, left + x * step_x, top + y * step_y)) {
                warn_of_overlap(layer, x, y);
            }
        });

        std::map<std::tuple<std::uint32_t, Fixed, Fixed>, Stamp> loose_stamps;
        for (const map::LooseTile& tile : layer.loose_tiles) {
            const Vec2 corner = layer.offset + pixels(tile.x, tile.y);
            const Vec2 own_phase = phase_of(corner);
            const auto [stamp, is_new] = loose_stamps.try_emplace({tile.tile, own_phase.x, own_phase.y});
            if (is_new) {
                stamp->second = cut_cell(layer, tile.tile, own_phase);
            }
            if (!grid_.paint(stamp->second, floor_divide(corner.x.floor(), grid_.cell_width()),
                             floor_divide(corner.y.floor(), grid_.cell_height()))) {
                warn_of_overlap(layer, tile.x / layer.cell_width, tile.y / layer.cell_height);
            }
        }
    }

    /// The cells of a map that is not orthogonal lie on the squares in a few ways, and a tile is cut once for each.
    void paint_cells(const map::Layer& layer, const sim::MapGrid& cells) {
        std::map<std::tuple<std::uint32_t, Fixed, Fixed, Fixed, Fixed>, Stamp> stamps;
        layer.cells.for_each([&](std::int32_t x, std::int32_t y, std::uint32_t value) {
            const Vec2 corner = sim::picture_corner(cells, {x, y});
            const Vec2 to_center = sim::cell_center(cells, {x, y}) - corner;
            const Vec2 top_left = layer.offset + corner - pixels(0, layer.cell_height);
            const Vec2 phase = phase_of(top_left);
            const auto [stamp, is_new] = stamps.try_emplace({value, phase.x, phase.y, to_center.x, to_center.y});
            if (is_new) {
                stamp->second = cut_cell(layer, value, phase, {x, y});
            }
            grid_.paint(stamp->second, floor_divide(top_left.x.floor(), grid_.cell_width()),
                        floor_divide(top_left.y.floor(), grid_.cell_height()));
        });
    }

    void paint_object(const map::Layer& layer, const map::Object& object) {
        const KindChoice choice = kind_of_object(source_, layer, object);
        if (choice.kind == 0) {
            return;
        }
        source_.used.insert(&object);
        source_.has_unseen_physics = true;
        Figure figure{.name = describe(object), .where = object.where};
        if (const auto picture = source_.map.picture_of(object.tile); picture && object.shape == map::Shape::tile) {
            add_tile(figure, object.tile, *picture, object.size, choice);
            figure.move_points([&](Vec2 point) { return place_point(object, point); });
        } else {
            add_shape(figure, object, choice.kind);
        }
        if (!grid_.paint(cut(figure), 0, 0)) {
            warn(figure, gap_problem);
        }
    }

private:
    /// From the top left of the cell that a point is in.
    Vec2 phase_of(Vec2 point) const {
        return point - pixels(floor_divide(point.x.floor(), grid_.cell_width()) * grid_.cell_width(),
                              floor_divide(point.y.floor(), grid_.cell_height()) * grid_.cell_height());
    }

    void warn(const Figure& figure, std::string_view problem) {
        if (inexact_.insert(figure.name).second) {
            source_.diagnostics.warning(
                figure.where, fmt::format("the physics cannot represent {} exactly: {}", figure.name, problem));
        }
    }

    void warn_of_overlap(const map::Layer& layer, std::int32_t x, std::int32_t y) {
        warn({.name = fmt::format("the shapes that meet in layer '{}'", layer.name), .where = layer.where},
             fmt::format("{}, first at cell {}, {}", gap_problem, x, y));
    }

    void add_shape(Figure& figure, const map::Object& shape, std::uint16_t kind) {
        Outline outline = outline_of(shape);
        if (shape.shape == map::Shape::polyline && outline.size() > 3 && outline.front() == outline.back()) {
            outline.pop_back();
        } else if (shape.shape == map::Shape::polyline || bounds_of(outline).empty()) {
            warn(figure, "a point or a line has no area, so it is left out");
            return;
        }
        if (shape.shape == map::Shape::ellipse || shape.shape == map::Shape::capsule) {
            warn(figure, "its curve becomes steps of whole pixels");
        }
        figure.by_kind[kind].push_back(std::move(outline));
    }

    /// Adds a tile's shapes, or else its whole picture, stretched to `size` and then flipped.
    void add_tile(Figure& figure, std::uint32_t placed, const map::TilePicture& picture, Vec2 size, KindChoice choice,
                  bool is_hexagon = false) {
        const Vec2 drawn = pixels(picture.source.width, picture.source.height);
        const map::Tile* tile = source_.map.find_tile(placed);
        if (tile && choice.uses_shapes && !tile->shapes.empty()) {
            for (const map::Object& shape : tile->shapes) {
                add_shape(figure, shape, declared_kind(source_, shape.properties).value_or(choice.kind));
            }
            figure.by_kind.erase(0);
        } else {
            figure.by_kind[choice.kind].push_back(box_outline(drawn));
        }
        figure.move_points([&](Vec2 point) {
            const Vec2 stretched{point.x * size.x / drawn.x, point.y * size.y / drawn.y};
            return is_hexagon ? turned_in_hexagon(stretched, size, placed) : flipped(stretched, size, placed);
        });
    }

    /// `cell` counts only in a map that is not orthogonal.
    Stamp cut_cell(const map::Layer& layer, std::uint32_t value, Vec2 phase, sim::MapCell cell = {}) {
        const KindChoice choice = kind_of_cell(source_, layer, value);
        if (choice.kind == 0) {
            return {};
        }
        const bool is_tile = layer.kind == map::Layer::Kind::tiles;
        source_.has_unseen_physics |= !is_tile || !layer.visible;
        Figure figure{.name = fmt::format("layer '{}'", layer.name), .where = layer.where};
        const std::optional<map::TilePicture> picture = is_tile ? source_.map.picture_of(value) : std::nullopt;
        const map::Tile* tile = picture ? source_.map.find_tile(value) : nullptr;
        if (picture) {
            source_.physics_tiles[&layer].emplace(value & map::tile_id_mask, choice.kind);
        }
        const std::optional<sim::MapGrid>& cells = source_.level.grid;
        if (tile && choice.uses_shapes && !tile->shapes.empty()) {
            const map::Tileset& tileset = *source_.map.tileset_of(value);
            figure.name = fmt::format("the collision shape of tile {} of '{}'",
                                      (value & map::tile_id_mask) - tileset.first_id, tileset.name);
            figure.where = tile->where;
            const Rect place = picture->place;
            const bool is_hexagon = cells && cells->orientation == sim::MapGrid::Orientation::hexagonal;
            add_tile(figure, value, *picture, pixels(place.width, place.height), choice, is_hexagon);
            const std::int32_t height =
                (value & map::flip_diagonal_bit) != 0 && !is_hexagon ? place.width : place.height;
            phase += pixels(place.x, place.y + layer.cell_height - height);
        } else if (cells) {
            figure.by_kind[choice.kind].push_back(outline_from_corner(*cells, cell));
            phase += pixels(0, layer.cell_height);
        } else {
            figure.by_kind[choice.kind].push_back(box_outline(pixels(layer.cell_width, layer.cell_height)));
        }
        figure.move_points([&](Vec2 point) { return point + phase; });
        return cut(figure);
    }

    Stamp cut(const Figure& figure) {
        const auto is_between_pixels = [](Vec2 point) { return point != pixels(point.x.floor(), point.y.floor()); };
        Stamp stamp;
        for (const auto& [kind, polygons] : figure.by_kind) {
            for (const Outline& polygon : polygons) {
                if (!source_.level.grid && std::ranges::any_of(polygon, is_between_pixels)) {
                    warn(figure, "its corners lie between pixels, so its edges are rounded");
                }
            }
            grid_.cut(polygons, kind, stamp);
        }
        if (stamp.has_filled_gap) {
            warn(figure, gap_problem);
        }
        return stamp;
    }

    LevelSource& source_;
    PhysicsGrid& grid_;
    std::set<std::string> inexact_; ///< What has been warned of.
};

} // namespace

void build_physics_layer(LevelSource& source) {
    sim::Level& level = source.result();
    const std::set<const map::Layer*> painted = layers_with_physics(source);
    level.tile_width = source.level.tile_width;
    level.tile_height = source.level.tile_height;
    for (const map::Layer* layer : painted) { // An LDtk layer can be finer than its level.
        level.tile_width = std::gcd(level.tile_width, layer->cell_width);
        level.tile_height = std::gcd(level.tile_height, layer->cell_height);
    }
    level.grid = source.level.grid;
    if (level.grid) {
        std::tie(level.tile_width, level.tile_height) = square_size_for(*level.grid);
    }
    if (std::max(level.tile_width, level.tile_height) > sim::limits::tile_side) {
        source.diagnostics.error(source.level.where,
                                 fmt::format("level '{}' has cells of {}x{} pixels; the limit is {} each way",
                                             level.name, level.tile_width, level.tile_height, sim::limits::tile_side));
        return;
    }

    PhysicsGrid grid(source.game, level.tile_width, level.tile_height);
    Painter painter(source, grid);
    for (const map::Layer& layer : source.level.layers) {
        if (painted.contains(&layer) && level.grid) {
            painter.paint_cells(layer, *level.grid);
        } else if (painted.contains(&layer)) {
            painter.paint_cells(layer);
        }
        for (const map::Object& object : layer.objects) {
            if (!source.spawning.contains(&object)) {
                painter.paint_object(layer, object);
            }
        }
    }
    if (grid.problem()) {
        source.diagnostics.error(source.level.where,
                                 fmt::format("level '{}' is too large: {}", level.name, grid.problem()));
    }
    level.chunks = grid.chunks();

    const auto is_drawn = [](const map::Layer& layer) { return !layer.cells.chunks().empty(); };
    const auto falls = [](const sim::ObjectType& type) { return type.body.gravity != Fixed{}; };
    if (level.chunks.empty() && !source.is_any_kind_given && !sim::has_generator(source.game, source.index) &&
        std::ranges::any_of(source.level.layers, is_drawn) && std::ranges::any_of(source.game.types, falls)) {
        source.diagnostics.warning(source.level.where,
                                   fmt::format("level '{}' has nothing to stand on; give tiles the property "
                                               "'physics', or add a [[physics]] rule to game.toml",
                                               level.name));
    }
}

} // namespace tactus::content
