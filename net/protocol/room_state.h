#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace tactus::net {

/// What a room's owner asks of it. From anyone else, it does nothing.
struct Order {
    /// The numbers are sent.
    enum class Kind : std::uint8_t {
        kick,    ///< `value` is a RoomState::Member::id.
        ban,     ///< Likewise.
        unban,   ///< `value` is the id of one of RoomState::bans.
        lock,    ///< `value` is 1 to lock, and 0 to unlock.
        bots,    ///< `value` is how many.
        level,   ///< `value` is an index in Game::levels.
        option,  ///< `text` is NAME=VALUE.
        restart, ///< With the same players, options and saved variables.
    };

    Kind kind = Kind::kick;
    std::uint32_t value = 0;
    std::string text;
};

/// Who runs a room, as one of its clients is told.
struct RoomState {
    struct Member {
        std::uint32_t id = 0;
        std::string name;
        bool is_spectator = false;

        friend bool operator==(const Member&, const Member&) = default;
    };

    std::string owner; ///< Their name. Empty if it has none.
    bool is_locked = false;
    bool is_own = false;      ///< This client owns it.
    bool keeps_world = false; ///< The world is from this client's save, and goes back there.

    // Only the owner is told these.
    std::uint32_t bots = 0;
    std::uint32_t most_bots = 0;
    std::vector<Member> guests; ///< The other clients.
    std::vector<Member> bans;

    friend bool operator==(const RoomState&, const RoomState&) = default;
};

} // namespace tactus::net
