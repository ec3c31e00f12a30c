#include "sim/canonical/describe.h"

#include "sim/game/value_place.h"
#include "sim/save.h"
#include "sim/world/generated.h"
#include "sim/world/storage.h"

#include <limits>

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

/// The most values without parts that it can have.
std::uint64_t most_leaves(const ValuePlace& place) {
    if (place.has_elements()) {
        return place.room() * most_leaves(place.part(0));
    }
    std::uint64_t count = place.has_parts() ? 0 : 1;
    for (std::uint32_t field = 0; place.has_parts() && field < place.room(); ++field) {
        count += most_leaves(place.part(field));
    }
    return count;
}

/// Puts one owner's values into words.
struct Describer {
    const State& world;
    const Game& game;
    std::span<const Cell> cells;
    std::uint16_t owner = no_index;

    std::string leaf(const ValuePlace& place) const {
        return place.is_bit() ? describe_cell(world, game, place.type(), place.get(cells), owner)
                              : describe_value(world, game, place.type(), place.in(cells), owner);
    }

    void append(std::string& text, const ValuePlace& place, std::size_t most_bytes) const {
        if (!place.has_parts()) {
            text += place.kind() == ValueKind::string ? in_quotes(leaf(place)) : leaf(place);
            return;
        }
        const bool is_struct = place.kind() == ValueKind::structure;
        text += is_struct ? game.composites[place.type().detail].name + "(" : "[";
        for (std::uint32_t index = 0, count = place.count(cells); index < count; ++index) {
            text += index == 0 ? "" : ", ";
            if (text.size() > most_bytes) {
                text += "...";
                break;
            }
            if (is_struct) {
                text.append(place.key(index)).append(": ");
            }
            append(text, place.part(index), most_bytes);
        }
        text += is_struct ? ')' : ']';
    }

    /// Each half of a vector is a value of its own.
    void list(std::vector<NamedValue>& values, const ValuePlace& place, const std::string& name, bool by_rows) const {
        if (place.kind() == ValueKind::vector) {
            values.push_back({name + ".x", ValueKind::fixed, to_string(Fixed{cells[place.cell()]}), true});
            values.push_back({name + ".y", ValueKind::fixed, to_string(Fixed{cells[place.cell() + 1]}), true});
        } else if (!place.has_parts()) {
            values.push_back({name, place.kind(), leaf(place), true});
        } else if (by_rows && place.has_elements() && place.indices() == nullptr && !place.part(0).has_parts()) {
            const ValueKind element = place.part(0).kind();
            const bool is_json =
                element == ValueKind::integer || element == ValueKind::fixed || element == ValueKind::boolean;
            values.push_back({name, is_json ? ValueKind::array : ValueKind::string, "", true});
            append(values.back().text, place, std::numeric_limits<std::size_t>::max());
        } else {
            const std::uint32_t count = place.count(cells);
            if (place.kind() == ValueKind::list) {
                values.push_back({name + ".length", ValueKind::integer, std::to_string(count), true});
            }
            for (std::uint32_t index = 0; index < count; ++index) {
                list(values, place.part(index), name + place.part_name(index), by_rows);
            }
        }
    }

    void list(std::vector<NamedValue>& values, std::span<const Variable> variables, Listing listing) const {
        constexpr std::uint64_t most_singly = 4096;
        for (const Variable& variable : variables) {
            if (listing != Listing::none && !variable.name.starts_with('$')) {
                const ValuePlace place(game, variable);
                list(values, place, variable.name, listing == Listing::brief && most_leaves(place) > most_singly);
            }
        }
    }
};

/// "empty", "solid" or "solid+water".
std::string kinds_text(const Game& game, const SquareTiles& tiles) {
    std::string text = game.tile_kinds[game.tiles[tiles[0]].kind].name;
    for (std::size_t index = 1; index < tiles.size() && tiles[index] != 0; ++index) {
        text += "+" + game.tile_kinds[game.tiles[tiles[index]].kind].name;
    }
    return text;
}

/// Lists the variable that the first of `memories` is of, and returns the rest.
std::span<const SavedCell> add_memory(std::vector<NamedValue>& values, const State& world, const Game& game,
                                      std::span<const SavedCell> memories, Listing listing) {
    const SavedCell first = memories.front();
    Variable variable = *saved_variable(game, first);
    const std::span<const SavedCell> own = cells_of_first_variable(game, memories);
    std::vector<Cell> cells(variable.cells());
    for (const SavedCell& memory : own) {
        cells[memory.cell - variable.cell] = memory.value;
    }
    std::string owner = "player " + std::to_string(first.key);
    if (first.owner == SavedCell::Owner::object) {
        const Birthplace& place = *find_saved_object(game, first.key);
        owner =
            object_label(game, {.type = game.levels[place.level].placements[place.placement].type, .key = first.key});
    }
    variable.name = "saved[" + owner + "]." + variable.name;
    variable.cell = 0;
    Describer{world, game, cells}.list(values, {&variable, 1}, listing == Listing::none ? Listing::full : listing);
    return memories.subspan(own.size());
}

} // namespace

std::string object_label(const Game& game, const Object& object) {
    return game.types[object.type].name + "#" + hex_digits(object.key, 8);
}

std::string in_quotes(std::string_view text) {
    std::string quoted = "\"";
    for (const char byte : text) {
        quoted += byte == '"' || byte == '\\' ? "\\" : "";
        quoted += byte;
    }
    return quoted + '"';
}

std::string describe_value(const State& world, const Game& game, ValueType type, std::span<const Cell> cells,
                           std::uint16_t owner) {
    if (type.kind == ValueKind::string) {
        return read_string(cells.first(cells_in(game, type)));
    }
    if (is_composite(type.kind)) {
        constexpr std::size_t most_bytes = 4096;
        std::string text;
        Describer{world, game, cells, owner}.append(text, {game, Part{type}}, most_bytes);
        return text;
    }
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

std::vector<NamedValue> describe_object(const State& world, const Game& game, const Object& object, Listing listing) {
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
    Describer{world, game, cells_of(world, game, object), object.type}.list(values, variables, listing);
    return values;
}

std::vector<NamedValue> describe_player(const State& world, const Game& game, std::size_t seat, Listing listing) {
    const Cell avatar = world.players[seat].avatar.cell();
    std::vector<NamedValue> values = {
        {"avatar", ValueKind::object, describe_cell(world, game, {ValueKind::object}, avatar, no_index)},
        {"level", ValueKind::level, name_at(game.levels, world.players[seat].level)}};
    Describer{world, game, cells_of_player(world, game, seat)}.list(values, game.player_variables, listing);
    return values;
}

std::vector<NamedValue> describe_globals(const State& world, const Game& game, Listing listing) {
    std::vector<NamedValue> values = {{"level", ValueKind::level, name_at(game.levels, world.home)}};
    for (const std::uint16_t level : world.levels) {
        if (level != world.home) {
            values.push_back({"live[" + game.levels[level].name + "]", ValueKind::boolean, "true"});
        }
    }
    Describer{world, game, world.world_cells}.list(values, game.world_variables, listing);
    for (const GeneratedLevel& made : world.generated) {
        values.push_back({"generated[" + game.levels[made.level].name + "]", ValueKind::name, summary_of(game, made)});
    }
    for (const TileChange& tile : world.tiles) {
        values.push_back(
            {"tile[" + game.levels[tile.level].name + "," + std::to_string(tile.x) + "," + std::to_string(tile.y) + "]",
             ValueKind::tile, kinds_text(game, tiles_at(world, game, tile.level, tile.x, tile.y))});
    }
    for (std::span<const SavedCell> rest = world.memories; !rest.empty();) {
        rest = add_memory(values, world, game, rest, listing);
    }
    return values;
}

} // namespace tactus::sim
