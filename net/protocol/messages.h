#pragma once

#include "content/game/loaded_game.h"
#include "net/protocol/keys.h"
#include "net/protocol/opening.h"
#include "net/protocol/remedy.h"
#include "net/protocol/room_state.h"
#include "net/transport/transport.h"

#include <variant>

// The reliable messages, in the order that docs/networking.md tells them.

namespace tactus::net {

inline constexpr std::uint32_t protocol_version = 3;

inline constexpr std::size_t max_name_bytes = 32;
inline constexpr std::size_t max_chat_bytes = 240;
inline constexpr std::size_t max_reason_bytes = 400;

/// How long a player's seat waits for a link that has dropped.
inline constexpr Time resume_time = std::chrono::seconds(10);

/// The parts of the protocol that a peer can need, beyond its version.
inline constexpr std::string_view cipher_feature = "x25519-chacha20poly1305";
std::string_view feed_feature(content::Feed feed);

/// The first of `features` that this build lacks, made printable.
std::optional<std::string> unknown_feature(std::span<const std::string> features);

/// A client, and the others of its machine. Each id is a secret between that machine and one server; 0 is none.
struct ClientIds {
    static constexpr std::size_t max_listed = 32;

    std::uint64_t own = 0;
    std::vector<std::uint64_t> ended;   ///< Whose places it may take at once.
    std::vector<std::uint64_t> running; ///< Whose places it must not take, even if they are silent.
};

namespace message {

/// From a later release. It is ignored: whatever must be understood is a feature.
struct Unknown {};

struct Hello {
    std::uint32_t version = protocol_version;
    std::vector<std::string> features; ///< That the server must have.
    Key key{};                         ///< For this connection alone.
};

/// The last message, either way.
struct Farewell {
    std::string reason;
    bool is_failure = true;
    Remedy remedy = Remedy::none;
};

/// Everything after this is encrypted.
struct Challenge {
    Key server_key{};
    Key key{}; ///< For this connection alone.
    bool needs_password = false;
};

/// A key that is all zero stands for none.
struct Join {
    std::vector<std::string> names;
    Key password_proof{};
    Key resume_token{};
    Key logic_digest{}; ///< Of the game that the client has at hand.
    Key player_key{};
    std::array<std::uint8_t, 64> player_proof{};
    std::string room; ///< Empty for the ticket's, or the server's first.
    std::string ticket;
    ClientIds clients;
    std::string spectator_name;      ///< For while it has no players.
    Opening opening = Opening::none; ///< With one, `room` is the letter that a new room's code is to begin with.
};

/// Where a room with a code is. With a host, the client must ask again there; otherwise a Welcome may follow.
struct Directions {
    std::string host;
    std::uint16_t port = 0;
    std::uint16_t web_port = 0; ///< 0 if it takes no browsers.
    bool has_page = false;      ///< It serves the game's page there.
};

struct Welcome {
    std::vector<std::string> features; ///< That the client must have. One names the feed.
    std::vector<std::string> game_features;
    Key logic_digest{};
    Key pack_digest{}; ///< Zero if the client has the game already.
    Key resume_token{};
    std::string room;         ///< To ask for when it resumes.
    bool wants_world = false; ///< The client may bring its world's save.
};

struct PackRequest {
    std::uint32_t first_block = 0; ///< The client has those before it.
};

/// The client has the game.
struct Ready {};

/// The client must set its clock afresh, and mark its inputs with the new epoch.
struct Clock {
    std::uint64_t tick = 0;
    std::uint8_t epoch = 0;
};

/// The feed begins again from nothing. On the inputs feed, the snapshot of this tick follows.
struct Start {
    std::uint64_t tick = 0;
};

struct SnapshotLoaded {};

/// Confirmed inputs that would not fit in a packet.
struct Ticks {
    std::uint64_t first = 0;
    std::uint32_t count = 0;
    Bytes bits;
};

/// The client's world has failed a check, and it asks for a Start.
struct Resync {};

struct SetPlayers {
    std::vector<std::string> names;
};

/// Where this client's players sit.
struct Seats {
    std::vector<std::uint16_t> seats;
    bool is_short = false; ///< It asked for more than the room could give.
};

/// The seats that have changed hands.
struct Roster {
    struct Occupant {
        std::uint16_t seat = 0;
        std::string name; ///< Empty once it is free.
        bool is_bot = false;
    };
    std::vector<Occupant> occupants;
};

/// By seat, in units of ping_unit.
struct Pings {
    Bytes pings;
};

struct Follow {
    std::uint16_t seat = 0;
};

struct Chat {
    std::string name; ///< The server fills it in.
    std::string text;
    bool is_team = false; ///< Only the writer's team gets it.
};

/// A part of a parcel of saved values: see content/save/parcel.h. A client brings one before Ready, and is sent
/// changes.
struct Carried {
    Bytes bytes;
    bool is_last = false;
};

} // namespace message

using Message = std::variant<message::Unknown, message::Hello, message::Farewell, message::Challenge, message::Join,
                             message::Welcome, message::PackRequest, message::Ready, message::Clock, message::Start,
                             message::SnapshotLoaded, message::Ticks, message::Resync, message::SetPlayers,
                             message::Seats, message::Roster, message::Pings, message::Follow, message::Chat,
                             message::Directions, Order, RoomState, message::Carried>;

Bytes encode_message(const Message& message);

/// Takes any bytes. All text in what it returns is printable, and within its limit.
std::optional<Message> decode_message(const Bytes& bytes);

/// From 1 to 32 ASCII letters, digits, '-' and '_', so that it is safe in a file's name and in a metric's label.
bool is_room_name(std::string_view name);
inline constexpr const char* room_name_rule = "from 1 to 32 letters, digits, '-' or '_'";
/// The same, for a name that an operator has typed.
Result<void> check_room_name(std::string_view name);

/// Valid UTF-8 of at most `max_bytes`, without outer spaces or anything that would steer a terminal or reorder text.
std::string printable(std::string_view text, std::size_t max_bytes);

} // namespace tactus::net
