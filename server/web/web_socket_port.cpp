#include "server/web/web_socket_port.h"

#include "server/web/web_socket.h"

#include <array>
#include <deque>
#include <set>
#include <unordered_map>

namespace tactus::server {
namespace {

constexpr net::Time socket_sweep_interval = std::chrono::seconds(1);
constexpr std::size_t socket_read_bytes = 8 << 10; // At a time, so that sockets take turns.
constexpr int max_reads_without_message = 256;     // In one receive(), so that junk cannot hold it.

class WebSocketPort final : public net::DatagramPort {
public:
    WebSocketPort(std::shared_ptr<WebSocketArrivals> arrivals, os::SocketSet sockets, SessionLimits limits, Log log)
        : arrivals_(std::move(arrivals)), sockets_(std::move(sockets)), limits_(std::move(limits)),
          log_(std::move(log)) {}

    std::optional<Datagram> receive(net::Time now) override {
        if (messages_.empty()) {
            take_arrivals(now);
            close_idle(now);
        }
        for (int reads = 0; messages_.empty() && !sessions_.empty() && reads < max_reads_without_message; ++reads) {
            if (readable_.empty()) {
                readable_ = sockets_.readable({});
            }
            if (readable_.empty()) {
                break;
            }
            read(static_cast<std::uint32_t>(readable_.back()), now);
            readable_.pop_back();
        }
        if (messages_.empty()) {
            return std::nullopt;
        }
        received_ = std::move(messages_.front());
        messages_.pop_front();
        return Datagram{received_.first, received_.second};
    }

    void send(const net::Route& route, net::ByteSpan bytes, net::Time /*now*/) override {
        if (const auto found = sessions_.find(route.session); found != sessions_.end()) {
            found->second.frames.write(bytes);
            unsent_.insert(route.session);
        }
    }

    void flush(net::Time /*now*/) override {
        for (const std::uint32_t number : std::exchange(unsent_, {})) {
            if (const auto found = sessions_.find(number); found != sessions_.end() && !write(found->second)) {
                close(number);
            }
        }
    }

private:
    struct Session {
        Session(os::TcpStream connection, const net::Route& way, net::Time now)
            : stream(std::move(connection)), route(way), heard_at(now) {}

        os::TcpStream stream;
        net::Route route;
        net::Time heard_at;
        WebSocket frames;
    };

    void take_arrivals(net::Time now) {
        std::unique_lock lock(arrivals_->mutex);
        std::vector<WebSocketArrivals::Arrival> arrivals = std::exchange(arrivals_->waiting, {});
        lock.unlock();
        for (auto& [stream, client, reply] : arrivals) {
            if (!limits_.enter(client, now)) {
                continue;
            }
            while (sessions_.contains(++last_number_)) {
            }
            const net::Route route{.remote = {client, stream.remote().port}, .session = last_number_};
            Session& session = sessions_.try_emplace(last_number_, std::move(stream), route, now).first->second;
            session.frames.output.assign(reply.begin(), reply.end());
            unsent_.insert(last_number_);
            log_(LogLevel::debug, "WebSocket from " + os::to_string(client));
            if (!sockets_.add(session.stream.native(), last_number_)) {
                close(last_number_);
            }
        }
    }

    void read(std::uint32_t number, net::Time now) {
        const auto found = sessions_.find(number);
        if (found == sessions_.end()) {
            return;
        }
        Session& session = found->second;
        std::array<std::uint8_t, socket_read_bytes> bytes; // NOLINT(*-member-init): only what is filled is read.
        const std::optional<std::size_t> size = session.stream.read(bytes);
        session.frames.read(net::ByteSpan(bytes).first(size.value_or(0)), [&](net::ByteSpan message) {
            session.heard_at = now;
            messages_.emplace_back(session.route, net::Bytes(message.begin(), message.end()));
        });
        if (!size || !write(session) || session.frames.has_ended()) {
            close(number);
        }
    }

    /// False once the connection has ended.
    bool write(Session& session) {
        net::Bytes& output = session.frames.output;
        const std::optional<std::size_t> size = output.empty() ? 0 : session.stream.write(output);
        output.erase(output.begin(), output.begin() + static_cast<std::ptrdiff_t>(size.value_or(0)));
        if (!output.empty()) {
            unsent_.insert(session.route.session);
        }
        return size.has_value();
    }

    void close(std::uint32_t number) {
        const auto entry = sessions_.extract(number);
        sockets_.remove(entry.mapped().stream.native());
        limits_.leave(entry.mapped().route.remote.host);
    }

    void close_idle(net::Time now) {
        if (now < next_sweep_) {
            return;
        }
        next_sweep_ = now + socket_sweep_interval;
        for (auto next = sessions_.begin(); next != sessions_.end();) {
            if (const auto& [number, session] = *next++; now - session.heard_at > session_idle_limit) {
                close(number);
            }
        }
        limits_.forget_idle_hosts(now);
    }

    std::shared_ptr<WebSocketArrivals> arrivals_;
    os::SocketSet sockets_;
    SessionLimits limits_;
    Log log_;
    std::unordered_map<std::uint32_t, Session> sessions_;
    std::uint32_t last_number_ = 0;
    std::vector<std::uint64_t> readable_;
    std::set<std::uint32_t> unsent_; ///< The sessions that have output.
    std::deque<std::pair<net::Route, net::Bytes>> messages_;
    std::pair<net::Route, net::Bytes> received_;
    net::Time next_sweep_{};
};

} // namespace

std::unique_ptr<net::DatagramPort> web_socket_port(std::shared_ptr<WebSocketArrivals> arrivals, os::SocketSet sockets,
                                                   SessionLimits limits, Log log) {
    return std::make_unique<WebSocketPort>(std::move(arrivals), std::move(sockets), std::move(limits), std::move(log));
}

} // namespace tactus::server
