#pragma once

#include "content/game/loaded_game.h"
#include "net/prediction/view_events.h"
#include "net/protocol/keys.h"
#include "net/protocol/remedy.h"
#include "net/protocol/room_state.h"
#include "net/transport/transport.h"
#include "sim/world.h"

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>

namespace tactus::net {

inline constexpr std::size_t max_local_players = 4;

class RoomFinder;

struct SessionOptions {
    std::vector<std::string> players{"Player"}; ///< The names of the local players. With none, it spectates.
    std::string password;
    std::string room;    ///< Empty for the ticket's, or the server's first.
    std::string ticket;  ///< From a matchmaker.
    Key player_secret{}; ///< What a game's save knows these players by. With zero, they are strangers each time.
    std::string server_name = "the server"; ///< For messages, and to look its key up by: "example.org:7460".

    /// A copy of the game that is at hand. If its logic is the server's, nothing is downloaded.
    std::shared_ptr<const content::LoadedGame> game;
    std::filesystem::path pack_cache;     ///< A folder for downloaded packs. Empty keeps none.
    std::filesystem::path known_servers;  ///< A file that pins each server's key on first use. Empty pins none.
    std::filesystem::path desync_reports; ///< A folder. Empty saves none.

    /// Ticks, up to 10, in place of the game's choice. On the inputs feed, each spares a tick of rollback.
    std::optional<std::uint32_t> input_delay;
    bool hides_private = false; ///< view() has only those private values that the state feed would send.
    bool is_drawn = true;       ///< Otherwise view() is never filled.

    /// A folder where this machine's clients note that they run, so that one which is started again takes back its
    /// seats at once. With none, that takes a second of silence, and a new ticket.
    std::filesystem::path client_registry;

    /// On the inputs feed, it is called with each confirmed world and the inputs that led to it; or with null for
    /// those, if the server sent that world whole.
    std::function<void(const sim::State& world, const std::vector<sim::Input>* inputs)> on_confirmed;

    std::string spectator_name;    ///< What the chat calls it while it has no players.
    std::optional<Key> server_key; ///< If it is known beforehand, no other will do, and `known_servers` is not used.

    /// If set, it chooses the server and the room, and the session is made with no transport.
    std::shared_ptr<RoomFinder> finder;

    /// For a game that carries saved variables. The first gives the parcel to bring, or nothing, each time that the
    /// session enters the room; the second takes each parcel of changes. See content::HomeSave.
    std::function<Bytes(const std::shared_ptr<const content::LoadedGame>& game, bool with_world)> bring;
    std::function<void(ByteSpan parcel)> on_carried;
};

struct Address;

/// Options for playing on a server over UDP, with the user's own cache, pinned keys and report folder.
SessionOptions options_for(const Address& server);

enum class Phase : std::uint8_t {
    connecting,
    downloading, ///< The game: see progress().
    joining,     ///< game() is ready; the world and the clock are on their way.
    playing,
    resuming, ///< The link dropped, and is being made again. The view stands still.
    ended,    ///< See end_reason().
};

struct Progress {
    std::uint64_t bytes = 0;
    std::uint64_t total_bytes = 0;
};

/// What to draw: `previous` blended toward `current`. They are a tick apart, with corrections already smoothed. An
/// object is the same one in both if its slot and key agree. Valid until the next update().
struct View {
    const sim::State* previous = nullptr;
    const sim::State* current = nullptr;
    float blend = 0; ///< From 0 to 1.
};

struct PlayerInfo {
    std::string name; ///< Printable UTF-8. Empty for a free seat.
    bool is_bot = false;
    std::uint32_t ping_ms = 0;
};

struct ChatLine {
    std::string name; ///< Both are printable UTF-8.
    std::string text;
    bool is_team = false;
};

enum class LinkTrouble : std::uint8_t { none, lag, loss };

/// Counts run from the start of the session.
struct NetworkFigures {
    Time round_trip{};
    float loss = 0; ///< The share of the server's recent packets that did not arrive.
    Traffic traffic;
    std::int32_t input_lead = 0;       ///< Ticks that the latest input had to spare at the server; below 0 was late.
    std::uint32_t predicted_ticks = 0; ///< How far the predicted world is ahead of the confirmed one.
    std::uint32_t input_delay = 0;     ///< Ticks from a press to the tick that shows it.
    std::uint64_t rollbacks = 0;
    std::uint64_t corrections = 0; ///< Rollbacks that moved a local player's avatar.
    std::uint64_t hash_checks = 0;
    std::uint64_t desyncs = 0; ///< Checks that failed. Each is healed by fresh state.
    std::uint64_t resumes = 0;
    LinkTrouble trouble = LinkTrouble::none; ///< What a player should be shown now.
    std::uint32_t tries = 0;                 ///< At getting back in, while the link is down. Otherwise 0.
};

/// One connection to a room, from the handshake to the worlds to draw. No call blocks on the network.
class ClientSession {
public:
    ClientSession(std::unique_ptr<Transport> transport, SessionOptions options);
    ClientSession(const ClientSession&) = delete;
    ClientSession& operator=(const ClientSession&) = delete;
    ~ClientSession(); ///< Leaves, if it has not.

    /// What a local player holds now. A button, or an axis pushed all the way, counts even if it is let go before
    /// the next tick.
    void set_controls(std::size_t local_player, const sim::Controls& controls);

    /// Has a local player send one of Game::commands with the next tick's controls. While the session lasts it runs
    /// exactly once, and in order. False, with nothing sent, if there is no such player, if the game does not accept
    /// these arguments, or if 32 commands are on their way.
    bool send_command(std::size_t local_player, std::uint64_t command, std::span<const sim::Cell> arguments);

    /// Receives, predicts the ticks that are due, and sends. Call it every frame, after set_controls().
    void update(Time now);

    /// Renames, adds or removes local players, the last first. seats() follows when the server agrees; it stays
    /// shorter if the room is full.
    void set_players(std::vector<std::string> names);

    /// Whose surroundings a spectator is sent. Until then, or once that player leaves, it is the lowest seat's.
    void follow(std::uint16_t seat);
    std::uint16_t followed() const;

    /// Whether the server has given fewer seats than were asked for, since the last call.
    bool take_seat_refusal();

    /// A spectator's team is the other spectators.
    void say(std::string_view text, bool to_team = false);

    /// Who owns the room. If this client does, the room obeys its orders, which are not repeated over a lost link.
    const RoomState& room_state() const;
    void order(const Order& order);

    /// For a client in its room's process, after server::Room::reload(): it forgets its worlds, and resumes with this
    /// game. Any other client is sent the game, and game() then changes by itself.
    void rejoin(std::shared_ptr<const content::LoadedGame> game);

    /// Frees the seats at once, where a dropped link would keep them for a while.
    void leave();

    Phase phase() const;
    Progress progress() const;
    const std::string& end_reason() const; ///< A sentence for the player.
    bool has_failed() const;               ///< It was refused or lost, not left or closed by its server.
    Remedy remedy() const;                 ///< If it was refused.

    std::shared_ptr<const content::LoadedGame> game() const; ///< Null before Phase::joining.
    content::Feed feed() const;
    std::span<const std::uint16_t> seats() const; ///< Of the local players.
    std::span<const PlayerInfo> players() const;  ///< By seat.

    /// Its worlds are null before Phase::playing, and after that only while it joins a game that has been reloaded.
    View view() const;

    /// The newest world that the server has vouched for, and the one that the next controls will act on. On the state
    /// feed both are partial. Null before Phase::playing.
    const sim::State* confirmed() const;
    const sim::State* predicted() const;

    /// Each gives what has come since it was last called.
    ViewEvents take_events();
    std::vector<ChatLine> take_chat();
    std::vector<std::string> take_warnings(); ///< A desync and where its report went, a cache that cannot be written.

    NetworkFigures figures() const;

private:
    class Implementation;
    std::unique_ptr<Implementation> self_;
};

} // namespace tactus::net
