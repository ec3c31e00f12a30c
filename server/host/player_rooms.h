#pragma once

#include "server/host/address_limit.h"
#include "server/host/fleet.h"
#include "server/host/room_scheduler.h"
#include "server/room/handshakes.h"

namespace tactus::server {

/// Whether anyone may learn of it, and quick match may choose it.
bool is_listed(const RoomStatus& room);

/// For people, and so with those of bots that make way for them.
std::uint32_t free_seats(const RoomStatus& room);

/// Chooses the room for a client that is new, and bounds what strangers can open or guess.
class PlayerRooms {
public:
    struct Options {
        // All are null if clients may not open rooms.
        const RoomSpec* by_name = nullptr;
        const RoomSpec* private_room = nullptr;
        const RoomSpec* public_room = nullptr;
        std::string game;                  ///< The name of the one that quick match plays.
        std::uint32_t max_per_address = 0; ///< Rooms that are open. 0 is no limit.
        net::message::Directions ports;
        Fleet* fleet = nullptr; ///< If set, rooms with codes are there, and none is here.
    };
    struct Choice {
        std::string room;
        const RoomSpec* spec = nullptr;
    };

    /// Both must outlive it.
    PlayerRooms(Options options, const RoomScheduler& scheduler, Handshakes& handshakes);

    /// `room` is what the client named, unless it asks for an opening. One that a ticket names is no guess, and is
    /// not the address's to answer for. The error is a sentence for the player.
    Result<Choice> choose(const JoinRequest& request, const std::string& room, bool is_vouched_for);

    /// Call it once the client is on its way to the room.
    void note_entry(JoinRequest& request, const Choice& choice, bool is_vouched_for);

    bool is_for_fleet(const JoinRequest& request, const std::string& room) const;
    /// The client is answered from a later update().
    Result<void> ask_fleet(const JoinRequest& request, const std::string& room);

    void update(net::Time now);

private:
    std::optional<Choice> find_public_room(const JoinRequest& request) const;
    Result<Choice> open(const JoinRequest& request, Choice choice, bool is_vouched_for);

    Options options_;
    const RoomScheduler& scheduler_;
    Handshakes& handshakes_;
    net::Time now_{};
    AddressLimit guesses_;
    AddressLimit allocations_;
    std::map<std::string, std::string> openers_; ///< Their hosts, by room. Some of those rooms have closed.
    std::map<net::PeerId, JoinRequest> waiting_; ///< For the fleet's answer.
};

} // namespace tactus::server
