#include "content/save/values.h"

#include "base/trim.h"
#include "content/game/names.h"
#include "content/text/decimal.h"
#include "content/text/diagnostics.h"
#include "content/text/suggest.h"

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

} // namespace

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
    const std::string first = cell_text(game, argument.type, cells[0]);
    return argument.type.kind == ValueKind::vector
               ? fmt::format("({}, {})", first, cell_text(game, argument.type, cells[1]))
               : first;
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
