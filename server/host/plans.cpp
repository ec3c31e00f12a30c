#include "server/host/plans.h"

#include "content/game/load.h"
#include "content/pack/pack.h"
#include "net/protocol/handshake.h"

namespace tactus::server {

Result<RoomPlan*> Plans::add(const RoomSettings& settings, bool is_recorded,
                             const std::function<void(const std::string&)>& warn) {
    Game& game = games_[{settings.game, settings.level}];
    if (!game.loaded) {
        content::Diagnostics diagnostics;
        std::optional<content::LoadedGame> loaded =
            content::load_game(settings.game, {.level = settings.level}, diagnostics);
        std::string problems = diagnostics.text();
        problems.erase(problems.find_last_not_of('\n') + 1);
        if (!loaded) {
            return Error{problems};
        }
        if (!problems.empty()) {
            warn(problems);
        }
        game.loaded = std::make_shared<const content::LoadedGame>(std::move(*loaded));
    }
    if (!game.pack && (is_recorded || game.loaded->settings.share_pack)) {
        Result<net::Bytes> pack = content::encode_pack(*game.loaded);
        if (!pack) {
            return pack.error();
        }
        game.pack = std::make_shared<const net::Bytes>(std::move(pack).value());
    }

    RoomPlan plan{.game = game.loaded, .options = settings.options, .seed = settings.seed};
    plan.options.pack = game.pack;
    plan.options.save = settings.save;
    if (const Result<void> checked = Room::check(*plan.game, plan.options); !checked) {
        return checked.error();
    }
    if (!settings.password_file.empty()) {
        const Result<std::string> password = net::read_password_file(settings.password_file);
        if (!password) {
            return password.error();
        }
        plan.options.password = *password;
    }
    return &plans_.emplace_back(std::move(plan));
}

bool Plans::stretch_passwords(const net::Key& server_key) {
    std::map<std::string, net::Key> stretched;
    for (RoomPlan& plan : plans_) {
        // The front door checks it, so the room itself needs none.
        if (const std::string password = std::exchange(plan.options.password, ""); !password.empty()) {
            if (!stretched.contains(password)) {
                stretched[password] = net::stretch_password(password, server_key);
            }
            plan.password = stretched[password];
        }
    }
    return !stretched.empty();
}

std::uint64_t Plans::largest_pack_bytes() const {
    std::uint64_t largest = 0;
    for (const auto& [source, game] : games_) {
        largest = std::max<std::uint64_t>(largest, game.pack ? game.pack->size() : 0);
    }
    return largest;
}

} // namespace tactus::server
