#include "net/session/client_session.h"

#include "net/session/link_watch.h"
#include "net/session/timeline.h"
#include "net/transport/udp.h"
#include "os/folders.h"

namespace tactus::net {
namespace {

static_assert(max_local_players == max_players_per_client);

constexpr std::size_t max_waiting_lines = 256;

std::vector<std::string> sendable(std::vector<std::string> names) {
    names.resize(std::min(names.size(), max_local_players));
    for (std::string& name : names) {
        name = printable(name, max_name_bytes);
    }
    return names;
}

SessionOptions sendable(SessionOptions options) {
    options.players = sendable(std::move(options.players));
    options.spectator_name = printable(options.spectator_name, max_name_bytes);
    return options;
}

} // namespace

SessionOptions options_for(const Address& server) {
    return {.server_name = to_string(server),
            .pack_cache = os::cache_path("packs"),
            .known_servers = is_loopback(server) ? "" : os::state_path("known_servers"),
            .desync_reports = os::state_path("desyncs"),
            .client_registry = os::state_path("clients")};
}

class ClientSession::Implementation {
public:
    Implementation(std::unique_ptr<Transport> transport, SessionOptions options)
        : connection(std::move(transport), sendable(std::move(options))) {}

    bool is_playing() const { return timeline && timeline->has_begun(); }

    void update(Time now) {
        while (const std::optional<Connection::Incoming> incoming = connection.receive(now)) {
            forget_old_game();
            if (!timeline) {
                timeline_game = connection.game();
                timeline.emplace(connection);
                players.resize(connection.game()->logic.max_players);
            }
            if (const auto* packet = std::get_if<Packet>(&*incoming)) {
                timeline->read_packet(*packet, now);
            } else if (const auto* snapshot = std::get_if<Bytes>(&*incoming)) {
                timeline->read_snapshot(*snapshot);
            } else {
                read(std::get<Message>(*incoming), now);
            }
        }
        forget_old_game();
        if (timeline) {
            if (connection.stage() != Connection::Stage::open) {
                timeline->stop();
            }
            timeline->advance(now, controls);
        }
        if (is_playing()) {
            watch_link(now);
        }
        connection.flush(now);
    }

    Connection connection;
    std::shared_ptr<const content::LoadedGame> timeline_game;
    std::optional<Timeline> timeline;
    HeldControls controls;
    std::vector<PlayerInfo> players;
    std::vector<ChatLine> chat;
    RoomState room_state;
    std::optional<std::uint16_t> followed;
    LinkWatch link_watch;
    bool was_refused_seats = false;

private:
    void forget_old_game() {
        if (timeline_game != connection.game()) {
            timeline.reset();
        }
    }

    void watch_link(Time now) {
        constexpr unsigned recent_packets = 16;
        constexpr int ticks_of_margin = 3;
        const content::LoadedGame& game = *connection.game();
        const Time tick = Time(std::chrono::seconds(1)) / game.logic.tick_rate;
        const Time unconfirmed = tick * timeline->figures().predicted_ticks - ticks_of_margin * tick;
        const Time between_snapshots = Time(std::chrono::seconds(1)) / game.settings.snapshot_rate;
        link_watch.update(now, std::max(unconfirmed, connection.silence()) - between_snapshots,
                          connection.loss(recent_packets));
    }

    void read(const Message& message, Time now) {
        if (const auto* roster = std::get_if<message::Roster>(&message)) {
            for (const message::Roster::Occupant& occupant : roster->occupants) {
                if (occupant.seat < players.size()) {
                    players[occupant.seat] = {occupant.name, occupant.is_bot};
                }
            }
        } else if (const auto* pings = std::get_if<message::Pings>(&message)) {
            for (std::size_t seat = 0; seat < std::min(players.size(), pings->pings.size()); ++seat) {
                players[seat].ping_ms =
                    static_cast<std::uint32_t>(pings->pings[seat] * ping_unit / std::chrono::milliseconds(1));
            }
        } else if (const auto* line = std::get_if<message::Chat>(&message)) {
            if (chat.size() < max_waiting_lines) {
                chat.push_back({line->name, line->text, line->is_team});
            }
        } else if (const auto* state = std::get_if<RoomState>(&message)) {
            room_state = *state;
        } else {
            timeline->read_message(message, now);
        }
        if (const auto* seats = std::get_if<message::Seats>(&message)) {
            was_refused_seats = seats->is_short;
        }
        if (followed && std::holds_alternative<message::Clock>(message)) {
            connection.send(message::Follow{*followed}); // It may have been chosen while the link was down.
        }
    }
};

ClientSession::ClientSession(std::unique_ptr<Transport> transport, SessionOptions options)
    : self_(std::make_unique<Implementation>(std::move(transport), std::move(options))) {}

ClientSession::~ClientSession() {
    leave();
}

void ClientSession::set_controls(std::size_t local_player, const sim::Controls& controls) {
    TACTUS_ASSERT(local_player < max_local_players);
    self_->controls.set(local_player, controls);
}

bool ClientSession::send_command(std::size_t local_player, std::uint64_t command,
                                 std::span<const sim::Cell> arguments) {
    return local_player < seats().size() && sim::accepts_command(game()->logic, command, arguments) &&
           self_->timeline->send_command({.player = static_cast<std::uint8_t>(local_player),
                                          .command = static_cast<std::uint32_t>(command),
                                          .cells = {arguments.begin(), arguments.end()}});
}

void ClientSession::update(Time now) {
    self_->update(now);
}

void ClientSession::set_players(std::vector<std::string> names) {
    self_->connection.set_players(sendable(std::move(names)));
}

void ClientSession::follow(std::uint16_t seat) {
    if (std::exchange(self_->followed, seat) != seat) {
        self_->connection.send(message::Follow{seat});
    }
}

std::uint16_t ClientSession::followed() const {
    return self_->followed.value_or(0);
}

bool ClientSession::take_seat_refusal() {
    return std::exchange(self_->was_refused_seats, false);
}

void ClientSession::say(std::string_view text, bool to_team) {
    self_->connection.send(message::Chat{.text = printable(text, max_chat_bytes), .is_team = to_team});
}

const RoomState& ClientSession::room_state() const {
    return self_->room_state;
}

void ClientSession::order(const Order& order) {
    self_->connection.send(Order{order.kind, order.value, printable(order.text, max_chat_bytes)});
}

void ClientSession::rejoin(std::shared_ptr<const content::LoadedGame> game) {
    self_->timeline.reset();
    self_->connection.rejoin(std::move(game));
}

void ClientSession::leave() {
    self_->connection.end("You left the game.", false);
}

Phase ClientSession::phase() const {
    switch (self_->connection.stage()) {
    case Connection::Stage::ended:
        return Phase::ended;
    case Connection::Stage::downloading:
        return Phase::downloading;
    case Connection::Stage::open:
        return self_->is_playing() ? Phase::playing : Phase::joining;
    default:
        if (self_->is_playing()) {
            return Phase::resuming;
        }
        return game() ? Phase::joining : Phase::connecting;
    }
}

Progress ClientSession::progress() const {
    return self_->connection.progress();
}

const std::string& ClientSession::end_reason() const {
    return self_->connection.end_reason();
}

Remedy ClientSession::remedy() const {
    return self_->connection.remedy();
}

bool ClientSession::has_failed() const {
    return self_->connection.has_failed();
}

std::shared_ptr<const content::LoadedGame> ClientSession::game() const {
    return self_->connection.game();
}

content::Feed ClientSession::feed() const {
    return self_->connection.feed();
}

std::span<const std::uint16_t> ClientSession::seats() const {
    return self_->timeline ? self_->timeline->seats() : std::span<const std::uint16_t>();
}

std::span<const PlayerInfo> ClientSession::players() const {
    return self_->players;
}

View ClientSession::view() const {
    return self_->timeline ? self_->timeline->view() : View{};
}

const sim::State* ClientSession::confirmed() const {
    return self_->is_playing() ? self_->timeline->confirmed() : nullptr;
}

const sim::State* ClientSession::predicted() const {
    return self_->is_playing() ? self_->timeline->predicted() : nullptr;
}

ViewEvents ClientSession::take_events() {
    return self_->timeline ? self_->timeline->take_events() : ViewEvents{};
}

std::vector<ChatLine> ClientSession::take_chat() {
    return std::exchange(self_->chat, {});
}

std::vector<std::string> ClientSession::take_warnings() {
    std::vector<std::string> warnings = self_->connection.take_warnings();
    if (self_->timeline) {
        std::ranges::move(self_->timeline->take_warnings(), std::back_inserter(warnings));
    }
    return warnings;
}

NetworkFigures ClientSession::figures() const {
    NetworkFigures figures = self_->timeline ? self_->timeline->figures() : NetworkFigures{};
    figures.loss = self_->connection.loss(64);
    figures.trouble = self_->link_watch.trouble();
    figures.tries = self_->connection.tries();
    figures.traffic = self_->connection.traffic();
    figures.resumes = self_->connection.resumes();
    return figures;
}

} // namespace tactus::net
