#include "sim/script/builtins/generation.h"

#include "sim/life/levels.h"
#include "sim/world/generated.h"

#include <algorithm>

namespace tactus::sim::generation {
namespace {

constexpr std::uint32_t squares_in_unit = 64; // Of budget.

std::string size_text(Cell columns, Cell rows) {
    return std::to_string(columns) + "x" + std::to_string(rows);
}

bool need_generation(Machine& machine, const std::string& builtin) {
    if (!is_under_way(machine)) {
        machine.fault("'" + builtin + "' works only while the match's 'on generate' is making a level");
    }
    return !machine.has_faulted();
}

GeneratedLevel& level_being_made(const Machine& machine) {
    const Tick& tick = machine.tick();
    return *std::ranges::lower_bound(tick.world.generated, tick.work.generation.level, {}, &GeneratedLevel::level);
}

/// Pays for writing a rectangle inside the level, and drops what add_tile and remove_tile have done there.
bool clear_area(Machine& machine, const RoomArea& area) {
    const Tick& tick = machine.tick();
    const auto squares = static_cast<std::uint32_t>(area.columns * area.rows);
    if (!machine.charge(squares / squares_in_unit) || !machine.exert(squares / 4 + tick.world.tiles.size())) {
        return false;
    }
    std::erase_if(tick.world.tiles, [&](const TileChange& tile) {
        return tile.level == tick.work.generation.level && tile.x >= area.x && tile.x < area.x + area.columns &&
               tile.y >= area.y && tile.y < area.y + area.rows;
    });
    return true;
}

RoomArea size_of(Machine& machine, Cell level) {
    if (!machine.need_index(level, machine.game().levels.size(), "level")) {
        return {};
    }
    const GeneratedLevel* made = find_generated(machine.world(), static_cast<std::uint16_t>(level));
    return made == nullptr ? area_of(machine.game().levels[static_cast<std::size_t>(level)])
                           : RoomArea{0, 0, made->columns, made->rows};
}

} // namespace

bool is_under_way(const Machine& machine) {
    return machine.view().work.generation.level != no_index;
}

void fill(Machine& machine, Cell x, Cell y, Cell columns, Cell rows, Cell kind) {
    GeneratedLevel& made = level_being_made(machine);
    const auto clip = [](Cell start, Cell count, std::int32_t side) {
        constexpr Cell far = Cell{1} << 60U;
        const Cell end = std::clamp(start, -far, far) + std::clamp<Cell>(count, 0, far);
        return std::pair(static_cast<std::int32_t>(std::clamp<Cell>(start, 0, side)),
                         static_cast<std::int32_t>(std::clamp<Cell>(end, 0, side)));
    };
    const auto [left, right] = clip(x, columns, made.columns);
    const auto [top, bottom] = clip(y, rows, made.rows);
    if (machine.need_index(kind, machine.game().tile_kinds.size(), "tile kind") && left < right &&
        clear_area(machine, {left, top, right - left, bottom - top})) {
        for (std::int32_t row = top; row < bottom; ++row) {
            std::fill_n(&made.squares[made.index_of(left, row)], right - left, static_cast<std::uint16_t>(kind));
        }
    }
}

void resize_level(Machine& machine, Cell* r) {
    if (!need_generation(machine, "resize_level")) {
        return;
    }
    GeneratedLevel& made = level_being_made(machine);
    const Level& level = machine.game().levels[made.level];
    if (std::min(r[0], r[1]) < 1 || !has_room_for_squares(machine.world(), made.level, r[0], r[1])) {
        return machine.fault("a level cannot be " + size_text(r[0], r[1]) +
                             " cells: a side is from 1 to 4096, a level has up to 1048576 cells, and all live "
                             "generated levels together four times that");
    }
    if (const RoomArea own = area_of(level);
        (level.wraps_x && r[0] != own.columns) || (level.wraps_y && r[1] != own.rows)) {
        return machine.fault("level '" + level.name + "' wraps, so in that direction it keeps its map's size, " +
                             size_text(own.columns, own.rows));
    }
    if (machine.exert(magnitude(r[0] * r[1]) / 4)) {
        made = {made.level, static_cast<std::int32_t>(r[0]), static_cast<std::int32_t>(r[1])};
        made.squares.resize(made.index_of(0, made.rows));
        machine.tick().work.generation.stamped_squares = 0;
        fill(machine, 0, 0, r[0], r[1], r[2]);
    }
}

void fill_cells(Machine& machine, Cell* r) {
    if (need_generation(machine, "fill_cells")) {
        fill(machine, r[0], r[1], r[2], r[3], r[4]);
    }
}

void stamp(Machine& machine, Cell* r) {
    const Game& game = machine.game();
    if (!need_generation(machine, "stamp") || !machine.need_index(r[0], game.levels.size(), "level")) {
        return;
    }
    GeneratedLevel& made = level_being_made(machine);
    const Level& level = game.levels[made.level];
    const Level& room = game.levels[static_cast<std::size_t>(r[0])];
    const RoomArea area = area_of(room);
    if (!is_on_same_grid(room, level)) {
        return machine.fault("room '" + room.name + "' is not on the grid of level '" + level.name +
                             "', which is orthogonal, with cells of " + size_text(level.tile_width, level.tile_height) +
                             " pixels");
    }
    const Stamp added = {static_cast<std::uint16_t>(r[0]), static_cast<std::int32_t>(r[1]),
                         static_cast<std::int32_t>(r[2])};
    if (!made.holds(r[1], r[2]) || !can_hold(game, made, added)) {
        return machine.fault("room '" + room.name + "' is " + size_text(area.columns, area.rows) + " cells, so at (" +
                             std::to_string(r[1]) + ", " + std::to_string(r[2]) + ") it does not fit in a level of " +
                             size_text(made.columns, made.rows));
    }
    const auto squares = static_cast<std::uint32_t>(area.columns * area.rows);
    std::uint32_t& covered = machine.tick().work.generation.stamped_squares;
    if (made.stamps.size() == limits::stamps || squares > limits::stamped_squares - covered) {
        return machine.fault("a level has up to 16384 stamps, of 8388608 cells in all");
    }
    if (const Vec2 shift = shift_of(game, added);
        !game.paths.empty() && std::max(abs(shift.x), abs(shift.y)) > Fixed::from_int(PathValue::reach)) {
        return machine.fault("in a game with paths, a stamp moves a room by up to 1048575 pixels");
    }
    std::uint64_t effort = squares;
    for (const Placement& placement : room.placements) {
        effort += Effort::record + placement.settings.size() + placement.places.size();
    }
    if (!machine.exert(effort) || !clear_area(machine, {added.x, added.y, area.columns, area.rows})) {
        return;
    }
    for (std::int32_t y = 0; y < area.rows; ++y) {
        for (std::int32_t x = 0; x < area.columns; ++x) {
            made.squares[made.index_of(added.x + x, added.y + y)] = drawn_tile(room, area.x + x, area.y + y);
        }
    }
    covered += squares;
    made.stamps.push_back(added);
    place_stamped_objects(machine.tick(), made);
}

void columns_of(Machine& machine, Cell* r) {
    r[0] = size_of(machine, r[0]).columns;
}

void rows_of(Machine& machine, Cell* r) {
    r[0] = size_of(machine, r[0]).rows;
}

} // namespace tactus::sim::generation
