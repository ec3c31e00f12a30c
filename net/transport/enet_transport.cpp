#include "net/transport/enet_transport.h"

#include "net/transport/enet_guard.h"
#include "net/transport/enet_host.h"
#include "net/transport/prefix.h"
#include "net/transport/status_datagram.h"

#include <algorithm>
#include <map>
#include <unordered_map>

namespace tactus::net {
namespace {

constexpr Time resend_check_interval = std::chrono::milliseconds(5);
constexpr Time ping_check_interval = std::chrono::milliseconds(250);
constexpr Time replaced_report_delay = std::chrono::seconds(15);
constexpr std::size_t max_datagrams_without_event = 1U << 14U; // In one receive(), so that junk cannot hold it.

class EnetTransport final : public Transport {
public:
    /// A client's has no options.
    EnetTransport(std::unique_ptr<DatagramPort> port, std::optional<ListenOptions> options)
        : port_(std::move(port)), is_client_(!options), options_(std::move(options).value_or(ListenOptions{})) {
        if (is_client_) {
            links_.try_emplace({}, *port_, Route{}, traffic_, true);
        }
    }

    ~EnetTransport() override { flush(now_); }

    PeerId connect() override {
        TACTUS_ASSERT(is_client_);
        port_->redial();
        Link& link = links_.begin()->second;
        forget(link);
        queue(link);
        return adopt(link, link.host.connect());
    }

    void disconnect(PeerId id) override {
        if (Link* link = find(id)) {
            link->host.disconnect(link->peer, now_);
            forget(*link);
            queue(*link);
        }
        replaced_.erase(id);
    }

    std::optional<Event> receive(Time now) override {
        now_ = std::max(now_, now);
        for (std::size_t datagrams = 0;;) {
            if (std::optional<Event> event = drain_awake_link()) {
                return event;
            }
            if (!due_.empty()) {
                wake_due_link();
            } else if (const std::optional<DatagramPort::Datagram> datagram =
                           ++datagrams <= max_datagrams_without_event ? port_->receive(now_) : std::nullopt) {
                take(*datagram);
            } else if (!list_due_links()) {
                break;
            }
        }
        port_->flush(now_);
        return is_client_ ? report_failure() : report_replaced();
    }

    void send(PeerId id, Channel channel, ByteSpan bytes) override {
        TACTUS_ASSERT(bytes.size() <= (channel == Channel::reliable ? max_reliable_bytes : max_unreliable_bytes));
        if (Link* link = find(id)) {
            link->host.send(link->peer, channel, bytes);
            queue(*link);
        }
    }

    void flush(Time now) override {
        now_ = std::max(now_, now);
        if (!port_->is_ready()) { // Or ENet would take the wait for loss, and resend ever more slowly.
            return;
        }
        for (Link* link : queued_) {
            link->is_queued = false;
            link->host.flush(now_);
            schedule(*link);
        }
        queued_.clear();
        port_->flush(now_);
    }

    std::size_t backlog(PeerId id) const override {
        const Link* link = find(id);
        return link == nullptr ? 0 : link->host.backlog();
    }

    std::string host_of(PeerId id) const override {
        const Link* link = find(id);
        return link == nullptr ? "" : os::to_string(link->host.route().remote.host);
    }

    Traffic traffic() const override { return traffic_; }

private:
    /// All that is known of one route. It has one connection at a time.
    struct Link {
        Link(DatagramPort& port, const Route& route, Traffic& traffic, bool is_client)
            : host(port, route, traffic, is_client) {}

        EnetHost host;
        PeerId id = 0;
        ENetPeer* peer = nullptr;
        std::uint64_t number = 0; ///< In the order of their making.
        Time due_at{};
        bool is_queued = false;
    };

    static os::IpAddress origin_of(const Route& route) { return prefix_of(route.remote.host).first; }

    void take(const DatagramPort::Datagram& datagram) {
        const auto& [route, bytes] = datagram;
        traffic_ += {.bytes_received = bytes.size(), .datagrams_received = 1};
        if (is_status_query(bytes)) {
            if (const Bytes reply = options_.answer_status ? options_.answer_status(bytes) : Bytes(); !reply.empty()) {
                port_->send(route, reply, now_);
            }
            return;
        }
        if (const auto known = links_.find(route); known != links_.end()) {
            awake_ = &known->second;
        } else if (!is_client_ && is_connection_request(bytes)) {
            awake_ = open_link(route);
        }
        if (awake_ != nullptr) {
            awake_->host.wake(bytes);
        }
    }

    /// One datagram from a forged address takes a link for half a minute, so the oldest that is unproven makes way.
    Link* open_link(const Route& route) {
        if (const auto taken = links_from_.find(origin_of(route));
            options_.max_per_host != 0 && taken != links_from_.end() && taken->second >= options_.max_per_host) {
            return nullptr;
        }
        if (links_.size() >= options_.max_peers) {
            if (unproven_.empty()) {
                return nullptr;
            }
            close_link(*unproven_.begin()->second);
        }
        Link& link = links_.try_emplace(route, *port_, route, traffic_, false).first->second;
        link.number = ++last_number_;
        unproven_[link.number] = &link;
        ++links_from_[origin_of(route)];
        return &link;
    }

    void close_link(Link& link) {
        const Route route = link.host.route();
        if (--links_from_[origin_of(route)] == 0) {
            links_from_.erase(origin_of(route));
        }
        if (link.is_queued) {
            std::erase(queued_, &link);
        }
        forget(link);
        unproven_.erase(link.number);
        links_.erase(route);
    }

    std::optional<Event> drain_awake_link() {
        if (awake_ == nullptr) {
            return std::nullopt;
        }
        for (ENetEvent event{}; awake_->host.poll(event, now_);) {
            if (std::optional<Event> translated = translate(*awake_, event)) {
                return translated;
            }
        }
        Link& link = *std::exchange(awake_, nullptr);
        schedule(link);
        if (!is_client_ && !link.host.is_in_use()) {
            close_link(link);
        }
        return std::nullopt;
    }

    void schedule(Link& link) const {
        link.due_at = now_ + (link.host.awaits_acknowledgement() ? Time{} : ping_check_interval);
    }

    bool list_due_links() {
        if (now_ < next_check_ || !port_->is_ready()) {
            return false;
        }
        next_check_ = now_ + resend_check_interval;
        for (auto& [route, link] : links_) {
            if (link.due_at <= now_) {
                due_.push_back(&link);
            }
        }
        std::ranges::sort(due_, std::ranges::greater(), &Link::number); // So that a seeded network repeats itself.
        return !due_.empty();
    }

    void wake_due_link() {
        awake_ = due_.back();
        due_.pop_back();
        awake_->host.wake();
    }

    std::optional<Event> translate(Link& link, const ENetEvent& event) {
        const PeerId id = event.peer == link.peer ? link.id : 0;
        if (event.type == ENET_EVENT_TYPE_CONNECT) {
            // Or ENet drops our packets whenever the round trip swings. Any sooner, and its handshake would fail.
            event.peer->packetThrottleDeceleration = 0;
            return is_client_ ? Event{.kind = Event::Kind::connected, .peer = id} : welcome(link, event.peer);
        }
        Event translated{.kind = Event::Kind::disconnected, .peer = id};
        if (event.type == ENET_EVENT_TYPE_RECEIVE) {
            translated.kind = Event::Kind::message;
            translated.channel = event.channelID == 0 ? Channel::reliable : Channel::unreliable;
            translated.bytes.assign(event.packet->data, event.packet->data + event.packet->dataLength);
            enet_packet_destroy(event.packet);
        } else if (id != 0) {
            forget(link);
        }
        return id == 0 ? std::nullopt : std::optional(std::move(translated));
    }

    /// A client that connects again has given up the connection that it had. That one falls silent and ends later, as
    /// it would if the client had a new address, so that the client can resume first.
    Event welcome(Link& link, ENetPeer* peer) {
        if (link.id != 0) {
            replaced_[link.id] = now_ + replaced_report_delay;
        }
        forget(link);
        unproven_.erase(link.number);
        link.host.keep_only(peer);
        return {.kind = Event::Kind::connected, .peer = adopt(link, peer)};
    }

    std::optional<Event> report_replaced() {
        const auto due = std::ranges::find_if(replaced_, [&](const auto& entry) { return entry.second <= now_; });
        if (due == replaced_.end()) {
            return std::nullopt;
        }
        return Event{.kind = Event::Kind::disconnected, .peer = replaced_.extract(due).key()};
    }

    std::optional<Event> report_failure() {
        Link& link = links_.begin()->second;
        const std::string failure = link.id == 0 ? "" : port_->failure();
        if (failure.empty()) {
            return std::nullopt;
        }
        Event event{.kind = Event::Kind::disconnected, .peer = link.id, .bytes = Bytes(failure.begin(), failure.end())};
        forget(link);
        return event;
    }

    PeerId adopt(Link& link, ENetPeer* peer) {
        link.id = ++last_id_;
        link.peer = peer;
        peers_[link.id] = &link;
        return link.id;
    }

    void forget(Link& link) {
        peers_.erase(std::exchange(link.id, 0));
        link.peer = nullptr;
    }

    void queue(Link& link) {
        if (!std::exchange(link.is_queued, true)) {
            queued_.push_back(&link);
        }
    }

    Link* find(PeerId id) const {
        const auto found = peers_.find(id);
        return found == peers_.end() ? nullptr : found->second;
    }

    std::unique_ptr<DatagramPort> port_;
    bool is_client_;
    ListenOptions options_;
    Traffic traffic_;
    std::unordered_map<Route, Link, RouteHash> links_;
    std::unordered_map<PeerId, Link*> peers_;
    std::map<std::uint64_t, Link*> unproven_;         ///< By number. Their addresses may be forged.
    std::map<os::IpAddress, std::size_t> links_from_; ///< By origin_of().
    std::vector<Link*> queued_;                       ///< For flush().
    std::vector<Link*> due_;                          ///< No datagram is read, and so no other closed, while any wait.
    Link* awake_ = nullptr;                           ///< The one whose events receive() is giving.
    std::map<PeerId, Time> replaced_;                 ///< When to report the end of each.
    PeerId last_id_ = 0;
    std::uint64_t last_number_ = 0;
    Time now_{};
    Time next_check_{};
};

} // namespace

std::unique_ptr<Transport> listen_over(std::unique_ptr<DatagramPort> port, ListenOptions options) {
    return std::make_unique<EnetTransport>(std::move(port), std::move(options));
}

std::unique_ptr<Transport> dial_over(std::unique_ptr<DatagramPort> port) {
    return std::make_unique<EnetTransport>(std::move(port), std::nullopt);
}

} // namespace tactus::net
