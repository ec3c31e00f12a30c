#include "net/session/bots.h"

#include <algorithm>

namespace tactus::net {

BotClient::BotClient(std::unique_ptr<Transport> transport, SessionOptions options, std::uint64_t seed)
    : session_(std::move(transport), std::move(options)), seed_(seed) {}

void BotClient::update(Time now) {
    const sim::State* world = session_.predicted();
    if (session_.phase() == Phase::playing && world->tick != std::exchange(thought_tick_, world->tick)) {
        const sim::Game& game = session_.game()->logic;
        if (!std::ranges::equal(seats_, session_.seats())) {
            seats_.assign(session_.seats().begin(), session_.seats().end());
            minds_.clear();
            for (const std::uint16_t seat : seats_) {
                minds_.emplace_back(game, seat, seed_);
            }
        }
        for (std::size_t player = 0; player < minds_.size(); ++player) {
            session_.set_controls(player, minds_[player].think(*world, game));
            for (const sim::Input& command : minds_[player].commands()) {
                session_.send_command(player, command.value, command.cells);
            }
        }
    }
    session_.update(now);
}

} // namespace tactus::net
