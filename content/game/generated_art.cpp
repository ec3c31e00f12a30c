#include "content/game/generated_art.h"

#include "sim/world/generated.h"

#include <algorithm>
#include <array>

namespace tactus::content {
namespace {

std::int32_t cells_over(std::int32_t pixels, std::int32_t side) {
    return (pixels + side - 1) / side;
}

/// The cell of a row or a column that another repeats; -1 outside one that does not wrap.
std::int32_t cell_within(std::int32_t cell, std::int32_t count, bool wraps) {
    if (wraps && count > 0) {
        return (cell % count + count) % count;
    }
    return cell >= 0 && cell < count ? cell : -1;
}

} // namespace

GeneratedArt::GeneratedArt(const Art& art, const sim::Game& game, const sim::State& world, std::uint16_t level)
    : game_(game), grid_(game.levels[level]), own_(art.levels[level]), values_(own_.value_grids.size()) {
    const sim::GeneratedLevel* found = sim::find_generated(world, level);
    world_.generated.push_back(found != nullptr ? *found : sim::GeneratedLevel{level});
    covering_ = sim::covering_stamps(game, made());
    stamped_ = stamp_art(art, game, made(), covering_);
    layers_.resize(stamped_.level.layers.size());
    for (const AutoLayer& filling : own_.auto_layers) {
        const auto index =
            std::ranges::find(stamped_.own_layers, &own_.layers[filling.layer]) - stamped_.own_layers.begin();
        Layer& layer = layers_[static_cast<std::size_t>(index)];
        if (filling.terrain.empty()) {
            layer.rules = &filling;
        } else {
            layer.terrain = &filling;
            layer.picker.emplace(filling);
        }
    }
    for (std::size_t layer = 0; layer < layers_.size(); ++layer) {
        find_kind_tiles(layer);
    }
    add_missing_kind_tiles();
}

/// For each kind, what the level's own map most often has on such a cell, which may be nothing.
void GeneratedArt::find_kind_tiles(std::size_t layer) {
    std::vector<std::uint32_t>& kind_tiles = layers_[layer].kind_tiles;
    kind_tiles.resize(game_.tile_kinds.size());
    const LayerArt* drawn = stamped_.own_layers[layer];
    if (drawn == nullptr || layers_[layer].rules != nullptr || !is_on_grid(*drawn, grid_)) {
        return;
    }
    constexpr std::int32_t most_cells = 256; // Each way. That is sample enough.
    const sim::RoomArea area = sim::area_of(grid_);
    std::map<std::pair<std::uint16_t, std::uint32_t>, std::size_t> counts;
    for (std::int32_t y = area.y; y < area.y + std::min(area.rows, most_cells); ++y) {
        for (std::int32_t x = area.x; x < area.x + std::min(area.columns, most_cells); ++x) {
            ++counts[{game_.tiles[sim::drawn_tile(grid_, x, y)].kind, drawn->cells.at(x, y)}];
        }
    }
    std::vector<std::size_t> most(kind_tiles.size());
    for (const auto& [pair, count] : counts) {
        if (count >= most[pair.first]) {
            most[pair.first] = count;
            kind_tiles[pair.first] = pair.second;
        }
    }
    const AutoLayer* terrain = layers_[layer].terrain;
    for (std::size_t kind = 0; kind < kind_tiles.size(); ++kind) {
        kind_tiles[kind] = most[kind] == 0 ? kind_tiles[0] : kind_tiles[kind]; // The floor goes on under it.
        if (terrain != nullptr &&
            (terrain->kind_colors[kind] != 0 || layers_[layer].picker->colors_of(kind_tiles[kind]))) {
            kind_tiles[kind] = 0;
        }
    }
}

/// A kind that nothing would show gets the tile that `set_tile` shows in any level.
void GeneratedArt::add_missing_kind_tiles() {
    if (own_.kind_tiles.empty()) {
        return;
    }
    const auto index =
        std::ranges::find(stamped_.own_layers, &own_.layers[own_.kind_layer]) - stamped_.own_layers.begin();
    for (std::size_t kind = 1; kind < own_.kind_tiles.size(); ++kind) {
        const auto shows_it = [&](const Layer& layer) {
            return (layer.kind_tiles[kind] != 0 && layer.kind_tiles[kind] != layer.kind_tiles[0]) ||
                   (layer.terrain != nullptr && layer.terrain->kind_colors[kind] != 0) ||
                   (layer.rules != nullptr && own_.value_grids[layer.rules->grid].kind_values[kind] != 0);
        };
        if (own_.kind_tiles[kind] != 0 && std::ranges::none_of(layers_, shows_it)) {
            layers_[static_cast<std::size_t>(index)].kind_tiles[kind] = own_.kind_tiles[kind];
        }
    }
}

void GeneratedArt::set_changes(std::span<const sim::TileChange> changes) {
    world_.tiles.assign(changes.begin(), changes.end());
    for (std::vector<std::int32_t>& values : values_) {
        values.clear();
    }
}

Rect GeneratedArt::cells_of(std::size_t layer) const {
    const LayerArt& look = level().layers[layer];
    if (layers_[layer].rules == nullptr && !is_on_grid(look, grid_)) {
        return {};
    }
    return {0, 0, cells_over(level().bounds.width, look.cell_width),
            cells_over(level().bounds.height, look.cell_height)};
}

std::int32_t GeneratedArt::reach_of(std::size_t layer) const {
    return layers_[layer].rules == nullptr ? 0 : reach_of_rules(*layers_[layer].rules);
}

Rect GeneratedArt::cells_around(std::size_t layer, std::int32_t x, std::int32_t y) const {
    if (!made().holds(x, y) || cells_of(layer).width == 0) {
        return {};
    }
    const LayerArt& look = level().layers[layer];
    const std::int32_t margin = layers_[layer].rules == nullptr ? 1 : AutoRule::max_size / 2 + 1;
    return {x * grid_.tile_width / look.cell_width - margin, y * grid_.tile_height / look.cell_height - margin,
            cells_over(grid_.tile_width, look.cell_width) + 2 * margin,
            cells_over(grid_.tile_height, look.cell_height) + 2 * margin};
}

/// Beyond an edge that does not wrap, the nearest square stands in.
GeneratedArt::Square GeneratedArt::square_at(std::int32_t x, std::int32_t y) const {
    x = grid_.wraps_x ? cell_within(x, made().columns, true) : std::clamp(x, 0, made().columns - 1);
    y = grid_.wraps_y ? cell_within(y, made().rows, true) : std::clamp(y, 0, made().rows - 1);
    Square square{.stamp = covering_[made().index_of(x, y)], .kinds = sim::tiles_at(world_, game_, made().level, x, y)};
    sim::SquareTiles of_room{};
    if (square.stamp != 0) {
        const sim::Stamp& stamp = made().stamps[square.stamp - 1U];
        const sim::RoomArea area = sim::area_of(game_.levels[stamp.room]);
        square.room = &stamped_.rooms.at(stamp.room);
        square.room_x = area.x + x - stamp.x;
        square.room_y = area.y + y - stamp.y;
        square.room_tile = sim::drawn_tile(game_.levels[stamp.room], square.room_x, square.room_y);
        std::size_t count = 0;
        for (std::uint16_t tile = square.room_tile; tile != 0; tile = game_.tiles[tile].next) {
            of_room[count++] = tile;
        }
        square.is_intact = of_room == square.kinds;
    }
    for (std::uint16_t& tile : square.kinds) {
        tile = game_.tiles[tile].kind;
    }
    return square;
}

bool GeneratedArt::room_has(const Square& square, std::uint16_t kind) const {
    std::uint16_t tile = square.room_tile;
    while (tile != 0 && game_.tiles[tile].kind != kind) {
        tile = game_.tiles[tile].next;
    }
    return tile != 0;
}

/// A room's tile goes with the kind that it stands for. Any other goes only if the square has become solid.
std::uint32_t GeneratedArt::room_picture(std::size_t layer, const Square& square) const {
    const LayerArt* drawn = square.room == nullptr ? nullptr : square.room->layers[layer];
    const std::uint32_t tile = drawn == nullptr ? 0 : drawn->cells.at(square.room_x, square.room_y);
    if (tile == 0) {
        return 0;
    }
    const auto is_new_solid = [&](std::uint16_t kind) {
        return game_.tile_kinds[kind].blocking == sim::Blocking::solid && !room_has(square, kind);
    };
    const auto found = std::ranges::lower_bound(drawn->physics_tiles, tile & map::tile_id_mask);
    bool stays = std::ranges::none_of(square.kinds, is_new_solid);
    if (found != drawn->physics_tiles.end() && *found == (tile & map::tile_id_mask)) {
        const auto index = static_cast<std::size_t>(found - drawn->physics_tiles.begin());
        stays = index < drawn->physics_kinds.size() && drawn->physics_kinds[index] != 0 &&
                std::ranges::count(square.kinds, drawn->physics_kinds[index]) != 0;
    }
    return square.is_intact || stays ? stamped_.adopted(*square.room, tile) : 0;
}

/// A room's own value stays while the square has the room's kinds, or if the grid has nothing to do with kinds.
std::int32_t GeneratedArt::value_at(std::size_t grid, std::int32_t x, std::int32_t y) const {
    const ValueGrid& own = own_.value_grids[grid];
    const std::int32_t side = own.cell_size;
    x = cell_within(x, cells_over(level().bounds.width, side), grid_.wraps_x);
    y = cell_within(y, cells_over(level().bounds.height, side), grid_.wraps_y);
    if (x < 0 || y < 0) {
        return -1;
    }
    const std::int32_t column = std::min((x * side + side / 2) / grid_.tile_width, made().columns - 1);
    const std::int32_t row = std::min((y * side + side / 2) / grid_.tile_height, made().rows - 1);
    std::vector<std::int32_t>& known = values_[grid];
    known.resize(made().squares.size(), -1);
    const bool is_finer = side < std::max(grid_.tile_width, grid_.tile_height);
    std::int32_t& value = known[made().index_of(column, row)];
    if (value >= 0 && !is_finer) {
        return value;
    }
    const Square square = square_at(column, row);
    const ValueGrid* drawn = square.room == nullptr ? nullptr : square.room->value_grids[grid];
    if (drawn != nullptr && (square.is_intact || std::ranges::max(own.kind_values) == 0)) {
        const sim::Vec2 shift = sim::shift_of(game_, made().stamps[square.stamp - 1U]);
        const auto cell = [side](std::int32_t here, sim::Fixed moved) {
            return static_cast<std::int32_t>(((sim::Fixed::from_int(here * side + side / 2) - moved) / side).floor());
        };
        return value = static_cast<std::int32_t>(drawn->cells.at(cell(x, shift.x), cell(y, shift.y)) & 0x7FFF'FFFFU);
    }
    const auto has_value = [&](std::uint16_t kind) { return kind == 0 || own.kind_values[kind] != 0; };
    const auto kind = std::ranges::find_if(square.kinds, has_value);
    return value = own.kind_values[kind == square.kinds.end() ? 0 : *kind];
}

void GeneratedArt::read_rules(std::size_t layer, std::int32_t x, std::int32_t y, std::vector<ChosenTile>& tiles) const {
    const AutoLayer& rules = *layers_[layer].rules;
    const auto hider = std::ranges::find(level().layers, rules.hidden_by, &LayerArt::name);
    if (!rules.hidden_by.empty() && hider != level().layers.end() && is_on_grid(*hider, grid_)) {
        const LayerArt& look = level().layers[layer];
        const Square square =
            square_at(x * look.cell_width / grid_.tile_width, y * look.cell_height / grid_.tile_height);
        if (room_picture(static_cast<std::size_t>(hider - level().layers.begin()), square) != 0) {
            return;
        }
    }
    const ValueReader read_value = [&](std::int32_t column, std::int32_t row) {
        return value_at(rules.grid, column, row);
    };
    apply_rules(rules, own_.value_grids[rules.grid].groups, x, y, read_value, tiles);
}

/// An edge or a corner is as rooms drew it, where they agree. Otherwise it goes to one of the cells that meet there.
std::uint32_t GeneratedArt::terrain_tile(std::size_t layer, std::int32_t x, std::int32_t y) const {
    const AutoLayer& terrain = *layers_[layer].terrain;
    const TerrainPicker& picker = *layers_[layer].picker;
    struct Cell {
        std::uint16_t stamp = 0; ///< If it is intact.
        std::uint8_t color = 0;  ///< Of its kind.
        std::uint32_t tile = 0;
        std::optional<std::uint64_t> drawn;
    };
    const auto cell_at = [&](std::int32_t right, std::int32_t down) {
        const Square square = square_at(x + right, y + down);
        const auto has_color = [&](std::uint16_t kind) { return kind == 0 || terrain.kind_colors[kind] != 0; };
        const auto kind = std::ranges::find_if(square.kinds, has_color);
        Cell cell{.color = terrain.kind_colors[kind == square.kinds.end() ? 0 : *kind]};
        if (square.is_intact && square.room->layers[layer] != nullptr) {
            cell.stamp = square.stamp;
            cell.tile = room_picture(layer, square);
            cell.drawn = picker.colors_of(cell.tile);
        }
        return cell;
    };
    const Cell own = cell_at(0, 0);
    if (own.stamp != 0 && !own.drawn) {
        return 0; // The room has something else here, or nothing.
    }
    constexpr std::array<std::int32_t, 8> rights{0, 1, 1, 1, 0, -1, -1, -1};
    std::array<Cell, 8> around;
    for (unsigned place = 0; place < 8; ++place) {
        around[place] = cell_at(rights[place], -rights[(place + 2) % 8]);
    }
    std::uint64_t wanted = 0;
    for (unsigned place = 0; place < 8; ++place) {
        std::uint8_t color = own.color;
        bool is_one_room = own.stamp != 0;
        bool do_rooms_agree = own.stamp != 0;
        const auto meet = [&](unsigned neighbour, unsigned its_place) {
            const Cell& other = around[neighbour % 8];
            color = std::min(color, other.color, [&](std::uint8_t a, std::uint8_t b) {
                return std::pair(terrain.color_ranks[a], a) < std::pair(terrain.color_ranks[b], b);
            });
            is_one_room = is_one_room && other.stamp == own.stamp;
            do_rooms_agree = do_rooms_agree && other.drawn &&
                             color_at(*other.drawn, its_place % 8) == color_at(own.drawn.value_or(0), place);
        };
        meet(place, place + 4);
        if (place % 2 == 1) {
            meet(place + 7, place + 2);
            meet(place + 1, place + 6);
        }
        color = is_one_room || do_rooms_agree ? color_at(own.drawn.value_or(0), place) : color;
        wanted |= std::uint64_t{color} << (8 * place);
    }
    if (own.drawn && picker.used_part(wanted) == *own.drawn) {
        return own.tile;
    }
    const bool is_ground = own.drawn && own.color == terrain.kind_colors[0]; // It may be of any colour with no kind.
    return picker.pick(wanted, is_ground ? std::uint8_t{0} : own.color, x, y);
}

void GeneratedArt::read(std::size_t layer, std::int32_t x, std::int32_t y, std::vector<ChosenTile>& tiles) const {
    const Layer& own = layers_[layer];
    if (own.rules != nullptr) {
        read_rules(layer, x, y, tiles);
    }
    if (!is_on_grid(level().layers[layer], grid_)) {
        return;
    }
    const std::size_t first = tiles.size();
    const auto add = [&](std::uint32_t tile) {
        if (tile != 0 && (tiles.size() == first || tiles.back().tile != tile)) {
            tiles.push_back({.tile = tile, .rank = own.rules == nullptr ? 0U : ~0U});
        }
    };
    const Square square = square_at(x, y);
    if (own.terrain != nullptr) {
        add(terrain_tile(layer, x, y));
    }
    if (const std::uint32_t tile = own.rules == nullptr ? room_picture(layer, square) : 0;
        own.terrain == nullptr || !own.picker->colors_of(tile)) {
        add(tile);
    }
    const bool is_left_to_room = square.is_intact && square.room->layers[layer] != nullptr;
    if (is_left_to_room) {
        return;
    }
    const bool has_new_kind =
        std::ranges::any_of(square.kinds, [&](std::uint16_t kind) { return kind != 0 && !room_has(square, kind); });
    if (!has_new_kind && tiles.size() == first) {
        add(own.kind_tiles[0]);
    }
    for (std::size_t place = square.kinds.size(); place-- > 0;) {
        if (const std::uint16_t kind = square.kinds[place]; kind != 0 && !room_has(square, kind)) {
            add(own.kind_tiles[kind]);
        }
    }
}

} // namespace tactus::content
