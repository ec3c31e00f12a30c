#pragma once

#include "server/host/default_saves.h"
#include "server/host/hosted_room.h"
#include "server/host/server_settings.h"

#include <map>

namespace tactus::server {

/// Turns rooms' settings into specs. A game is loaded and packed once, however many rooms play it.
class RoomSpecs {
public:
    /// A game's warnings go to `warn`.
    Result<RoomSpec*> add(const RoomSettings& settings, bool is_recorded,
                          const std::function<void(const std::string&)>& warn);

    /// For a room with a code. That is never used again, so the server keeps no save for it.
    const RoomSpec* add_coded(RoomSpec like, bool is_public);

    /// Gives a file to each room that keeps a save and has not been told where.
    Result<void> place_saves(DefaultSaves& saves);

    /// Call last. Returns whether any room has a password.
    bool stretch_passwords(const net::Key& server_key);

    std::uint64_t largest_pack_bytes() const;

private:
    struct Game {
        std::shared_ptr<const content::LoadedGame> loaded;
        std::shared_ptr<const net::Bytes> pack;
        std::shared_ptr<const net::Bytes> public_pack; ///< Without its maps' private values, if it has any.
    };

    std::map<std::pair<std::string, std::string>, Game> games_; ///< By path and level.
    std::deque<RoomSpec> specs_;
};

} // namespace tactus::server
