// All that one end of a connection hears, played to a real room or a real client. An input's first byte chooses the
// match. Each later part starts with a byte for what happens and to which peer, and goes on with a message's bytes.

#include "net/protocol/invitation.h"
#include "net/protocol/room_code.h"
#include "net/protocol/status.h"
#include "net/protocol/ticket.h"
#include "net/session/bots.h"
#include "net/session/lan_search.h"
#include "net/transport/lan.h"
#include "net/transport/memory.h"
#include "server/operate/agones_fleet.h"
#include "server/room/room.h"
#include "tests/fuzz/target.h"

#include <array>
#include <deque>
#include <set>

namespace tactus::fuzz {
namespace {

using namespace std::chrono_literals;
using Event = net::Transport::Event;

enum class Happening : std::uint8_t { connected, reliable, unreliable, disconnected, frame, long_wait };
constexpr unsigned happenings = 6;
constexpr net::Time frame_time = 20ms;
constexpr int most_frames = 48;

struct Setting {
    explicit Setting(ByteSpan part) : bits(part.empty() ? 0 : part[0]) {}

    bool client_has_game() const { return (bits & 2U) == 0; }

    GamePointer game() const {
        static const std::array games = {load("tests/fuzz/rich"), load("tests/fuzz/bare")};
        return games[client_has_game() ? 0 : 1];
    }

    std::unique_ptr<server::Room> open_room() const {
        const content::Feed feed = (bits & 1U) == 0 ? content::Feed::state : content::Feed::inputs;
        return server::Room::open(game(), {.feed = feed, .reveal_private = true, .is_opened_by_client = true}).value();
    }

    net::SessionOptions client_options() const {
        net::SessionOptions options{.game = client_has_game() ? game() : nullptr};
        options.players.resize((bits & 4U) == 0 ? 1 : 0);
        return options;
    }

    std::uint8_t bits;
};

/// Gives what it is told to, and sends nowhere.
class Script final : public net::Transport {
public:
    /// Queues a part, or says how long it waits.
    std::optional<net::Time> take(ByteSpan part, bool is_client) {
        if (part.empty()) {
            return std::nullopt;
        }
        Event event{.peer = is_client ? dialled_ : 1 + part[0] / happenings};
        switch (static_cast<Happening>(part[0] % happenings)) {
        case Happening::frame:
            return frame_time;
        case Happening::long_wait:
            return frame_time * part[0];
        case Happening::connected:
            event.kind = Event::Kind::connected;
            break;
        case Happening::disconnected:
            event.kind = Event::Kind::disconnected;
            break;
        case Happening::unreliable:
            event.channel = net::Channel::unreliable;
            [[fallthrough]];
        case Happening::reliable:
            event.bytes.assign(part.begin() + 1, part.end());
            break;
        }
        // As any transport promises: a peer connects once, before all else, and no message passes the limit.
        const bool is_new = event.kind == Event::Kind::connected;
        if (is_new == peers_.insert(event.peer).second && event.bytes.size() <= net::max_reliable_bytes) {
            events_.push_back(std::move(event));
        }
        return std::nullopt;
    }

    std::optional<Event> receive(net::Time /*now*/) override {
        if (events_.empty()) {
            return std::nullopt;
        }
        Event event = std::move(events_.front());
        events_.pop_front();
        return event;
    }

    net::PeerId connect() override { return ++dialled_; }
    void disconnect(net::PeerId /*peer*/) override {}
    void send(net::PeerId /*peer*/, net::Channel /*channel*/, ByteSpan bytes) override {
        TACTUS_ASSERT(bytes.size() <= net::max_reliable_bytes);
    }
    void flush(net::Time /*now*/) override {}
    std::size_t backlog(net::PeerId /*peer*/) const override { return 0; }
    std::string host_of(net::PeerId /*peer*/) const override { return "local"; }
    net::Traffic traffic() const override { return {}; }

private:
    std::deque<Event> events_;
    std::set<net::PeerId> peers_;
    net::PeerId dialled_ = 0;
};

/// Writes down what a real transport receives, as an input.
class Scribe final : public net::Transport {
public:
    Scribe(std::unique_ptr<net::Transport> inner, Bytes& input) : inner_(std::move(inner)), input_(input) {}

    std::optional<Event> receive(net::Time now) override {
        std::optional<Event> event = inner_->receive(now);
        if (event) {
            Happening happening =
                event->channel == net::Channel::reliable ? Happening::reliable : Happening::unreliable;
            if (event->kind != Event::Kind::message) {
                happening = event->kind == Event::Kind::connected ? Happening::connected : Happening::disconnected;
            }
            append_part(input_, std::array{static_cast<std::uint8_t>(happening)});
            input_.insert(input_.end(), event->bytes.begin(), event->bytes.end());
        }
        return event;
    }

    net::PeerId connect() override { return inner_->connect(); }
    void disconnect(net::PeerId peer) override { inner_->disconnect(peer); }
    void send(net::PeerId peer, net::Channel channel, ByteSpan bytes) override { inner_->send(peer, channel, bytes); }
    void flush(net::Time now) override { inner_->flush(now); }
    std::size_t backlog(net::PeerId peer) const override { return inner_->backlog(peer); }
    std::string host_of(net::PeerId peer) const override { return inner_->host_of(peer); }
    net::Traffic traffic() const override { return inner_->traffic(); }

private:
    std::unique_ptr<net::Transport> inner_;
    Bytes& input_;
};

template <typename Update>
void perform(std::span<const ByteSpan> parts, Script& script, bool is_client, Update update) {
    net::Time now{};
    int frames = 0;
    update(now);
    for (const ByteSpan part : parts.subspan(1)) {
        if (const std::optional<net::Time> wait = script.take(part, is_client); wait && ++frames <= most_frames) {
            update(now += *wait);
        }
    }
    update(now + frame_time);
}

bool run_server(ByteSpan input) {
    const std::vector<ByteSpan> parts = split(input);
    const std::unique_ptr<server::Room> room = Setting(parts[0]).open_room();
    auto transport = std::make_unique<Script>();
    Script& script = *transport;
    room->listen(std::move(transport));
    perform(parts, script, false, [&](net::Time now) { room->update(now); });
    return room->figures().inputs > room->figures().inputs_late;
}

bool run_client(ByteSpan input) {
    const std::vector<ByteSpan> parts = split(input);
    auto transport = std::make_unique<Script>();
    Script& script = *transport;
    net::BotClient client(std::move(transport), Setting(parts[0]).client_options(), 1);
    net::ClientSession& session = client.session();
    perform(parts, script, true, [&](net::Time now) {
        client.update(now);
        session.take_events();
    });
    if (session.view().current == nullptr) {
        return false;
    }
    describe(*session.view().current, session.game()->logic);
    describe(*session.confirmed(), session.game()->logic);
    return true;
}

/// What the server and the client heard in a short match.
std::array<Bytes, 2> record_match(std::uint8_t bits) {
    std::array<Bytes, 2> heard = {Bytes{bits}, Bytes{bits}};
    const Setting setting(heard[0]);
    net::MemoryNetwork network;
    const std::unique_ptr<server::Room> room = setting.open_room();
    room->listen(std::make_unique<Scribe>(network.listen(), heard[0]));
    net::BotClient client(std::make_unique<Scribe>(network.dial(), heard[1]), setting.client_options(), 1);
    for (int frame = 1; frame <= 22; ++frame) {
        if (frame == 12) {
            client.session().say("hello");
            client.session().order({net::Order::Kind::option, 0, "prize=2"});
            client.session().order({net::Order::Kind::lock, 1});
            client.session().send_command(0, 0, std::vector<sim::Cell>{0, 1});
            client.session().set_players({"One", "Two"});
        }
        client.update(frame_time * frame);
        room->update(frame_time * frame);
        for (Bytes& input : heard) {
            append_part(input, std::array{static_cast<std::uint8_t>(Happening::frame)});
        }
    }
    return {heard[0], heard[1]};
}

template <std::size_t end>
std::vector<Bytes> seeds() {
    std::vector<Bytes> all(6);
    for (std::uint8_t bits = 0; Bytes & seed : all) {
        seed = record_match(bits++)[end];
    }
    return all;
}

/// What needs no session: a status query, its reply, or a ticket.
bool run_datagram(ByteSpan input) {
    if (net::is_status_query(input)) {
        TACTUS_ASSERT(net::encode_status({.name = "Server", .rooms = {{.name = "main"}}}, input).size() <=
                      input.size());
        return true;
    }
    net::server_key_in_ticket(text_of(input));
    return net::decode_status(input, net::make_status_query()) || net::read_ticket(text_of(input), {});
}

/// What neighbours say: replies to a search, each after a byte that picks its sender, or a router's address.
bool run_lan(ByteSpan input) {
    const std::array<os::InterfaceAddress, 1> own{{{os::IpAddress::v4({192, 168, 1, 2}), 24}}};
    const Bytes query = net::make_status_query();
    net::LanList list;
    for (const ByteSpan part : split(input)) {
        if (!part.empty()) {
            const os::IpAddress v4 = os::IpAddress::v4({192, 168, 1, static_cast<std::uint8_t>(part[0] >> 4U)});
            const os::SocketAddress sender{part[0] < 128 ? v4 : os::IpAddress{{0xFE, 0x80, part[0]}}, part[0]};
            list.read(sender, part.subspan(1), query, {});
        }
    }
    TACTUS_ASSERT(list.hosts().size() <= net::LanList::max_hosts);
    return !list.hosts().empty() || net::is_neighbour_url(text_of(input), own);
}

std::vector<Bytes> lan_seeds() {
    restart_randomness();
    Bytes reply = net::encode_status({.name = "Den", .rooms = {{.name = "main"}}}, net::make_status_query());
    reply.insert(reply.begin(), 1);
    Bytes replies;
    append_part(replies, reply);
    reply.front() = 200;
    append_part(replies, reply);
    const std::string_view url = "http://192.168.1.1:5000/root.xml";
    return {replies, Bytes(url.begin(), url.end())};
}

std::vector<Bytes> datagram_seeds() {
    restart_randomness();
    const Bytes query = net::make_status_query();
    const std::string ticket = net::sign_ticket(
        {.id = "1", .player = "p", .expires = 99, .server = "s", .room = "main", .name = "Player"}, net::random_key());
    return {query, net::encode_status({.name = "Server", .game = "Rich", .rooms = {{.name = "main"}}}, query),
            Bytes(ticket.begin(), ticket.end())};
}

bool run_invitation(ByteSpan input) {
    const Result<net::Invitation> invitation = net::read_invitation(text_of(input));
    TACTUS_ASSERT(!invitation || net::is_room_code(invitation->code));
    return static_cast<bool>(invitation);
}

std::vector<Bytes> invitation_seeds() {
    const std::string code = "k3m7 9w2x";
    const std::string link = net::write_link("https://example.org/", "K3M7-9W2X", net::LinkedServer{{"::1", 1}, 2});
    return {Bytes(code.begin(), code.end()), Bytes(link.begin(), link.end())};
}

/// What Kubernetes tells a front.
bool run_fleet(ByteSpan input) {
    const std::string text(text_of(input));
    const bool has_rooms = !server::read_fleet_rooms(text).empty();
    return server::read_allocation(text).directions || has_rooms;
}

std::vector<Bytes> fleet_seeds() {
    const std::string list =
        R"({"items":[{"status":{"state":"Allocated","lists":{"public":{"values":["K3M7-9W2X 1 4 a"]}}}}]})";
    const std::string allocation =
        R"({"status":{"state":"Allocated","address":"a","ports":[{"name":"default","port":1}]}})";
    return {Bytes(list.begin(), list.end()), Bytes(allocation.begin(), allocation.end())};
}

constexpr std::array<Target, 6> packet_table{{
    {"to_server", run_server, seeds<0>, 4},
    {"to_client", run_client, seeds<1>, 5},
    {"datagram", run_datagram, datagram_seeds},
    {"invitation", run_invitation, invitation_seeds},
    {"fleet", run_fleet, fleet_seeds},
    {"lan", run_lan, lan_seeds},
}};

} // namespace

std::span<const Target> packet_targets() {
    return packet_table;
}

} // namespace tactus::fuzz
