#pragma once

#include "server/room/connections.h"
#include "server/room/feed.h"
#include "server/room/match.h"

#include <list>

namespace tactus::server {

/// The clients of a room, from their Join until they leave or their time to resume runs out.
class Guests {
public:
    /// All must outlive it. `host_feed` is an inputs feed for the host alone, or null.
    Guests(const content::LoadedGame& game, const RoomOptions& options, Connections& connections, Match& match,
           Feed& feed, Feed* host_feed);

    void read(const Connections::Event& event, net::Time now);

    /// A connection's first event. `refusal_if_new` is as JoinRequest has it.
    void read_join(ConnectionId id, const net::message::Join& join, const std::string& refusal_if_new, net::Time now);

    /// Lets go of those who have been silent or away for too long.
    void expire(net::Time now);

    /// Whether anyone is past the download.
    bool has_audience() const;

    /// Gives the match everyone's controls and commands for its next tick.
    void apply_inputs(net::Time now);

    /// Call after the room has dropped ticks that it owed.
    void restart_clocks();

    void send(net::Time now);

    void broadcast(const net::Message& message);
    std::size_t kick(const std::function<bool(const Credentials&)>& matches, const std::string& reason);

    /// Takes the guests of a room whose process died, as if each had just lost its link. The match has their seats.
    void recover(std::span<const GuestInfo> guests);

    /// Those have lost their links only to a reload, so their coming back is no news.
    void expect_quiet_returns() { are_returns_quiet_ = true; }

    /// Whether any of those has yet to come back.
    bool is_awaited() const { return std::ranges::any_of(guests_, &Guest::is_recovered); }

    bool empty() const { return guests_.empty(); }
    std::vector<GuestInfo> list() const;
    std::vector<GuestInfo> list_loading() const;
    std::uint64_t changes() const { return changes_; }

    /// The counts that are kept here.
    RoomFigures figures() const { return figures_; }

private:
    struct Guest {
        std::optional<ConnectionId> connection; ///< Empty while it is away.
        net::Key resume_token{};
        std::uint64_t client_id = 0;
        Credentials credentials;
        std::vector<std::string> names;
        std::string spectator_name;    ///< As it is shown, once the guest has entered.
        std::optional<sim::Cell> team; ///< The last that its first player was on.
        net::Viewer viewer;            ///< Has its seats.
        bool has_entered = false;
        bool is_recovered = false;     ///< And not back yet.
        net::Time deadline{};          ///< For its next sign of life, or its return.
        net::Time download_deadline{}; ///< Set once, so that coming back wins no time.
        std::uint8_t ping = 0;
        RateLimit chat{1, 5};
        net::CommandQueue commands;
        /// The tick until which its players hold what they held in a recovered world, unless an input comes first.
        std::uint64_t holds_controls_until = 0;

        // Of its present connection.
        bool may_download = false;
        net::Upload pack;
        std::unique_ptr<Stream> stream; ///< Null until it is ready.
    };

    Result<void> prepare_download();
    Guest* find_resuming(const net::Key& resume_token);
    Guest* find_predecessor(const Credentials& client, const net::message::Join& join, net::Time now);
    Guest& add(const Credentials& client, const net::message::Join& join);
    void welcome(Guest& guest, ConnectionId id, const net::message::Join& join, net::Time now);
    std::optional<std::string> why_refused(const Credentials& client, const net::message::Join& join);
    std::optional<std::string> why_it_lacks_the_game(const net::message::Join& join);
    void read_message(Guest& guest, const net::Message& message, net::Time now);
    void read_packet(Guest& guest, const net::Packet& packet, net::Time now);
    void enter(Guest& guest, net::Time now);
    void set_players(Guest& guest, std::vector<std::string> names);
    /// `wanted`, with a number if someone else here has that name. `seat` is none for a spectator.
    std::string unique_name(const Guest& guest, std::optional<std::uint16_t> seat, const std::string& wanted) const;
    void read_chat(Guest& guest, const net::message::Chat& chat, net::Time now);
    void note_team(Guest& guest) const;
    void detach(Guest& guest);
    void disconnect(Guest& guest, const std::optional<net::message::Farewell>& farewell);
    void lose(Guest& guest, net::Time now);
    void remove(Guest& guest, const std::string& why);
    void send_pings();
    std::size_t spectators() const;
    GuestInfo info_of(const Guest& guest) const;
    std::string describe(const Guest& guest) const;
    bool is_host(const Credentials& client) const;
    bool has_host_feed(const Guest& guest) const { return host_feed_ != nullptr && is_host(guest.credentials); }
    Feed& feed_of(const Guest& guest) const { return has_host_feed(guest) ? *host_feed_ : feed_; }
    net::Link& link_of(const Guest& guest) { return connections_.link(*guest.connection); }

    const content::LoadedGame& game_;
    const RoomOptions& options_;
    Connections& connections_;
    Match& match_;
    Feed& feed_;
    Feed* host_feed_;
    net::Key public_digest_; ///< The whole game's digest would let a client try guesses at its private values.
    net::message::Welcome welcome_;
    std::shared_ptr<const net::Bytes> pack_;
    std::list<Guest> guests_;
    std::map<ConnectionId, Guest*> by_connection_;
    net::Time next_pings_{};
    RoomFigures figures_;
    std::uint64_t changes_ = 0;
    bool are_returns_quiet_ = false;
};

} // namespace tactus::server
