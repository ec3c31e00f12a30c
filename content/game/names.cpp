#include "content/game/names.h"

#include "content/text/suggest.h"
#include "content/text/unicode.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace tactus::content {

std::optional<std::size_t> index_of(const Names& names, std::string_view name) {
    const auto found = std::ranges::find(names, name);
    return found == names.end() || name.empty() ? std::nullopt
                                                : std::optional(static_cast<std::size_t>(found - names.begin()));
}

std::optional<std::size_t> find_name(const Names& names, std::string_view name) {
    auto found = std::ranges::find(names, name);
    if (found == names.end()) {
        found = std::ranges::find(names, fold_case(name), fold_case);
    }
    return found == names.end() ? std::nullopt : std::optional(static_cast<std::size_t>(found - names.begin()));
}

std::string hint_for(const Names& names, std::string_view name) {
    constexpr std::size_t max_listed = 12;
    Names shown;
    Suggester suggester(name);
    for (const std::string_view known : names) {
        if (known.empty() || known.starts_with('$')) {
            continue;
        }
        shown.push_back(known);
        if (!suggester.consider(known)) {
            break;
        }
    }
    const std::string hint = suggester.hint();
    const bool can_list = hint.empty() && !shown.empty() && shown.size() <= max_listed;
    return can_list ? fmt::format("; expected one of '{}'", fmt::join(shown, "', '")) : hint;
}

Names placeable_types(const sim::Game& game) {
    Names names;
    for (const sim::ObjectType& type : game.types) {
        names.push_back(type.role == sim::Role::object ? type.name : std::string_view());
    }
    return names;
}

Names cell_names(const sim::Game& game, sim::ValueType type, std::uint16_t owner) {
    const sim::ObjectType* object = owner == sim::no_index ? nullptr : &game.types[owner];
    switch (type.kind) {
    case sim::ValueKind::boolean:
        return {"false", "true"};
    case sim::ValueKind::enumeration:
        return names_of(game.enums[type.detail].members);
    case sim::ValueKind::object:
    case sim::ValueKind::player:
    case sim::ValueKind::path:
        return {"none"};
    case sim::ValueKind::tile:
        return names_of(game.tile_kinds);
    case sim::ValueKind::level:
        return names_of(game.levels);
    case sim::ValueKind::name:
        return names_of(game.names);
    case sim::ValueKind::type:
        return names_of(game.types);
    case sim::ValueKind::button:
        return names_of(game.buttons);
    case sim::ValueKind::state:
        return object ? names_of(object->states) : Names{};
    case sim::ValueKind::action:
        return object && object->animation != sim::no_index ? names_of(game.animations[object->animation].actions)
                                                            : Names{};
    default:
        return {};
    }
}

std::string describe(const sim::Game& game, sim::ValueType type) {
    switch (type.kind) {
    case sim::ValueKind::integer:
        return "an int";
    case sim::ValueKind::fixed:
        return "a number";
    case sim::ValueKind::boolean:
        return "a bool";
    case sim::ValueKind::vector:
        return "a vec";
    case sim::ValueKind::enumeration:
        return "a member of " + game.enums[type.detail].name;
    case sim::ValueKind::object:
        return type.detail == sim::no_index ? "an object" : "an object of type " + game.types[type.detail].name;
    case sim::ValueKind::player:
        return "a player";
    case sim::ValueKind::tile:
        return "a tile kind";
    case sim::ValueKind::level:
        return "a level";
    case sim::ValueKind::path:
        return "a path";
    case sim::ValueKind::name:
        return "a name";
    case sim::ValueKind::type:
        return "a type";
    case sim::ValueKind::state:
        return "a state";
    case sim::ValueKind::text:
        return "a text";
    case sim::ValueKind::action:
        return "an action";
    case sim::ValueKind::button:
        return "a button";
    case sim::ValueKind::layers:
        return "a set of collision layers";
    case sim::ValueKind::structure:
        return "a " + game.composites[type.detail].name;
    case sim::ValueKind::array:
        return "an array";
    case sim::ValueKind::list:
        return "a list";
    case sim::ValueKind::string:
        return "a string";
    case sim::ValueKind::nothing:
        break;
    }
    return "nothing";
}

} // namespace tactus::content
