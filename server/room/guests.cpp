#include "server/room/guests.h"

#include "content/pack/pack.h"
#include "content/pack/private_values.h"
#include "net/protocol/identity.h"
#include "net/protocol/teams.h"

namespace tactus::server {
namespace {

namespace message = net::message;
using namespace std::chrono_literals;

constexpr net::Time controls_limit = 250ms; // Of silence, after which its players let go.
constexpr net::Time recovery_limit = 30s;   // For which seats are kept after a crash.
constexpr std::size_t slowest_download_bytes_per_second = 16'000;
constexpr std::size_t max_backlog_bytes = std::size_t{1} << 20U;
constexpr net::Time ping_interval = 5s;
constexpr const char* server_name = "Server"; // In the chat.

} // namespace

Guests::Guests(const content::LoadedGame& game, const RoomOptions& options, Connections& connections, Match& match,
               Feed& feed, Feed* host_feed)
    : game_(game), options_(options), connections_(connections), match_(match), feed_(feed), host_feed_(host_feed),
      public_digest_(content::public_logic_digest(game.logic)),
      welcome_{.features = {std::string(net::feed_feature(*options.feed))},
               .game_features = content::needed_features(game.logic),
               .logic_digest =
                   options.feed == content::Feed::state ? public_digest_ : content::logic_digest(game.logic),
               .room = options.name} {}

Result<void> Guests::prepare_download() {
    if (pack_ || !game_.settings.share_pack) {
        return {};
    }
    const bool hides_values = options_.feed == content::Feed::state && content::has_private_values(game_.logic);
    pack_ = hides_values ? options_.public_pack : options_.pack;
    if (!pack_) {
        Result<net::Bytes> pack = content::encode_pack(game_, {.with_private_values = !hides_values});
        if (!pack) {
            return pack.error();
        }
        pack_ = std::make_shared<net::Bytes>(std::move(*pack));
    }
    welcome_.pack_digest = content::digest_of(*pack_);
    return {};
}

void Guests::read(const Connections::Event& event, net::Time now) {
    const auto* message = std::get_if<net::Message>(&event.what);
    const auto found = by_connection_.find(event.connection);
    if (found == by_connection_.end()) {
        read_join(event.connection, std::get<message::Join>(*message), "", now);
    } else if (message != nullptr) {
        read_message(*found->second, *message, now);
    } else if (const auto* packet = std::get_if<net::Packet>(&event.what)) {
        read_packet(*found->second, *packet, now);
    } else {
        Guest& guest = *found->second;
        detach(guest);
        lose(guest, now);
    }
}

bool Guests::is_host(const Credentials& client) const {
    return options_.host_player != net::Key{} && client.owner == net::host_owner;
}

std::size_t Guests::spectators() const {
    return static_cast<std::size_t>(
        std::ranges::count_if(guests_, [](const Guest& guest) { return guest.viewer.seats.empty(); }));
}

void Guests::read_message(Guest& guest, const net::Message& message, net::Time now) {
    if (std::holds_alternative<message::Farewell>(message)) {
        disconnect(guest, std::nullopt);
        remove(guest, "left");
    } else if (!guest.stream) {
        if (std::holds_alternative<message::Ready>(message)) {
            enter(guest, now);
        } else if (const auto* part = std::get_if<message::Carried>(&message)) {
            read_carried(guest, *part);
        } else if (const auto* request = std::get_if<message::PackRequest>(&message);
                   request != nullptr && std::exchange(guest.may_download, false)) {
            guest.pack = net::Upload(net::pack_transfer, pack_, request->first_block);
            if (guest.download_deadline == net::Time{}) {
                guest.download_deadline =
                    guest.deadline + std::chrono::seconds(pack_->size() / slowest_download_bytes_per_second);
            }
            guest.deadline = std::max(guest.deadline, guest.download_deadline);
        }
    } else if (std::holds_alternative<message::SnapshotLoaded>(message) && guest.stream->ticks) {
        guest.stream->ticks->note_snapshot_loaded();
    } else if (std::holds_alternative<message::Resync>(message) && !std::exchange(guest.stream->wants_restart, true)) {
        ++figures_.desyncs;
        options_.log(LogLevel::warning, describe(guest) + " is out of step, and will be sent the world again");
    } else if (const auto* players = std::get_if<message::SetPlayers>(&message)) {
        set_players(guest, players->names);
    } else if (const auto* follow = std::get_if<message::Follow>(&message)) {
        guest.viewer.followed = follow->seat;
    } else if (const auto* chat = std::get_if<message::Chat>(&message)) {
        read_chat(guest, *chat, now);
    } else if (const auto* order = std::get_if<net::Order>(&message)) {
        obey(guest, *order, now);
    }
}

void Guests::read_packet(Guest& guest, const net::Packet& packet, net::Time now) {
    if (packet.kind == net::Packet::Kind::transfer) {
        guest.pack.read_receipt(packet.bytes, now);
        if (guest.stream && guest.stream->ticks) {
            guest.stream->ticks->read_receipt(packet.bytes, now);
        }
        return;
    }
    if (!guest.stream) {
        return; // It overtook Ready.
    }
    const std::uint64_t tick = match_.world().tick;
    const std::optional<net::InputPacket> inputs =
        net::decode_input_packet(packet.bytes, tick, link_of(guest).packets_sent());
    if (!inputs) {
        ++figures_.packets_rejected;
        return;
    }
    guest.deadline = now + silence_limit;
    guest.stream->heard_at = now;
    guest.ping = inputs->ping;
    guest.stream->inputs.add(*inputs, tick);
    guest.commands.add(*inputs, tick, game_.logic.tick_rate);
    Feed::acknowledge(*guest.stream, *inputs, tick);
}

void Guests::enter(Guest& guest, net::Time now) {
    guest.pack = {};
    guest.stream = std::make_unique<Stream>();
    guest.deadline = now + loading_limit; // A client may stop here to load its pictures.
    const LogLevel level = guest.is_recovered && are_returns_quiet_ ? LogLevel::debug : LogLevel::info;
    if (std::exchange(guest.is_recovered, false)) {
        guest.holds_controls_until = match_.world().tick + game_.logic.tick_rate / 2;
    }
    ++changes_;
    bring_world(guest);
    set_players(guest, guest.names);
    options_.log(level, describe(guest) + (std::exchange(guest.has_entered, true) ? " is back" : " joined"));

    net::Link& link = link_of(guest);
    link.send(message::Clock{match_.world().tick, guest.stream->inputs.restart()});
    feed_of(guest).start(*guest.stream, link, match_.world(), now);
    link.send(match_.roster());
}

void Guests::set_players(Guest& guest, std::vector<std::string> names) {
    std::vector<std::uint16_t>& seats = guest.viewer.seats;
    if (names.empty() && !seats.empty() && spectators() >= options_.max_spectators) {
        names = {guest.names.front()};
    }
    const std::size_t wanted = names.size();
    names.resize(std::min({names.size(), net::max_players_per_client, seats.size() + match_.free_seats(),
                           std::size_t{guest.credentials.max_players}}));
    if (!names.empty() && !guest.credentials.name.empty()) {
        names.front() = guest.credentials.name;
    }
    changes_ += names != guest.names ? 1U : 0U;
    if (seats.size() > names.size()) {
        return_values(guest);
    }
    for (; seats.size() > names.size(); seats.pop_back()) {
        match_.vacate(seats.back());
    }
    for (std::size_t player = 0; player < names.size(); ++player) {
        const bool is_new = player == seats.size() || !guest.has_entered;
        if (player == seats.size()) {
            seats.push_back(match_.reserve_seat(guest.credentials.owner).value());
        }
        const std::string name = names[player].empty() ? "Player " + std::to_string(seats[player] + 1) : names[player];
        match_.enter(seats[player], unique_name(guest, seats[player], name));
        if (is_new) {
            bring_values(guest, player);
        }
    }
    if (seats.empty()) {
        const std::string& name = guest.credentials.name.empty() ? guest.spectator_name : guest.credentials.name;
        guest.spectator_name = unique_name(guest, std::nullopt, name.empty() ? "Spectator" : name);
        guest.team.reset();
    }
    guest.names = std::move(names);
    link_of(guest).send(message::Seats{seats, seats.size() < wanted});
}

std::string Guests::unique_name(const Guest& guest, std::optional<std::uint16_t> seat,
                                const std::string& wanted) const {
    const auto is_taken = [&](const std::string& name) {
        return name == server_name || match_.has_other_player_called(name, seat) ||
               std::ranges::any_of(guests_, [&](const Guest& other) {
                   return &other != &guest && other.has_entered && other.viewer.seats.empty() &&
                          other.spectator_name == name;
               });
    };
    std::string name = wanted;
    for (int number = 2; is_taken(name); ++number) {
        const std::string suffix = " (" + std::to_string(number) + ")";
        name = net::printable(wanted, net::max_name_bytes - suffix.size()) + suffix;
    }
    return name;
}

void Guests::note_team(Guest& guest) const {
    if (!guest.viewer.seats.empty()) {
        // One who waits for a new avatar is still on the team of the last.
        if (const std::optional<sim::Cell> team =
                net::team_of(match_.world(), game_.logic, guest.viewer.seats.front())) {
            guest.team = team;
        } else if (sim::find(match_.world(), match_.world().players[guest.viewer.seats.front()].avatar) != nullptr) {
            guest.team.reset();
        }
    }
}

void Guests::tell(Guest& guest, const std::string& text) {
    link_of(guest).send(message::Chat{server_name, text});
}

void Guests::read_chat(Guest& guest, const message::Chat& chat, net::Time now) {
    if (chat.text.empty()) {
        return;
    }
    if (!guest.chat.allows(now)) {
        tell(guest, "That was not sent: you are writing too fast.");
        return;
    }
    const bool is_spectator = guest.viewer.seats.empty();
    if (chat.is_team && !is_spectator && !guest.team) {
        tell(guest, "That was not sent: you are on no team.");
        return;
    }
    const message::Chat line{is_spectator ? guest.spectator_name : match_.name_of(guest.viewer.seats.front()),
                             chat.text, chat.is_team};
    options_.log(LogLevel::info, "chat from " + line.name + (line.is_team ? " to the team: " : ": ") + line.text);
    for (const Guest& other : guests_) {
        if (other.stream &&
            (!line.is_team || (other.viewer.seats.empty() == is_spectator && other.team == guest.team))) {
            link_of(other).send(line);
        }
    }
}

std::string Guests::describe(const Guest& guest) const {
    std::string names;
    for (const std::uint16_t seat : guest.viewer.seats) {
        names += (names.empty() ? "" : " with ") + match_.name_of(seat);
    }
    const std::string nobody = guest.viewer.seats.empty() ? "a spectator" : "a client";
    return (names.empty() ? nobody : names) + " (" + guest.credentials.host + ")";
}

void Guests::detach(Guest& guest) {
    by_connection_.erase(*guest.connection);
    guest.connection.reset();
    guest.pack = {};
    guest.stream.reset();
    ++changes_;
}

void Guests::disconnect(Guest& guest, const std::optional<message::Farewell>& farewell) {
    if (const std::optional<ConnectionId> id = guest.connection) {
        detach(guest);
        connections_.close(*id, farewell);
    }
}

void Guests::lose(Guest& guest, net::Time now) {
    if (guest.has_entered) {
        options_.log(LogLevel::info, describe(guest) + " lost the connection, and may resume");
        guest.deadline = now + net::resume_time;
    } else if (now < guest.download_deadline) {
        guest.deadline = std::min(now + net::resume_time, guest.download_deadline);
    } else {
        remove(guest, "went before joining");
    }
}

void Guests::remove(Guest& guest, const std::string& why) {
    options_.log(LogLevel::info, describe(guest) + " " + why);
    for (const std::uint16_t seat : guest.viewer.seats) {
        match_.vacate(seat);
    }
    ++changes_;
    const bool was_owner = guest.is_owner;
    if (guest.keeps_world) {
        broadcast(message::Chat{
            server_name, "This world's save has left with its keeper. What changes in it from now on is not kept."});
    }
    guests_.remove_if([&](const Guest& other) { return &other == &guest; });
    if (was_owner) {
        pass_role_on();
    }
}

void Guests::expire(net::Time now) {
    for (auto next = guests_.begin(); next != guests_.end();) {
        Guest& guest = *next++;
        if (guest.connection) {
            if (now > guest.deadline || link_of(guest).backlog() > max_backlog_bytes) {
                disconnect(guest, std::nullopt);
                lose(guest, now);
            }
        } else if (guest.deadline == net::Time::max()) {
            guest.deadline = now + recovery_limit;
        } else if (now > guest.deadline && !is_host(guest.credentials)) { // Its window may be stalled for hours.
            remove(guest, "did not come back");
        }
    }
}

std::size_t Guests::kick(const std::function<bool(const Credentials&)>& matches, const std::string& reason) {
    std::size_t count = 0;
    for (auto next = guests_.begin(); next != guests_.end();) {
        if (Guest& guest = *next++; matches(guest.credentials)) {
            return_values(guest);
            disconnect(guest, message::Farewell{reason});
            remove(guest, "was sent away: " + reason);
            ++count;
        }
    }
    return count;
}

void Guests::recover(std::span<const GuestInfo> guests) {
    for (const GuestInfo& info : guests) {
        Guest& guest = guests_.emplace_back(Guest{.resume_token = info.resume_token,
                                                  .client_id = info.client_id,
                                                  .credentials = info.credentials,
                                                  .has_entered = true,
                                                  .is_recovered = true,
                                                  .deadline = net::Time::max()}); // Until the room knows the time.
        guest.id = ++last_id_;
        guest.is_owner = info.is_owner || is_host(info.credentials);
        if (info.has_brought_values) {
            guest.carrier = Carrier();
        }
        guest.keeps_world = info.keeps_world;
        if (guest.keeps_world) {
            match_.bring_world(std::nullopt);
        }
        for (const GuestInfo::Player& player : info.players) {
            guest.viewer.seats.push_back(player.seat);
            guest.names.push_back(player.name);
        }
    }
}

GuestInfo Guests::info_of(const Guest& guest) const {
    GuestInfo info{.credentials = guest.credentials,
                   .resume_token = guest.resume_token,
                   .is_connected = guest.stream != nullptr,
                   .round_trip = guest.ping * net::ping_unit,
                   .loss = guest.connection ? connections_.link(*guest.connection).loss() : 0,
                   .client_id = guest.client_id,
                   .is_owner = guest.is_owner,
                   .has_brought_values = guest.carrier.has_value(),
                   .keeps_world = guest.keeps_world};
    for (std::size_t player = 0; player < guest.viewer.seats.size(); ++player) {
        const std::uint16_t seat = guest.viewer.seats[player];
        // Until it enters, a bot may still be in the seat.
        info.players.push_back(guest.has_entered
                                   ? GuestInfo::Player{seat, match_.identity_of(seat), match_.name_of(seat)}
                                   : GuestInfo::Player{.seat = seat});
    }
    return info;
}

std::vector<GuestInfo> Guests::list() const {
    std::vector<GuestInfo> entered;
    for (const Guest& guest : guests_) {
        if (guest.has_entered) {
            entered.push_back(info_of(guest));
        }
    }
    return entered;
}

std::vector<GuestInfo> Guests::list_loading() const {
    std::vector<GuestInfo> loading;
    for (const Guest& guest : guests_) {
        if (!guest.has_entered) {
            loading.push_back(info_of(guest));
        }
    }
    return loading;
}

bool Guests::has_audience() const {
    return std::ranges::any_of(guests_, [](const Guest& guest) { return guest.stream != nullptr; });
}

void Guests::apply_inputs(net::Time now) {
    // A client sends once a tick, so at a low tick rate a few lost packets are a long time.
    constexpr int ticks_of_loss = 4;
    const net::Time longest_silence = std::max(controls_limit, ticks_of_loss * net::Time(1s) / game_.logic.tick_rate);
    match_.set_owner(owners_seat());
    for (Guest& guest : guests_) {
        net::InputQueue::Taken taken;
        if (guest.stream) {
            taken = guest.stream->inputs.take(match_.world().tick, now - guest.stream->heard_at > longest_silence);
        }
        const std::size_t players = guest.has_entered ? guest.viewer.seats.size() : 0;
        if (taken.lead) {
            guest.holds_controls_until = 0;
        }
        if (guest.has_entered) {
            note_team(guest);
        }
        for (std::size_t player = 0; player < players; ++player) {
            if (match_.world().tick >= guest.holds_controls_until) {
                match_.hold(guest.viewer.seats[player], taken.controls[player]);
            }
            match_.set_lag(guest.viewer.seats[player], feed_of(guest).lag_of(guest.stream.get()));
        }
        while (const auto command = guest.commands.take(match_.world().tick, game_.logic.tick_rate)) {
            if (command->player < players && !match_.command(command->input_for(guest.viewer.seats[command->player]))) {
                ++figures_.packets_rejected;
            }
        }
        if (taken.is_expected) {
            figures_.inputs += players;
            figures_.inputs_late += taken.lead ? 0 : players;
            figures_.input_lead_total += taken.lead.value_or(0) * players;
        }
    }
}

void Guests::restart_clocks() {
    for (Guest& guest : guests_) {
        if (guest.stream) {
            link_of(guest).send(message::Clock{match_.world().tick, guest.stream->inputs.restart()});
        }
    }
}

void Guests::broadcast(const net::Message& message) {
    for (const Guest& guest : guests_) {
        if (guest.stream) {
            link_of(guest).send(message);
        }
    }
}

void Guests::send_pings() {
    message::Pings pings;
    for (const Guest& guest : guests_) {
        for (const std::uint16_t seat : guest.viewer.seats) {
            pings.pings.resize(std::max<std::size_t>(pings.pings.size(), seat + 1U));
            pings.pings[seat] = guest.ping;
        }
    }
    broadcast(pings);
}

void Guests::send(net::Time now) {
    send_room_state();
    const bool is_round = feed_.begin_round(match_.world(), by_connection_.size());
    if (is_round) {
        if (const message::Roster changes = match_.take_roster_changes(); !changes.occupants.empty()) {
            broadcast(changes);
        }
        if (now >= next_pings_) {
            next_pings_ = now + ping_interval;
            send_pings();
        }
    }
    const bool is_host_round = host_feed_ != nullptr && host_feed_->begin_round(match_.world(), 1);
    // The downloads share one burst, so that many cannot make a tick late.
    const auto downloads = std::ranges::count_if(guests_, [](const Guest& guest) { return guest.pack.is_under_way(); });
    const std::size_t burst =
        net::Upload::max_burst_blocks / std::max<std::size_t>(static_cast<std::size_t>(downloads), 1) + 1;
    for (Guest& guest : guests_) {
        send_values(guest, now);
        if (guest.stream && (has_host_feed(guest) ? is_host_round : is_round)) {
            feed_of(guest).send(*guest.stream, guest.viewer, guest.commands, link_of(guest), match_.world(), now);
        } else if (guest.connection) {
            guest.pack.send_some(link_of(guest), now, burst);
        }
    }
}

} // namespace tactus::server
