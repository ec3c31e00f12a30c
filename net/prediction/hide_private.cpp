#include "net/prediction/hide_private.h"

#include <algorithm>

namespace tactus::net {

void hide_private(sim::State& world, const sim::Game& game, std::span<const std::uint16_t> seats) {
    const auto hide = [](std::span<sim::Cell> cells, std::span<const sim::Variable> variables,
                         std::span<const sim::Cell> initial) {
        for (const sim::Variable& variable : variables) {
            if (variable.is_private) {
                std::ranges::copy(initial.subspan(variable.cell, variable.cells()), &cells[variable.cell]);
            }
        }
    };
    const auto is_theirs = [&](std::size_t seat) { return std::ranges::count(seats, seat) == 0; };

    hide(world.world_cells, game.world_variables, game.world_cells);
    for (std::size_t seat = 0; seat < world.players.size(); ++seat) {
        if (is_theirs(seat)) {
            hide(std::span(world.player_cells).subspan(seat * game.player_cells.size()), game.player_variables,
                 game.player_cells);
        }
    }
    for (const sim::Object& object : world.objects) {
        if (object.generation != 0 && (object.player == 0 || is_theirs(object.player - 1U))) {
            const sim::ObjectType& type = game.types[object.type];
            hide(std::span(world.cells).subspan(object.cells), type.variables, type.initial_cells);
        }
    }
}

} // namespace tactus::net
