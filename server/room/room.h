#pragma once

#include "content/game/loaded_game.h"
#include "content/save/save_health.h"
#include "net/protocol/keys.h"
#include "net/transport/transport.h"
#include "server/room/credentials.h"
#include "server/room/log.h"
#include "sim/world.h"

#include <filesystem>
#include <functional>
#include <memory>

namespace tactus::server {

struct JoinRequest;

/// A client that has entered a room.
struct GuestInfo {
    struct Player {
        std::uint16_t seat = 0;
        std::uint64_t identity = 0;
        std::string name;
    };

    Credentials credentials;
    net::Key resume_token{};
    std::vector<Player> players;
    bool is_connected = false; ///< Otherwise it may yet resume.
    net::Time round_trip{};
    float loss = 0;              ///< The share of its last 64 packets that did not come.
    std::uint64_t client_id = 0; ///< By which its machine can say that it has ended: see net::ClientIds.
    bool is_owner = false;
    bool has_brought_values = false; ///< Its players have their own saved values, which go back to it.
    bool keeps_world = false;        ///< Likewise, the world has its save's.
};

/// Whom a room keeps out, by its own choice.
struct Door {
    struct Ban {
        std::uint32_t id = 0;
        std::string name;
        Credentials client; ///< Its `host` is empty if only the player is banned, and not their address.
    };

    bool is_locked = false;
    std::vector<Ban> bans;

    bool has_banned(const Credentials& client) const;
};

/// What is left of a room whose process died.
struct Recovery {
    sim::World world;
    std::vector<std::string> names; ///< By seat.
    std::vector<GuestInfo> guests;  ///< As of up to a second later than the world.
    Door door;
    std::optional<std::uint32_t> bots; ///< As Room::wanted_bots().
};

struct RoomOptions {
    std::optional<content::Feed> feed; ///< The game's own choice, if empty.
    bool reveal_private = false;       ///< Lets a game with private variables use the inputs feed.
    std::uint64_t seed = 1;
    std::uint32_t max_players = 0; ///< Bots included. 0 is the game's own limit.
    std::uint32_t max_spectators = 16;
    std::uint32_t max_per_address = 0; ///< Connections from one host. 0 is no limit.
    std::uint32_t bots = 0;
    std::uint32_t bytes_per_second = 64'000; ///< The state feed's budget for each client.
    std::string password;
    std::optional<net::KeyPair> key;        ///< What clients know the server by. A new one is made if it is empty.
    std::filesystem::path recording;        ///< The replay to write. Empty records nothing.
    std::vector<std::string> options;       ///< The game's, each as NAME=VALUE.
    std::filesystem::path save;             ///< To start from, if it exists, and to keep up to date. Empty keeps none.
    net::Key host_player{};                 ///< The net::player_key() of a client whose players are the host's own.
    std::string name;                       ///< What clients ask for to come back to this room.
    std::shared_ptr<const net::Bytes> pack; ///< The game, if packed already. Packing it holds up a tick.
    /// Likewise, without its maps' private values. If it has any, this is the one that the state feed hands out.
    std::shared_ptr<const net::Bytes> public_pack;
    std::shared_ptr<const Recovery> recovery; ///< To go on from. Time stands still until one of its guests is back.
    Log log;
    /// If set, it is called after each tick with the world, and what step() was given.
    std::function<void(const sim::World&, std::span<const sim::Input>)> on_step;
    /// That client gets the inputs feed whatever the others get, so that it draws nothing late. It is in this process,
    /// so no secret leaves by it.
    bool feeds_host_inputs = false;
    std::uint64_t save_budget = 0;        ///< Bytes, past which the save takes no new players. 0 is 256 MiB.
    std::vector<std::string> bot_choices; ///< Of `bots`, as content::choose_bots() takes them.
    /// A client has opened it. The first to be admitted owns it, unless a quick match or a matchmaker sent them.
    bool is_opened_by_client = false;
    /// The game is not the one that the host began with, so a client's own copy may differ in its art alone.
    bool has_changed_game = false;
    bool is_edited = false; ///< Or rewound, which its recordings then say.
};

/// What a room goes on with.
struct Reload {
    std::shared_ptr<const content::LoadedGame> game;
    /// An earlier one of the room's present game, to go back to. That counts as an edit.
    const sim::World* world = nullptr;
    std::optional<std::filesystem::path> save; ///< In place of the room's, unless the match has been edited.
    std::filesystem::path recording;           ///< Any earlier one is finished. Empty records nothing.
};

struct RoomFigures {
    std::uint32_t players = 0; ///< Bots included.
    std::uint32_t players_peak = 0;
    std::uint64_t late_ticks = 0;       ///< Run a whole tick or more after they were due.
    std::uint64_t inputs = 0;           ///< Player-ticks of network players.
    std::uint64_t inputs_late = 0;      ///< Those whose controls had not arrived.
    std::uint64_t input_lead_total = 0; ///< Ticks that the others had to spare, added up.
    std::uint64_t updates_withheld = 0; ///< Put off to a later snapshot by the budget.
    std::uint64_t packets_rejected = 0;
    std::uint64_t desyncs = 0; ///< That clients reported.
    std::uint64_t script_faults = 0;
    std::uint64_t refusals = 0;
    net::Traffic traffic;

    RoomFigures& operator+=(const RoomFigures& other); ///< Of the peaks, it keeps the greater.
};

/// One match: the authoritative world, and everyone who is connected to it. It reads no clock, and never blocks on
/// the network. Its time stands still while nobody is in it.
///
/// For local play, give it a net::MemoryNetwork's listen() and a net::ClientSession that network's dial(). Each frame,
/// update the room and then the session with the same time; to pause, hold that time still. The inputs feed suits it
/// best, since nothing is then drawn late. To host, add a net::listen_udp() transport as well, and update the room from
/// a thread of its own.
class Room {
public:
    /// Starts on the game's first level. Fails for options that the game rules out, or a bad save or recording.
    static Result<std::unique_ptr<Room>> open(std::shared_ptr<const content::LoadedGame> game, RoomOptions options);

    /// Fails for options that the game rules out, and touches no file.
    static Result<void> check(const content::LoadedGame& game, RoomOptions options);

    Room(const Room&) = delete;
    Room& operator=(const Room&) = delete;
    ~Room(); ///< Closes, if it has not.

    /// Takes clients from this transport too.
    void listen(std::unique_ptr<net::Transport> transport);

    /// Takes a client that someone else has shaken hands with and checked. Its events come on the first transport.
    void admit(const JoinRequest& request, net::Time now);

    /// Receives, runs the ticks that are due, and sends.
    void update(net::Time now, std::uint32_t max_ticks = UINT32_MAX);

    /// Whether update() has nothing to do until a client or an order comes.
    bool is_asleep() const;

    /// When update() next has a tick to run.
    net::Time next_tick_time() const;

    /// Takes effect on the next tick. `level` is an index in Game::levels.
    void change_level(std::uint16_t level);

    /// From NAME=VALUE. It takes effect on the next tick.
    Result<void> set_option(std::string_view setting);

    /// Starts the match afresh on the next tick, with the same players and options, from any save of this game.
    Result<void> load(const std::filesystem::path& save);

    /// The same, with the saved variables as they are.
    void restart();

    /// From now on it has this many bots, as far as people leave them seats.
    Result<void> set_bots(std::uint32_t count);
    /// What it was last set to, by an operator or its owner.
    std::optional<std::uint32_t> wanted_bots() const;

    /// A locked room takes nobody new. Those who are in it can still resume.
    void set_locked(bool is_locked);
    const Door& door() const;

    /// Gives the room to the first client that matches. False if none does.
    bool set_owner(const std::function<bool(const Credentials&)>& matches);

    /// Goes on with another version of the game, or from an earlier world. Each client resumes in its seats, and is
    /// sent the game. The feed stays. After a failure, the match goes on as it was.
    Result<void> reload(const Reload& next);

    /// Takes a sim::edit_input() for the next tick. The save is brought up to date, and the match then keeps none.
    void edit(sim::Input input);

    /// Writes in the chat, as the server.
    void say(const std::string& text);

    /// Sends away the clients that match, who cannot resume. Returns how many there were.
    std::size_t kick(const std::function<bool(const Credentials&)>& matches, const std::string& reason);

    /// Records from now on in a new file, and finishes the last. After a failure, the last goes on.
    Result<void> record_to(const std::filesystem::path& path);
    std::uint64_t recording_bytes() const;
    void stop_recording();                 ///< Finishes the file, and the match plays on.
    std::string recording_failure() const; ///< What stopped the last recording, or empty.

    /// Nothing without a save file.
    std::optional<content::SaveHealth> save_health() const;
    /// Writes the save as close() would, and the match plays on.
    Result<void> write_save();

    /// Tells every client why, and finishes the save and the recording, whose failure is the error. No tick follows;
    /// further updates only see the farewells out.
    Result<void> close(const std::string& reason = "The server has closed.");

    /// Closes without trusting the world, which is neither saved nor recorded any further.
    void abandon(const std::string& reason);

    bool has_guests() const; ///< Those who are still loading count too.
    std::vector<GuestInfo> guests() const;
    std::vector<GuestInfo> loading_guests() const; ///< Those who are welcome, and have yet to enter.
    std::uint64_t guest_changes() const;           ///< Goes up when one comes or goes, or changes its players.

    const std::shared_ptr<const content::LoadedGame>& game() const;
    const sim::World& world() const;
    content::Feed feed() const;
    RoomFigures figures() const;

private:
    class Implementation;
    explicit Room(std::unique_ptr<Implementation> self);
    std::unique_ptr<Implementation> self_;
};

} // namespace tactus::server
