#include "server/host/admission.h"

#include "net/protocol/identity.h"
#include "net/protocol/messages.h"

namespace tactus::server {
namespace {

constexpr std::size_t max_events_per_update = 1024;

/// A room lists a guest soon after its Welcome, which is long before its client could find the link dead.
std::optional<Credentials> holder_of(const net::Key& token, const std::string& room, const RoomScheduler& scheduler) {
    for (const RoomScheduler::Status all = scheduler.status();
         const std::shared_ptr<const RoomStatus>& status : all.rooms) {
        for (const std::vector<GuestInfo>* guests : {&status->guests, &status->loading_guests}) {
            for (const GuestInfo& guest : *guests) {
                if (status->name == room && net::same_secret(guest.resume_token, token)) {
                    return guest.credentials;
                }
            }
        }
    }
    return std::nullopt;
}

} // namespace

Admission::Admission(Options options, SharedTransport& port, RoomScheduler& scheduler, Bans& bans)
    : options_(std::move(options)), port_(port), scheduler_(scheduler), bans_(bans),
      handshakes_(port.newcomers(), options_.handshakes) {}

void Admission::update(net::Time now, bool is_draining) {
    std::unique_lock lock(unused_->mutex);
    const std::vector<net::Ticket> unused = std::exchange(unused_->tickets, {});
    lock.unlock();
    for (const net::Ticket& ticket : unused) {
        options_.tickets->give_back(ticket);
    }
    for (std::size_t count = 0; count < max_events_per_update; ++count) {
        const std::optional<net::Transport::Event> event = port_.newcomers().receive(now);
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

bool Admission::is_address_full(const Arrival& arrival, const std::string& room) const {
    const std::uint32_t most = options_.handshakes.max_per_address;
    if (most == 0) {
        return false;
    }
    const Credentials& client = arrival.credentials;
    const bool takes_own_place = !arrival.is_resuming() && !arrival.join.names.empty();
    std::size_t present = 0;
    std::size_t absent = 0;
    for (const RoomScheduler::Status all = scheduler_.status();
         const std::shared_ptr<const RoomStatus>& status : all.rooms) {
        for (const GuestInfo& guest : status->guests) {
            if (guest.credentials.host != client.host) {
                continue;
            }
            if (guest.is_connected) {
                ++present;
            } else if (!takes_own_place || status->name != room || guest.credentials.owner != client.owner) {
                ++absent;
            }
        }
    }
    // Those who are loading are not listed yet, and those whose link has just gone are still listed as present.
    return std::max(present, port_.admitted_peers(client.host)) + absent >= most;
}

Result<void> Admission::let_in(Arrival arrival, bool is_draining) {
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
    room = room.empty() ? options_.first_room : room;

    // One that resumes has no ticket left to show. Its token says who it is, and without one it learns nothing.
    const std::optional<Credentials> holder =
        is_new ? std::nullopt : holder_of(arrival.join.resume_token, room, scheduler_);
    client.owner = holder ? holder->owner : client.owner;
    if (const std::optional<Ban> ban = bans_.find(client)) {
        return Error{ban->sentence()};
    }
    if (!is_new && !holder) {
        return Error{place_is_gone};
    }
    if (is_new && is_draining) {
        return Error{"The server is about to close, and takes nobody new."};
    }
    if ((!holder || holder->host != client.host) && is_address_full(arrival, room)) {
        return Error{too_many_from_address};
    }

    if (!net::is_room_name(room)) {
        return Error{"A room's name has " + std::string(net::room_name_rule) + "."};
    }
    const RoomSpec* spec = scheduler_.spec_of(room);
    spec = spec == nullptr && is_new ? options_.on_demand : spec;
    if (spec == nullptr) {
        return Error{is_new ? "The server has no room called '" + room + "'." : place_is_gone};
    }
    if (const std::optional<std::string> reason = arrival.password_refusal(spec->password)) {
        return Error{*reason};
    }

    port_.hold(arrival.link.peer());
    const auto admit = [arrival, ticket, unused = unused_](HostedRoom& hosted) {
        if (!hosted.admit(arrival, net::steady_now()) && ticket) {
            const std::scoped_lock lock(unused->mutex);
            unused->tickets.push_back(*ticket);
        }
    };
    if (!scheduler_.post(room, admit, spec)) {
        return Error{"The server has as many rooms open as it can hold."};
    }
    if (ticket) {
        options_.tickets->spend(*ticket);
    }
    return {};
}

} // namespace tactus::server
