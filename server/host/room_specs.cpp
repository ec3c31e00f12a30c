#include "server/host/room_specs.h"

#include "content/game/load.h"
#include "content/pack/pack.h"
#include "content/pack/private_values.h"
#include "net/protocol/handshake.h"

namespace tactus::server {

Result<RoomSpec*> RoomSpecs::add(const RoomSettings& settings, bool is_recorded,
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
    if (!game.public_pack && game.loaded->settings.share_pack && content::has_private_values(game.loaded->logic)) {
        Result<net::Bytes> pack = content::encode_pack(*game.loaded, {.with_private_values = false});
        if (!pack) {
            return pack.error();
        }
        game.public_pack = std::make_shared<const net::Bytes>(std::move(pack).value());
    }

    RoomSpec spec{.game = game.loaded, .options = settings.options, .seed = settings.seed};
    spec.options.pack = game.pack;
    spec.options.public_pack = game.public_pack;
    if (settings.keeps_save) {
        spec.options.save = settings.save;
        spec.has_default_save = settings.save.empty() && spec.game->logic.has_saved_variables;
    }
    if (const Result<void> checked = Room::check(*spec.game, spec.options); !checked) {
        return checked.error();
    }
    if (!settings.password_file.empty()) {
        const Result<std::string> password = net::read_password_file(settings.password_file);
        if (!password) {
            return password.error();
        }
        spec.options.password = *password;
    }
    return &specs_.emplace_back(std::move(spec));
}

const RoomSpec* RoomSpecs::add_coded(RoomSpec like, bool is_public) {
    like.is_public = is_public;
    like.has_default_save = false;
    like.options.save.clear();
    return &specs_.emplace_back(std::move(like));
}

Result<void> RoomSpecs::place_saves(DefaultSaves& saves) {
    for (RoomSpec& spec : specs_) {
        if (spec.has_default_save) {
            const Result<std::filesystem::path> file = saves.file_for(*spec.game);
            if (!file) {
                return file.error();
            }
            spec.options.save = *file;
        }
    }
    return {};
}

bool RoomSpecs::stretch_passwords(const net::Key& server_key) {
    std::map<std::string, net::Key> stretched;
    for (RoomSpec& spec : specs_) {
        // Admission checks it, so the room itself needs none.
        if (const std::string password = std::exchange(spec.options.password, ""); !password.empty()) {
            if (!stretched.contains(password)) {
                stretched[password] = net::stretch_password(password, server_key);
            }
            spec.password = stretched[password];
        }
    }
    return !stretched.empty();
}

std::uint64_t RoomSpecs::largest_pack_bytes() const {
    std::uint64_t largest = 0;
    for (const auto& [source, game] : games_) {
        largest = std::max<std::uint64_t>(largest, game.pack ? game.pack->size() : 0);
    }
    return largest;
}

} // namespace tactus::server
