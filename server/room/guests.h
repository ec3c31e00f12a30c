#pragma once

#include "server/room/feed.h"
#include "server/room/gate.h"
#include "server/room/match.h"

#include <list>

namespace tactus::server {

/// The clients of a room, from their Join until they leave or their time to resume runs out.
class Guests {
public:
    /// All four must outlive it.
    Guests(const content::LoadedGame& game, const RoomOptions& options, Gate& gate, Match& match);

    Result<void> prepare_download();

    void read(const Gate::Event& event, net::Time now);

    /// Lets go of those who have been silent or away for too long.
    void expire(net::Time now);

    /// Whether anyone is past the download.
    bool has_audience() const;

    /// Runs one tick of the match with everyone's inputs.
    void step(net::Time now);

    /// Call after the room has dropped ticks that it owed.
    void restart_clocks();

    void send(net::Time now);

    /// The counts that are kept here.
    RoomFigures figures() const;

private:
    struct Guest {
        std::optional<ConnectionId> connection; ///< Empty while it is away.
        net::Key resume_token{};
        std::string host;
        net::Owner owner = 0;
        std::vector<std::string> names;
        net::Viewer viewer; ///< Has its seats.
        bool has_entered = false;
        net::Time deadline{}; ///< For its next sign of life, or its return.
        std::uint8_t ping = 0;
        RateLimit chat{1, 5};
        net::CommandQueue commands;

        // Of its present connection.
        bool may_download = false;
        net::Upload pack;
        std::unique_ptr<Stream> stream; ///< Null until it is ready.
    };

    void read_join(ConnectionId id, const net::message::Join& join, net::Time now);
    std::optional<std::string> why_refused(const std::string& host, const net::message::Join& join);
    void read_message(Guest& guest, const net::Message& message, net::Time now);
    void read_packet(Guest& guest, const net::Packet& packet, net::Time now);
    void enter(Guest& guest, net::Time now);
    void set_players(Guest& guest, std::vector<std::string> names);
    void read_chat(Guest& guest, const std::string& text, net::Time now);
    void remove_absent(net::Owner owner, net::Time now);
    void detach(Guest& guest);
    void lose(Guest& guest, net::Time now);
    void remove(Guest& guest, const std::string& why);
    void broadcast(const net::Message& message);
    void send_pings();
    std::size_t spectators() const;
    std::string describe(const Guest& guest) const;
    net::Link& link_of(const Guest& guest) { return gate_.link(*guest.connection); }

    const content::LoadedGame& game_;
    const RoomOptions& options_;
    Gate& gate_;
    Match& match_;
    Feed feed_;
    net::message::Welcome welcome_;
    std::shared_ptr<const net::Bytes> pack_;
    std::list<Guest> guests_;
    std::map<ConnectionId, Guest*> by_connection_;
    net::Time next_pings_{};
    RoomFigures figures_;
};

} // namespace tactus::server
