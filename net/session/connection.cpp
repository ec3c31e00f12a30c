#include "net/session/connection.h"

#include "content/save/parcel.h"
#include "net/protocol/identity.h"
#include "net/session/known_servers.h"
#include "net/session/pack_cache.h"
#include "net/session/room_finder.h"

#include <algorithm>

namespace tactus::net {
namespace {

using namespace std::chrono_literals;

constexpr Time dial_limit = 5s;
constexpr Time answer_limit = 15s;
constexpr Time silence_limit = 4s; // Longer than the blackouts that a link rides out as it is.
constexpr Time redial_interval = 2s;
constexpr Time longest_round_trip = 1s;

} // namespace

Connection::Connection(std::unique_ptr<Transport> transport, SessionOptions options)
    : transport_(std::move(transport)), options_(std::move(options)) {}

/// False until it has a transport to dial with.
bool Connection::find_server() {
    std::optional<Result<RoomFinder::Way>> way = options_.finder->find_way(now_);
    if (!way) {
        return false;
    }
    if (!*way) {
        end(way->error().message, true);
        return false;
    }
    const GameServer& server = (*way)->server;
    transport_ = std::move((*way)->transport);
    options_.server_name = to_string(server.address);
    options_.server_key = server.key;
    options_.known_servers = options_for(server.address).known_servers;
    is_finding_ = false;
    return true;
}

void Connection::leave_server() {
    if (link_) {
        link_->close();
        transport_->flush(now_);
    }
    link_.reset();
    registered_.reset();
    stage_ = Stage::dialling;
    is_finding_ = true;
}

void Connection::dial() {
    if (link_) {
        link_->close();
    }
    link_.emplace(*transport_, transport_->connect());
    stage_ = Stage::dialling;
    last_heard_ = now_;
    round_trip_ = longest_round_trip;
    snapshot_.reset();
    snapshots_announced_ = 0;
    snapshots_taken_ = 0;
    carried_ = {};
}

void Connection::ask(const Message& message, Stage next) {
    link_->send(message);
    last_asked_ = now_;
    stage_ = next;
}

void Connection::lose_link() {
    if (was_welcomed()) {
        lost_at_ = lost_at_.value_or(now_);
        ++tries_;
        dial();
    } else if (stage_ == Stage::dialling) {
        end("No answer from " + options_.server_name + ". Check the address, and that a server is running there.",
            true);
    } else {
        end("The connection to " + options_.server_name + " was lost.", true);
    }
}

void Connection::end(std::string reason, bool is_failure) {
    if (stage_ == Stage::ended) {
        return;
    }
    if (is_failure && options_.finder && !was_welcomed() && remedy_ == Remedy::none &&
        options_.finder->give_up_server(reason)) {
        leave_server();
        return;
    }
    if (link_) {
        if (stage_ != Stage::dialling) {
            link_->send(message::Farewell{.is_failure = is_failure}); // A reason can name the player's own files.
        }
        link_->close();
        transport_->flush(now_);
    }
    registered_.reset();
    pack_.reset();
    stage_ = Stage::ended;
    end_reason_ = std::move(reason);
    has_failed_ = is_failure;
}

std::optional<Connection::Incoming> Connection::receive(Time now) {
    now_ = now;
    if (is_finding_ && (stage_ == Stage::ended || !find_server())) {
        return std::nullopt;
    }
    if (!link_ && stage_ != Stage::ended) {
        dial();
    }
    while (!is_finding_) {
        if (std::optional<Bytes> snapshot = take_snapshot()) {
            return snapshot;
        }
        const std::optional<Transport::Event> event = transport_->receive(now);
        if (!event) {
            return std::nullopt;
        }
        if (stage_ == Stage::ended || event->peer != link_->peer()) {
            continue;
        }
        if (event->kind == Transport::Event::Kind::connected) {
            last_heard_ = now;
            own_key_ = make_key_pair();
            ask(message::Hello{.features = {std::string(cipher_feature)}, .key = own_key_.public_key}, Stage::greeting);
        } else if (event->kind == Transport::Event::Kind::disconnected && !event->bytes.empty() && !game_) {
            end(std::string(event->bytes.begin(), event->bytes.end()), true);
        } else if (event->kind == Transport::Event::Kind::disconnected) {
            lose_link();
        } else if (std::optional<Incoming> incoming = read(*event)) {
            return incoming;
        }
    }
    return std::nullopt;
}

std::optional<Connection::Incoming> Connection::read(const Transport::Event& event) {
    if (event.channel == Channel::unreliable) {
        const bool takes_packets = stage_ == Stage::open || stage_ == Stage::downloading;
        std::optional<Packet> packet = takes_packets ? link_->read_packet(event.bytes) : std::nullopt;
        last_heard_ = packet ? now_ : last_heard_;
        if (!packet || packet->kind == Packet::Kind::feed) {
            return stage_ == Stage::open ? packet : std::nullopt;
        }
        if (stage_ == Stage::downloading) {
            read_pack_block(packet->bytes);
        } else if (feed_ == content::Feed::inputs) {
            read_snapshot_block(packet->bytes);
        }
        return std::nullopt;
    }
    std::optional<Message> message = link_->read_message(event.bytes);
    if (!message) {
        if (stage_ == Stage::open) {
            lose_link(); // The reliable stream has a hole in it.
        } else {
            end("What answered at " + options_.server_name + " is not this kind of server, or is not who it says.",
                true);
        }
        return std::nullopt;
    }
    last_heard_ = now_;
    if (stage_ == Stage::greeting || stage_ == Stage::joining) {
        round_trip_ = std::min(round_trip_, now_ - last_asked_);
    }
    const auto* challenge = std::get_if<message::Challenge>(&*message);
    const auto* welcome = std::get_if<message::Welcome>(&*message);
    if (const auto* farewell = std::get_if<message::Farewell>(&*message)) {
        remedy_ = farewell->remedy;
        end(farewell->reason, farewell->is_failure);
    } else if (stage_ == Stage::greeting && challenge != nullptr) {
        read_challenge(*challenge);
    } else if (const auto* directions = std::get_if<message::Directions>(&*message)) {
        read_directions(*directions);
    } else if (stage_ == Stage::joining && welcome != nullptr) {
        read_welcome(*welcome);
    } else if (const auto* part = std::get_if<message::Carried>(&*message)) {
        if (const std::optional<Bytes> parcel = carried_.add(*part, content::max_parcel_bytes);
            parcel && stage_ == Stage::open && options_.on_carried) {
            options_.on_carried(*parcel);
        }
    } else if (stage_ == Stage::open) {
        snapshots_announced_ += std::holds_alternative<message::Start>(*message) ? 1U : 0U;
        return message;
    }
    return std::nullopt;
}

void Connection::read_challenge(const message::Challenge& challenge) {
    const std::optional<SessionKeys> keys = client_keys(own_key_, challenge);
    if (!keys || (was_welcomed() && challenge.server_key != server_key_)) {
        end(keys ? "Another server has taken the place of " + options_.server_name + "."
                 : "The server's key is not a sound one.",
            true);
        return;
    }
    server_key_ = challenge.server_key;
    link_->secure(*keys);
    if (options_.server_key && *options_.server_key != server_key_) {
        end("The server at " + options_.server_name + " does not have the key that you were given, so it may be an " +
                "impostor. If its owner has changed the key, ask for a new link.",
            true);
        return;
    }
    if (!options_.server_key && !options_.known_servers.empty()) {
        if (const Result<void> known = check_known_server(options_.known_servers, options_.server_name, server_key_);
            !known) {
            end(known.error().message, true);
            return;
        }
    }
    message::Join join{.names = options_.players, .resume_token = welcome_.resume_token};
    join.room = was_welcomed() ? welcome_.room : options_.room.substr(0, max_chat_bytes);
    join.ticket = was_welcomed() ? "" : options_.ticket;
    join.spectator_name = options_.spectator_name;
    if (options_.finder && !was_welcomed()) {
        options_.finder->add_wish_to(join);
    }
    if (options_.player_secret != Key{}) {
        prove_identity(join, options_.player_secret, *keys);
    }
    // A client with neither is a stranger each time, and has nothing to come back to.
    if (!was_welcomed() && !options_.client_registry.empty() &&
        (options_.player_secret != Key{} || !join.ticket.empty())) {
        if (Result<RegisteredClient> registered = RegisteredClient::add(options_.client_registry)) {
            registered_ = std::move(registered).value();
            join.clients = registered_->ids_for(server_key_);
        } else {
            warnings_.push_back("Starting again may not bring back your seat: " + registered.error().message);
        }
    }
    if (challenge.needs_password && !options_.password.empty()) {
        join.password_proof = password_proof(stretch_password(options_.password, server_key_), *keys);
    }
    if (game_) {
        join.logic_digest = welcome_.logic_digest;
    } else if (options_.game) {
        join.logic_digest = content::public_logic_digest(options_.game->logic);
    }
    names_sent_ = was_welcomed() ? names_sent_ : join.names;
    ask(join, Stage::joining);
}

/// Only with its first sealed message has the server shown that it holds its key.
void Connection::remember_key() {
    if (!options_.server_key && !options_.known_servers.empty()) {
        if (const Result<void> saved = remember_server(options_.known_servers, options_.server_name, server_key_);
            !saved) {
            warnings_.push_back("The server's key was not saved: " + saved.error().message);
        }
    }
}

void Connection::read_directions(const message::Directions& directions) {
    if (stage_ == Stage::joining && !was_welcomed() && options_.finder &&
        options_.finder->follow(directions, server_key_)) {
        remember_key();
        leave_server();
    }
}

void Connection::read_welcome(const message::Welcome& welcome) {
    if (const std::optional<std::string> feature = unknown_feature(welcome.features)) {
        end("The server needs the feature '" + *feature + "', which this release lacks.", true);
        return;
    }
    if (const Result<void> supported = content::check_features(welcome.game_features); !supported) {
        end("Cannot play the server's game: " + supported.error().message, true);
        return;
    }
    resumes_ += was_welcomed() ? 1U : 0U;
    tries_ = 0;
    is_world_wanted_ = welcome.wants_world;
    if (game_ && (welcome.pack_digest == Key{} || welcome.pack_digest == game_pack_)) {
        open(game_);
        return;
    }
    if (game_) { // The server has reloaded its game, so a copy that was at hand is out of date.
        options_.game.reset();
    }
    lost_at_.reset();
    if (welcome.pack_digest != welcome_.pack_digest) {
        pack_.reset();
    }
    welcome_ = welcome;
    const bool has_inputs_feed =
        std::ranges::find(welcome.features, feed_feature(content::Feed::inputs)) != welcome.features.end();
    feed_ = has_inputs_feed ? content::Feed::inputs : content::Feed::state;

    remember_key();
    if (options_.finder) {
        options_.finder->note_room(welcome.room, server_key_);
    }
    // The server has compared all but the private values, which only the inputs feed needs.
    const bool is_offered = welcome.pack_digest != Key{};
    if (options_.game &&
        (has_inputs_feed ? content::logic_digest(options_.game->logic) == welcome.logic_digest : !is_offered)) {
        open(options_.game);
    } else if (options_.game && !is_offered) {
        end("The server does not hand out its game, and your copy's maps give private variables other values.", true);
    } else if (const std::optional<Bytes> cached = options_.pack_cache.empty()
                                                       ? std::nullopt
                                                       : PackCache(options_.pack_cache).find(welcome.pack_digest)) {
        open_pack(*cached);
    } else {
        if (!pack_) {
            pack_.emplace(welcome.pack_digest, options_.pack_cache);
        }
        ask(message::PackRequest{pack_->blocks().first_missing()}, Stage::downloading);
    }
}

void Connection::read_pack_block(ByteSpan block) {
    const Result<void> added = pack_->add(block);
    progress_ = {pack_->blocks().bytes(), pack_->blocks().total_bytes()};
    if (!added && pack_->has_old_start()) {
        pack_.emplace(welcome_.pack_digest, options_.pack_cache, PackDownload::Start::afresh);
        lose_link(); // A server sends its pack once on each link.
    } else if (!added) {
        end("Cannot download the server's game: " + added.error().message + ".", true);
    } else if (pack_->blocks().is_complete()) {
        const ByteSpan pack = pack_->blocks().whole_start();
        const Bytes bytes(pack.begin(), pack.end());
        pack_.reset();
        open_pack(bytes);
        if (game_ && !options_.pack_cache.empty()) {
            if (const Result<void> cached = PackCache(options_.pack_cache).add(bytes); !cached) {
                warnings_.push_back("The game was not cached: " + cached.error().message);
            }
        }
    }
}

/// Blocks may overtake the Start that announces them.
void Connection::read_snapshot_block(ByteSpan block) {
    const std::uint32_t number = Download::transfer_of(block).value_or(pack_transfer);
    if (number > (snapshot_ ? snapshot_->transfer() : snapshots_taken_)) {
        snapshot_.emplace(number);
    }
    if (const Result<void> added = snapshot_ ? snapshot_->add(block) : Result<void>(); !added) {
        end("The server sent a world that cannot be used: " + added.error().message + ".", true);
    }
}

std::optional<Bytes> Connection::take_snapshot() {
    if (stage_ != Stage::open || !snapshot_ || !snapshot_->is_complete() ||
        snapshot_->transfer() != snapshots_announced_) {
        return std::nullopt;
    }
    snapshots_taken_ = snapshots_announced_;
    const ByteSpan whole = snapshot_->whole_start();
    Bytes bytes(whole.begin(), whole.end());
    snapshot_.reset();
    return bytes;
}

void Connection::open_pack(ByteSpan pack) {
    Result<content::LoadedGame> game = content::decode_pack(pack);
    if (game) {
        open(std::make_shared<const content::LoadedGame>(std::move(game).value()));
    } else {
        end("Cannot play the server's game: " + game.error().message, true);
    }
}

void Connection::open(std::shared_ptr<const content::LoadedGame> game) {
    const bool was_resuming = std::exchange(lost_at_, std::nullopt).has_value();
    game_pack_ = game == game_ ? game_pack_ : welcome_.pack_digest;
    game_ = std::move(game);
    if (options_.bring && content::carries_values(*game_)) {
        for (const message::Carried& part : carried_parts(options_.bring(game_, is_world_wanted_))) {
            link_->send(part);
        }
    }
    ask(message::Ready{}, Stage::open);
    if (was_resuming || names_sent_ != options_.players) {
        set_players(options_.players);
    }
}

void Connection::rejoin(std::shared_ptr<const content::LoadedGame> game) {
    if (stage_ == Stage::ended) {
        return;
    }
    welcome_.logic_digest =
        feed_ == content::Feed::inputs ? content::logic_digest(game->logic) : content::public_logic_digest(game->logic);
    options_.game = game;
    if (game_) {
        game_ = std::move(game);
        dial();
    }
}

void Connection::set_players(std::vector<std::string> names) {
    options_.players = std::move(names);
    send(message::SetPlayers{options_.players});
}

void Connection::send(const Message& message) {
    if (stage_ == Stage::open) {
        link_->send(message);
    }
}

void Connection::send_packet(ByteSpan bytes) {
    if (stage_ == Stage::open) {
        link_->send_packet(bytes);
    }
}

void Connection::flush(Time now) {
    if (is_finding_) {
        return;
    }
    Time limit = stage_ == Stage::open || stage_ == Stage::downloading ? silence_limit : answer_limit;
    if (stage_ == Stage::dialling) {
        limit = lost_at_ ? redial_interval : dial_limit;
    }
    if (lost_at_ && now - *lost_at_ > resume_time) {
        end("The connection to " + options_.server_name + " was lost.", true);
    } else if (stage_ != Stage::ended && now - last_heard_ > limit) {
        lose_link();
    } else if (stage_ == Stage::downloading) {
        pack_->blocks().send_receipt(*link_, now);
    } else if (stage_ == Stage::open && snapshot_) {
        snapshot_->send_receipt(*link_, now);
    }
    transport_->flush(now);
}

} // namespace tactus::net
