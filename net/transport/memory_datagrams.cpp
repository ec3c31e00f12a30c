#include "net/transport/memory_datagrams.h"

#include "net/transport/enet_transport.h"

#include <deque>
#include <map>
#include <mutex>

namespace tactus::net {

struct MemoryDatagrams::Mailboxes {
    using Mailbox = std::deque<std::pair<Route, Bytes>>;

    std::mutex mutex;
    std::map<std::uint32_t, Mailbox> open; ///< By the number of the port that reads it.
    std::uint32_t server = 0;
    std::uint32_t last_number = 0;
};

namespace {

class MemoryPort final : public DatagramPort {
public:
    /// With no host, it is the server's.
    MemoryPort(std::shared_ptr<MemoryDatagrams::Mailboxes> all, std::optional<os::IpAddress> host)
        : all_(std::move(all)), host_(host), number_(++all_->last_number), own_(all_->open[number_]) {
        if (!host_) {
            all_->server = number_;
        }
    }

    ~MemoryPort() override {
        const std::lock_guard lock(all_->mutex);
        all_->open.erase(number_);
    }

    std::optional<Datagram> receive(Time /*now*/) override {
        const std::lock_guard lock(all_->mutex);
        if (own_.empty()) {
            return std::nullopt;
        }
        received_ = std::move(own_.front());
        own_.pop_front();
        return Datagram{received_.first, received_.second};
    }

    void send(const Route& route, ByteSpan bytes, Time /*now*/) override {
        const std::lock_guard lock(all_->mutex);
        if (const auto other = all_->open.find(host_ ? all_->server : route.session); other != all_->open.end()) {
            other->second.emplace_back(host_ ? Route{.remote = {*host_}, .session = number_} : Route{},
                                       Bytes(bytes.begin(), bytes.end()));
        }
    }

private:
    std::shared_ptr<MemoryDatagrams::Mailboxes> all_;
    std::optional<os::IpAddress> host_;
    std::uint32_t number_;
    MemoryDatagrams::Mailboxes::Mailbox& own_;
    std::pair<Route, Bytes> received_;
};

} // namespace

MemoryDatagrams::MemoryDatagrams() : mailboxes_(std::make_shared<Mailboxes>()) {}

std::unique_ptr<Transport> MemoryDatagrams::listen(ListenOptions options, const Impairment& impairment) {
    return listen_over(impair(std::make_unique<MemoryPort>(mailboxes_, std::nullopt), impairment), std::move(options));
}

std::unique_ptr<Transport> MemoryDatagrams::dial(const Impairment& impairment, std::string_view host) {
    const std::optional<os::IpAddress> address = os::parse_ip_address(host);
    TACTUS_ASSERT(address.has_value());
    return dial_over(impair(std::make_unique<MemoryPort>(mailboxes_, address), impairment));
}

} // namespace tactus::net
