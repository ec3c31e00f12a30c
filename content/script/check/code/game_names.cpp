#include "content/game/names.h"
#include "content/script/check/code/expression_checker.h"
#include "content/script/syntax/packages.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

namespace tactus::content::script {
namespace {

using syntax::Word;
std::optional<Cell> cell_of(const Names& names, std::string_view name) {
    const std::optional<std::size_t> index = index_of(names, name);
    return index ? std::optional(static_cast<Cell>(*index)) : std::nullopt;
}

std::optional<Cell> cell_of(const NameIndex& names, std::string_view name) {
    const std::optional<std::size_t> index = names.exactly(name);
    return index ? std::optional(static_cast<Cell>(*index)) : std::nullopt;
}

} // namespace

/// What a bare name can be where this type is expected, in the order of their values.
Names ExpressionChecker::names_of(Type type) const {
    switch (type.length == 0 ? type.kind : ValueKind::nothing) {
    case ValueKind::button:
        return {game_.buttons.begin(), game_.buttons.end()};
    case ValueKind::layers:
        return {game_.layers.begin(), game_.layers.end()};
    case ValueKind::enumeration:
        return {game_.enums[type.detail].members.begin(), game_.enums[type.detail].members.end()};
    case ValueKind::tile:
        return content::names_of(game_.tile_kinds);
    case ValueKind::type:
        return content::names_of(game_.types);
    case ValueKind::state: {
        const std::uint16_t owner = type.detail == no_index ? context_.scope : type.detail;
        return owner < Type::special ? content::names_of(symbols_.objects[owner].states) : Names{};
    }
    default:
        return {};
    }
}

std::optional<Value> ExpressionChecker::game_name(const Word& name, Type type) {
    const std::uint16_t owner = type.detail == no_index ? context_.scope : type.detail;
    std::optional<Cell> index;
    if (type.length == 0 && type.kind == ValueKind::state && owner < Type::special) {
        index = cell_of(symbols_.index_names(symbols_.objects[owner].states), name.text);
    } else if (type.length == 0 && type.kind == ValueKind::type) {
        index = cell_of(symbols_.index_names(game_.types), name.text);
    } else if (type.is(ValueKind::enumeration)) {
        index = cell_of(symbols_.index_names(game_.enums[type.detail].members), name.text);
    } else {
        index = cell_of(names_of(type), name.text);
    }
    if (!index) {
        return std::nullopt;
    }
    index_game_name(name, type);
    if (type.kind == ValueKind::type) {
        type.detail = static_cast<std::uint16_t>(*index);
        if (!symbols_.require_type(name)) {
            return Value{};
        }
    }
    return make_constant(type, type.kind == ValueKind::layers ? Cell{1} << *index : *index, name.at);
}

bool ExpressionChecker::is_broken_enum(Type type) const {
    return type.is(ValueKind::enumeration) && game_.enums[type.detail].members.empty();
}

Value ExpressionChecker::unknown_game_name(const Word& name, Type type) {
    if (is_broken_enum(type)) {
        return {};
    }
    std::string what = symbols_.spell(type) + " named";
    if (type.kind == ValueKind::state && type.detail == Type::special) {
        return fail(name.at, "states belong to a type, and this object's is not known; say which with 'as'");
    }
    if (type.kind == ValueKind::state && type.detail == no_index && context_.scope == no_index) {
        return needs_object(name.at, "states", "move it into the object");
    }
    for (const auto& [kind, noun] : {std::pair{ValueKind::button, "button"},
                                     {ValueKind::layers, "layer"},
                                     {ValueKind::tile, "tile kind"},
                                     {ValueKind::type, "object type"},
                                     {ValueKind::state, "state"}}) {
        what = kind == type.kind ? noun : what;
    }
    return fail(name.at, missing_name(what, name.text, names_of(type)));
}

/// Once for a whole declaration or fn, as one change mends all of it.
Value ExpressionChecker::needs_object(Position at, std::string_view lacking, std::string_view remedy_for_fn) {
    if (std::exchange(has_needed_object_, true)) {
        return {};
    }
    return fail(at, definition_ == nullptr
                        ? fmt::format("a value outside an object has no {}; declare it in the object", lacking)
                        : fmt::format("a fn outside an object has no {}; {}", lacking, remedy_for_fn));
}

std::optional<std::uint16_t> ExpressionChecker::require_state(const Word& name) {
    const Type type{ValueKind::state};
    if (const std::optional<Value> state = game_name(name, type)) {
        return static_cast<std::uint16_t>(state->cells[0]);
    }
    unknown_game_name(name, type);
    return std::nullopt;
}

/// Nothing if any name will do.
std::optional<Names> ExpressionChecker::names_for_role(std::string_view role) const {
    if (role == "effect") {
        return content::names_of(symbols_.sources.effects);
    }
    if (role == "property") {
        Names names;
        for (const sim::TileKind& kind : game_.tile_kinds) {
            for (const sim::TileKind::Property& property : kind.properties) {
                names.emplace_back(game_.names[property.name]);
            }
        }
        return names;
    }
    const NameIndex* points = role == "point" ? symbols_.frame_names(no_index, FramePart::point) : nullptr;
    return points ? std::optional(points->names()) : std::nullopt;
}

Value ExpressionChecker::string(const Word& text, Expectation expected) {
    if (expected.type.is(ValueKind::action)) {
        return action(text, expected.type);
    }
    if (expected.type == text_type) {
        return this->text(text, {});
    }
    if (expected.type.is(ValueKind::level)) {
        const NameIndex& levels = symbols_.index_names(game_.levels);
        const std::optional<Cell> index = cell_of(levels, text.text);
        return index ? make_constant(expected.type, *index, text.at)
                     : fail(text.at, missing_name("level", text.text, levels.names()));
    }
    if (index_of(names_of(expected.type), text.text)) {
        return fail(text.at, fmt::format("write {} without the quotes", text.text));
    }
    if (const std::string_view package = package_of(symbols_.reporter, text.at); !package.empty()) {
        const std::string own = fmt::format("{}:{}", package, text.text);
        if ((expected.role == "sound" || !names_for_role(expected.role)) &&
            symbols_.index_names(symbols_.sources.sounds).exactly(own)) {
            return make_constant({ValueKind::name}, symbols_.interner.intern(game_, own), text.at);
        }
    }
    if (expected.type.is(ValueKind::name) && expected.role == "sound" && text) {
        if (const NameIndex& sounds = symbols_.index_names(symbols_.sources.sounds); !sounds.exactly(text.text)) {
            return fail(text.at, missing_name(expected.role, text.text, sounds.names()));
        }
    }
    const std::optional<Names> known = expected.type.is(ValueKind::name) ? names_for_role(expected.role) : std::nullopt;
    if (known && text && !index_of(*known, text.text)) {
        return fail(text.at, missing_name(expected.role, text.text, *known));
    }
    return make_constant({ValueKind::name}, symbols_.interner.intern(game_, text.text), text.at);
}

void ExpressionChecker::check_palettes(const Value& place, const Value& value) {
    if (place.storage != Storage::field || place.id != static_cast<std::uint32_t>(sim::Field::palette) ||
        !value.type.is(ValueKind::name)) {
        return;
    }
    if (value.kind == Value::Kind::choice || value.kind == Value::Kind::bind) {
        for (const Value& outcome : std::span(value.operands).subspan(1)) {
            check_palettes(place, outcome);
        }
    }
    // A constant has one cell, and an element of a constant array has those of them all.
    const Names known(symbols_.sources.palettes.begin(), symbols_.sources.palettes.end());
    const std::size_t stride = value.storage == Storage::table ? value.id : 1;
    for (std::size_t at = value.offset; stride != 0 && at < value.cells.size(); at += stride) {
        const std::string& palette = game_.names[static_cast<std::size_t>(value.cells[at])];
        if (!palette.empty() && !index_of(known, palette)) {
            fail(value.at, missing_name("palette", palette, known) +
                               (known.empty() ? "; declare it in game.toml, under [palettes]" : ""));
        }
    }
}

Value ExpressionChecker::action_named(Value name, Type type, Position at) {
    const std::vector<std::string>& names =
        name.type == name_type ? game_.names : game_.enums[name.type.detail].members;
    if (names.empty()) {
        return name.type == name_type ? make_default(type, at) : Value{};
    }
    if (name.is_constant()) {
        return action({names[static_cast<std::size_t>(name.cells[0])], at}, type);
    }
    if (name.type != name_type) {
        std::vector<Cell> numbers(names.size());
        std::iota(numbers.begin(), numbers.end(), 0);
        name = make_lookup(name_type, std::move(numbers), std::move(name));
    }
    for (std::size_t cell = name.offset; cell < name.cells.size(); cell += name.id) {
        const std::string& text = names[static_cast<std::size_t>(name.cells[cell])];
        const Value found = text.empty() ? make_default(type, at) : action({text, at}, type);
        if (!found.is_constant()) {
            return {};
        }
        name.cells[cell] = found.cells[0];
    }
    name.type = type;
    return name;
}

Value ExpressionChecker::action(const Word& text, Type type) {
    const bool is_own = type.detail == no_index;
    const std::uint16_t owner = is_own ? context_.instance : type.detail;
    if (owner >= Type::special) {
        return is_own ? needs_object(text.at, "sheet", "give it an Action parameter")
                      : fail(text.at, "actions belong to a type, and this object's is not known; say which with 'as'");
    }
    if (is_own && symbols_.sheet_of(owner) == nullptr && symbols_.family(owner).size() > 1) {
        return make_default(type, text.at); // A parent may leave the sheet to its children.
    }
    // Another object may be of any type in the family, so they must agree.
    std::optional<Cell> action;
    for (const std::uint16_t member : is_own ? std::vector{owner} : symbols_.family(owner)) {
        const sim::Animation* sheet = symbols_.sheet_of(member);
        if (symbols_.objects[member].has_broken_sheet) {
            return {};
        }
        if (sheet == nullptr) {
            continue;
        }
        const NameIndex& actions = symbols_.index_names(sheet->actions);
        const std::optional<Cell> index = cell_of(actions, text.text);
        if (!index) {
            const std::string whose =
                member == context_.scope ? "" : fmt::format("in {}'s sheet, ", game_.types[member].name);
            return fail(text.at, whose + missing_name("action", text.text, actions.names()));
        }
        if (action && action != index) {
            return fail(text.at, fmt::format("the kinds of {} have different sheets; send the object a message instead",
                                             game_.types[owner].name));
        }
        action = index;
    }
    if (!action) {
        return fail(text.at,
                    fmt::format("{} has no sheet, so it has no action '{}'", game_.types[owner].name, text.text));
    }
    return make_constant(type, *action, text.at);
}

} // namespace tactus::content::script
