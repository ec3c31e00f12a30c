#include "server/room/gate.h"

namespace tactus::server {
namespace {

namespace message = net::message;

constexpr std::size_t max_events_per_update = 1U << 14U; // A flood cannot keep a tick waiting.

} // namespace

Gate::Gate(const RoomOptions& options, std::uint32_t tick_rate)
    : options_(options), tick_rate_(tick_rate), key_(options.key.value_or(net::make_key_pair())) {
    if (!options.password.empty()) {
        password_ = net::stretch_password(options.password, key_.public_key);
    }
}

void Gate::listen(std::unique_ptr<net::Transport> transport) {
    Handshakes handshakes(*transport,
                          {key_, password_.has_value(), options_.max_per_address, options_.log, options_.host_player});
    entrances_.push_back({std::move(transport), std::move(handshakes)});
}

std::optional<Gate::Event> Gate::receive(net::Time now) {
    now_ = now;
    for (std::size_t index = 0; index < entrances_.size(); ++index) {
        while (events_this_update_ < max_events_per_update) {
            const std::optional<net::Transport::Event> event = entrances_[index].transport->receive(now);
            if (!event) {
                break;
            }
            ++events_this_update_;
            const ConnectionId id{index, event->peer};
            if (auto passed = connections_.contains(id) ? read(id, *event, now) : greet(index, *event, now)) {
                return passed;
            }
        }
    }
    return std::nullopt;
}

std::optional<Gate::Event> Gate::greet(std::size_t transport, const net::Transport::Event& event, net::Time now) {
    Handshakes& handshakes = entrances_[transport].handshakes;
    std::optional<Arrival> arrival = handshakes.read(event, now);
    if (!arrival) {
        return std::nullopt;
    }
    if (const std::optional<std::string> reason = arrival->password_refusal(password_)) {
        handshakes.refuse(arrival->link, arrival->credentials.host, *reason);
        return std::nullopt;
    }
    return admit(transport, std::move(*arrival));
}

Gate::Event Gate::admit(std::size_t transport, Arrival arrival) {
    const ConnectionId id{transport, arrival.link.peer()};
    connections_.emplace(id, Connection{.link = arrival.link,
                                        .credentials = std::move(arrival.credentials),
                                        .messages = {20, 100},
                                        .packets = {2 * std::int64_t{tick_rate_} + 10, 8 * std::int64_t{tick_rate_}}});
    return {id, std::move(arrival.join)};
}

std::optional<Gate::Event> Gate::read(ConnectionId id, const net::Transport::Event& event, net::Time now) {
    if (event.kind == net::Transport::Event::Kind::disconnected) {
        connections_.erase(id);
        return Event{id, Gone{}};
    }
    Connection& connection = connections_.at(id);
    if (event.channel == net::Channel::unreliable) {
        std::optional<net::Packet> packet = connection.link.read_packet(event.bytes);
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
        refuse(id, is_allowed ? unreadable_message : "This client sent the server too many messages.");
        return Event{id, Gone{}};
    }
    if (std::holds_alternative<message::Join>(*message)) {
        return std::nullopt;
    }
    return Event{id, std::move(*message)};
}

void Gate::flush(net::Time now) {
    events_this_update_ = 0;
    for (Entrance& entrance : entrances_) {
        entrance.handshakes.expire(now);
        entrance.transport->flush(now);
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
    entrances_[id.first].handshakes.refuse(link(id), host(id), reason);
    connections_.erase(id);
}

void Gate::shut(const message::Farewell& farewell) {
    for (Entrance& entrance : entrances_) {
        entrance.handshakes.shut(farewell);
    }
    while (!connections_.empty()) {
        close(connections_.begin()->first, farewell);
    }
    flush(now_);
}

std::uint64_t Gate::refusals() const {
    std::uint64_t total = 0;
    for (const Entrance& entrance : entrances_) {
        total += entrance.handshakes.refusals();
    }
    return total;
}

std::uint64_t Gate::packets_rejected() const {
    std::uint64_t total = packets_rejected_;
    for (const Entrance& entrance : entrances_) {
        total += entrance.handshakes.packets_rejected();
    }
    return total;
}

net::Traffic Gate::traffic() const {
    net::Traffic total;
    for (const Entrance& entrance : entrances_) {
        total += entrance.transport->traffic();
    }
    return total;
}

} // namespace tactus::server
