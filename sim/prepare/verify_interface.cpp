#include "sim/prepare/steps.h"

namespace tactus::sim {
namespace {

bool is_sound(const Game& game, const Argument& argument) {
    if (!is_valid(game, argument.type) || !can_be_argument(argument.type.kind)) {
        return false;
    }
    const auto [low, high] = range_of(game, argument);
    return low <= high;
}

} // namespace

void verify_interface(const Game& game, Verdict& verdict) {
    verdict.about("game", game.name);
    for (const Command& command : game.commands) {
        std::size_t cells = 0;
        for (const Argument& argument : command.arguments) {
            verdict.require(is_sound(game, argument), "has a command with an argument that no player could send");
            cells += cells_in(argument.type.kind);
        }
        verdict.require(command.message < game.messages.size() && cells <= Command::max_cells, "has a damaged command");
    }
    for (const Option& option : game.options) {
        const ValueKind kind = option.value.type.kind;
        verdict.require(is_sound(game, option.value) && cells_in(kind) == 1 && kind != ValueKind::player &&
                            option.cell < game.world_cells.size(),
                        "has a damaged option");
    }
    for (const TextDef& text : game.texts) {
        const auto fits = [&](const TextDef::Slot& slot) {
            return is_valid(game, slot.type) && cells_in(slot.type.kind) == 1;
        };
        verdict.require(text.arguments.size() <= text_arguments && std::ranges::all_of(text.arguments, fits),
                        "has a damaged text");
    }
}

} // namespace tactus::sim
