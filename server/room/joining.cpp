// Whom a room lets in, and as which guest: a new one, or one who was there before.
#include "content/pack/pack.h"
#include "net/protocol/identity.h"
#include "net/transport/prefix.h"
#include "server/room/guests.h"

#include <tuple>

namespace tactus::server {
namespace {

namespace message = net::message;
using namespace std::chrono_literals;

constexpr net::Time takeover_limit = 1s; // Of silence, after which its owner may take its place from any machine.

std::string seats_taken(const Match& match) {
    return "The room is full: " + std::to_string(match.seat_count() - match.free_seats()) + " of " +
           std::to_string(match.seat_count()) + " seats are taken.";
}

} // namespace

std::optional<std::string> Guests::why_refused(const Credentials& client, const message::Join& join) {
    if (std::optional<std::string> reason = why_kept_out(client)) {
        return reason;
    }
    if (join.names.size() > net::max_players_per_client) {
        return "One client can bring " + std::to_string(net::max_players_per_client) + " players at most.";
    }
    if (join.names.size() > client.max_players) {
        return "The ticket has too few seats: " + std::to_string(client.max_players) + ".";
    }
    const auto is_from_host = [&](const Guest& guest) {
        return net::share_a_prefix(guest.credentials.host, client.host);
    };
    if (options_.max_per_address != 0 &&
        std::ranges::count_if(guests_, is_from_host) >= std::int64_t{options_.max_per_address}) {
        return too_many_from_address;
    }
    if (join.names.empty() && spectators() >= options_.max_spectators) {
        return "The room has no place for another spectator.";
    }
    if (join.names.size() > match_.free_seats()) {
        return seats_taken(match_);
    }
    return why_it_lacks_the_game(join);
}

std::optional<std::string> Guests::why_it_lacks_the_game(const message::Join& join) {
    if (join.logic_digest == welcome_.logic_digest) {
        return std::nullopt;
    }
    if (!game_.settings.share_pack) {
        // A new client gives its copy's public digest. On the inputs feed, it checks the rest against the welcome.
        if (join.logic_digest == public_digest_) {
            return std::nullopt;
        }
        return "The server does not hand out its game, " + net::printable(game_.logic.name, net::max_chat_bytes) +
               ". You need your own copy of the same version.";
    }
    if (const Result<void> prepared = prepare_download(); !prepared) {
        return "The server cannot send its game: " + prepared.error().message;
    }
    return std::nullopt;
}

Guests::Guest* Guests::find_resuming(const net::Key& resume_token) {
    const auto found = std::ranges::find_if(
        guests_, [&](const Guest& guest) { return net::same_secret(guest.resume_token, resume_token); });
    return found == guests_.end() ? nullptr : &*found;
}

/// The guest whose client this one has been started in place of. It has no token, but is the same person.
Guests::Guest* Guests::find_predecessor(const Credentials& client, const message::Join& join, net::Time now) {
    if (join.names.size() > client.max_players) {
        return nullptr; // It will be refused, and must cost nobody a seat.
    }
    Guest* best = nullptr;
    std::tuple<bool, bool, bool> best_likeness;
    for (Guest& guest : guests_) {
        if (guest.credentials.owner != client.owner || guest.names.empty() != join.names.empty() ||
            std::ranges::count(join.clients.running, guest.client_id) != 0) {
            continue;
        }
        const bool has_ended = std::ranges::count(join.clients.ended, guest.client_id) != 0;
        const bool is_absent = !guest.connection || guest.deadline - now < silence_limit - takeover_limit;
        const std::tuple likeness(guest.names == join.names, has_ended, guest.names.size() == join.names.size());
        if ((has_ended || is_absent) && (best == nullptr || likeness > best_likeness)) {
            best = &guest;
            best_likeness = likeness;
        }
    }
    return best;
}

Guests::Guest& Guests::add(const Credentials& client, const message::Join& join) {
    Guest& guest = guests_.emplace_back();
    while (guest.viewer.seats.size() < join.names.size()) {
        guest.viewer.seats.push_back(match_.reserve_seat(client.owner).value());
    }
    guest.credentials = client;
    give_role(guest, join);
    return guest;
}

void Guests::read_join(ConnectionId id, const message::Join& join, const std::string& refusal_if_new, net::Time now) {
    const Credentials client = connections_.credentials(id);
    const bool is_resuming = join.resume_token != net::Key{};
    Guest* known = is_resuming ? find_resuming(join.resume_token) : find_predecessor(client, join, now);
    std::optional<std::string> refusal;
    if (known != nullptr) {
        refusal = why_it_lacks_the_game(join);
    } else if (is_resuming) {
        refusal = place_is_gone;
    } else {
        refusal = refusal_if_new.empty() ? why_refused(client, join) : refusal_if_new;
    }
    if (refusal) {
        const bool could_watch = *refusal == seats_taken(match_) && spectators() < options_.max_spectators;
        connections_.refuse(id, *refusal, could_watch ? net::Remedy::watch : net::Remedy::none);
        return;
    }

    Guest& guest = known != nullptr ? *known : add(client, join);
    if (is_resuming) {
        disconnect(guest, std::nullopt);
        guest.credentials.host = client.host;
    } else {
        disconnect(guest, message::Farewell{"You have joined this room again from another client."});
        guest.resume_token = net::random_key();
        guest.client_id = join.clients.own;
        guest.credentials = client;
        guest.names = join.names;
        guest.download_deadline = {};
        guest.spectator_name = join.spectator_name;
        guest.commands = {}; // A new client counts them afresh.
        changes_ += known != nullptr ? 1U : 0U;
    }
    welcome(guest, id, join, now);
}

void Guests::welcome(Guest& guest, ConnectionId id, const message::Join& join, net::Time now) {
    // Resuming wins no more time for one that has yet to enter, or it could hold its seats unseen for ever.
    const bool starts_loading = join.resume_token == net::Key{} || guest.has_entered;
    guest.connection = id;
    const bool may_be_stale = options_.has_changed_game && !is_host(guest.credentials) && prepare_download();
    guest.may_download = pack_ && (may_be_stale || join.logic_digest != welcome_.logic_digest);
    guest.deadline = starts_loading ? now + loading_limit : std::max(guest.deadline, guest.download_deadline);
    by_connection_[id] = &guest;
    guest.arriving = content::carries_values(game_) ? std::optional(net::CarriedParts()) : std::nullopt;
    guest.told = guest.has_entered ? std::nullopt : std::optional(net::RoomState());

    message::Welcome reply = welcome_;
    reply.resume_token = guest.resume_token;
    reply.wants_world = guest.may_bring_world || guest.keeps_world;
    reply.pack_digest = guest.may_download ? reply.pack_digest : net::Key{};
    if (has_host_feed(guest)) {
        reply.features = {std::string(net::feed_feature(content::Feed::inputs))};
        reply.logic_digest = content::logic_digest(game_.logic);
    }
    link_of(guest).send(reply);
}

} // namespace tactus::server
