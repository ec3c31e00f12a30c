#include "sim/canonical/describe.h"

#include "sim/game/arrays.h"
#include "sim/save.h"
#include "sim/world/generated.h"
#include "sim/world/storage.h"

namespace tactus::sim {
namespace {

std::string name_of(const std::string& name) {
    return name;
}

template <typename Named>
std::string name_of(const Named& named) {
    return named.name;
}

template <typename Named>
std::string name_at(const std::vector<Named>& list, Cell index) {
    return index >= 0 && index < std::ssize(list) ? name_of(list[static_cast<std::size_t>(index)]) : "none";
}

std::string layer_names(const Game& game, Cell bits) {
    std::string text;
    for (std::size_t layer = 0; layer < game.layers.size(); ++layer) {
        if ((static_cast<std::uint64_t>(bits) >> layer & 1U) != 0) {
            text += (text.empty() ? "" : " ") + game.layers[layer];
        }
    }
    return text.empty() ? "none" : text;
}

std::string path_name(const Game& game, Cell value) {
    const auto [path, shift] = PathValue::from_cell(value);
    if (path < 1 || path > std::ssize(game.paths) || game.paths[static_cast<std::size_t>(path - 1)].points.empty()) {
        return "none";
    }
    const Vec2 start = game.paths[static_cast<std::size_t>(path - 1)].points.front() + shift;
    return "path from (" + to_string(start.x) + ", " + to_string(start.y) + ")";
}

std::string hex_digits(std::uint64_t number, unsigned count) {
    std::string text;
    for (unsigned digit = 1; digit <= count; ++digit) {
        text += "0123456789abcdef"[number >> (64 - 4 * digit) & 0xFU];
    }
    return text;
}

/// The value that starts at a variable's `offset`th cell. Each half of a vector is a value of its own.
NamedValue describe_part(const State& world, const Game& game, const Variable& variable, std::uint32_t offset,
                         std::span<const Cell> cells, std::uint16_t owner) {
    const bool is_vector = variable.type.kind == ValueKind::vector;
    const ValueType type = is_vector ? ValueType{ValueKind::fixed} : variable.type;
    std::string name = variable.name;
    if (variable.length != 0) {
        name += "[" + element_name(game, variable, offset / cells_in(variable.type.kind)) + "]";
    }
    if (is_vector) {
        name += offset % 2 == 0 ? ".x" : ".y";
    }
    return {name, type.kind, describe_value(world, game, type, cells, owner), true};
}

void add_variables(std::vector<NamedValue>& values, const State& world, const Game& game,
                   std::span<const Variable> variables, std::span<const Cell> cells, std::uint16_t owner) {
    for (const Variable& variable : variables) {
        const std::uint32_t stride = variable.type.kind == ValueKind::text ? cells_in(ValueKind::text) : 1;
        for (std::uint32_t offset = 0; offset < variable.cells() && !variable.name.starts_with('$'); offset += stride) {
            values.push_back(
                describe_part(world, game, variable, offset, cells.subspan(variable.cell + offset, stride), owner));
        }
    }
}

/// "empty", "solid" or "solid+water".
std::string kinds_text(const Game& game, const SquareTiles& tiles) {
    std::string text = game.tile_kinds[game.tiles[tiles[0]].kind].name;
    for (std::size_t index = 1; index < tiles.size() && tiles[index] != 0; ++index) {
        text += "+" + game.tile_kinds[game.tiles[tiles[index]].kind].name;
    }
    return text;
}

NamedValue describe_memory(const State& world, const Game& game, const SavedCell& memory) {
    const Variable& variable = *saved_variable(game, memory);
    NamedValue value = describe_part(world, game, variable, memory.cell - variable.cell, {&memory.value, 1}, no_index);
    std::string owner = "player " + std::to_string(memory.key);
    if (memory.owner == SavedCell::Owner::object) {
        const Birthplace& place = *find_saved_object(game, memory.key);
        owner =
            object_label(game, {.type = game.levels[place.level].placements[place.placement].type, .key = memory.key});
    }
    value.name = "saved[" + owner + "]." + value.name;
    return value;
}

} // namespace

std::string object_label(const Game& game, const Object& object) {
    return game.types[object.type].name + "#" + hex_digits(object.key, 8);
}

std::string describe_value(const State& world, const Game& game, ValueType type, std::span<const Cell> cells,
                           std::uint16_t owner) {
    if (type.kind == ValueKind::vector) {
        return "(" + to_string(Fixed{cells[0]}) + ", " + to_string(Fixed{cells[1]}) + ")";
    }
    std::string text = describe_cell(world, game, type, cells[0], owner);
    if (const TextDef* def = type.kind == ValueKind::text ? find_text(game, cells[0]) : nullptr) {
        for (std::size_t index = 0; index < def->arguments.size(); ++index) {
            const TextDef::Slot& slot = def->arguments[index];
            text += (index == 0 ? "(" : ", ") + slot.name + ": " +
                    describe_cell(world, game, slot.type, cells[1 + index], no_index);
        }
        text += def->arguments.empty() ? "" : ")";
    }
    return text;
}

std::string describe_cell(const State& world, const Game& game, ValueType type, Cell cell, std::uint16_t owner) {
    const std::uint16_t sheet = owner == no_index ? no_index : game.types[owner].animation;
    switch (type.kind) {
    case ValueKind::nothing:
    case ValueKind::integer: return std::to_string(cell);
    case ValueKind::vector:
    case ValueKind::fixed: return to_string(Fixed{cell});
    case ValueKind::boolean: return cell != 0 ? "true" : "false";
    case ValueKind::enumeration: return name_at(game.enums[type.detail].members, cell);
    case ValueKind::object: {
        const Object* object = find(world, ObjectId::from_cell(cell));
        return object == nullptr ? "none" : object_label(game, *object);
    }
    case ValueKind::player: return cell == 0 ? "none" : "player " + std::to_string(cell);
    case ValueKind::tile: return name_at(game.tile_kinds, cell);
    case ValueKind::level: return name_at(game.levels, cell);
    case ValueKind::path: return path_name(game, cell);
    case ValueKind::name: return name_at(game.names, cell);
    case ValueKind::type: return cell == no_index ? "Object" : name_at(game.types, cell);
    case ValueKind::state: return owner == no_index ? "none" : name_at(game.types[owner].states, cell);
    case ValueKind::action: return sheet == no_index ? "none" : name_at(game.animations[sheet].actions, cell);
    case ValueKind::button: return name_at(game.buttons, cell);
    case ValueKind::layers: return layer_names(game, cell);
    case ValueKind::text: return find_text(game, cell) == nullptr ? "none" : find_text(game, cell)->key;
    case ValueKind::structure:
    case ValueKind::array:
    case ValueKind::list:
    case ValueKind::string: break;
    }
    return {};
}

std::vector<NamedValue> describe_object(const State& world, const Game& game, const Object& object) {
    const std::vector<Variable>& variables = game.types[object.type].variables;
    std::vector<NamedValue> values;
    for (std::size_t field = 0; field < field_count; ++field) {
        const FieldInfo& info = fields()[field];
        if (!info.is_internal && std::ranges::find(variables, info.name, &Variable::name) == variables.end()) {
            const Cell cell = get_field(world, object, static_cast<Field>(field));
            values.push_back(
                {std::string(info.name), info.kind, describe_cell(world, game, {info.kind}, cell, object.type)});
        }
    }
    add_variables(values, world, game, variables, cells_of(world, game, object), object.type);
    return values;
}

std::vector<NamedValue> describe_player(const State& world, const Game& game, std::size_t seat) {
    const Cell avatar = world.players[seat].avatar.cell();
    std::vector<NamedValue> values = {
        {"avatar", ValueKind::object, describe_cell(world, game, {ValueKind::object}, avatar, no_index)},
        {"level", ValueKind::level, name_at(game.levels, world.players[seat].level)}};
    add_variables(values, world, game, game.player_variables, cells_of_player(world, game, seat), no_index);
    return values;
}

std::vector<NamedValue> describe_globals(const State& world, const Game& game) {
    std::vector<NamedValue> values = {{"level", ValueKind::level, name_at(game.levels, world.home)}};
    for (const std::uint16_t level : world.levels) {
        if (level != world.home) {
            values.push_back({"live[" + game.levels[level].name + "]", ValueKind::boolean, "true"});
        }
    }
    add_variables(values, world, game, game.world_variables, world.world_cells, no_index);
    for (const GeneratedLevel& made : world.generated) {
        values.push_back({"generated[" + game.levels[made.level].name + "]", ValueKind::name, summary_of(game, made)});
    }
    for (const TileChange& tile : world.tiles) {
        values.push_back(
            {"tile[" + game.levels[tile.level].name + "," + std::to_string(tile.x) + "," + std::to_string(tile.y) + "]",
             ValueKind::tile, kinds_text(game, tiles_at(world, game, tile.level, tile.x, tile.y))});
    }
    for (const SavedCell& memory : world.memories) {
        values.push_back(describe_memory(world, game, memory));
    }
    return values;
}

} // namespace tactus::sim
