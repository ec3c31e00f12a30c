#include "sim/game/composite.h"
#include "sim/prepare/steps.h"

namespace tactus::sim {
namespace {

bool is_sound(const Game& game, const Argument& argument) {
    if (!is_valid(game, argument.type) || cells_in(game, argument.type) > Command::max_cells ||
        !is_made_of(game, argument.type, can_be_argument)) {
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
            if (verdict.require(is_sound(game, argument), "has a command with an argument that no player could send")) {
                cells += cells_in(game, argument.type);
            }
        }
        verdict.require(command.message < game.messages.size() && cells <= Command::max_cells, "has a damaged command");
    }
    for (const Option& option : game.options) {
        const ValueKind kind = option.value.type.kind;
        verdict.require(is_sound(game, option.value) && !is_composite(kind) && cells_in(kind) == 1 &&
                            kind != ValueKind::player && option.cell < game.world_cells.size(),
                        "has a damaged option");
    }
    for (const TextDef& text : game.texts) {
        const auto fits = [&](const TextDef::Slot& slot) {
            return is_valid(game, slot.type) && !is_composite(slot.type.kind) && cells_in(slot.type.kind) == 1;
        };
        verdict.require(text.arguments.size() <= text_arguments && std::ranges::all_of(text.arguments, fits),
                        "has a damaged text");
    }
}

} // namespace tactus::sim
