#include "sim/game/arrays.h"

#include <algorithm>
#include <span>

namespace tactus::sim {
namespace {

/// The enum that indexes `array`: its own, or else the one that is named as its twin's is.
const EnumDef* indices_like(const ValuePlace& array, const ValuePlace& twin) {
    if (array.indices() != nullptr || twin.indices() == nullptr || array.kind() != ValueKind::array) {
        return array.indices();
    }
    const std::vector<EnumDef>& enums = array.game().enums;
    const auto found = std::ranges::find(enums, twin.indices()->name, &EnumDef::name);
    const bool fits = found != enums.end() && found->members.size() == array.room() && found - enums.begin() < no_index;
    return fits ? &*found : nullptr;
}

void share_names(Game& game, std::span<Variable> variables, const Game& other, std::span<const Variable> twins) {
    for (Variable& variable : variables) {
        const auto twin = std::ranges::find(twins, variable.name, &Variable::name);
        const ValuePlace own(game, variable);
        if (twin == twins.end() || own.kind() != ValueKind::array) {
            continue;
        }
        const ValuePlace theirs(other, *twin);
        const EnumDef* shared = indices_like(theirs, own) != nullptr ? indices_like(own, theirs) : nullptr;
        const auto index = shared == nullptr ? no_index : static_cast<std::uint16_t>(shared - game.enums.data());
        if (variable.length != 0) {
            variable.index_enum = index;
        } else if (shared != own.indices() && game.composites.size() < no_index) {
            Composite array = game.composites[variable.type.detail]; // Other variables may have that type.
            array.index_enum = index;
            variable.type.detail = static_cast<std::uint16_t>(game.composites.size());
            game.composites.push_back(std::move(array));
        }
    }
}

} // namespace

std::optional<std::uint32_t> same_part(const ValuePlace& whole, std::uint32_t index, const ValuePlace& twin) {
    if (whole.kind() == ValueKind::structure || twin.kind() == ValueKind::structure) {
        return whole.kind() == twin.kind() ? twin.find(whole.key(index)) : std::nullopt;
    }
    const EnumDef* old_enum = indices_like(whole, twin);
    const EnumDef* new_enum = indices_like(twin, whole);
    if (old_enum == nullptr || new_enum == nullptr) {
        return twin.has_elements() && index < twin.room() ? std::optional(index) : std::nullopt;
    }
    const std::string& name = old_enum->members[index];
    const std::vector<std::string>& members = new_enum->members;
    if (index < members.size() && members[index] == name) { // Most have not moved.
        return index;
    }
    const auto found = std::ranges::find(members, name);
    return found == members.end() ? std::nullopt : std::optional(static_cast<std::uint32_t>(found - members.begin()));
}

bool mean_the_same(const ValuePlace& one, const ValuePlace& twin) {
    if (one.kind() != twin.kind() || one.room() != twin.room() || one.is_bit() != twin.is_bit()) {
        return false;
    }
    const auto are_alike = [](const EnumDef* a, const EnumDef* b) {
        return a == nullptr || b == nullptr ? a == b : a->members == b->members;
    };
    switch (one.kind()) {
    case ValueKind::integer:
    case ValueKind::fixed:
    case ValueKind::boolean:
    case ValueKind::vector:
    case ValueKind::player:
    case ValueKind::string: return true;
    case ValueKind::enumeration:
        return are_alike(&one.game().enums[one.type().detail], &twin.game().enums[twin.type().detail]);
    case ValueKind::array:
    case ValueKind::list: return are_alike(one.indices(), twin.indices()) && mean_the_same(one.part(0), twin.part(0));
    case ValueKind::structure:
        for (std::uint32_t field = 0; field < one.room(); ++field) {
            if (one.key(field) != twin.key(field) || !mean_the_same(one.part(field), twin.part(field))) {
                return false;
            }
        }
        return true;
    default: return false;
    }
}

void share_element_names(Game& game, const Game& other) {
    share_names(game, game.world_variables, other, other.world_variables);
    share_names(game, game.player_variables, other, other.player_variables);
    for (ObjectType& type : game.types) {
        if (const auto twin = std::ranges::find(other.types, type.name, &ObjectType::name); twin != other.types.end()) {
            share_names(game, type.variables, other, twin->variables);
        }
    }
}

} // namespace tactus::sim
