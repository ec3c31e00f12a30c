#include "net/protocol/teams.h"

#include <algorithm>

namespace tactus::net {

std::optional<sim::Cell> team_of(const sim::State& world, const sim::Game& game, std::uint16_t seat) {
    if (seat >= world.players.size() || !world.players[seat].is_present) {
        return std::nullopt;
    }
    const auto variable = std::ranges::find(game.player_variables, std::string_view("team"), &sim::Variable::name);
    if (variable != game.player_variables.end() && variable->length == 0) {
        return sim::cells_of_player(world, game, seat)[variable->cell];
    }
    const sim::Object* avatar = sim::find(world, world.players[seat].avatar);
    const sim::Cell team = avatar != nullptr ? sim::get_field(world, *avatar, sim::Field::team) : 0;
    return team != 0 ? std::optional(team) : std::nullopt;
}

} // namespace tactus::net
