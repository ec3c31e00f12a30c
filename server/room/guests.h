#pragma once

#include "content/save/parcel.h"
#include "net/protocol/carried_parts.h"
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

    // The owner and the door, in ownership.cpp.
    const Door& door() const { return door_; }
    void set_door(Door door);
    void set_locked(bool is_locked);
    Result<void> set_bots(std::uint32_t count);
    bool set_owner(const std::function<bool(const Credentials&)>& matches);

    // Carried values, in carrying.cpp.
    void note_carried_values();   ///< Call after each step.
    void return_carried_values(); ///< Sends everyone theirs at once.
    /// Call when the match is to load another save, which must not reach anyone's own.
    void keep_carried_values();

    bool empty() const { return guests_.empty(); }
    std::vector<GuestInfo> list() const;
    std::vector<GuestInfo> list_loading() const;
    std::uint64_t changes() const { return changes_; }

    /// The counts that are kept here.
    RoomFigures figures() const { return figures_; }

private:
    /// A client that notices first has begun to resume by then.
    static constexpr net::Time silence_limit = std::chrono::seconds(5);
    static constexpr net::Time loading_limit = std::chrono::seconds(30);

    /// Of a client that has brought its own saved values.
    struct Carrier {
        content::Parcel at_home; ///< What its save has, or will once all that was sent has come.
        content::Parcel latest;  ///< What it should have.
        bool has_news = false;
        net::Time next_send{};
    };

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

        std::uint32_t id = 0;
        bool is_owner = false;
        RateLimit orders{10, 30};
        RateLimit restarts{1, 3}; ///< And changes of level, which cost as much.

        std::optional<Carrier> carrier;
        bool may_bring_world = false; ///< It has opened the room, and has yet to enter.
        bool keeps_world = false;

        // Of its present connection.
        bool may_download = false;
        std::optional<net::CarriedParts> arriving; ///< Until its one parcel has come.
        std::optional<net::RoomState> told;        ///< The last that it was sent, or knows without.
        net::Upload pack;
        std::unique_ptr<Stream> stream; ///< Null until it is ready.
    };

    Result<void> prepare_download();
    // Joining, in joining.cpp.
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
    void give_role(Guest& newcomer, const net::message::Join& join);
    void pass_role_on();
    std::optional<std::string> why_kept_out(const Credentials& client) const;
    void obey(Guest& guest, const net::Order& order, net::Time now);
    Result<void> carry_out(Guest& guest, const net::Order& order, net::Time now);
    Result<void> ban(const Guest& target);
    std::optional<std::uint16_t> owners_seat() const;
    std::string name_of(const Guest& guest) const;
    void send_room_state();
    void tell(Guest& guest, const std::string& text);
    void read_carried(Guest& guest, const net::message::Carried& part);
    void bring_values(const Guest& guest, std::size_t player);
    void bring_world(Guest& guest);
    void collect_values(Guest& guest);
    void send_values(Guest& guest, net::Time now);
    void return_values(Guest& guest);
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
    Door door_;
    bool is_collection_owed_ = false; ///< Carried values were due to be taken, but the world was not ready.
    std::uint32_t last_id_ = 0;
    std::pair<std::uint64_t, std::uint32_t> told_of_{}; ///< `changes_` and the bots, as of the last RoomState.
    bool are_returns_quiet_ = false;
};

} // namespace tactus::server
