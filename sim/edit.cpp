#include "sim/edit.h"

#include "sim/game/value_place.h"
#include "sim/world/field.h"

namespace tactus::sim {

Input edit_input(const Edit& edit) {
    return {.kind = Input::Kind::edit,
            .value = edit.owner,
            .cells = {static_cast<Cell>(edit.target), edit.type, edit.cell, edit.value}};
}

bool can_edit_field(std::size_t field) {
    return field < field_count && fields()[field].access == Access::write &&
           (fields()[field].kind == ValueKind::integer || fields()[field].kind == ValueKind::fixed ||
            fields()[field].kind == ValueKind::boolean);
}

std::span<const Variable> variables_of(const Game& game, const Edit& edit) {
    if (edit.target == Edit::Target::world) {
        return game.world_variables;
    }
    return edit.target == Edit::Target::player ? game.player_variables : game.types[edit.type].variables;
}

std::optional<Edit> read_edit(const Game& game, const Input& input) {
    const auto is_below = [&](std::size_t index, std::uint64_t end) {
        return static_cast<std::uint64_t>(input.cells[index]) < end;
    };
    if (input.kind != Input::Kind::edit || input.cells.size() != 4 ||
        !is_below(0, static_cast<std::uint64_t>(Edit::Target::field) + 1) || !is_below(1, game.types.size()) ||
        !is_below(2, 0xFFFFFFFF)) {
        return std::nullopt;
    }
    const Edit edit{static_cast<Edit::Target>(input.cells[0]), input.value, static_cast<std::uint16_t>(input.cells[1]),
                    static_cast<std::uint32_t>(input.cells[2]), input.cells[3]};
    if (edit.target == Edit::Target::field) {
        return can_edit_field(edit.cell) ? std::optional(edit) : std::nullopt;
    }
    const std::span<const Variable> variables = variables_of(game, edit);
    if (variables.empty() || edit.cell >= variables.back().cell + variables.back().cells()) {
        return std::nullopt;
    }
    const Variable& variable = variable_at(variables, edit.cell);
    const bool is_allowed =
        !variable.name.starts_with('$') && can_be_edited(ValuePlace(game, variable).leaf_at(edit.cell).kind());
    return is_allowed ? std::optional(edit) : std::nullopt;
}

} // namespace tactus::sim
