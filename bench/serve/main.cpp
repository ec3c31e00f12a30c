// tactus-server hosting bench/packed on one core, for clients on loopback. Arguments pick scenes by their names.
#include "bench/serve/bare_server.h"
#include "bench/serve/blind_client.h"
#include "bench/serve/server_process.h"
#include "bench/support/games.h"
#include "bench/support/ratios.h"
#include "content/game/load.h"
#include "net/session/bots.h"
#include "net/transport/enet_transport.h"
#include "net/transport/udp_port.h"
#include "sim/step.h"
#include "tests/support/browser.h"

#include <fmt/format.h>

#include <cmath>
#include <cstdio>
#include <list>
#include <thread>

namespace tactus::bench {
namespace {

using namespace std::chrono_literals;
using GamePointer = std::shared_ptr<const content::LoadedGame>;

constexpr net::Time joining_limit = 15s;
constexpr net::Time settling_time = 1500ms;
constexpr net::Time measured_time = 3s;
constexpr int compared_runs = 3;

enum class Carrier : std::uint8_t { udp, data_channel, web_socket };

struct Scene {
    std::string name;
    std::string feed = "state";
    std::size_t rooms = 1;
    std::size_t players = 0;       ///< In each room.
    std::size_t session_every = 1; ///< One client in so many is a whole session, and the rest are blind.
    bool is_compared = false;      ///< With the bare loop.
    Carrier carrier = Carrier::udp;
};

std::unique_ptr<net::Transport> dial(const ServerProcess& server, Carrier carrier) {
    if (carrier == Carrier::udp) {
        return net::dial_udp(server.address()).value();
    }
    const net::Address web{.port = server.web_port()};
    return net::dial_over(carrier == Carrier::web_socket ? test::dial_web_socket(web.port)
                                                         : test::dial_data_channel(net::udp_client_port(web).value()));
}

/// A scene's clients, all on this thread.
class Crowd {
public:
    Crowd(const Scene& scene, const GamePointer& game, const ServerProcess& server)
        : frame_(net::Time(500ms) / game->logic.tick_rate), world_(sim::start_world(game->logic, 0, 1)) {
        for (std::size_t index = 0; index < scene.rooms * scene.players; ++index) {
            const std::size_t room = index / scene.players;
            const net::SessionOptions options{
                .room = room == 0 ? "" : std::to_string(room), .game = game, .is_drawn = false};
            if (index % scene.session_every == 0) {
                bots_.emplace_back(dial(server, scene.carrier), options, index);
            } else {
                blind_.emplace_back(dial(server, scene.carrier), options, world_, index);
            }
        }
    }

    /// Updates each twice a tick, as `tactus bots` does.
    void play_for(net::Time time) {
        const net::Time end = net::steady_now() + time;
        for (net::Time now = net::steady_now(); now < end; now = net::steady_now()) {
            for (net::BotClient& bot : bots_) {
                bot.update(net::steady_now());
            }
            for (BlindClient& client : blind_) {
                client.update(net::steady_now());
            }
            std::this_thread::sleep_for(now + frame_ - net::steady_now());
        }
    }

    bool is_playing() const {
        const auto plays = [](const net::BotClient& bot) { return bot.session().phase() == net::Phase::playing; };
        return std::ranges::all_of(bots_, plays) && std::ranges::all_of(blind_, &BlindClient::is_playing);
    }

private:
    net::Time frame_;
    sim::World world_;
    std::list<net::BotClient> bots_;
    std::list<BlindClient> blind_;
};

struct Figures {
    double microseconds = 0; ///< Of CPU time, for a tick of all rooms.
    BareLoad load;
};

/// Prints a line of the table. Nothing if a client was refused, lost or out of step.
std::optional<Figures> measure(const Scene& scene, const GamePointer& game) {
    std::vector<std::string> arguments{in_project("bench/packed"),  "--feed",    scene.feed, "--max-rooms",
                                       std::to_string(scene.rooms), "--threads", "1"};
    if (scene.carrier != Carrier::udp) {
        arguments.insert(arguments.end(), {"--web", "0", "--no-page"});
    }
    const ServerProcess server(std::move(arguments));
    Crowd crowd(scene, game, server);
    for (const net::Time end = net::steady_now() + joining_limit; !crowd.is_playing() && net::steady_now() < end;) {
        crowd.play_for(100ms);
    }
    crowd.play_for(settling_time);

    const std::map<std::string, double> before = server.metrics();
    const net::Time start = net::steady_now();
    const net::Time spent_before = server.cpu_time();
    crowd.play_for(measured_time);
    const net::Time spent = server.cpu_time() - spent_before;
    const double seconds = net::to_seconds(net::steady_now() - start);
    const std::map<std::string, double> after = server.metrics();

    const auto growth = [&](const std::string& name) {
        return after.at("tactus_" + name) - before.at("tactus_" + name);
    };
    const std::size_t clients = scene.rooms * scene.players;
    if (!crowd.is_playing() || after.at("tactus_players") != static_cast<double>(clients) ||
        after.at("tactus_desyncs_total") > 0) {
        fmt::print(stderr, "{}: a client was refused, lost or out of step\n", scene.name);
        return std::nullopt;
    }
    const std::uint32_t tick_rate = game->logic.tick_rate;
    const auto flow = [&](const std::string& way) {
        const double datagrams = growth(way + "_datagrams_total");
        return Flow{datagrams / growth("uptime_seconds") / tick_rate,
                    static_cast<std::size_t>(std::lround(growth(way + "_bytes_total") / datagrams))};
    };
    const Figures figures{static_cast<double>(spent.count()) / seconds / tick_rate,
                          {clients, net::Time(1s) / tick_rate,
                           static_cast<int>(tick_rate / game->settings.snapshot_rate), flow("received"), flow("sent")}};
    fmt::print("{:<10} {:7.0f} us {:6.1f}% {:11.0f} {:6.1f} of {:3} B {:6.1f} of {:3} B {:6.2f} kB/s {:6.1f} MiB\n",
               scene.name, figures.microseconds, 100 * net::to_seconds(spent) / seconds, growth("late_ticks_total"),
               figures.load.received.per_tick, figures.load.received.bytes, figures.load.sent.per_tick,
               figures.load.sent.bytes,
               growth("sent_bytes_total") / growth("uptime_seconds") / static_cast<double>(clients) / 1000,
               server.peak_mebibytes());
    std::fflush(stdout);
    return figures;
}

int run(const std::vector<std::string>& chosen) {
    const std::array<Scene, 7> scenes{{{.name = "16", .players = 16},
                                       {.name = "64", .players = 64, .is_compared = true},
                                       {.name = "64-inputs", .feed = "inputs", .players = 64},
                                       {.name = "64-channel", .players = 64, .carrier = Carrier::data_channel},
                                       {.name = "64-socket", .players = 64, .carrier = Carrier::web_socket},
                                       {.name = "256", .players = 256, .session_every = 16},
                                       {.name = "100x4", .rooms = 100, .players = 4, .session_every = 4}}};
    for (const std::string& name : chosen) {
        if (std::ranges::count(scenes, name, &Scene::name) == 0) {
            fmt::print(stderr,
                       "there is no scene '{}'; expected 16, 64, 64-inputs, 64-channel, 64-socket, 256 or 100x4\n",
                       name);
            return 2;
        }
    }
    content::Diagnostics diagnostics;
    const auto game = std::make_shared<const content::LoadedGame>(
        content::load_game(in_project("bench/packed"), {}, diagnostics).value());

    fmt::print("{:<10} {:>10} {:>7} {:>11} {:>15} {:>15} {:>11} {:>10}\n", "Players", "CPU a tick", "Of core",
               "Late ticks", "In a tick", "Out a tick", "Each client", "Peak");
    BestTimes best;
    const auto keep_best = [&best](const std::string& name, double microseconds) {
        double& least = best.nanoseconds.try_emplace(name, microseconds * 1000).first->second;
        least = std::min(least, microseconds * 1000);
    };
    for (const Scene& scene : scenes) {
        const int runs = scene.is_compared || scene.carrier != Carrier::udp ? compared_runs : 1;
        const bool is_chosen = chosen.empty() || std::ranges::count(chosen, scene.name) != 0;
        for (int count = 0; count < runs && is_chosen; ++count) {
            const std::optional<Figures> figures = measure(scene, game);
            if (!figures) {
                return 1;
            }
            if (scene.is_compared) {
                const double bare =
                    run_bare_server(figures->load, static_cast<int>(measured_time / figures->load.period));
                fmt::print("{:<10} {:7.0f} us\n", "  bare", bare);
                keep_best("server", figures->microseconds);
                keep_best("bare", bare);
            } else {
                keep_best(scene.name, figures->microseconds);
            }
        }
    }
    best.compare("Serving 64 players, against the bare loop", "server", "bare", {.at_most = 3.5});
    best.compare("Over data channels, against UDP", "64-channel", "server", {.at_most = 2});
    best.compare("Over WebSockets, against UDP", "64-socket", "server");
    return 0;
}

} // namespace
} // namespace tactus::bench

int main(int argc, char** argv) {
    return tactus::bench::run({argv + 1, argv + argc});
}
