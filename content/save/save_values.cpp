#include "content/save/save_values.h"

#include "content/save/values.h"
#include "content/text/decimal.h"
#include "sim/save.h"

#include <algorithm>
#include <limits>

namespace tactus::content {
namespace {

/// Any number, and a bool as 0 or 1.
std::optional<sim::Fixed> number_of(const SaveJson& value) {
    if (value.is_boolean()) {
        return sim::Fixed::from_int(value.get<bool>() ? 1 : 0);
    }
    return parse_fixed(value.is_string() ? value.get<std::string>() : json_line(value));
}

/// A number that JSON's readers would round is a string.
SaveJson fixed_json(sim::Cell cell) {
    const std::string text = to_string(sim::Fixed{cell});
    const SaveJson number = SaveJson::parse(text);
    return number_of(number) == sim::Fixed{cell} ? number : SaveJson(text);
}

/// What `find` gives for a name, or else for the first of its later names for which it gives anything.
template <typename Find>
std::invoke_result_t<Find, std::string> through_renamings(const Settings& settings, std::string name,
                                                          const Find& find) {
    auto found = find(name);
    for (std::size_t step = 0; step < settings.renamed.size() && !found; ++step) {
        const auto renaming = std::ranges::find(settings.renamed, name, &Settings::Renaming::from);
        if (renaming == settings.renamed.end()) {
            break;
        }
        name = renaming->to;
        found = find(name);
    }
    return found;
}

std::optional<sim::Cell> read_number(sim::ValueKind kind, const SaveJson& value) {
    if (kind == sim::ValueKind::integer && value.is_number_integer()) {
        const bool fits = !value.is_number_unsigned() ||
                          value.get<std::uint64_t>() <= std::uint64_t{std::numeric_limits<sim::Cell>::max()};
        return fits ? std::optional(value.get<sim::Cell>()) : std::nullopt;
    }
    const std::optional<sim::Fixed> number = number_of(value);
    if (!number) {
        return std::nullopt;
    }
    if (kind == sim::ValueKind::boolean) {
        return number->raw != 0 ? 1 : 0;
    }
    return kind == sim::ValueKind::fixed ? number->raw : number->floor();
}

std::optional<sim::Cell> read_named(const LoadedGame& game, sim::ValueType type, const SaveJson& value) {
    if (!value.is_string()) {
        return std::nullopt;
    }
    const auto& text = value.get_ref<const std::string&>();
    if (text.empty() && text == cell_text(game.logic, type, 0)) {
        return 0; // The empty name, which nothing finds by name.
    }
    const Result<sim::Cell> cell = through_renamings(
        game.settings, text, [&](const std::string& name) { return parse_cell(game.logic, type, name); });
    return cell ? std::optional(*cell) : std::nullopt;
}

const sim::Placement& placement_of(const sim::Game& game, SaveHolder holder) {
    const sim::Birthplace* place = sim::find_saved_object(game, holder.key);
    TACTUS_ASSERT(place != nullptr);
    return game.levels[place->level].placements[place->placement];
}

} // namespace

std::optional<std::size_t> find_renamed(const Settings& settings, const Names& names, std::string name) {
    return through_renamings(settings, std::move(name), [&](const std::string& it) { return index_of(names, it); });
}

std::span<const sim::Variable> variables_of(const sim::Game& game, SaveHolder holder) {
    return sim::variables_of_owner(game, {holder.owner, holder.key});
}

std::string holder_name(const sim::Game& game, SaveHolder holder) {
    if (holder.owner == sim::SavedCell::Owner::object) {
        return game.types[placement_of(game, holder).type].name;
    }
    return holder.owner == sim::SavedCell::Owner::world ? "world" : "player";
}

std::vector<sim::Cell> first_cells(const sim::Game& game, SaveHolder holder) {
    if (holder.owner == sim::SavedCell::Owner::object) {
        return sim::cells_as_placed(game, placement_of(game, holder));
    }
    return holder.owner == sim::SavedCell::Owner::world ? game.world_cells : game.player_cells;
}

bool read_element(const LoadedGame& game, sim::ValueType type, const SaveJson& value, std::span<sim::Cell> cells) {
    using sim::ValueKind;
    if (type.kind != ValueKind::vector) {
        const bool is_number =
            type.kind == ValueKind::integer || type.kind == ValueKind::fixed || type.kind == ValueKind::boolean;
        const std::optional<sim::Cell> cell = is_number ? read_number(type.kind, value) : read_named(game, type, value);
        cells[0] = cell.value_or(cells[0]);
        return cell.has_value();
    }
    const std::optional<sim::Fixed> x = value.contains("x") ? number_of(value["x"]) : std::nullopt;
    const std::optional<sim::Fixed> y = value.contains("y") ? number_of(value["y"]) : std::nullopt;
    if (x && y) {
        cells[0] = x->raw;
        cells[1] = y->raw;
    }
    return x && y;
}

SaveJson element_json(const sim::Game& game, sim::ValueType type, std::span<const sim::Cell> cells) {
    switch (type.kind) {
    case sim::ValueKind::integer:
        return cells[0];
    case sim::ValueKind::boolean:
        return cells[0] != 0;
    case sim::ValueKind::fixed:
        return fixed_json(cells[0]);
    case sim::ValueKind::vector:
        return {{"x", fixed_json(cells[0])}, {"y", fixed_json(cells[1])}};
    default:
        return cell_text(game, type, cells[0]);
    }
}

bool is_by_member(sim::ValueType type, const SaveJson& value) {
    const bool is_one_vector = type.kind == sim::ValueKind::vector && value.contains("x") && !value["x"].is_object();
    return value.is_object() && !is_one_vector;
}

const sim::EnumDef* index_enum_of(const sim::Game& game, const sim::Variable& variable, const SaveJson& value) {
    if (variable.index_enum != sim::no_index) {
        return &game.enums[variable.index_enum];
    }
    if (!is_by_member(variable.type, value)) {
        return nullptr;
    }
    // An old pack does not say which enum indexes an array, and nor does a game that now gives its length as a number.
    const auto fits = [&](const sim::EnumDef& candidate) {
        return candidate.members.size() == variable.length &&
               std::ranges::any_of(candidate.members, [&](const std::string& name) { return value.contains(name); });
    };
    return std::ranges::count_if(game.enums, fits) == 1 ? &*std::ranges::find_if(game.enums, fits) : nullptr;
}

std::vector<SavedElement> elements_in(const sim::Game& game, const sim::Variable& variable, SaveJson& value) {
    std::vector<SavedElement> elements;
    const sim::EnumDef* indices = index_enum_of(game, variable, value);
    if (indices != nullptr && is_by_member(variable.type, value)) {
        const Names members = names_of(indices->members);
        for (auto item = value.begin(); item != value.end(); ++item) {
            elements.push_back({index_of(members, item.key()), item.key(), &*item});
        }
    } else if (value.is_array()) {
        elements.reserve(value.size());
        for (SaveJson& item : value) {
            const bool has_room = elements.size() < std::max(variable.length, 1U);
            elements.push_back({.index = has_room ? std::optional(elements.size()) : std::nullopt, .value = &item});
        }
    } else {
        elements.push_back({.index = 0, .value = &value});
    }
    return elements;
}

} // namespace tactus::content
