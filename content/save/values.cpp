#include "content/save/values.h"

#include "base/trim.h"
#include "content/game/names.h"
#include "content/text/decimal.h"
#include "content/text/diagnostics.h"
#include "content/text/suggest.h"
#include "sim/canonical/describe.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <limits>

namespace tactus::content {
namespace {

using sim::ValueKind;

constexpr std::string_view any_type = "Object";

std::optional<sim::Cell> find_cell(const sim::Game& game, sim::ValueType type, std::string_view text) {
    if (type.kind == ValueKind::integer) {
        return parse_integer(text);
    }
    if (type.kind == ValueKind::fixed || type.kind == ValueKind::vector) {
        const std::optional<sim::Fixed> number = parse_fixed(text);
        return number ? std::optional(number->raw) : std::nullopt;
    }
    if (type.kind == ValueKind::player) {
        return text == "none" ? 0 : parse_integer(text);
    }
    if (type.kind == ValueKind::type && text == any_type) {
        return sim::no_index;
    }
    if (type.kind == ValueKind::enumeration && text.starts_with(game.enums[type.detail].name + ".")) {
        text.remove_prefix(game.enums[type.detail].name.size() + 1);
    }
    const std::optional<std::size_t> index = find_name(cell_names(game, type, sim::no_index), text);
    return index ? std::optional(static_cast<sim::Cell>(*index)) : std::nullopt;
}

/// "3, 4" or "(3, 4)". Nothing unless there is a comma.
std::vector<std::string_view> halves_of(std::string_view text) {
    if (text.starts_with('(') && text.ends_with(')')) {
        text = text.substr(1, text.size() - 2);
    }
    const std::size_t comma = text.find(',');
    if (comma == std::string_view::npos) {
        return {};
    }
    return {trimmed(text.substr(0, comma)), trimmed(text.substr(comma + 1))};
}

std::string bounds_text(const sim::Game& game, const sim::Argument& argument) {
    const bool has_low = argument.low != std::numeric_limits<sim::Cell>::min();
    const bool has_high = argument.high != std::numeric_limits<sim::Cell>::max();
    const std::string low = cell_text(game, argument.type, argument.low);
    const std::string high = cell_text(game, argument.type, argument.high);
    if (has_low) {
        return has_high ? fmt::format(" from {} to {}", low, high) : " of at least " + low;
    }
    return has_high ? " of at most " + high : "";
}

Error wrong_value(const std::string& name, std::string_view text, std::string_view expected) {
    return {printable(fmt::format("'{}' is '{}'; expected {}", name, text, expected))};
}

/// Its quotes may be left out.
Result<void> parse_string(const sim::ValuePlace& place, const std::string& name, std::string_view text,
                          std::span<sim::Cell> cells) {
    std::string plain(text);
    if (text.size() >= 2 && text.starts_with('"') && text.ends_with('"')) {
        plain.clear();
        for (std::size_t at = 1; at + 1 < text.size(); ++at) {
            at += text[at] == '\\' && at + 2 < text.size() ? 1U : 0U;
            plain += text[at];
        }
    }
    if (!sim::write_string(plain, place.room(), place.to_change_in(cells)) ||
        !sim::is_well_formed(place.game(), place.type(), place.in(cells))) {
        return wrong_value(name, text, fmt::format("a string of at most {} printable characters", place.room()));
    }
    return {};
}

Result<void> parse_parts(const sim::ValuePlace& place, const std::string& name, std::string_view text,
                         std::span<sim::Cell> cells) {
    const bool is_struct = place.kind() == ValueKind::structure;
    const std::string opening = is_struct ? place.game().composites[place.type().detail].name + "(" : "[";
    const char closing = is_struct ? ')' : ']';
    if (!text.starts_with(opening) || !text.ends_with(closing)) {
        return wrong_value(name, text, fmt::format("{}...{}", opening, closing));
    }
    const std::vector<std::string_view> items =
        split_values(text.substr(opening.size(), text.size() - opening.size() - 1));
    if (items.size() > place.room()) {
        return wrong_value(name, text, fmt::format("at most {} value{}", place.room(), place.room() == 1 ? "" : "s"));
    }
    if (place.kind() == ValueKind::list) {
        place.resize(cells, 0);
        place.resize(cells, static_cast<std::uint32_t>(items.size()));
    }
    const Names keys = keys_of(place);
    for (std::uint32_t position = 0; position < items.size(); ++position) {
        std::string_view item = items[position];
        std::optional<std::uint32_t> index = position;
        if (const std::size_t colon = value_size(item, ":"); colon < item.size() && !keys.empty()) {
            const std::string_view key = trimmed(item.substr(0, colon));
            index = place.find(key);
            if (!index) {
                return Error{printable(fmt::format("'{}' has no '{}'{}", name, key, hint_for(keys, key)))};
            }
            item.remove_prefix(colon + 1);
        }
        if (Result<void> read = parse_value(place.part(*index), name + place.part_name(*index), item, cells); !read) {
            return read;
        }
    }
    return {};
}

} // namespace

Names keys_of(const sim::ValuePlace& place) {
    if (place.kind() == ValueKind::structure) {
        return names_of(place.game().composites[place.type().detail].fields);
    }
    return place.indices() != nullptr ? names_of(place.indices()->members) : Names{};
}

std::size_t value_size(std::string_view text, std::string_view separators) {
    int depth = 0;
    bool is_quoted = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (is_quoted || c == '"') {
            is_quoted = is_quoted != (c == '"');
            at += c == '\\' ? 1U : 0U;
        } else if (depth <= 0 && separators.find(c) != std::string_view::npos) {
            return at;
        } else {
            depth += (c == '(' || c == '[' ? 1 : 0) - (c == ')' || c == ']' ? 1 : 0);
        }
    }
    return text.size();
}

std::vector<std::string_view> split_values(std::string_view list) {
    std::vector<std::string_view> values;
    list = trimmed(list);
    for (std::size_t start = 0; !list.empty() && start <= list.size();) {
        const std::size_t size = value_size(list.substr(start), ",");
        values.push_back(trimmed(list.substr(start, size)));
        start += size + 1;
    }
    return values;
}

Result<void> parse_value(const sim::ValuePlace& place, const std::string& name, std::string_view text,
                         std::span<sim::Cell> cells) {
    text = trimmed(text);
    if (place.has_parts()) {
        return parse_parts(place, name, text, cells);
    }
    if (place.kind() == ValueKind::string) {
        return parse_string(place, name, text, cells);
    }
    const Result<std::vector<sim::Cell>> own = parse_argument(place.game(), {name, place.type()}, text);
    if (!own) {
        return own.error();
    }
    place.set(cells, own->front());
    std::copy(own->begin() + 1, own->end(), place.to_change_in(cells).begin() + 1);
    return {};
}

std::string value_text(const sim::ValuePlace& place, std::span<const sim::Cell> cells) {
    const sim::Game& game = place.game();
    if (place.kind() == ValueKind::string) {
        return sim::in_quotes(sim::read_string(place.in(cells)));
    }
    if (!place.has_parts()) {
        const std::string first = cell_text(game, place.type(), place.get(cells));
        return place.kind() == ValueKind::vector
                   ? fmt::format("({}, {})", first, cell_text(game, place.type(), cells[place.cell() + 1]))
                   : first;
    }
    std::string parts;
    for (std::uint32_t index = 0; index < place.count(cells); ++index) {
        const std::string_view key = place.key(index);
        parts.append(index == 0 ? "" : ", ").append(key).append(key.empty() ? "" : ": ");
        parts += value_text(place.part(index), cells);
    }
    return place.has_elements() ? "[" + parts + "]" : game.composites[place.type().detail].name + "(" + parts + ")";
}

Result<sim::Cell> parse_cell(const sim::Game& game, sim::ValueType type, std::string_view text) {
    if (const std::optional<sim::Cell> cell = find_cell(game, type, text)) {
        return *cell;
    }
    return Error{printable(fmt::format("'{}' is not {}{}", text, describe(game, type),
                                       hint_for(cell_names(game, type, sim::no_index), text)))};
}

std::string cell_text(const sim::Game& game, sim::ValueType type, sim::Cell cell) {
    if (type.kind == ValueKind::fixed || type.kind == ValueKind::vector) {
        return to_string(sim::Fixed{cell});
    }
    if (type.kind == ValueKind::type && cell == sim::no_index) {
        return std::string(any_type);
    }
    const Names names = cell_names(game, type, sim::no_index);
    return cell >= 0 && cell < std::ssize(names) ? std::string(names[static_cast<std::size_t>(cell)])
                                                 : std::to_string(cell);
}

Result<std::vector<sim::Cell>> parse_argument(const sim::Game& game, const sim::Argument& argument,
                                              std::string_view text) {
    text = trimmed(text);
    std::vector<sim::Cell> cells;
    if (is_composite(argument.type.kind)) {
        cells.resize(sim::cells_in(game, argument.type));
        sim::set_default(game, argument.type, cells);
        if (const Result<void> read = parse_value({game, sim::Part{argument.type}}, argument.name, text, cells);
            !read) {
            return read.error();
        }
        return cells;
    }
    for (const std::string_view part : argument.type.kind == ValueKind::vector ? halves_of(text) : std::vector{text}) {
        const std::optional<sim::Cell> cell = find_cell(game, argument.type, part);
        if (cell && sim::accepts(game, argument, *cell)) {
            cells.push_back(*cell);
        }
    }
    if (cells.size() == sim::cells_in(argument.type.kind)) {
        return cells;
    }
    return Error{
        printable(fmt::format("'{}' is '{}'; expected {}{}", argument.name, text, accepted_values(game, argument),
                              did_you_mean(text, cell_names(game, argument.type, sim::no_index))))};
}

std::string argument_text(const sim::Game& game, const sim::Argument& argument, std::span<const sim::Cell> cells) {
    return value_text({game, sim::Part{argument.type}}, cells);
}

std::string accepted_values(const sim::Game& game, const sim::Argument& argument) {
    constexpr std::size_t max_listed = 12;
    switch (argument.type.kind) {
    case ValueKind::integer:
    case ValueKind::fixed:
        return describe(game, argument.type) + bounds_text(game, argument);
    case ValueKind::vector:
        return "(x, y), two numbers" + bounds_text(game, argument);
    case ValueKind::boolean:
        return "true or false";
    case ValueKind::player:
        return fmt::format("a player from 1 to {}, or none", game.max_players);
    default:
        break;
    }
    const Names names = cell_names(game, argument.type, sim::no_index);
    return names.size() > max_listed ? describe(game, argument.type)
                                     : fmt::format("one of '{}'", fmt::join(names, "', '"));
}

} // namespace tactus::content
