#include "net/transport/datagram_port.h"

#include <sodium.h>

#include <algorithm>
#include <array>
#include <cstring>

namespace tactus::net {
namespace {

class MergedPorts final : public DatagramPort {
public:
    explicit MergedPorts(std::vector<std::unique_ptr<DatagramPort>> ports) : ports_(std::move(ports)) {}

    /// The ports take turns, so that a flood on one starves no other. One that is empty is left until all are.
    std::optional<Datagram> receive(Time now) override {
        while (!waiting_.empty() || begin_round()) {
            turn_ = (turn_ + 1) % waiting_.size();
            if (std::optional<Datagram> datagram = ports_[waiting_[turn_]]->receive(now)) {
                datagram->route.port = waiting_[turn_];
                if (++received_ % datagrams_per_round == 0) {
                    begin_round();
                }
                return datagram;
            }
            waiting_.erase(waiting_.begin() + static_cast<std::ptrdiff_t>(turn_));
            if (waiting_.empty()) {
                break;
            }
        }
        return std::nullopt;
    }

    void send(const Route& route, ByteSpan bytes, Time now) override {
        Route own = route;
        own.port = 0;
        ports_[route.port]->send(own, bytes, now);
    }

    void flush(Time now) override {
        for (const std::unique_ptr<DatagramPort>& port : ports_) {
            port->flush(now);
        }
    }

private:
    static constexpr std::size_t datagrams_per_round = 256;

    bool begin_round() {
        waiting_.clear();
        for (std::size_t index = 0; index < ports_.size(); ++index) {
            waiting_.push_back(static_cast<std::uint8_t>(index));
        }
        return !waiting_.empty();
    }

    std::vector<std::unique_ptr<DatagramPort>> ports_;
    std::vector<std::uint8_t> waiting_; ///< The ports that have not been found empty in this round.
    std::size_t turn_ = 0;
    std::size_t received_ = 0;
};

} // namespace

std::size_t RouteHash::operator()(const Route& route) const {
    static const auto key = [] {
        std::array<std::uint8_t, crypto_shorthash_KEYBYTES> made{};
        randombytes_buf(made.data(), made.size());
        return made;
    }();
    std::array<std::uint8_t, 38> fields{};
    std::ranges::copy(route.remote.host.bytes, fields.begin());
    std::ranges::copy(route.local.bytes, fields.begin() + 16);
    std::memcpy(&fields[32], &route.session, sizeof(route.session));
    std::memcpy(&fields[36], &route.remote.port, sizeof(route.remote.port));
    std::array<std::uint8_t, crypto_shorthash_BYTES> digest{};
    crypto_shorthash(digest.data(), fields.data(), fields.size(), key.data());
    std::size_t hash = 0;
    std::memcpy(&hash, digest.data(), sizeof(hash));
    return hash;
}

std::unique_ptr<DatagramPort> merge_ports(std::vector<std::unique_ptr<DatagramPort>> ports) {
    if (ports.size() == 1) {
        return std::move(ports.front());
    }
    return std::make_unique<MergedPorts>(std::move(ports));
}

} // namespace tactus::net
