#include "server/host/shared_transport.h"

#include "base/assert.h"
#include "net/transport/prefix.h"

#include <algorithm>
#include <utility>

namespace tactus::server {
namespace {

constexpr net::Time least_interval = std::chrono::milliseconds(1); // Between pumps, and between flushes.
constexpr std::size_t max_events_per_pump = 1U << 14U;
constexpr std::size_t max_waiting_bytes = std::size_t{128} << 10U; // Of one peer, while its room is held up.

std::size_t cost_of(const net::Transport::Event& event) {
    return sizeof(event) + event.bytes.size();
}

} // namespace

class SharedTransport::Endpoint final : public net::Transport {
public:
    explicit Endpoint(SharedTransport& shared) : shared_(shared) {}

    ~Endpoint() override {
        const std::scoped_lock lock(shared_.mutex_);
        std::erase_if(shared_.peers_, [this](const auto& entry) {
            if (entry.second.inbox == &inbox) {
                shared_.transport_->disconnect(entry.first);
            }
            return entry.second.inbox == &inbox;
        });
    }

    net::PeerId connect() override { assertion_failed("a server not to dial", __FILE__, __LINE__); }

    void disconnect(net::PeerId peer) override {
        const std::scoped_lock lock(shared_.mutex_);
        shared_.transport_->disconnect(peer);
        shared_.peers_.erase(peer);
    }

    std::optional<Event> receive(net::Time /*now*/) override {
        const std::scoped_lock lock(shared_.mutex_);
        while (!inbox.empty()) {
            Event event = std::move(inbox.front());
            inbox.pop_front();
            if (const auto peer = shared_.peers_.find(event.peer); peer != shared_.peers_.end()) {
                peer->second.waiting_bytes -= cost_of(event);
                if (event.kind == Event::Kind::disconnected) {
                    shared_.peers_.erase(peer);
                }
                return event;
            }
        }
        return std::nullopt;
    }

    void send(net::PeerId peer, net::Channel channel, net::ByteSpan bytes) override {
        const std::scoped_lock lock(shared_.mutex_);
        shared_.transport_->send(peer, channel, bytes);
    }

    void flush(net::Time /*now*/) override {}

    std::size_t backlog(net::PeerId peer) const override {
        const std::scoped_lock lock(shared_.mutex_);
        return shared_.transport_->backlog(peer);
    }

    std::string host_of(net::PeerId peer) const override {
        const std::scoped_lock lock(shared_.mutex_);
        const auto found = shared_.peers_.find(peer);
        return found == shared_.peers_.end() ? "" : found->second.host;
    }

    net::Traffic traffic() const override { return {}; }

    std::deque<Event> inbox;

private:
    SharedTransport& shared_;
};

SharedTransport::SharedTransport(std::unique_ptr<net::Transport> transport)
    : transport_(std::move(transport)), newcomers_(open_endpoint()) {
    newcomers_inbox_ = &static_cast<Endpoint&>(*newcomers_).inbox;
}

SharedTransport::~SharedTransport() = default;

std::unique_ptr<net::Transport> SharedTransport::open_endpoint() {
    return std::make_unique<Endpoint>(*this);
}

void SharedTransport::hold(net::PeerId peer) {
    redirect(peer, nullptr);
}

void SharedTransport::assign(net::PeerId peer, net::Transport& endpoint) {
    redirect(peer, &static_cast<Endpoint&>(endpoint).inbox);
}

void SharedTransport::redirect(net::PeerId peer, std::deque<Event>* inbox) {
    const std::scoped_lock lock(mutex_);
    Peer& moved = peers_.at(peer);
    std::deque<Event>& from = *std::exchange(moved.inbox, inbox != nullptr ? inbox : &moved.held);
    const auto is_its = [peer](const Event& event) { return event.peer == peer; };
    std::ranges::copy_if(from, std::back_inserter(*moved.inbox), is_its);
    std::erase_if(from, is_its);
}

void SharedTransport::route(Event event) {
    if (event.kind == Event::Kind::connected) {
        peers_[event.peer] = {.host = transport_->host_of(event.peer), .inbox = newcomers_inbox_};
    }
    const auto found = peers_.find(event.peer);
    if (found == peers_.end() || found->second.has_gone) {
        return;
    }
    Peer& peer = found->second;
    const bool may_be_lost = event.channel == net::Channel::unreliable;
    if (event.kind == Event::Kind::message && peer.waiting_bytes > max_waiting_bytes / (may_be_lost ? 2 : 1)) {
        ++packets_dropped_;
        if (may_be_lost) {
            return;
        }
        transport_->disconnect(event.peer);
        event = {.kind = Event::Kind::disconnected, .peer = event.peer};
    }
    peer.has_gone = event.kind == Event::Kind::disconnected;
    peer.waiting_bytes += cost_of(event);
    peer.inbox->push_back(std::move(event));
}

void SharedTransport::pump() {
    const std::scoped_lock lock(mutex_);
    const net::Time now = net::steady_now();
    if (now - pumped_at_ < least_interval) {
        return;
    }
    pumped_at_ = now;
    for (std::size_t count = 0; count < max_events_per_pump; ++count) {
        std::optional<Event> event = transport_->receive(now);
        if (!event) {
            break;
        }
        route(std::move(*event));
    }
}

void SharedTransport::flush(net::Time next_call) {
    const std::scoped_lock lock(mutex_);
    if (const net::Time now = net::steady_now(); std::max(next_call, now) > flushed_at_ + least_interval) {
        flushed_at_ = now;
        transport_->flush(now);
    }
}

bool SharedTransport::has_peers() const {
    const std::scoped_lock lock(mutex_);
    return !peers_.empty();
}

std::size_t SharedTransport::admitted_peers(const std::string& host) const {
    const std::scoped_lock lock(mutex_);
    return static_cast<std::size_t>(std::ranges::count_if(peers_, [&](const auto& entry) {
        return entry.second.inbox != newcomers_inbox_ && net::share_a_prefix(entry.second.host, host);
    }));
}

net::Traffic SharedTransport::traffic() const {
    const std::scoped_lock lock(mutex_);
    return transport_->traffic();
}

std::uint64_t SharedTransport::packets_dropped() const {
    const std::scoped_lock lock(mutex_);
    return packets_dropped_;
}

} // namespace tactus::server
