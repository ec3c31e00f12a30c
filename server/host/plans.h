#pragma once

#include "server/host/hosted_room.h"
#include "server/settings.h"

#include <map>

namespace tactus::server {

/// Turns rooms' settings into plans. A game is loaded and packed once, however many rooms play it.
class Plans {
public:
    /// A game's warnings go to `warn`.
    Result<RoomPlan*> add(const RoomSettings& settings, bool is_recorded,
                          const std::function<void(const std::string&)>& warn);

    /// Call last. Returns whether any room has a password.
    bool stretch_passwords(const net::Key& server_key);

    std::uint64_t largest_pack_bytes() const;

private:
    struct Game {
        std::shared_ptr<const content::LoadedGame> loaded;
        std::shared_ptr<const net::Bytes> pack;
    };

    std::map<std::pair<std::string, std::string>, Game> games_; ///< By path and level.
    std::deque<RoomPlan> plans_;
};

} // namespace tactus::server
