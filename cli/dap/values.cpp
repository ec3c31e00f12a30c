#include "cli/dap/values.h"

#include "sim/canonical/describe.h"

#include <fmt/format.h>

#include <algorithm>

namespace tactus::cli::dap {
namespace {

using sim::ValueKind;

constexpr std::size_t most_shown_bytes = 200;

std::shared_ptr<const std::vector<sim::Cell>> share(std::span<const sim::Cell> cells) {
    return std::make_shared<const std::vector<sim::Cell>>(cells.begin(), cells.end());
}

void append_shown(std::string& text, const Value& whole, const sim::ValuePlace& place, const sim::State& world) {
    const sim::Game& game = place.game();
    const std::span<const sim::Cell> cells = *whole.cells;
    const ValueKind kind = place.kind();
    if (!place.has_parts()) {
        const std::string plain = place.is_bit()
                                      ? describe_cell(world, game, place.type(), place.get(cells), whole.type)
                                      : describe_value(world, game, place.type(), place.in(cells), whole.type);
        const bool is_quoted = kind == ValueKind::string || kind == ValueKind::name || kind == ValueKind::level ||
                               (kind == ValueKind::action && place.get(cells) != sim::no_index);
        text += kind == ValueKind::enumeration ? game.enums[place.type().detail].name + "." : "";
        text += is_quoted ? sim::in_quotes(plain) : plain;
        return;
    }
    const bool is_struct = kind == ValueKind::structure;
    text += is_struct ? game.composites[place.type().detail].name + "(" : "[";
    for (std::uint32_t index = 0, count = place.count(cells); index < count; ++index) {
        text += index == 0 ? "" : ", ";
        if (text.size() > most_shown_bytes) {
            text += "...";
            break;
        }
        text += is_struct ? std::string(place.key(index)) + ": " : "";
        append_shown(text, whole, place.part(index), world);
    }
    text += is_struct ? ')' : ']';
}

void add_variables(std::vector<Value>& values, const sim::Game& game, std::span<const sim::Variable> variables,
                   std::span<const sim::Cell> all, const std::string& prefix, std::uint16_t type, Owner owner) {
    const auto cells = share(all);
    for (const sim::Variable& variable : variables) {
        if (!variable.name.starts_with('$')) {
            values.push_back({variable.name, prefix + variable.name, {game, variable}, cells, type, owner});
        }
    }
}

/// The seat that a value of a Player names, if someone has it.
std::optional<std::size_t> seat_in(const Value& value, const sim::State& world) {
    const auto seat = static_cast<std::size_t>(value.place.get(*value.cells)) - 1;
    return seat < world.players.size() && world.players[seat].is_present ? std::optional(seat) : std::nullopt;
}

} // namespace

std::string show(const Value& value, const sim::State& world) {
    std::string text;
    append_shown(text, value, value.place, world);
    return text;
}

std::string spell_type(const sim::ValuePlace& place) {
    constexpr std::array<std::string_view, 18> plain = {"",       "int",    "fixed",  "bool",   "vec",    "",
                                                        "Object", "Player", "Tile",   "Level",  "Path",   "Name",
                                                        "Type",   "State",  "Action", "Button", "Layers", "Text"};
    const sim::Game& game = place.game();
    switch (place.kind()) {
    case ValueKind::enumeration:
        return game.enums[place.type().detail].name;
    case ValueKind::object:
        return place.type().detail == sim::no_index ? "Object" : game.types[place.type().detail].name;
    case ValueKind::structure:
        return game.composites[place.type().detail].name;
    case ValueKind::string:
        return fmt::format("string[{}]", place.room());
    case ValueKind::list:
        return fmt::format("list[{}, {}]", spell_type(place.part(0)), place.room());
    case ValueKind::array: {
        std::string lengths;
        sim::ValuePlace element = place;
        for (; element.kind() == ValueKind::array; element = element.part(0)) {
            lengths +=
                "[" + (element.indices() != nullptr ? element.indices()->name : std::to_string(element.room())) + "]";
        }
        return spell_type(element) + lengths;
    }
    default:
        return std::string(plain.at(static_cast<std::size_t>(place.kind())));
    }
}

std::uint32_t count_elements(const Value& value) {
    return value.place.has_elements() ? value.place.count(*value.cells) : 0;
}

bool can_open(const Value& value, const sim::State& world) {
    switch (value.place.kind()) {
    case ValueKind::object:
        return find(world, sim::ObjectId::from_cell(value.place.get(*value.cells))) != nullptr;
    case ValueKind::player:
        return seat_in(value, world).has_value();
    default:
        return value.place.kind() == ValueKind::vector || value.place.kind() == ValueKind::structure ||
               count_elements(value) != 0;
    }
}

std::vector<Value> open(const Value& value, const sim::State& world, std::uint32_t first, std::uint32_t count) {
    const sim::ValuePlace& place = value.place;
    const sim::Game& game = place.game();
    std::vector<Value> parts;
    const auto add = [&](const std::string& name, const sim::ValuePlace& part) {
        parts.push_back({name.substr(name.starts_with('.') ? 1 : 0), value.expression + name, part, value.cells,
                         value.type, value.owner});
    };
    if (!can_open(value, world)) {
        return parts;
    }
    if (place.kind() == ValueKind::object) {
        const auto id = sim::ObjectId::from_cell(place.get(*value.cells));
        return values_of_object(world, game, id, object_label(game, *find(world, id)) + ".");
    }
    if (place.kind() == ValueKind::player) {
        return values_of_player(world, game, *seat_in(value, world), value.expression + ".");
    }
    if (place.kind() == ValueKind::vector) {
        add(".x", {game, sim::Part{{ValueKind::fixed}, place.cell()}});
        add(".y", {game, sim::Part{{ValueKind::fixed}, place.cell() + 1}});
        return parts;
    }
    for (std::uint32_t index = first;
         index < place.count(*value.cells) && (index - first < count || !place.has_elements()); ++index) {
        add(place.part_name(index), place.part(index));
    }
    return parts;
}

std::vector<Value> values_of_object(const sim::State& world, const sim::Game& game, sim::ObjectId id,
                                    const std::string& prefix) {
    std::vector<Value> values;
    const sim::Object* object = find(world, id);
    if (object == nullptr) {
        return values;
    }
    const std::vector<sim::Variable>& variables = game.types[object->type].variables;
    add_variables(values, game, variables, cells_of(world, game, *object), prefix, object->type,
                  {Owner::Kind::variables, id});
    std::vector<sim::Variable> fields = {{"position", {ValueKind::vector}, static_cast<std::uint32_t>(sim::Field::x)},
                                         {"velocity", {ValueKind::vector}, static_cast<std::uint32_t>(sim::Field::vx)}};
    std::vector<sim::Cell> cells;
    for (std::uint32_t index = 0; index < sim::field_count; ++index) {
        cells.push_back(get_field(world, *object, static_cast<sim::Field>(index)));
        if (const sim::FieldInfo& info = sim::fields()[index]; info.access != sim::Access::none) {
            fields.push_back({std::string(info.name), {info.kind}, index});
        }
    }
    std::erase_if(fields, [&](const sim::Variable& field) { // A variable hides a field of its name.
        return std::ranges::find(variables, field.name, &sim::Variable::name) != variables.end();
    });
    add_variables(values, game, fields, cells, prefix, object->type, {Owner::Kind::fields, id});
    return values;
}

std::vector<Value> values_of_player(const sim::State& world, const sim::Game& game, std::size_t seat,
                                    const std::string& prefix) {
    std::vector<Value> values;
    add_variables(values, game, game.player_variables, cells_of_player(world, game, seat), prefix, sim::no_index,
                  {.kind = Owner::Kind::player, .seat = seat});
    values.push_back(lone_value(game, "avatar", ValueKind::object, world.players[seat].avatar.cell()));
    return values;
}

std::vector<Value> values_of_world(const sim::State& world, const sim::Game& game) {
    std::vector<Value> values;
    add_variables(values, game, game.world_variables, world.world_cells, "", sim::no_index, {Owner::Kind::world});
    return values;
}

Value lone_value(const sim::Game& game, std::string name, ValueKind kind, sim::Cell cell) {
    return {std::move(name), "", {game, sim::Part{{kind}}}, share({&cell, 1})};
}

void read_again(const Value& value, const sim::State& world, std::vector<sim::Cell>& cells) {
    const Owner& owner = value.owner;
    const sim::ValuePlace& place = value.place;
    const sim::Object* object = find(world, owner.object);
    std::span<const sim::Cell> all;
    cells.clear();
    if (owner.kind == Owner::Kind::world) {
        all = world.world_cells;
    } else if (owner.kind == Owner::Kind::player && world.players[owner.seat].is_present) {
        all = cells_of_player(world, place.game(), owner.seat);
    } else if (object == nullptr || object->type != value.type) { // A match that starts again reuses its handles.
        return;
    } else if (owner.kind == Owner::Kind::variables) {
        all = cells_of(world, place.game(), *object).subspan(owner.first_cell);
    } else {
        for (std::uint32_t index = 0; index < place.cells(); ++index) {
            cells.push_back(get_field(world, *object, static_cast<sim::Field>(place.cell() + index)));
        }
        return;
    }
    if (place.is_bit()) {
        cells.push_back(place.get(all));
    } else {
        cells.assign(place.in(all).begin(), place.in(all).end());
    }
}

Value with_cells(Value value, std::span<const sim::Cell> cells) {
    std::vector<sim::Cell> all = *value.cells;
    if (value.place.is_bit()) {
        value.place.set(all, cells[0]);
    } else {
        std::ranges::copy(cells, value.place.to_change_in(all).begin());
    }
    value.cells = share(all);
    return value;
}

} // namespace tactus::cli::dap
