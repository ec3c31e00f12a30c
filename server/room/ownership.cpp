#include "server/room/guests.h"

#include "net/transport/prefix.h"

// The room's owner. Their orders do what an operator's commands do, within this room.

namespace tactus::server {
namespace {

constexpr std::size_t most_room_bans = 200;

} // namespace

bool Door::has_banned(const Credentials& client) const {
    return std::ranges::any_of(bans, [&](const Ban& ban) {
        return ban.client.owner == client.owner ||
               (!ban.client.host.empty() && net::share_a_prefix(ban.client.host, client.host));
    });
}

void Guests::give_role(Guest& newcomer, const net::message::Join& join) {
    // Strangers whom a quick match or a matchmaker has put together get no power over each other.
    const bool has_chosen =
        join.opening == net::Opening::none ? join.ticket.empty() : join.opening != net::Opening::quick_match;
    const bool has_opened = last_id_ == 0 && options_.is_opened_by_client && has_chosen;
    newcomer.id = ++last_id_;
    newcomer.is_owner = has_opened || is_host(newcomer.credentials);
    newcomer.may_bring_world = has_opened && game_.settings.carries_world && !match_.has_own_world();
}

/// To whoever has been here longest: a player before a spectator, and one who is connected before one who is not.
void Guests::pass_role_on() {
    const auto heir = std::ranges::min_element(
        guests_, {}, [](const Guest& guest) { return std::pair(guest.stream == nullptr, guest.viewer.seats.empty()); });
    if (heir != guests_.end()) {
        heir->is_owner = true;
        options_.log(LogLevel::info, describe(*heir) + " now owns the room");
    }
}

bool Guests::set_owner(const std::function<bool(const Credentials&)>& matches) {
    const auto chosen = std::ranges::find_if(guests_, matches, &Guest::credentials);
    if (chosen == guests_.end()) {
        return false;
    }
    for (Guest& guest : guests_) {
        guest.is_owner = &guest == &*chosen;
    }
    ++changes_;
    return true;
}

/// None for a host, whose first player the world knows by their identity.
std::optional<std::uint16_t> Guests::owners_seat() const {
    const auto owner = std::ranges::find_if(guests_, &Guest::is_owner);
    if (owner == guests_.end() || !owner->has_entered || owner->viewer.seats.empty() || is_host(owner->credentials)) {
        return std::nullopt;
    }
    return owner->viewer.seats.front();
}

void Guests::set_door(Door door) {
    door_ = std::move(door);
    ++changes_;
}

void Guests::set_locked(bool is_locked) {
    door_.is_locked = is_locked;
    ++changes_;
}

Result<void> Guests::set_bots(std::uint32_t count) {
    if (count > match_.seat_count()) {
        return Error{"cannot seat " + std::to_string(count) + " bots: the room is for " +
                     std::to_string(match_.seat_count()) + " players at most"};
    }
    match_.set_bots(count);
    ++changes_;
    return {};
}

std::optional<std::string> Guests::why_kept_out(const Credentials& client) const {
    if (is_host(client)) {
        return std::nullopt;
    }
    if (door_.has_banned(client)) {
        return "The room's owner has banned you from it.";
    }
    return door_.is_locked ? std::optional<std::string>("The room is locked.") : std::nullopt;
}

Result<void> Guests::ban(const Guest& target) {
    if (door_.bans.size() >= most_room_bans) {
        return Error{"the room has " + std::to_string(most_room_bans) + " bans already; lock it"};
    }
    // Anyone can make a new key, so the address goes too, unless that would keep out the owner's or another's
    // household.
    const bool is_shared = std::ranges::any_of(guests_, [&](const Guest& other) {
        return other.credentials.owner != target.credentials.owner &&
               net::share_a_prefix(other.credentials.host, target.credentials.host);
    });
    door_.bans.push_back({door_.bans.empty() ? 1 : door_.bans.back().id + 1,
                          name_of(target),
                          {.host = is_shared ? "" : target.credentials.host, .owner = target.credentials.owner}});
    kick([this](const Credentials& client) { return door_.has_banned(client); },
         "The room's owner has banned you from it.");
    return {};
}

Result<void> Guests::carry_out(Guest& guest, const net::Order& order, net::Time now) {
    using Verb = net::Order::Kind;
    if (!guest.is_owner) {
        return Error{"only the room's owner may"};
    }
    if ((order.kind == Verb::level || order.kind == Verb::restart) && !guest.restarts.allows(now)) {
        return Error{"wait a moment"};
    }
    switch (order.kind) {
    case Verb::kick:
    case Verb::ban: {
        const auto target = std::ranges::find(guests_, order.value, &Guest::id);
        if (target == guests_.end() || &*target == &guest) {
            return Error{"no such guest is here"};
        }
        if (order.kind == Verb::kick) {
            kick([chosen = &target->credentials](const Credentials& client) { return &client == chosen; },
                 "The room's owner has sent you away.");
            return {};
        }
        if (target->credentials.owner == guest.credentials.owner) {
            return Error{"they have your own key"};
        }
        return ban(*target);
    }
    case Verb::unban:
        std::erase_if(door_.bans, [&](const Door::Ban& each) { return each.id == order.value; });
        ++changes_;
        return {};
    case Verb::lock:
        set_locked(order.value != 0);
        return {};
    case Verb::bots:
        if (order.value > 0 && game_.logic.bot_type == sim::no_index) {
            return Error{"the game has no bot"};
        }
        return set_bots(order.value);
    case Verb::level:
        if (order.value >= game_.logic.levels.size()) {
            return Error{"the game has no such level"};
        }
        match_.change_level(static_cast<std::uint16_t>(order.value));
        return {};
    case Verb::option:
        return match_.set_option(order.text);
    case Verb::restart:
        match_.restart();
        return {};
    }
    return Error{"the server does not know that order"};
}

void Guests::obey(Guest& guest, const net::Order& order, net::Time now) {
    if (!guest.orders.allows(now)) {
        ++figures_.packets_rejected;
    } else if (const Result<void> done = carry_out(guest, order, now); !done) {
        tell(guest, "That was not done: " + done.error().message + ".");
    }
}

std::string Guests::name_of(const Guest& guest) const {
    if (!guest.has_entered) {
        return guest.names.empty() ? guest.spectator_name : guest.names.front();
    }
    return guest.viewer.seats.empty() ? guest.spectator_name : match_.name_of(guest.viewer.seats.front());
}

void Guests::send_room_state() {
    const std::pair news(changes_, match_.bots());
    if (std::exchange(told_of_, news) == news) {
        return;
    }
    const auto owner = std::ranges::find_if(guests_, &Guest::is_owner);
    for (Guest& guest : guests_) {
        net::RoomState state{.owner = owner == guests_.end() ? "" : name_of(*owner),
                             .is_locked = door_.is_locked,
                             .is_own = guest.is_owner,
                             .keeps_world = guest.keeps_world};
        if (guest.is_owner) {
            state.bots = match_.bots();
            state.most_bots = game_.logic.bot_type == sim::no_index
                                  ? 0
                                  : static_cast<std::uint32_t>(match_.seat_count() - guest.viewer.seats.size());
            for (const Guest& other : guests_) {
                if (!other.is_owner) {
                    state.guests.push_back({other.id, name_of(other), other.viewer.seats.empty()});
                }
            }
            for (const Door::Ban& each : door_.bans) {
                state.bans.push_back({each.id, each.name});
            }
        }
        if (guest.stream && guest.told != state) {
            link_of(guest).send(state);
            guest.told = std::move(state);
        }
    }
}

} // namespace tactus::server
