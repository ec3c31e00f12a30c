#pragma once

#include "server/host/bans.h"
#include "server/host/player_rooms.h"
#include "server/host/room_scheduler.h"
#include "server/host/ticket_checker.h"
#include "server/room/handshakes.h"

namespace tactus::server {

/// Shakes hands with each new client, checks it, and sends it to its room. So strangers cost the rooms' threads
/// nothing, and none of them opens a room.
class Admission {
public:
    struct Options {
        Handshakes::Options handshakes;
        std::string first_room;
        PlayerRooms::Options rooms;
        std::optional<TicketChecker> tickets;
    };

    /// All three must outlive it.
    Admission(Options options, SharedTransport& port, RoomScheduler& scheduler, Bans& bans);

    void update(net::Time now, bool is_draining);

    Handshakes& handshakes() { return handshakes_; }

private:
    /// The tickets of those whom their rooms have turned away. The rooms' threads add to it.
    struct UnusedTickets {
        std::mutex mutex;
        std::vector<net::Ticket> tickets;
    };

    /// Whether its address has all the clients that it may, with those who may yet resume.
    bool is_address_full(const JoinRequest& request, const std::string& room) const;

    /// The error is a sentence for the player.
    Result<void> let_in(JoinRequest request, bool is_draining);

    /// Likewise. A room that is not `is_chosen` is that of a place which the client has already.
    Result<void> send_to_room(JoinRequest request, const std::string& room, bool is_chosen,
                              const std::optional<net::Ticket>& ticket);

    Options options_;
    SharedTransport& port_;
    RoomScheduler& scheduler_;
    Bans& bans_;
    Handshakes handshakes_;
    PlayerRooms rooms_;
    std::shared_ptr<UnusedTickets> unused_ = std::make_shared<UnusedTickets>();
};

} // namespace tactus::server
