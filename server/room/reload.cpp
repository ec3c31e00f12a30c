#include "server/room/reload.h"

#include "content/game/bot_choice.h"
#include "content/save/save_keeper.h"
#include "sim/reload.h"

namespace tactus::server {

Result<void> carry_match_over(Recovery& match, const content::LoadedGame& from, const content::LoadedGame& to,
                              const RoomOptions& options) {
    for (const GuestInfo& guest : match.guests) {
        for (const GuestInfo::Player& player : guest.players) {
            if (player.seat >= options.max_players) {
                return Error{"the game now has too few seats for those who are playing"};
            }
        }
    }
    if (const auto bots = content::choose_bots(to.logic, options.bot_choices, options.bots); !bots) {
        return bots.error();
    }
    const Result<std::vector<sim::SavedCell>> gained =
        content::cells_gained_by_patch(options.save, match.world, from, to);
    if (!gained) {
        return gained.error();
    }
    match.world = sim::carry_over(match.world, from.logic, to.logic, to.first_level, *gained);
    match.names.resize(to.logic.max_players);
    return {};
}

} // namespace tactus::server
