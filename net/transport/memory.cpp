#include "net/transport/memory.h"

#include "base/assert.h"

#include <deque>
#include <map>
#include <mutex>

namespace tactus::net {
namespace {

/// What ENet adds to a message that travels alone, so that traffic here predicts traffic there.
constexpr std::size_t header_bytes = 10;

struct Mailbox {
    std::deque<Transport::Event> events;
};

} // namespace

struct MemoryNetwork::Wires {
    std::mutex mutex; ///< For the mailboxes too.
    std::weak_ptr<Mailbox> server;
    PeerId last_id = 0;

    struct Wire {
        std::weak_ptr<Mailbox> server;
        std::weak_ptr<Mailbox> client;
        std::string host;
    };
    std::map<PeerId, Wire> open;
};

namespace {

class MemoryTransport final : public Transport {
public:
    /// With no host, it is the server's.
    MemoryTransport(std::shared_ptr<MemoryNetwork::Wires> wires, std::optional<std::string> host)
        : wires_(std::move(wires)), host_(std::move(host)) {
        const std::lock_guard lock(wires_->mutex);
        if (!host_) {
            wires_->server = mailbox_;
        }
    }

    PeerId connect() override {
        const std::lock_guard lock(wires_->mutex);
        TACTUS_ASSERT(host_.has_value());
        const PeerId id = ++wires_->last_id;
        if (const std::shared_ptr<Mailbox> server = wires_->server.lock()) {
            wires_->open[id] = {server, mailbox_, *host_};
            server->events.push_back({.kind = Event::Kind::connected, .peer = id});
            mailbox_->events.push_back({.kind = Event::Kind::connected, .peer = id});
        }
        return id;
    }

    void disconnect(PeerId peer) override {
        const std::lock_guard lock(wires_->mutex);
        deliver({.kind = Event::Kind::disconnected, .peer = peer});
        wires_->open.erase(peer);
    }

    std::optional<Event> receive(Time /*now*/) override {
        const std::lock_guard lock(wires_->mutex);
        if (mailbox_->events.empty()) {
            return std::nullopt;
        }
        Event event = std::move(mailbox_->events.front());
        mailbox_->events.pop_front();
        traffic_.bytes_received += header_bytes + event.bytes.size();
        return event;
    }

    void send(PeerId peer, Channel channel, ByteSpan bytes) override {
        const std::lock_guard lock(wires_->mutex);
        TACTUS_ASSERT(bytes.size() <= (channel == Channel::reliable ? max_reliable_bytes : max_unreliable_bytes));
        traffic_.bytes_sent += header_bytes + bytes.size();
        deliver({.peer = peer, .channel = channel, .bytes = Bytes(bytes.begin(), bytes.end())});
    }

    void flush(Time /*now*/) override {}

    std::size_t backlog(PeerId /*peer*/) const override { return 0; }

    std::string host_of(PeerId peer) const override {
        const std::lock_guard lock(wires_->mutex);
        const auto wire = wires_->open.find(peer);
        return wire == wires_->open.end() ? "" : wire->second.host;
    }

    Traffic traffic() const override { return traffic_; }

private:
    void deliver(Event event) {
        const auto wire = wires_->open.find(event.peer);
        if (wire == wires_->open.end()) {
            return;
        }
        if (const std::shared_ptr<Mailbox> other = (host_ ? wire->second.server : wire->second.client).lock()) {
            other->events.push_back(std::move(event));
        }
    }

    std::shared_ptr<MemoryNetwork::Wires> wires_;
    std::optional<std::string> host_;
    std::shared_ptr<Mailbox> mailbox_ = std::make_shared<Mailbox>();
    Traffic traffic_;
};

} // namespace

MemoryNetwork::MemoryNetwork() : wires_(std::make_shared<Wires>()) {}

std::unique_ptr<Transport> MemoryNetwork::listen() {
    return std::make_unique<MemoryTransport>(wires_, std::nullopt);
}

std::unique_ptr<Transport> MemoryNetwork::dial(std::string host) {
    return std::make_unique<MemoryTransport>(wires_, std::move(host));
}

} // namespace tactus::net
