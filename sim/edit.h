#pragma once

#include "sim/game.h"
#include "sim/input.h"

#include <optional>
#include <span>

namespace tactus::sim {

/// A change that a maker's inspector makes to one cell. It is an input, so that a replay has it.
struct Edit {
    /// The numbers are stored in replays.
    enum class Target : std::uint8_t { world, player, object, field };

    Target target = Target::world;
    std::uint64_t owner = 0; ///< A player's seat, or an object's key.
    std::uint16_t type = 0;  ///< That object's.
    std::uint32_t cell = 0;  ///< Among its owner's variables, or a Field.
    Cell value = 0;
};

Input edit_input(const Edit& edit);

/// The reverse. Nothing unless the game has that cell, and it is one that can be edited.
std::optional<Edit> read_edit(const Game& game, const Input& input);

/// Those of an edit's owner, whose type the game must have.
std::span<const Variable> variables_of(const Game& game, const Edit& edit);

/// Whether a variable, or a part of one, can be edited if it is of this kind.
constexpr bool can_be_edited(ValueKind kind) {
    return can_be_saved(kind) || kind == ValueKind::string;
}

/// Whether a field can be: it is a number or a bool that scripts may set.
bool can_edit_field(std::size_t field);

} // namespace tactus::sim
