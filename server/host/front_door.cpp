#include "server/host/front_door.h"

#include "net/protocol/identity.h"
#include "server/settings.h"

namespace tactus::server {
namespace {

constexpr std::size_t max_events_per_update = 1024;

} // namespace

FrontDoor::FrontDoor(Options options, Switchboard& switchboard, Hall& hall, Bans& bans)
    : options_(std::move(options)), switchboard_(switchboard), hall_(hall), bans_(bans),
      handshakes_(switchboard.front(), options_.handshakes) {}

void FrontDoor::update(net::Time now, bool is_draining) {
    for (std::size_t count = 0; count < max_events_per_update; ++count) {
        const std::optional<net::Transport::Event> event = switchboard_.front().receive(now);
        if (!event) {
            break;
        }
        if (std::optional<Arrival> arrival = handshakes_.read(*event, now)) {
            if (const Result<void> entered = let_in(*arrival, is_draining); !entered) {
                handshakes_.refuse(arrival->link, arrival->credentials.host, entered.error().message);
            }
        }
    }
    handshakes_.expire(now);
}

Result<void> FrontDoor::let_in(Arrival arrival, bool is_draining) {
    // One that resumes has no ticket left to show. Its room lets it in on its token, or not at all.
    const bool is_new = !arrival.is_resuming();
    Credentials& client = arrival.credentials;
    std::string room = arrival.join.room;
    std::optional<net::Ticket> ticket;
    if (is_new && options_.tickets) {
        Result<net::Ticket> checked = options_.tickets->check(arrival.join.ticket, room);
        if (!checked) {
            return checked.error();
        }
        ticket = std::move(checked).value();
        client = {client.host, net::owner_named(ticket->player), ticket->name, ticket->seats};
        room = room.empty() ? ticket->room : room;
    }
    if (const std::optional<Ban> ban = bans_.find(client)) {
        return Error{ban->sentence()};
    }
    if (is_new && is_draining) {
        return Error{"The server is about to close, and takes nobody new."};
    }
    if (const std::uint32_t most = options_.handshakes.max_per_address;
        is_new && most != 0 && switchboard_.peers_past_the_front(client.host) >= most) {
        return Error{too_many_from_address};
    }

    room = room.empty() ? options_.first_room : room;
    if (!is_room_name(room)) {
        return Error{"A room's name has " + std::string(room_name_rule) + "."};
    }
    const RoomPlan* plan = hall_.plan_of(room);
    plan = plan == nullptr && is_new ? options_.on_demand : plan;
    if (plan == nullptr) {
        return Error{is_new ? "The server has no room called '" + room + "'." : place_is_gone};
    }
    if (const std::optional<std::string> reason = arrival.password_refusal(plan->password)) {
        return Error{*reason};
    }

    switchboard_.hold(arrival.link.peer());
    const auto admit = [arrival](HostedRoom& hosted) { hosted.admit(arrival, net::steady_now()); };
    if (!hall_.post(room, admit, plan)) {
        return Error{"The server has as many rooms open as it can hold."};
    }
    if (ticket) {
        options_.tickets->spend(*ticket);
    }
    return {};
}

} // namespace tactus::server
