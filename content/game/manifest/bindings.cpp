#include "content/game/manifest/bindings.h"

#include "content/game/manifest/values.h"
#include "content/text/decimal.h"
#include "sim/world/field.h"

#include <fmt/core.h>

#include <algorithm>

namespace tactus::content {
namespace {

using Source = Binding::Source;
using sim::ValueKind;

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t") + 1);
}

std::optional<std::size_t> index_of(const Names& names, std::string_view name) {
    const auto found = std::ranges::find(names, name);
    return found == names.end() || name.empty() || name.starts_with('$')
               ? std::nullopt
               : std::optional(static_cast<std::size_t>(found - names.begin()));
}

bool is_number(sim::ValueType type) {
    return type.kind == ValueKind::integer || type.kind == ValueKind::fixed;
}

/// Narrows a variable to the one cell that a suffix such as `[2]` or `.x` picks.
Result<Binding> pick_cell(const sim::Variable& variable, std::string_view suffix, Binding binding) {
    binding.value = variable.cell;
    binding.type = variable.type;
    if (variable.length > 0) {
        const std::size_t close = suffix.find(']');
        const std::optional<std::int64_t> index = suffix.starts_with('[') && close != std::string_view::npos
                                                      ? parse_integer(suffix.substr(1, close - 1))
                                                      : std::nullopt;
        if (!index || *index < 0 || *index >= variable.length) {
            return Error{
                fmt::format("'{0}' is an array; write '{0}[0]' to '{0}[{1}]'", variable.name, variable.length - 1)};
        }
        binding.value += *index * cells_in(variable.type.kind);
        suffix.remove_prefix(close + 1);
    }
    if (variable.type.kind == ValueKind::vector) {
        if (suffix != ".x" && suffix != ".y") {
            return Error{fmt::format("'{}' is a vec; add '.x' or '.y'", variable.name)};
        }
        binding.value += suffix == ".y" ? 1 : 0;
        binding.type = {ValueKind::fixed};
    } else if (!suffix.empty()) {
        return Error{fmt::format("'{}' cannot be followed by '{}'", variable.name, suffix)};
    }
    return binding;
}

} // namespace

std::nullopt_t BindingReader::unknown(const TomlValue& value, std::string message) const {
    if (scripts_compiled_) {
        value.error(std::move(message));
    }
    return std::nullopt;
}

std::optional<std::uint16_t> BindingReader::type(const TomlValue& value, std::string_view name) const {
    const Names types = placeable_types(game_);
    if (const std::optional<std::size_t> index = index_of(types, name)) {
        return static_cast<std::uint16_t>(*index);
    }
    return unknown(value, fmt::format("no object type '{}'{}", name, hint_for(types, name)));
}

std::optional<Binding> BindingReader::variable(const TomlValue& value, std::string_view path) const {
    if (path == "player" || (path == "player.name" && !index_of(names_of(game_.player_variables), "name"))) {
        return Binding{.source = Source::player, .type = {ValueKind::player}};
    }
    const std::size_t dot = path.find('.');
    if (dot == std::string_view::npos) {
        value.error(fmt::format("'{0}' does not say whose variable it is; write 'player.{0}', 'world.{0}', 'match.{0}' "
                                "or a type's name first",
                                path));
        return std::nullopt;
    }
    const std::string_view owner = path.substr(0, dot);
    const std::string_view name = path.substr(dot + 1);
    if (owner == "world" || owner == "player") {
        return member(value, owner, name, {owner == "world" ? Source::world_variable : Source::player_variable});
    }

    Names owners = placeable_types(game_);
    if (game_.match_type != sim::no_index) {
        owners[game_.match_type] = "match";
    }
    if (const std::optional<std::size_t> index = index_of(owners, owner)) {
        return member(value, owner, name,
                      {.source = Source::object_variable, .object_type = static_cast<std::uint16_t>(*index)});
    }
    owners.insert(owners.begin(), {"world", "player"});
    return unknown(value, fmt::format("nothing called '{}' has variables{}", owner, hint_for(owners, owner)));
}

std::optional<Binding> BindingReader::member(const TomlValue& value, std::string_view owner, std::string_view name,
                                             Binding binding) const {
    const bool is_object = binding.source == Source::object_variable;
    const bool is_world = binding.source == Source::world_variable;
    const std::vector<sim::Variable>& variables = is_object  ? game_.types[binding.object_type].variables
                                                  : is_world ? game_.world_variables
                                                             : game_.player_variables;
    Names names = names_of(variables);
    if (is_object) {
        for (const sim::FieldInfo& field : sim::fields()) {
            names.push_back(field.is_internal ? "" : field.name);
        }
    }
    const std::string_view stem = name.substr(0, name.find_first_of("[."));
    const std::optional<std::size_t> index = index_of(names, stem);
    if (!index) {
        return unknown(value, fmt::format("{} has no variable '{}'{}", owner, stem, hint_for(names, stem)));
    }

    sim::Variable found;
    if (*index < variables.size()) {
        found = variables[*index];
    } else {
        const std::size_t field = *index - variables.size();
        found = {std::string(stem), {sim::fields()[field].kind}, static_cast<std::uint32_t>(field)};
        binding.source = Source::object_field;
    }
    const Result<Binding> cell = pick_cell(found, name.substr(stem.size()), binding);
    if (found.is_private && (is_world || (is_object && binding.object_type == game_.match_type))) {
        value.error(fmt::format("'{}.{}' is private, so no player's screen has it", owner, stem));
    } else if (!cell) {
        value.error(cell.error().message);
    } else {
        return *cell;
    }
    return std::nullopt;
}

Binding BindingReader::number(const TomlValue& value) const {
    if (value.is_integer()) {
        return {.value = *value.integer()};
    }
    if (value.is_number()) {
        return {.value = value.fixed().value_or(sim::Fixed{}).raw, .type = {ValueKind::fixed}};
    }
    const std::optional<std::string> path = value.string();
    const Binding binding = (path ? variable(value, trimmed(*path)) : std::nullopt).value_or(Binding{});
    if (!is_number(binding.type)) {
        value.error(fmt::format("'{}' is {}; expected a number", *path, describe(game_, binding.type)));
    }
    return binding;
}

std::optional<Binding> BindingReader::operand(const TomlValue& value, std::string_view text,
                                              const Binding& other) const {
    const Names names = cell_names(game_, other.type, other.object_type);
    const std::optional<sim::Fixed> fixed = parse_fixed(text);
    std::optional<sim::Cell> cell = other.type.kind == ValueKind::integer ? parse_integer(text) : std::nullopt;
    if (other.type.kind == ValueKind::fixed && fixed) {
        cell = fixed->raw;
    } else if (const std::optional<std::size_t> index = index_of(names, text)) {
        cell = static_cast<sim::Cell>(*index);
    }
    if (cell) {
        return Binding{.value = *cell, .type = other.type};
    }

    std::string found = fmt::format("'{}'{}", text, hint_for(names, text));
    if (!fixed && (text == "player" || text.find('.') != std::string_view::npos)) {
        const std::optional<Binding> binding = variable(value, text);
        if (!binding || binding->type == other.type ||
            (binding->type.kind == ValueKind::object && other.type.kind == ValueKind::object)) {
            return binding;
        }
        found = describe(game_, binding->type);
    }
    return unknown(value, fmt::format("cannot compare {} with {}", describe(game_, other.type), found));
}

Condition BindingReader::condition(const TomlValue& value) const {
    const std::optional<std::string> whole = value.string();
    if (!whole) {
        return {};
    }
    const std::string_view text = trimmed(*whole);
    const std::size_t start = text.find_first_of("=!<>");
    if (start == std::string_view::npos) {
        const bool is_negated = text.starts_with("not ");
        const std::optional<Binding> left = variable(value, trimmed(text.substr(is_negated ? 4 : 0)));
        return {left.value_or(Binding{}), is_negated ? Condition::Test::equal : Condition::Test::not_equal};
    }

    const Names tests{"==", "!=", "<", "<=", ">", ">="};
    const std::string_view sign = text.substr(start, text.find_first_not_of("=!<>", start) - start);
    const std::optional<std::size_t> test = index_of(tests, sign);
    if (!test || start == 0) {
        value.error("expected a variable, 'not' and a variable, or a comparison with ==, !=, <, <=, > or >=");
        return {};
    }
    const std::optional<Binding> left = variable(value, trimmed(text.substr(0, start)));
    const std::optional<Binding> right =
        left ? operand(value, trimmed(text.substr(start + sign.size())), *left) : std::nullopt;
    return right ? Condition{*left, static_cast<Condition::Test>(*test), *right} : Condition{};
}

Text BindingReader::text(const TomlValue& value) const {
    const std::string whole = value.string().value_or("");
    Text pieces(1);
    for (std::string_view rest = whole; !rest.empty();) {
        if (rest.front() != '{' || rest.starts_with("{{")) {
            pieces.back().words += rest.front();
            rest.remove_prefix(rest.starts_with("{{") || rest.starts_with("}}") ? 2 : 1);
            continue;
        }
        const std::size_t close = rest.find('}');
        if (close == std::string_view::npos) {
            value.error("this '{' is never closed; write '{{' to show one");
            break;
        }
        const std::string_view inside = rest.substr(1, close - 1);
        rest.remove_prefix(close + 1);

        const std::size_t colon = inside.find(':');
        TextPiece& piece = pieces.back();
        piece.value = variable(value, trimmed(inside.substr(0, colon))).value_or(Binding{});
        piece.format = TextPiece::Format::plain;
        if (colon != std::string_view::npos) {
            const auto format = find_key(value, trimmed(inside.substr(colon + 1)), {"seconds", "clock"}, "format");
            piece.format = format == 0 ? TextPiece::Format::seconds : TextPiece::Format::clock;
            if (piece.value.type.kind != ValueKind::integer) {
                value.error(fmt::format("only an int that counts ticks can be shown as a time, and this is {}",
                                        describe(game_, piece.value.type)));
            }
        }
        pieces.emplace_back();
    }
    if (pieces.back().words.empty()) {
        pieces.pop_back();
    }
    return pieces;
}

} // namespace tactus::content
