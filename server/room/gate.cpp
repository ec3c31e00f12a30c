#include "server/room/gate.h"

namespace tactus::server {
namespace {

namespace message = net::message;

constexpr net::Time handshake_limit = std::chrono::seconds(10);
constexpr std::size_t max_client_message_bytes = 2048;
constexpr std::size_t max_events_per_update = 1U << 14U; // A flood cannot keep a tick waiting.

} // namespace

Gate::Gate(const RoomOptions& options, std::uint32_t tick_rate)
    : options_(options), tick_rate_(tick_rate), key_(options.key.value_or(net::make_key_pair())) {
    if (!options.password.empty()) {
        password_ = net::stretch_password(options.password, key_.public_key);
    }
}

std::optional<Gate::Event> Gate::receive(net::Time now) {
    now_ = now;
    for (std::size_t index = 0; index < transports_.size(); ++index) {
        while (events_this_update_ < max_events_per_update) {
            const std::optional<net::Transport::Event> event = transports_[index]->receive(now);
            if (!event) {
                break;
            }
            ++events_this_update_;
            const ConnectionId id{index, event->peer};
            if (event->kind == net::Transport::Event::Kind::connected) {
                admit(id, now);
            } else if (std::optional<Event> passed = read(id, *event, now)) {
                return passed;
            }
        }
    }
    return std::nullopt;
}

void Gate::admit(ConnectionId id, net::Time now) {
    net::Transport& transport = *transports_[id.first];
    const std::string host = transport.host_of(id.second);
    connections_.emplace(id, Connection{.link = {transport, id.second},
                                        .host = host,
                                        .opened_at = now,
                                        .messages = {20, 100},
                                        .packets = {2 * std::int64_t{tick_rate_} + 10, 8 * std::int64_t{tick_rate_}}});

    options_.log(LogLevel::debug, "connection from " + host);

    // Each client that the room allows may be resuming beside its old connection.
    const auto is_from_host = [&](const auto& entry) { return entry.second.host == host; };
    if (shut_with_) {
        close(id, shut_with_);
    } else if (options_.max_per_address != 0 &&
               std::ranges::count_if(connections_, is_from_host) > 2 * std::int64_t{options_.max_per_address}) {
        refuse(id, "The server takes no more connections from your address.");
    }
}

std::optional<Gate::Event> Gate::read(ConnectionId id, const net::Transport::Event& event, net::Time now) {
    const auto found = connections_.find(id);
    if (found == connections_.end()) {
        return std::nullopt;
    }
    Connection& connection = found->second;
    std::optional<Event> gone = connection.has_joined ? std::optional(Event{id, Gone{}}) : std::nullopt;
    if (event.kind == net::Transport::Event::Kind::disconnected) {
        connections_.erase(found);
        return gone;
    }
    if (event.channel == net::Channel::unreliable) {
        std::optional<net::Packet> packet =
            connection.has_joined ? connection.link.read_packet(event.bytes) : std::nullopt;
        if (!packet || !connection.packets.allows(now)) {
            ++packets_rejected_;
            return std::nullopt;
        }
        return Event{id, std::move(*packet)};
    }

    const bool is_allowed = connection.messages.allows(now);
    std::optional<net::Message> message = is_allowed && event.bytes.size() <= max_client_message_bytes
                                              ? connection.link.read_message(event.bytes)
                                              : std::nullopt;
    if (!message) {
        ++packets_rejected_;
        refuse(id, is_allowed ? "The server could not read what this client sent."
                              : "This client sent the server too many messages.");
        return gone;
    }
    const auto* join = std::get_if<message::Join>(&*message);
    if (connection.has_joined) {
        return join != nullptr ? std::nullopt : std::optional(Event{id, std::move(*message)});
    }
    if (!connection.link.keys()) {
        greet(id, *message);
    } else if (join == nullptr) {
        close(id, std::nullopt);
    } else if (check_password(id, *join)) {
        connection.has_joined = true;
        return Event{id, std::move(*message)};
    }
    return std::nullopt;
}

void Gate::greet(ConnectionId id, const net::Message& message) {
    const auto* hello = std::get_if<message::Hello>(&message);
    if (hello == nullptr) {
        close(id, std::nullopt);
        return;
    }
    if (hello->version != net::protocol_version) {
        refuse(id, "The server speaks version " + std::to_string(net::protocol_version) +
                       " of the Tactus protocol, and this client version " + std::to_string(hello->version) + ". The " +
                       (hello->version < net::protocol_version ? "client" : "server") + " needs an update.");
        return;
    }
    if (const std::optional<std::string> feature = net::unknown_feature(hello->features)) {
        refuse(id, "This client needs the feature '" + *feature + "', which the server lacks.");
        return;
    }
    const net::KeyPair own = net::make_key_pair();
    const std::optional<net::SessionKeys> keys = net::server_keys(key_, own, hello->key);
    if (!keys) {
        refuse(id, "This client's key is not a sound one.");
        return;
    }
    link(id).send(message::Challenge{key_.public_key, own.public_key, password_.has_value()});
    link(id).secure(*keys);
}

bool Gate::check_password(ConnectionId id, const message::Join& join) {
    if (!password_ || net::same_secret(join.password_proof, net::password_proof(*password_, *link(id).keys()))) {
        return true;
    }
    refuse(id, join.password_proof == net::Key{} ? "The server needs a password." : "The password is wrong.");
    return false;
}

void Gate::flush(net::Time now) {
    events_this_update_ = 0;
    for (auto next = connections_.begin(); next != connections_.end();) {
        const auto& [id, connection] = *next++;
        if (!connection.has_joined && now - connection.opened_at > handshake_limit) {
            refuse(id, "The handshake took too long.");
        }
    }
    for (const std::unique_ptr<net::Transport>& transport : transports_) {
        transport->flush(now);
    }
}

void Gate::close(ConnectionId id, const std::optional<message::Farewell>& farewell) {
    if (farewell) {
        link(id).send(*farewell);
    }
    link(id).close();
    connections_.erase(id);
}

void Gate::refuse(ConnectionId id, const std::string& reason) {
    if (refusal_logs_.allows(now_)) {
        options_.log(LogLevel::warning, "refused " + host(id) + ": " + reason);
    }
    close(id, message::Farewell{reason});
}

void Gate::shut(const message::Farewell& farewell) {
    shut_with_ = farewell;
    while (!connections_.empty()) {
        close(connections_.begin()->first, farewell);
    }
    flush(now_);
}

net::Traffic Gate::traffic() const {
    net::Traffic total;
    for (const std::unique_ptr<net::Transport>& transport : transports_) {
        total.bytes_received += transport->traffic().bytes_received;
        total.bytes_sent += transport->traffic().bytes_sent;
    }
    return total;
}

} // namespace tactus::server
