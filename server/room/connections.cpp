#include "server/room/connections.h"

namespace tactus::server {
namespace {

namespace message = net::message;

constexpr std::size_t max_events_per_update = 1U << 14U; // A flood cannot keep a tick waiting.

} // namespace

Connections::Connections(const RoomOptions& options, std::uint32_t tick_rate)
    : options_(options), tick_rate_(tick_rate), key_(options.key.value_or(net::make_key_pair())) {
    if (!options.password.empty()) {
        password_ = net::stretch_password(options.password, key_.public_key);
    }
}

void Connections::listen(std::unique_ptr<net::Transport> transport) {
    Handshakes handshakes(*transport,
                          {key_, password_.has_value(), options_.max_per_address, options_.log, options_.host_player});
    listeners_.push_back({std::move(transport), std::move(handshakes)});
}

void Connections::take_over(Connections& old) {
    while (!old.open_.empty()) {
        old.close(old.open_.begin()->first, std::nullopt);
    }
    listeners_.swap(old.listeners_);
    key_ = old.key_;
    password_ = old.password_;
    now_ = old.now_;
}

std::optional<Connections::Event> Connections::receive(net::Time now) {
    now_ = now;
    for (std::size_t index = 0; index < listeners_.size(); ++index) {
        while (events_this_update_ < max_events_per_update) {
            const std::optional<net::Transport::Event> event = listeners_[index].transport->receive(now);
            if (!event) {
                break;
            }
            ++events_this_update_;
            const ConnectionId id{index, event->peer};
            if (auto passed = open_.contains(id) ? read(id, *event, now) : greet(index, *event, now)) {
                return passed;
            }
        }
    }
    return std::nullopt;
}

std::optional<Connections::Event> Connections::greet(std::size_t transport, const net::Transport::Event& event,
                                                     net::Time now) {
    Handshakes& handshakes = listeners_[transport].handshakes;
    std::optional<JoinRequest> request = handshakes.read(event, now);
    if (!request) {
        return std::nullopt;
    }
    if (const std::optional<std::string> reason = request->password_refusal(password_)) {
        handshakes.refuse(request->link, request->credentials.host, *reason, net::Remedy::password);
        return std::nullopt;
    }
    return Event{admit(transport, *request), std::move(request->join)};
}

ConnectionId Connections::admit(std::size_t transport, const JoinRequest& request) {
    const ConnectionId id{transport, request.link.peer()};
    open_.emplace(id, Connection{.link = request.link,
                                 .credentials = request.credentials,
                                 .messages = {20, 100},
                                 .packets = {2 * std::int64_t{tick_rate_} + 10, 8 * std::int64_t{tick_rate_}},
                                 .receipts = {120, 120}});
    return id;
}

std::optional<Connections::Event> Connections::read(ConnectionId id, const net::Transport::Event& event,
                                                    net::Time now) {
    if (event.kind == net::Transport::Event::Kind::disconnected) {
        open_.erase(id);
        return Event{id, Gone{}};
    }
    Connection& connection = open_.at(id);
    if (event.channel == net::Channel::unreliable) {
        std::optional<net::Packet> packet = connection.link.read_packet(event.bytes);
        if (!packet ||
            !(packet->kind == net::Packet::Kind::feed ? connection.packets : connection.receipts).allows(now)) {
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

void Connections::flush(net::Time now) {
    events_this_update_ = 0;
    for (Listener& listener : listeners_) {
        listener.handshakes.expire(now);
        listener.transport->flush(now);
    }
}

void Connections::close(ConnectionId id, const std::optional<message::Farewell>& farewell) {
    if (farewell) {
        link(id).send(*farewell);
    }
    link(id).close();
    open_.erase(id);
}

void Connections::refuse(ConnectionId id, const std::string& reason, net::Remedy remedy) {
    listeners_[id.first].handshakes.refuse(link(id), host(id), reason, remedy);
    open_.erase(id);
}

void Connections::shut(const message::Farewell& farewell) {
    for (Listener& listener : listeners_) {
        listener.handshakes.shut(farewell);
    }
    while (!open_.empty()) {
        close(open_.begin()->first, farewell);
    }
    flush(now_);
}

std::uint64_t Connections::refusals() const {
    std::uint64_t total = 0;
    for (const Listener& listener : listeners_) {
        total += listener.handshakes.refusals();
    }
    return total;
}

std::uint64_t Connections::packets_rejected() const {
    std::uint64_t total = packets_rejected_;
    for (const Listener& listener : listeners_) {
        total += listener.handshakes.packets_rejected();
    }
    return total;
}

net::Traffic Connections::traffic() const {
    net::Traffic total;
    for (const Listener& listener : listeners_) {
        total += listener.transport->traffic();
    }
    return total;
}

} // namespace tactus::server
