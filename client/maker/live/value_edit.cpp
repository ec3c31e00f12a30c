#include "client/maker/live/value_edit.h"

#include "base/trim.h"
#include "content/save/values.h"
#include "sim/edit.h"

#include <algorithm>

namespace tactus::client {
namespace {

using Target = sim::Edit::Target;

std::size_t field_called(std::string_view name) {
    return static_cast<std::size_t>(std::ranges::find(sim::fields(), name, &sim::FieldInfo::name) -
                                    sim::fields().begin());
}

Error not_editable(const std::string& name) {
    return {"'" + name + "' cannot be edited"};
}

/// With the range that the engine keeps it in.
sim::Argument argument_for(sim::Field field) {
    const sim::FieldInfo& info = sim::fields()[static_cast<std::size_t>(field)];
    sim::Argument argument{.name = std::string(info.name), .type = {info.kind}};
    const auto within = [&](sim::Cell low, sim::Cell high) {
        argument.low = low;
        argument.high = high;
        return argument;
    };
    using enum sim::Field;
    switch (field) {
    case x:
    case y:
        return within(-sim::limits::coordinate.raw, sim::limits::coordinate.raw);
    case vx:
    case vy:
    case vz:
        return within(-sim::limits::speed.raw, sim::limits::speed.raw);
    case z:
        return within(0, sim::limits::reach.raw);
    case facing:
        return within(-1, 1);
    case dropping:
    case pause:
    case stun:
    case invulnerable:
        return within(0, argument.high);
    default:
        return argument;
    }
}

/// Follows `rest`, such as "[2].count", as far as it names parts, and leaves what is over in it.
sim::ValuePlace follow_parts(sim::ValuePlace place, std::span<const sim::Cell> cells, std::string_view& rest) {
    for (std::uint32_t index = 0; !rest.empty() && place.has_parts() && index < place.count(cells);) {
        const std::string part = place.part_name(index);
        if (rest.substr(0, rest.find_first_of(".[", 1)) == part) {
            rest.remove_prefix(part.size());
            place = place.part(std::exchange(index, 0));
        } else {
            ++index;
        }
    }
    return place;
}

/// Writes the value into its owner's `cells`, and gives the first of them that it covers and how many.
Result<std::pair<std::uint32_t, std::uint32_t>> parse_variable(const sim::Game& game, const sim::Variable& variable,
                                                               bool is_of_world, const ValueEdit& edit,
                                                               std::vector<sim::Cell>& cells) {
    std::string_view rest = std::string_view(edit.name).substr(variable.name.size());
    const sim::ValuePlace place = follow_parts({game, variable}, cells, rest);
    const auto option = std::ranges::find(game.options, place.cell(), &sim::Option::cell);
    const bool is_option = is_of_world && option != game.options.end();
    const bool is_half = place.kind() == sim::ValueKind::vector && (rest == ".x" || rest == ".y");
    if ((!rest.empty() && !is_half) || !sim::can_be_edited(place.leaf_at(place.cell()).kind())) {
        return not_editable(edit.name);
    }
    if (is_half || is_option) {
        const sim::Argument argument = is_option ? option->value : sim::Argument{edit.name, {sim::ValueKind::fixed}};
        const Result<std::vector<sim::Cell>> value = content::parse_argument(game, argument, edit.text);
        if (!value) {
            return value.error();
        }
        const std::uint32_t cell = place.cell() + (rest == ".y" ? 1U : 0U);
        cells[cell] = value->front();
        return std::pair(cell, std::uint32_t{1});
    }
    if (const Result<void> read = content::parse_value(place, edit.name, edit.text, cells); !read) {
        return read.error();
    }
    return std::pair(place.cell(), place.is_bit() ? std::uint32_t{1} : place.cells());
}

} // namespace

bool looks_editable(const Inspected& owner, const sim::NamedValue& value) {
    if (!value.is_variable) {
        return owner.kind == Inspected::Kind::object && sim::can_edit_field(field_called(value.name));
    }
    return sim::can_be_edited(value.kind) && !value.name.starts_with("saved[") && !value.name.ends_with(".length");
}

Result<ValueEdit> parse_edit(const sim::State& world, const sim::Game& game, const Inspected& owner,
                             const std::string& name, const std::string& text, std::span<const ValueEdit> waiting) {
    ValueEdit edit{.owner = owner, .name = name, .text = std::string(trimmed(text))};
    sim::Edit change{.owner = owner.id};
    std::span<const sim::Cell> before = world.world_cells;
    bool takes_fields = false;
    if (owner.kind == Inspected::Kind::player) {
        change.target = Target::player;
        before = sim::cells_of_player(world, game, static_cast<std::size_t>(owner.id));
    } else if (owner.kind == Inspected::Kind::object) {
        const auto object = std::ranges::find_if(
            world.objects, [&](const sim::Object& each) { return each.exists() && each.key == owner.id; });
        if (object == world.objects.end()) {
            return Error{"that object has gone"};
        }
        change.target = Target::object;
        change.type = object->type;
        before = sim::cells_of(world, game, *object);
        takes_fields = !object->is_passive;
    }

    const std::span<const sim::Variable> variables = sim::variables_of(game, change);
    const auto variable = std::ranges::find(variables, name.substr(0, name.find_first_of(".[")), &sim::Variable::name);
    if (variable == variables.end()) {
        const std::size_t field = field_called(name);
        if (!takes_fields || !sim::can_edit_field(field)) {
            return not_editable(name);
        }
        const Result<std::vector<sim::Cell>> value =
            content::parse_argument(game, argument_for(static_cast<sim::Field>(field)), edit.text);
        if (!value) {
            return value.error();
        }
        edit.inputs = {
            sim::edit_input({Target::field, owner.id, change.type, static_cast<std::uint32_t>(field), value->front()})};
        return edit;
    }
    std::vector<sim::Cell> cells(before.begin(), before.end());
    for (const ValueEdit& earlier : waiting) {
        for (const sim::Input& input : earlier.inputs) {
            const std::optional<sim::Edit> other = sim::read_edit(game, input);
            if (other && earlier.owner == owner && other->target == change.target && other->type == change.type) {
                cells[other->cell] = other->value;
            }
        }
    }
    const auto covered = parse_variable(game, *variable, owner.kind == Inspected::Kind::world, edit, cells);
    if (!covered) {
        return covered.error();
    }
    for (change.cell = covered->first; change.cell < covered->first + covered->second; ++change.cell) {
        change.value = cells[change.cell];
        edit.inputs.push_back(sim::edit_input(change));
    }
    return edit;
}

} // namespace tactus::client
