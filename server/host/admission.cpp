#include "server/host/admission.h"

#include "net/protocol/identity.h"
#include "net/protocol/messages.h"
#include "net/transport/prefix.h"

namespace tactus::server {
namespace {

constexpr std::size_t max_events_per_update = 1024;

/// The guest whose place a client asks for: by its token, or as one that was started again.
bool is_own_place(const GuestInfo& guest, const JoinRequest& request) {
    if (request.is_resuming()) {
        return net::same_secret(guest.resume_token, request.join.resume_token);
    }
    return guest.credentials.owner == request.credentials.owner &&
           std::ranges::count(request.join.clients.ended, guest.client_id) != 0;
}

/// A room lists a guest soon after its Welcome, which is long before its client could find the link dead.
std::optional<Credentials> holder_of(const JoinRequest& request, const std::string& room,
                                     const RoomScheduler& scheduler) {
    for (const RoomScheduler::Status all = scheduler.status();
         const std::shared_ptr<const RoomStatus>& status : all.rooms) {
        for (const std::vector<GuestInfo>* guests : {&status->guests, &status->loading_guests}) {
            for (const GuestInfo& guest : *guests) {
                if (status->name == room && is_own_place(guest, request)) {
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
      handshakes_(port.newcomers(), options_.handshakes), rooms_(options_.rooms, scheduler, handshakes_) {}

void Admission::update(net::Time now, bool is_draining) {
    std::unique_lock lock(unused_->mutex);
    const std::vector<net::Ticket> unused = std::exchange(unused_->tickets, {});
    lock.unlock();
    for (const net::Ticket& ticket : unused) {
        options_.tickets->give_back(ticket);
    }
    rooms_.update(now);
    for (std::size_t count = 0; count < max_events_per_update; ++count) {
        const std::optional<net::Transport::Event> event = port_.newcomers().receive(now);
        if (!event) {
            break;
        }
        if (std::optional<JoinRequest> request = handshakes_.read(*event, now)) {
            if (const Result<void> entered = let_in(*request, is_draining); !entered) {
                handshakes_.refuse(request->link, request->credentials.host, entered.error().message);
            }
        }
    }
    handshakes_.expire(now);
}

bool Admission::is_address_full(const JoinRequest& request, const std::string& room) const {
    const std::uint32_t most = options_.handshakes.max_per_address;
    if (most == 0) {
        return false;
    }
    const Credentials& client = request.credentials;
    const bool takes_own_place = !request.is_resuming() && !request.join.names.empty();
    std::size_t present = 0;
    std::size_t absent = 0;
    for (const RoomScheduler::Status all = scheduler_.status();
         const std::shared_ptr<const RoomStatus>& status : all.rooms) {
        for (const GuestInfo& guest : status->guests) {
            if (!net::share_a_prefix(guest.credentials.host, client.host)) {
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

Result<void> Admission::let_in(JoinRequest request, bool is_draining) {
    const bool is_new = !request.is_resuming();
    Credentials& client = request.credentials;
    net::Opening& opening = request.join.opening;
    opening = is_new ? opening : net::Opening::none;
    std::string room = opening == net::Opening::none ? request.join.room : "";
    std::optional<net::Ticket> ticket; // To spend.
    std::string& refusal_if_new = request.refusal_if_new;
    if (is_new && options_.tickets) {
        // One that is used or out of date still says who this is, in case they have a place already.
        const Result<net::Ticket> checked = options_.tickets->check(request.join.ticket, room);
        const Result<net::Ticket> shown = checked ? checked : options_.tickets->read(request.join.ticket);
        if (!shown) {
            return checked.error();
        }
        if (checked) {
            ticket = *checked;
        } else {
            refusal_if_new = checked.error().message;
        }
        client = {client.host, net::owner_named(shown->player), shown->name, shown->seats};
        room = room.empty() ? shown->room : room;
        opening = shown->room.empty() ? opening : net::Opening::none;
    }
    room = room.empty() ? options_.first_room : room;

    // One that resumes has no ticket left to show. Its token says who it is, and without one it learns nothing.
    const std::optional<Credentials> holder =
        opening == net::Opening::none ? holder_of(request, room, scheduler_) : std::nullopt;
    if (!holder && !refusal_if_new.empty()) {
        return Error{refusal_if_new};
    }
    client.owner = holder ? holder->owner : client.owner;
    if (const std::optional<Ban> ban = bans_.find(client)) {
        return Error{ban->sentence()};
    }
    if (!is_new && !holder) {
        return Error{place_is_gone};
    }
    if (is_new && is_draining) {
        refusal_if_new = "The server is about to close, and takes nobody new.";
        if (!holder) {
            return Error{refusal_if_new};
        }
    }
    const bool keeps_address = holder && net::share_a_prefix(holder->host, client.host);
    if ((is_new || !keeps_address) && is_address_full(request, room)) {
        if (!keeps_address) {
            return Error{too_many_from_address};
        }
        refusal_if_new = refusal_if_new.empty() ? too_many_from_address : refusal_if_new;
    }

    if (!net::is_room_name(room)) {
        return Error{"A room's name has " + std::string(net::room_name_rule) + "."};
    }
    return send_to_room(std::move(request), room, !holder, ticket);
}

Result<void> Admission::send_to_room(JoinRequest request, const std::string& room, bool is_chosen,
                                     const std::optional<net::Ticket>& ticket) {
    const bool is_vouched_for = ticket && !ticket->room.empty();
    const bool is_for_fleet = is_chosen && rooms_.is_for_fleet(request, room);
    // A front asks for the password of its own first room.
    const Result<PlayerRooms::Choice> choice =
        is_chosen && !is_for_fleet
            ? rooms_.choose(request, room, is_vouched_for)
            : PlayerRooms::Choice{room, scheduler_.spec_of(is_for_fleet ? options_.first_room : room)};
    if (!choice || choice->spec == nullptr) {
        return choice ? Error{place_is_gone} : choice.error();
    }
    const RoomSpec* spec = choice->spec;
    if (const std::optional<std::string> reason = request.password_refusal(spec->password)) {
        handshakes_.refuse(request.link, request.credentials.host, *reason, net::Remedy::password);
        return {};
    }

    if (is_for_fleet) {
        return rooms_.ask_fleet(request, room);
    }
    rooms_.note_entry(request, *choice, is_vouched_for);
    port_.hold(request.link.peer());
    const auto admit = [request, ticket, unused = unused_](HostedRoom& hosted) {
        if (!hosted.admit(request, net::steady_now()) && ticket) {
            const std::scoped_lock lock(unused->mutex);
            unused->tickets.push_back(*ticket);
        }
    };
    if (!scheduler_.post(choice->room, admit, spec, static_cast<std::uint32_t>(request.join.names.size()))) {
        return Error{"The server has as many rooms open as it can hold."};
    }
    if (ticket) {
        options_.tickets->spend(*ticket);
    }
    return {};
}

} // namespace tactus::server
