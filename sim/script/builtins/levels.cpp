#include "sim/life/levels.h"

#include "sim/game/map_grid.h"
#include "sim/physics/map_cells.h"
#include "sim/physics/movement.h"
#include "sim/physics/tile_grid.h"
#include "sim/script/builtins/generation.h"
#include "sim/script/builtins/groups.h"
#include "sim/world/generated.h"

namespace tactus::sim {
namespace {

using namespace table;
using enum Effect;

TileGrid grid_of(const Machine& machine) {
    return {machine.view(), machine.subject().level};
}

const Level& level_of(const Machine& machine) {
    return machine.game().levels[machine.subject().level];
}

/// In the level that it belongs to, which may be a neighbour.
TileChange square_at(const Machine& machine, const Cell* r) {
    const TileGrid tiles = grid_of(machine);
    machine.view().work.effort.spend(level_of(machine).borders.effort_outside);
    return tiles.locate(point_at(r), machine.subject().facing);
}

/// From the subject's level to the one that a square is in.
Vec2 shift_to(const Machine& machine, const TileChange& square) {
    return level_of(machine).origin - machine.game().levels[square.level].origin;
}

/// Those of the square that holds a point. In a MapGrid, only those that fill the point, as cells share squares.
SquareTiles tiles_holding(const Machine& machine, const Cell* r) {
    const TileChange square = square_at(machine, r);
    SquareTiles tiles = tiles_at(machine.world(), machine.game(), square.level, square.x, square.y);
    if (machine.game().levels[square.level].grid) {
        const TileGrid grid(machine.view(), square.level);
        const Fixed behind = {machine.subject().facing < 0 ? 1 : 0};
        const Vec2 point = point_at(r) + shift_to(machine, square) - Vec2{behind, {}};
        const Box box = grid.square_box(grid.column(point.x), grid.row(point.y));
        const auto misses = [&](std::uint16_t tile) {
            return !TileGrid::fills(machine.game().tiles[tile], box, point);
        };
        std::ranges::fill(std::ranges::remove_if(tiles, misses), std::uint16_t{0});
    }
    return tiles;
}

void kind_at(Machine& machine, Cell* r) {
    machine.view().work.effort.spend(level_of(machine).borders.effort_outside);
    r[0] = grid_of(machine).kind_at(point_at(r), machine.subject().facing);
}

void next_kind_at(Machine& machine, Cell* r) {
    Cell next = 0;
    for (const std::uint16_t tile : tiles_holding(machine, r + 1)) {
        const Cell kind = machine.game().tiles[tile].kind;
        next = kind > r[0] && (next == 0 || kind < next) ? kind : next;
    }
    r[0] = next;
}

void has_tile(Machine& machine, Cell* r) {
    const SquareTiles tiles = tiles_holding(machine, r);
    const auto is_wanted = [&](std::uint16_t tile) { return machine.game().tiles[tile].kind == r[2]; };
    put(r, r[2] == 0 ? tiles.front() == 0 : std::ranges::any_of(tiles, is_wanted));
}

void cell_center(Machine& machine, Cell* r) {
    const TileGrid tiles = grid_of(machine);
    const Vec2 point = point_at(r);
    const TileChange square = square_at(machine, r);
    if (const std::optional<MapGrid>& grid = machine.game().levels[square.level].grid) {
        const Vec2 there = shift_to(machine, square);
        return put(r, sim::cell_center(*grid, cell_at(*grid, point + there)) - there);
    }
    if (square.level == machine.subject().level) {
        return put(r, tiles.square_center(tiles.column(point.x, machine.subject().facing), tiles.row(point.y)));
    }
    const Vec2 shift = machine.game().levels[square.level].origin - level_of(machine).origin;
    put(r, TileGrid(machine.view(), square.level).square_center(square.x, square.y) + shift);
}

void tile_size(Machine& machine, Cell* r) {
    const std::optional<MapGrid>& grid = level_of(machine).grid;
    put(r, grid ? Vec2{Fixed::from_int(grid->width), Fixed::from_int(grid->height)} : grid_of(machine).tile_size());
}

const TileKind& kind_of(Machine& machine, Cell kind) {
    const std::vector<TileKind>& kinds = machine.game().tile_kinds;
    return machine.need_index(kind, kinds.size(), "tile kind") ? kinds[static_cast<std::size_t>(kind)] : kinds[0];
}

template <bool TileKind::* flag>
void has_flag(Machine& machine, Cell* r) {
    put(r, kind_of(machine, r[0]).*flag);
}

void property(Machine& machine, Cell* r) {
    const std::vector<TileKind::Property>& properties = kind_of(machine, r[0]).properties;
    machine.exert(properties.size() / 4);
    const auto found = std::ranges::find(properties, r[1], &TileKind::Property::name);
    put(r, found == properties.end() ? Fixed{} : found->value);
}

/// `kind` is what the square has gained, if anything.
void commit(Machine& machine, const TileChange& change, std::uint16_t kind) {
    const Tick& tick = machine.tick();
    const auto later = std::lower_bound(tick.world.tiles.begin(), tick.world.tiles.end(), change);
    tick.work.effort.spend_on_moving(std::span(later, tick.world.tiles.end()).size());
    tick.work.changed_tiles.add(change);
    tick.work.path.known.clear();
    if (!change_tile(tick.world, tick.game, change)) {
        return machine.fault("65536 cells have been changed already");
    }
    if (tick.game.tile_kinds[kind].blocking == Blocking::solid) {
        const Box square = TileGrid(tick, change.level).square_box(change.x, change.y);
        tick.work.objects.query_around(tick.world, tick.game, change.level, square,
                                       [&](std::uint32_t slot, Vec2 shift) {
                                           if (overlap(tick.world.objects[slot].body_box().moved(shift), square)) {
                                               tick.work.displaced.push_back(slot);
                                           }
                                       });
    }
}

template <CellEdit edit>
void change_cell(Machine& machine, Cell* r) {
    if (!machine.need_index(r[2], machine.game().tile_kinds.size(), "tile kind")) {
        return;
    }
    constexpr const char* no_room = "a cell has room for 3 kinds besides those that its map gave it";
    const auto kind = static_cast<std::uint16_t>(r[2]);
    const std::uint16_t gained = edit == CellEdit::remove ? std::uint16_t{0} : kind;
    TileChange change = square_at(machine, r);
    if (const Level& level = machine.game().levels[change.level]; level.grid) {
        if (!machine.exert(16 * squares_around_cell(level))) {
            return;
        }
        const auto changes = edit_cell(machine.world(), machine.game(), change.level,
                                       point_at(r) + shift_to(machine, change), edit, kind);
        if (!changes) {
            return machine.fault(no_room);
        }
        for (const TileChange& square : *changes) {
            commit(machine, square, gained);
        }
        return;
    }
    if (edit == CellEdit::set && generation::is_under_way(machine)) {
        return generation::fill(machine, change.x, change.y, 1, 1, kind);
    }
    if (edit == CellEdit::set) {
        change.kind = kind;
        return commit(machine, change, gained);
    }
    change = present_change(machine.world(), machine.game(), change);
    if (edit == CellEdit::remove) {
        remove_kind(machine.world(), machine.game(), change, kind);
    } else if (!add_kind(machine.world(), machine.game(), change, kind)) {
        return machine.fault(no_room);
    }
    commit(machine, change, gained);
}

/// Replaces a column and a row with the middle of that cell.
void cell_to_point(Machine& machine, Cell* r) {
    const Level& level = level_of(machine);
    const auto near = [](Cell index) {
        return static_cast<std::int32_t>(std::clamp<Cell>(index, -(1 << 19), 1 << 19));
    };
    put(r, level.grid ? sim::cell_center(*level.grid, {near(r[0]), near(r[1])})
                      : grid_of(machine).square_center(near(r[0]), near(r[1])));
}

void set_cell(Machine& machine, Cell* r) {
    if (generation::is_under_way(machine)) {
        return generation::fill(machine, r[0], r[1], 1, 1, r[2]);
    }
    cell_to_point(machine, r);
    change_cell<CellEdit::set>(machine, r);
}

Box bounds_of_own_level(const Machine& machine) {
    return bounds_of(machine.world(), machine.game(), machine.subject().level);
}

const Path& path_of(Machine& machine, Cell value) {
    static const Path none;
    const Cell path = PathValue::from_cell(value).path;
    const std::vector<Path>& paths = machine.game().paths;
    return path > 0 && path <= std::ssize(paths) ? paths[static_cast<std::size_t>(path - 1)] : none;
}

void path_point(Machine& machine, Cell* r) {
    const std::vector<Vec2>& points = path_of(machine, r[0]).points;
    if (machine.need_index(r[1], points.size(), "point")) {
        put(r, points[static_cast<std::size_t>(r[1])] + PathValue::from_cell(r[0]).shift);
    }
}

void change_level(Machine& machine, Cell* r) {
    if (machine.need_index(r[0], machine.game().levels.size(), "level")) {
        machine.tick().work.next_level = static_cast<std::uint16_t>(r[0]);
    }
}

void go_to_level(Machine& machine, Cell* r) {
    if (machine.subject().type == machine.game().match_type) {
        return machine.fault("the match cannot travel; change_level moves it");
    }
    if (machine.need_index(r[0], machine.game().levels.size(), "level") && machine.charge_for_all_objects()) {
        State& world = machine.tick().world;
        Object& object = world.objects[machine.subject_slot()];
        travel(machine.tick(), machine.subject_slot(), static_cast<std::uint16_t>(r[0]), vector_at(r + 1));
        leave_ground(world, object);
        set_extra(world, object, Field::holder, 0);
    }
}

namespace level_table {

constexpr Parameter at = arg("at", Kind::vector);
constexpr Parameter kind = arg("kind", Kind::tile);
constexpr Parameter path = arg("path", Kind::path);
constexpr Parameter column = arg("column", Kind::integer);
constexpr Parameter row = arg("row", Kind::integer);
constexpr Parameter columns = arg("columns", Kind::integer);
constexpr Parameter rows = arg("rows", Kind::integer);

constexpr std::array builtins = {
    plain(300, "tile_at", takes(at), Kind::tile, reads_own,
          "The kind of the cell that holds a point. Of several, one whose shape holds the point comes first; then "
          "solid, ladder, one-way, hazard, any other, back wall.",
          kind_at),
    plain(301, "set_tile", takes(at, kind), Kind::nothing, changes_world,
          "Fills the cell that holds a point, in place of all that was there. Bodies that it shuts in are moved out.",
          change_cell<CellEdit::set>),
    plain(302, "cell_center", takes(at), Kind::vector, reads_own, "The middle of the cell that holds a point.",
          cell_center),
    plain(303, "tile_size", takes(), Kind::vector, reads_own, "A cell's width and height.", tile_size),
    plain(304, "is_solid", takes(kind), Kind::boolean, reads_own, "Whether the kind blocks from every side.",
          [](Machine& m, Cell* r) { put(r, kind_of(m, r[0]).blocking == Blocking::solid); }),
    plain(305, "is_one_way", takes(kind), Kind::boolean, reads_own, "Whether it blocks only from above.",
          [](Machine& m, Cell* r) { put(r, kind_of(m, r[0]).blocking == Blocking::one_way); }),
    plain(306, "is_ladder", takes(kind), Kind::boolean, reads_own, "Whether it is a ladder.",
          has_flag<&TileKind::ladder>),
    plain(307, "is_back_wall", takes(kind), Kind::boolean, reads_own, "Whether it is a back wall.",
          has_flag<&TileKind::back_wall>),
    plain(308, "is_water", takes(kind), Kind::boolean, reads_own, "Whether it is water.", has_flag<&TileKind::water>),
    plain(309, "is_hazard", takes(kind), Kind::boolean, reads_own, "Whether it is a hazard.",
          has_flag<&TileKind::hazard>),
    plain(310, "friction", takes(kind), Kind::fixed, reads_own, "Its friction: 1 unless game.toml says otherwise.",
          [](Machine& m, Cell* r) { put(r, kind_of(m, r[0]).friction); }),
    plain(311, "conveyor", takes(kind), Kind::fixed, reads_own, "Pixels per tick that it carries bodies to the right.",
          [](Machine& m, Cell* r) { put(r, kind_of(m, r[0]).conveyor); }),
    plain(312, "bounce", takes(kind), Kind::fixed, reads_own, "The share of its speed that it gives back to a body.",
          [](Machine& m, Cell* r) { put(r, kind_of(m, r[0]).bounce); }),
    plain(313, "property", takes(kind, arg("property", Kind::name)), Kind::fixed, reads_own,
          "One of the maker's own properties of a kind, also written `kind.name`; 0 where it has none.", property),
    plain(314, "point_count", takes(path), Kind::integer, reads_own, "How many points a path has; 0 for none.",
          [](Machine& m, Cell* r) { r[0] = std::ssize(path_of(m, r[0]).points); }),
    plain(315, "point_at", takes(path, arg("index", Kind::integer)), Kind::vector, reads_own,
          "One of a path's points, from 0.", path_point),
    plain(316, "is_closed", takes(path), Kind::boolean, reads_own, "Whether the path is a polygon.",
          [](Machine& m, Cell* r) { put(r, path_of(m, r[0]).closed); }),
    plain(317, "level_min", takes(), Kind::vector, reads_own, "The map's top left corner. Edges stop nothing.",
          [](Machine& m, Cell* r) { put(r, bounds_of_own_level(m).min); }),
    plain(318, "level_max", takes(), Kind::vector, reads_own, "The map's bottom right corner.",
          [](Machine& m, Cell* r) { put(r, bounds_of_own_level(m).max); }),
    plain(319, "next_level", takes(), Kind::level, reads_own, "The level after this one; after the last, the first.",
          [](Machine& m, Cell* r) { r[0] = (m.subject().level + 1) % std::ssize(m.game().levels); }),
    plain(320, "change_level", takes(arg("level", Kind::level)), Kind::nothing, changes_world,
          "At the end of the tick, replaces every level and every object but the match with that level's, and runs "
          "`on level`.",
          change_level),
    method(
        321, "travel", takes(arg("level", Kind::level), at), Kind::nothing, changes_world,
        "Teleports it to a place in any level, with whatever it holds. At the end of the tick that level is loaded, if "
        "it is not live, and `on arrive` runs.",
        go_to_level),
    plain(322, "level_of", takes(arg("player", Kind::player)), Kind::level, reads_own,
          "The level that a player sees: their avatar's as the tick began, or the last that it was in.",
          [](Machine& m, Cell* r) {
              const Player* player = m.need_player(r[0]);
              r[0] = player == nullptr ? 0 : player->level;
          }),
    Builtin{323, "tiles_at", takes(at), Kind::tile, reads_own, false, true,
            "Each kind in the cell that holds a point; none if it is empty.", next_kind_at},
    plain(324, "has_tile", takes(at, kind), Kind::boolean, reads_own, "Whether that kind is one of them.", has_tile),
    plain(325, "add_tile", takes(at, kind), Kind::nothing, changes_world,
          "Adds a kind to a cell, and keeps the others. It fills the cell, unless the map gave it a shape there.",
          change_cell<CellEdit::add>),
    plain(326, "remove_tile", takes(at, kind), Kind::nothing, changes_world,
          "Takes one kind out of a cell, and keeps the others.", change_cell<CellEdit::remove>),
    plain(327, "cell_center", takes(column, row), Kind::vector, reads_own, "The middle of a cell, counted from 0.",
          cell_to_point),
    plain(328, "cell_kind", takes(column, row), Kind::tile, reads_own, "`tile_at` the middle of a cell.",
          [](Machine& m, Cell* r) {
              cell_to_point(m, r);
              kind_at(m, r);
          }),
    plain(329, "set_cell", takes(column, row, kind), Kind::nothing, changes_world, "`set_tile` for that cell.",
          set_cell),
    plain(330, "columns_of", takes(arg("level", Kind::level)), Kind::integer, reads_own,
          "A level's or a room's width in cells.", generation::columns_of),
    plain(331, "rows_of", takes(arg("level", Kind::level)), Kind::integer, reads_own, "Its height in cells.",
          generation::rows_of),
    plain(332, "resize_level", takes(columns, rows, arg("kind", Kind::tile, 0)), Kind::nothing, changes_world,
          "In `on generate`: starts the level again at that size, with every cell of one kind.",
          generation::resize_level),
    plain(333, "fill_cells", takes(column, row, columns, rows, kind), Kind::nothing, changes_world,
          "In `on generate`: fills a rectangle of cells, as far as it is inside the level.", generation::fill_cells),
    plain(
        334, "stamp", takes(arg("room", Kind::level), column, row), Kind::nothing, changes_world,
        "In `on generate`: copies a level's map here, with its top left in that cell: its tiles, pictures and objects.",
        generation::stamp),
};
static_assert(is_numbered_from(300, builtins));

} // namespace level_table
} // namespace

constinit const BuiltinGroup level_builtins = {"Tiles, paths and levels", level_table::builtins};

} // namespace tactus::sim
