#include "content/save/save_values.h"

#include "content/save/values.h"
#include "content/text/decimal.h"
#include "sim/save.h"

#include <algorithm>
#include <limits>

namespace tactus::content {
namespace {

using sim::ValueKind;

bool is_number_kind(ValueKind kind) {
    return kind == ValueKind::integer || kind == ValueKind::fixed || kind == ValueKind::boolean;
}

bool has_key_of(const sim::ValuePlace& place, const SaveJson& table) {
    for (auto item = table.begin(); item != table.end(); ++item) {
        if (place.find(item.key())) {
            return true;
        }
    }
    return false;
}

Fit read_list(const LoadedGame& game, const sim::ValuePlace& list, SaveJson& value, std::span<sim::Cell> cells) {
    list.resize(cells, 0);
    bool is_whole = true;
    std::uint32_t kept = 0;
    for (const SavedPart& part : parts_in(list, value)) {
        if (kept == list.room()) {
            return Fit::partial;
        }
        list.resize(cells, kept + 1);
        const Fit fit = read_value(game, list.part(kept), *part.value, cells);
        is_whole = is_whole && fit == Fit::whole;
        kept += fit != Fit::lacks_name ? 1U : 0U;
        list.resize(cells, kept);
    }
    return is_whole ? Fit::whole : Fit::partial;
}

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
    return sim::first_cells_of_owner(game, {holder.owner, holder.key});
}

std::string spare_key(const SaveJson& table, std::string name) {
    do {
        name += replaced_mark;
    } while (table.contains(name));
    return name;
}

bool read_leaf(const LoadedGame& game, const sim::ValuePlace& place, const SaveJson& value,
               std::span<sim::Cell> cells) {
    if (place.kind() == ValueKind::string) {
        return value.is_string() &&
               sim::write_string(value.get_ref<const std::string&>(), place.room(), place.to_change_in(cells));
    }
    if (place.has_parts()) {
        return false;
    }
    if (place.kind() != ValueKind::vector) {
        const std::optional<sim::Cell> cell =
            is_number_kind(place.kind()) ? read_number(place.kind(), value) : read_named(game, place.type(), value);
        place.set(cells, cell.value_or(place.get(cells)));
        return cell.has_value();
    }
    const std::optional<sim::Fixed> x = value.contains("x") ? number_of(value["x"]) : std::nullopt;
    const std::optional<sim::Fixed> y = value.contains("y") ? number_of(value["y"]) : std::nullopt;
    if (x && y) {
        cells[place.cell()] = x->raw;
        cells[place.cell() + 1] = y->raw;
    }
    return x && y;
}

SaveJson leaf_json(const sim::ValuePlace& place, std::span<const sim::Cell> cells) {
    const sim::Cell cell = place.get(cells);
    switch (place.kind()) {
    case ValueKind::integer:
        return cell;
    case ValueKind::boolean:
        return cell != 0;
    case ValueKind::fixed:
        return fixed_json(cell);
    case ValueKind::vector:
        return {{"x", fixed_json(cell)}, {"y", fixed_json(cells[place.cell() + 1])}};
    case ValueKind::string:
        return sim::read_string(place.in(cells));
    default:
        return cell_text(place.game(), place.type(), cell);
    }
}

bool is_by_member(const sim::ValuePlace& array, const SaveJson& value) {
    if (!value.is_object()) {
        return false;
    }
    const sim::ValuePlace element = array.part(0);
    if (element.kind() == ValueKind::structure) {
        return has_key_of(array, value) || !has_key_of(element, value);
    }
    return element.kind() != ValueKind::vector || !value.contains("x") || value["x"].is_object();
}

const sim::EnumDef* index_enum_of(const sim::ValuePlace& place, const SaveJson& value) {
    if (place.indices() != nullptr || place.kind() != ValueKind::array || !is_by_member(place, value)) {
        return place.indices();
    }
    // An old pack does not say which enum indexes an array, and nor does a game that now gives its length as a number.
    const auto fits = [&](const sim::EnumDef& candidate) {
        return candidate.members.size() == place.room() &&
               std::ranges::any_of(candidate.members, [&](const std::string& name) { return value.contains(name); });
    };
    const std::vector<sim::EnumDef>& enums = place.game().enums;
    return std::ranges::count_if(enums, fits) == 1 ? &*std::ranges::find_if(enums, fits) : nullptr;
}

bool is_bit_text(const SaveJson& value) {
    return value.is_string() && value.get_ref<const std::string&>().size() > sim::bits_in_cell &&
           value.get_ref<const std::string&>().find_first_not_of("01") == std::string::npos;
}

bool is_bit_row(const sim::ValuePlace& place) {
    return place.kind() == ValueKind::array && place.indices() == nullptr && place.part(0).is_bit();
}

bool is_leaf(const sim::ValuePlace& place, const SaveJson& value) {
    return !place.has_elements() && !value.is_array() && !(place.has_parts() && value.is_object());
}

std::vector<SavedPart> parts_in(const sim::ValuePlace& place, SaveJson& value) {
    std::vector<SavedPart> parts;
    const auto element = [&](std::size_t index) -> std::optional<sim::ValuePlace> {
        if (!place.has_elements()) {
            return index == 0 ? std::optional(place) : std::nullopt;
        }
        return index < place.room() ? std::optional(place.part(static_cast<std::uint32_t>(index))) : std::nullopt;
    };
    const sim::EnumDef* indices = index_enum_of(place, value);
    if (value.is_array()) {
        parts.reserve(value.size());
        for (SaveJson& item : value) {
            parts.push_back({.place = element(parts.size()), .value = &item});
        }
    } else if (indices != nullptr ? is_by_member(place, value) : !place.has_elements()) {
        const Names keys = indices != nullptr ? names_of(indices->members) : keys_of(place);
        for (auto item = value.begin(); item != value.end(); ++item) {
            const std::optional<std::size_t> index = index_of(keys, item.key());
            parts.push_back({index ? std::optional(place.part(static_cast<std::uint32_t>(*index))) : std::nullopt,
                             item.key(), &*item});
        }
    } else {
        parts.push_back({.place = element(0), .value = &value});
    }
    return parts;
}

Fit read_value(const LoadedGame& game, const sim::ValuePlace& place, SaveJson& value, std::span<sim::Cell> cells) {
    if (is_leaf(place, value)) {
        if (read_leaf(game, place, value, cells)) {
            return Fit::whole;
        }
        const bool is_named = !is_composite(place.kind()) && !is_number_kind(place.kind()) &&
                              place.kind() != ValueKind::vector && value.is_string();
        return is_named ? Fit::lacks_name : Fit::partial;
    }
    if (place.kind() == ValueKind::list) {
        return read_list(game, place, value, cells);
    }
    if (is_bit_row(place) && is_bit_text(value)) {
        const auto& bits = value.get_ref<const std::string&>();
        for (std::uint32_t index = 0; index < place.room() && index < bits.size(); ++index) {
            place.part(index).set(cells, bits[index] - '0');
        }
        return bits.size() <= place.room() ? Fit::whole : Fit::partial;
    }
    Fit fit = Fit::whole;
    for (const SavedPart& part : parts_in(place, value)) {
        fit = std::max(fit, part.place ? read_value(game, *part.place, *part.value, cells) : Fit::partial);
    }
    return fit;
}

} // namespace tactus::content
