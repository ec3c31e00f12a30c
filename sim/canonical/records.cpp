#include "sim/canonical/records.h"

#include "sim/world/frame.h"
#include "sim/world/storage.h"

#include <limits>

namespace tactus::sim {
namespace {

struct Range {
    Cell low = std::numeric_limits<Cell>::min();
    Cell high = std::numeric_limits<Cell>::max();

    static Range below(std::size_t count) { return {0, static_cast<Cell>(count) - 1}; }
    static Range either_way(Cell size) { return {-size, size}; }
    bool holds(Cell value) const { return low <= value && value <= high; }
};

/// What the engine relies on. Scripts' variables need no check, since the machine checks each as it uses it.
bool is_possible(const Game& game, const ObjectType& type, Field field, Cell value) {
    switch (field) {
    case Field::level: return Range::below(game.levels.size()).holds(value);
    case Field::x:
    case Field::y: return Range::either_way(limits::coordinate.raw).holds(value);
    case Field::facing: return value == 1 || value == -1;
    case Field::state: return value == no_index || Range::below(type.states.size()).holds(value);
    case Field::action:
        return type.animation == no_index ? value == no_index
                                          : Range::below(game.animations[type.animation].actions.size()).holds(value);
    case Field::state_time:
    case Field::action_time: return Range{0, 0x7FFFFFFF}.holds(value);
    case Field::contacts:
    case Field::air_time: return Range::below(256).holds(value);
    case Field::ground_tile: return Range::below(game.tile_kinds.size()).holds(value);
    case Field::body_left:
    case Field::body_top:
    case Field::body_right:
    case Field::body_bottom:
    case Field::hold_x:
    case Field::hold_y: return Range::either_way(limits::reach.raw).holds(value);
    case Field::gravity_sign: return value == 1 || value == -1;
    case Field::drop_mode: return Range{drop::none, drop::ladder}.holds(value);
    case Field::drop_y: return Range::either_way(limits::coordinate.raw).holds(value);
    case Field::ground_z: return Range{0, 4 * limits::reach.raw}.holds(value);
    case Field::z: return Range{0, limits::reach.raw}.holds(value);
    case Field::player: return Range{0, game.max_players}.holds(value);
    default: return true;
    }
}

void copy_fields(State& world, Object& object, std::span<const Cell> record) {
    const auto read = [record]<typename Number>(Number& member, Field field) {
        member = static_cast<Number>(record[static_cast<std::size_t>(field)]);
    };
    read(object.key, Field::key);
    read(object.level, Field::level);
    read(object.position.x.raw, Field::x);
    read(object.position.y.raw, Field::y);
    read(object.velocity.x.raw, Field::vx);
    read(object.velocity.y.raw, Field::vy);
    read(object.facing, Field::facing);
    read(object.state, Field::state);
    read(object.state_time, Field::state_time);
    read(object.action, Field::action);
    read(object.action_time, Field::action_time);
    read(object.contacts, Field::contacts);
    read(object.air_time, Field::air_time);
    read(object.ground_tile, Field::ground_tile);
    read(object.body.left, Field::body_left);
    read(object.body.top, Field::body_top);
    read(object.body.right, Field::body_right);
    read(object.body.bottom, Field::body_bottom);
    read(object.player, Field::player);
    read(object.random, Field::random);
    for (std::size_t field = first_extra; field < field_count; ++field) {
        set_extra(world, object, static_cast<Field>(field), record[field]);
    }
}

/// Calls `visit` on each number of a seat that follows its avatar, in record order.
template <typename Seat, typename Visit>
void for_each_control(Seat& player, Visit visit) {
    visit(player.level);
    visit(player.lag);
    visit(player.controls.buttons);
    std::ranges::for_each(player.controls.axes, visit);
    visit(player.controls.aim_x);
    visit(player.controls.aim_y);
    std::ranges::for_each(player.pressed_at, visit);
    std::ranges::for_each(player.released_at, visit);
    for (auto& turn : player.turns) {
        visit(turn.time);
        visit(turn.direction);
    }
    visit(player.next_turn);
}

} // namespace

void object_record(const State& world, const Game& game, const Object& object, std::vector<Cell>& record) {
    record.resize(first_extra);
    for (std::size_t field = 0; field < first_extra; ++field) {
        record[field] = get_field(world, object, static_cast<Field>(field));
    }
    const auto& extras = world.extras[object.extras].cells;
    record.insert(record.end(), extras.begin(), extras.end());
    const std::span<const Cell> cells = cells_of(world, game, object);
    record.insert(record.end(), cells.begin(), cells.end());
}

void initial_object_record(const Game& game, std::uint16_t type_index, std::vector<Cell>& record) {
    const ObjectType& type = game.types[type_index];
    record.resize(field_count);
    std::ranges::transform(fields(), record.begin(), &FieldInfo::initial);
    const auto set = [&record](Field field, Cell value) { record[static_cast<std::size_t>(field)] = value; };
    set(Field::type, type_index);
    set(Field::state, type.first_state);
    Box body = type.body.box;
    if (type.animation != no_index) {
        set(Field::action, 0);
        body = body.empty() ? game.animations[type.animation].actions[0].frames[0].body : body;
    }
    body = footprint(type.body.height, body);
    set(Field::body_left, body.min.x.raw);
    set(Field::body_top, body.min.y.raw);
    set(Field::body_right, body.max.x.raw);
    set(Field::body_bottom, body.max.y.raw);
    record.insert(record.end(), type.initial_cells.begin(), type.initial_cells.end());
}

Result<void> put_object(State& world, const Game& game, ObjectId id, std::span<const Cell> record) {
    const auto refuse = [id](const std::string& why) { return Error{"object " + std::to_string(id.slot) + " " + why}; };
    if (id.generation == 0 || id.slot >= limits::objects) {
        return refuse("has an impossible id");
    }
    if (record.empty() || !Range::below(game.types.size()).holds(record[0])) {
        return refuse("is of no type in this game");
    }
    const auto type_index = static_cast<std::uint16_t>(record[0]);
    const ObjectType& type = game.types[type_index];
    if (type.role == Role::bot || (type.role == Role::match && (id.slot != 0 || type_index != game.match_type))) {
        return refuse("cannot be a " + type.name);
    }
    if (record.size() != field_count + type.initial_cells.size()) {
        return refuse("has the wrong number of variables for a " + type.name);
    }
    for (std::size_t field = 0; field < field_count; ++field) {
        if (!is_possible(game, type, static_cast<Field>(field), record[field])) {
            return refuse("has an impossible " + std::string(fields()[field].name) + ", " +
                          std::to_string(record[field]));
        }
    }
    const bool replaces_its_like =
        id.slot < world.objects.size() && world.objects[id.slot].exists() && world.objects[id.slot].type == type_index;
    if (!replaces_its_like && !has_room_for(world, game, type_index)) {
        return refuse("does not fit: the world is full");
    }
    remove_object(world, game, id.slot);
    Object& object = occupy(world, game, id, type_index);
    copy_fields(world, object, record);
    object.turn = turn_of(game, object.key);
    std::ranges::copy(record.subspan(field_count), world.cells.begin() + static_cast<std::ptrdiff_t>(object.cells));
    find_frame(game, object);
    world.last_generation = std::max(world.last_generation, id.generation);
    return {};
}

void remove_object(State& world, const Game& game, std::uint32_t slot) {
    if (slot < world.objects.size() && world.objects[slot].exists()) {
        vacate(world, game, slot);
    }
}

PlayerCells player_cells(const Player& player) {
    PlayerCells cells = {(player.is_present ? 1 : 0) + (player.is_bot ? 1 : 0) + (player.is_owner ? 2 : 0),
                         static_cast<Cell>(player.identity), player.avatar.cell()};
    std::size_t next = player_cell::level;
    for_each_control(player, [&](auto number) { cells[next++] = static_cast<Cell>(+number); });
    TACTUS_ASSERT(next == cells.size());
    return cells;
}

void player_record(const State& world, const Game& game, std::size_t seat, std::vector<Cell>& record) {
    const PlayerCells own = player_cells(world.players[seat]);
    record.assign(own.begin(), own.end());
    const std::span<const Cell> cells = cells_of_player(world, game, seat);
    record.insert(record.end(), cells.begin(), cells.end());
}

Result<void> put_player(State& world, const Game& game, std::size_t seat, std::span<const Cell> record) {
    const auto refuse = [seat](const char* why) { return Error{"player " + std::to_string(seat + 1) + " " + why}; };
    if (seat >= world.players.size() || record.size() != player_cell::variables + game.player_cells.size()) {
        return refuse("does not fit this game");
    }
    const Cell presence = record[player_cell::is_present];
    Player player = {.is_present = presence >= 1 && presence <= 4,
                     .identity = static_cast<std::uint64_t>(record[player_cell::identity]),
                     .avatar = ObjectId::from_cell(record[player_cell::avatar]),
                     .is_bot = presence == 2 || presence == 4,
                     .is_owner = presence == 3 || presence == 4};
    std::size_t next = player_cell::level;
    bool fits = player.is_present || std::ranges::count(record, 0) == std::ssize(record);
    for_each_control(player, [&]<typename Number>(Number& number) {
        number = static_cast<Number>(record[next]);
        fits &= static_cast<Cell>(+number) == record[next++];
    });
    if (!fits || player.next_turn >= player.turns.size() || player.level >= game.levels.size()) {
        return refuse("has impossible controls, or is in no level");
    }
    world.players[seat] = player;
    std::ranges::copy(record.subspan(next),
                      world.player_cells.begin() + static_cast<std::ptrdiff_t>(seat * game.player_cells.size()));
    return {};
}

Result<void> put_levels(State& world, const Game& game, std::span<const std::uint16_t> levels) {
    if (std::ranges::adjacent_find(levels, std::ranges::greater_equal()) != levels.end() ||
        (!levels.empty() && levels.back() >= game.levels.size())) {
        return Error{"the live levels are out of order, or not in this game"};
    }
    world.levels.assign(levels.begin(), levels.end());
    return {};
}

Result<void> put_tiles(State& world, const Game& game, std::span<const TileChange> tiles) {
    const auto is_out_of_order = [](TileChange a, TileChange b) {
        a.set_contents(b.contents());
        return a >= b;
    };
    const auto is_foreign = [&game](const TileChange& tile) {
        return tile.level >= game.levels.size() || std::ranges::max(tile.kinds()) >= game.tile_kinds.size();
    };
    if (tiles.size() > limits::changed_tiles || std::ranges::adjacent_find(tiles, is_out_of_order) != tiles.end() ||
        std::ranges::any_of(tiles, is_foreign)) {
        return Error{"the changed tiles are too many, out of order, or not of this game"};
    }
    world.tiles.assign(tiles.begin(), tiles.end());
    return {};
}

} // namespace tactus::sim
