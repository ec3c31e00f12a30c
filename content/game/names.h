#pragma once

#include "sim/game.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Finding a game's parts by the names that a maker writes in maps and in game.toml.

namespace tactus::content {

using Names = std::vector<std::string_view>;

template <typename Items>
Names names_of(const Items& items) {
    Names names;
    for (const auto& item : items) {
        if constexpr (requires { item.name; }) {
            names.emplace_back(item.name);
        } else {
            names.emplace_back(item);
        }
    }
    return names;
}

/// An empty name is never found, as a blank marks what cannot be named.
std::optional<std::size_t> index_of(const Names& names, std::string_view name);

/// The index of `name`, or else of one that differs only in letter case, since LDtk capitalises what it is given.
std::optional<std::size_t> find_name(const Names& names, std::string_view name);

/// `; did you mean 'walk'?`, or if none is near, what there is to choose from.
std::string hint_for(const Names& names, std::string_view name);

/// By their indices in Game::types, with a blank for the match and each bot.
Names placeable_types(const sim::Game& game);

/// What each cell of a type is called: an enum's members, the levels, the states of `owner`, ... None for a number.
Names cell_names(const sim::Game& game, sim::ValueType type, std::uint16_t owner);

/// Such as "an int" or "a member of Color".
std::string describe(const sim::Game& game, sim::ValueType type);

} // namespace tactus::content
