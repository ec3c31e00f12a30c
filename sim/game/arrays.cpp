#include "sim/game/arrays.h"

#include <algorithm>
#include <span>

namespace tactus::sim {
namespace {

/// The enum that indexes `array`: its own, or else the one that is named as its twin's is.
std::uint16_t index_enum_like(const Game& game, const Variable& array, const Game& other, const Variable& twin) {
    if (array.index_enum != no_index || twin.index_enum == no_index || array.length == 0) {
        return array.index_enum;
    }
    const auto found = std::ranges::find(game.enums, other.enums[twin.index_enum].name, &EnumDef::name);
    if (found == game.enums.end() || found->members.size() != array.length || found - game.enums.begin() >= no_index) {
        return no_index;
    }
    return static_cast<std::uint16_t>(found - game.enums.begin());
}

} // namespace

std::string element_name(const Game& game, const Variable& array, std::uint32_t element) {
    return array.index_enum == no_index ? std::to_string(element) : game.enums[array.index_enum].members[element];
}

std::optional<std::uint32_t> same_element(const Game& from, const Variable& array, std::uint32_t element,
                                          const Game& to, const Variable& twin) {
    const std::uint16_t old_enum = index_enum_like(from, array, to, twin);
    const std::uint16_t new_enum = index_enum_like(to, twin, from, array);
    if (old_enum == no_index || new_enum == no_index) {
        return element < std::max(twin.length, 1U) ? std::optional(element) : std::nullopt;
    }
    const std::string& name = from.enums[old_enum].members[element];
    const std::vector<std::string>& members = to.enums[new_enum].members;
    if (element < members.size() && members[element] == name) { // Most have not moved.
        return element;
    }
    const auto found = std::ranges::find(members, name);
    return found == members.end() ? std::nullopt : std::optional(static_cast<std::uint32_t>(found - members.begin()));
}

void adopt_index_enums(Game& game, const Game& other) {
    const auto adopt = [&](std::span<Variable> variables, std::span<const Variable> others) {
        for (Variable& array : variables) {
            const auto twin = array.length == 0 ? others.end() : std::ranges::find(others, array.name, &Variable::name);
            if (twin != others.end()) {
                array.index_enum = index_enum_like(game, array, other, *twin);
            }
        }
    };
    adopt(game.world_variables, other.world_variables);
    adopt(game.player_variables, other.player_variables);
    for (ObjectType& type : game.types) {
        if (const auto twin = std::ranges::find(other.types, type.name, &ObjectType::name); twin != other.types.end()) {
            adopt(type.variables, twin->variables);
        }
    }
}

} // namespace tactus::sim
