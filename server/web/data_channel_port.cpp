#include "server/web/data_channel_port.h"

#include "server/web/dtls.h"
#include "server/web/sctp.h"
#include "server/web/stun.h"

#include <deque>
#include <unordered_map>

namespace tactus::server {
namespace {

constexpr net::Time dtls_handshake_limit = std::chrono::seconds(10);
constexpr net::Time channel_timer_interval = std::chrono::milliseconds(20);
constexpr std::size_t max_datagrams_without_message = 256; // In one receive(), so that junk cannot hold it.

class DataChannelPort final : public net::DatagramPort {
public:
    DataChannelPort(std::unique_ptr<net::DatagramPort> wire, SessionLimits limits, Log log)
        : wire_(std::move(wire)), limits_(std::move(limits)), log_(std::move(log)) {}

    std::optional<Datagram> receive(net::Time now) override {
        now_ = now;
        run_timers();
        for (std::size_t count = 0; messages_.empty() && count < max_datagrams_without_message; ++count) {
            const std::optional<Datagram> datagram = wire_->receive(now);
            if (!datagram) {
                break;
            }
            take(datagram->route, datagram->bytes);
        }
        if (messages_.empty()) {
            return std::nullopt;
        }
        received_ = std::move(messages_.front());
        messages_.pop_front();
        return Datagram{received_.first, received_.second};
    }

    void send(const net::Route& route, net::ByteSpan bytes, net::Time now) override {
        now_ = now;
        if (const auto found = channels_.find(route); found != channels_.end() && found->second->sctp) {
            found->second->sctp->write(bytes);
        }
    }

    void flush(net::Time now) override { wire_->flush(now); }

private:
    struct Channel {
        explicit Channel(DataChannelPort& port)
            : dtls(Dtls::Role::server,
                   [this, &port](net::ByteSpan bytes) { port.wire_->send(route, bytes, port.now_); }) {}

        bool has_ended() const { return dtls.has_ended() || (sctp && sctp->has_ended()); }

        net::Route route;
        Dtls dtls;
        std::optional<Sctp> sctp; ///< Once the handshake is done.
        net::Time deadline{};
    };

    void take(const net::Route& route, net::ByteSpan datagram) {
        if (is_stun(datagram)) {
            if (const net::Bytes reply = answer_stun(datagram, route.remote); !reply.empty()) {
                wire_->send(route, reply, now_);
            }
        } else if (const auto found = channels_.find(route); found != channels_.end()) {
            read(*found->second, datagram);
        } else if (!datagram.empty()) {
            greet(route, datagram);
        }
    }

    /// Nothing is kept for a sender, and no key is worked out, until it has shown that the address is its own.
    void greet(const net::Route& route, net::ByteSpan datagram) {
        if (!listener_) {
            listener_ = std::make_unique<Channel>(*this);
        }
        listener_->route = route;
        if (!listener_->dtls.listen(datagram, route, now_)) {
            return;
        }
        std::unique_ptr<Channel> channel = std::move(listener_);
        if (handshakes_.allows(now_) && limits_.enter(route.remote.host, now_)) {
            channel->deadline = now_ + dtls_handshake_limit;
            read(*(channels_[route] = std::move(channel)), {});
        }
    }

    void read(Channel& channel, net::ByteSpan datagram) {
        channel.dtls.read(datagram, [&](net::ByteSpan packet) {
            start_sctp(channel);
            channel.sctp->read(packet, [&](net::ByteSpan message) {
                channel.deadline = now_ + session_idle_limit;
                messages_.emplace_back(channel.route, net::Bytes(message.begin(), message.end()));
            });
        });
        if (channel.dtls.is_open()) {
            start_sctp(channel);
        }
    }

    void start_sctp(Channel& channel) {
        if (!channel.sctp) {
            channel.sctp.emplace([&channel](net::ByteSpan packet) { channel.dtls.write(packet); });
            channel.deadline = now_ + session_idle_limit;
            log_(LogLevel::debug, "data channel from " + os::to_string(channel.route.remote.host));
        }
    }

    void run_timers() {
        if (now_ < next_timers_) {
            return;
        }
        next_timers_ = now_ + channel_timer_interval;
        Sctp::run_timers(now_);
        std::erase_if(channels_, [this](const auto& entry) {
            Channel& channel = *entry.second;
            if (!channel.sctp) {
                channel.dtls.resend_if_due();
            }
            const bool is_over = channel.has_ended() || now_ > channel.deadline;
            if (is_over) {
                limits_.leave(channel.route.remote.host);
            }
            return is_over;
        });
        limits_.forget_idle_hosts(now_);
    }

    std::unique_ptr<net::DatagramPort> wire_;
    SessionLimits limits_;
    Log log_;
    RateLimit handshakes_{200, 200}; ///< Each takes a fraction of a millisecond from the rooms.
    net::Time now_{};
    net::Time next_timers_{};
    std::unique_ptr<Channel> listener_; ///< It answers strangers, and becomes the first proven one's.
    std::unordered_map<net::Route, std::unique_ptr<Channel>, net::RouteHash> channels_;
    std::deque<std::pair<net::Route, net::Bytes>> messages_;
    std::pair<net::Route, net::Bytes> received_;
};

} // namespace

std::unique_ptr<net::DatagramPort> data_channel_port(std::unique_ptr<net::DatagramPort> wire, SessionLimits limits,
                                                     Log log) {
    return std::make_unique<DataChannelPort>(std::move(wire), std::move(limits), std::move(log));
}

} // namespace tactus::server
