#include "bench/feel/transports.h"

#include "net/session/bots.h"
#include "net/transport/enet_transport.h"
#include "net/transport/udp_port.h"
#include "os/process.h"
#include "server/room/room.h"
#include "server/web/gateway.h"
#include "tests/support/browser.h"

#include <algorithm>
#include <array>
#include <deque>
#include <list>
#include <numeric>
#include <random>
#include <stdexcept>

namespace tactus::bench {
namespace {

using namespace std::chrono_literals;
using PortPointer = std::unique_ptr<net::DatagramPort>;

/// A network that turns bad once `is_bad` is set, so that no run is spoilt by a lost handshake.
class LateImpairment final : public net::DatagramPort {
public:
    LateImpairment(PortPointer wire, const net::Impairment& network, const bool& is_bad)
        : good_(wire.get()), bad_(net::impair(std::move(wire), network)), is_bad_(is_bad) {}

    std::optional<Datagram> receive(net::Time now) override { return port().receive(now); }
    void send(const net::Route& route, net::ByteSpan bytes, net::Time now) override { port().send(route, bytes, now); }
    void flush(net::Time now) override { port().flush(now); }

private:
    net::DatagramPort& port() const { return is_bad_ ? *bad_ : *good_; }

    net::DatagramPort* good_;
    PortPointer bad_;
    const bool& is_bad_;
};

/// A bad network as TCP shows it, at best: what is lost comes a round trip later, and holds up all that follows.
class StreamImpairment final : public net::DatagramPort {
public:
    StreamImpairment(PortPointer stream, net::Impairment network)
        : stream_(std::move(stream)), network_(std::move(network)), random_(network_.seed) {}

    std::optional<Datagram> receive(net::Time now) override {
        while (const std::optional<Datagram> datagram = stream_->receive(now)) {
            hold(incoming_, datagram->bytes, now);
        }
        if (incoming_.empty() || incoming_.front().first > now) {
            return std::nullopt;
        }
        received_ = std::move(incoming_.front().second);
        incoming_.pop_front();
        return Datagram{{}, received_};
    }

    void send(const net::Route& /*route*/, net::ByteSpan bytes, net::Time now) override { hold(outgoing_, bytes, now); }

    void flush(net::Time now) override {
        for (; !outgoing_.empty() && outgoing_.front().first <= now; outgoing_.pop_front()) {
            stream_->send({}, outgoing_.front().second, now);
        }
    }

    bool is_ready() const override { return stream_->is_ready(); }

private:
    using Line = std::deque<std::pair<net::Time, net::Bytes>>;

    void hold(Line& line, net::ByteSpan bytes, net::Time now) {
        const bool is_lost = std::bernoulli_distribution(network_.loss)(random_);
        line.emplace_back(now + network_.delay * (is_lost ? 3 : 1) / 2, net::Bytes(bytes.begin(), bytes.end()));
    }

    PortPointer stream_;
    net::Impairment network_;
    std::mt19937_64 random_;
    Line incoming_;
    Line outgoing_;
    net::Bytes received_;
};

/// The bots of one transport.
struct TransportTeam {
    std::list<net::BotClient> bots;
    std::vector<std::uint32_t> samples;

    void summarise(TransportDelay& delay) {
        std::ranges::sort(samples);
        delay.mean = std::accumulate(samples.begin(), samples.end(), 0.0) / static_cast<double>(samples.size());
        delay.worst_twentieth = samples[samples.size() * 19 / 20];
    }
};

} // namespace

TransportDelays compare_transports(const std::shared_ptr<const content::LoadedGame>& game, content::Feed feed,
                                   const net::Impairment& network, net::Time duration) {
    constexpr std::uint64_t bots_on_each = 4;
    constexpr net::Time frame_interval = net::Time(1s) / 120;
    const net::KeyPair key = net::make_key_pair();
    const auto gateway = server::Gateway::open({.address = {.port = 0},
                                                .max_sessions = bots_on_each,
                                                .log = [](server::LogLevel /*level*/, const std::string& /*text*/) {}})
                             .value();
    net::UdpServer udp = net::open_udp_server({.port = 0}).value();
    std::vector<PortPointer> ports = gateway->take_ports();
    ports.push_back(std::move(udp.port));
    const auto room = server::Room::open(game, {.feed = feed, .key = key}).value();
    room->listen(net::listen_over(net::merge_ports(std::move(ports))));
    gateway->start(key.public_key, false);

    bool is_bad = false;
    std::array<TransportTeam, 3> teams;
    for (std::uint64_t bot = 0; bot < bots_on_each; ++bot) {
        net::Impairment own = network;
        own.seed += bot;
        const auto wire_to = [&](const net::Address& server) {
            return std::make_unique<LateImpairment>(net::udp_client_port(server).value(), own, is_bad);
        };
        std::array<PortPointer, 3> ways{
            wire_to(udp.address), test::dial_data_channel(wire_to(gateway->address())),
            std::make_unique<StreamImpairment>(test::dial_web_socket(gateway->address().port), own)};
        for (std::size_t way = 0; way < ways.size(); ++way) {
            teams[way].bots.emplace_back(net::dial_over(std::move(ways[way])),
                                         net::SessionOptions{.game = game, .input_delay = 0, .is_drawn = false}, bot);
        }
    }

    net::Time next_frame{};
    // Gives whether all were playing at the end.
    const auto play_for = [&](net::Time time, bool takes_samples) {
        bool are_playing = false;
        for (const net::Time end = net::steady_now() + time; net::steady_now() < end; os::sleep_for(500us)) {
            const net::Time now = net::steady_now();
            room->update(now);
            if (now < next_frame) {
                continue;
            }
            next_frame = std::max(next_frame + frame_interval, now - frame_interval);
            are_playing = true;
            for (TransportTeam& team : teams) {
                for (net::BotClient& bot : team.bots) {
                    bot.update(now);
                    are_playing = are_playing && bot.session().phase() == net::Phase::playing;
                    if (takes_samples) {
                        team.samples.push_back(bot.session().figures().predicted_ticks);
                    }
                }
            }
        }
        return are_playing;
    };
    for (int tries = 0; tries < 100 && !play_for(100ms, false); ++tries) {
    }
    is_bad = true;
    if (!play_for(5s, false) || !play_for(duration, true)) { // The clocks settle first.
        throw std::runtime_error("a client could not join, or was lost");
    }
    TransportDelays delays;
    teams[0].summarise(delays.udp);
    teams[1].summarise(delays.data_channel);
    teams[2].summarise(delays.web_socket);
    return delays;
}

} // namespace tactus::bench
