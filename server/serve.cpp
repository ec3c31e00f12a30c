#include "server/serve.h"

#include "content/game/load.h"
#include "net/stop_signal.h"
#include "record/playback.h"
#include "sim/canonical/canonical.h"

#include <fmt/chrono.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

#include <bit>
#include <cstring>
#include <map>
#include <thread>

namespace tactus::server {
namespace {

using namespace std::chrono_literals;

/// Unless the server is for this machine alone, where every client has the same address.
constexpr std::uint32_t default_max_per_address = 16;

constexpr net::Time longest_sleep = 20ms; // However slow the ticks, handshakes and signals do not wait for them.
constexpr net::Time farewell_time = 200ms;

/// Percentiles to within 2%, in memory that does not grow with the length of a match.
class Durations {
public:
    void add(net::Time duration) {
        constexpr unsigned kept_bits = 7;
        const auto microseconds = static_cast<std::uint64_t>(duration.count());
        const unsigned dropped = std::max(static_cast<unsigned>(std::bit_width(microseconds)), kept_bits) - kept_bits;
        ++counts_[microseconds >> dropped << dropped];
        ++total_;
    }

    std::uint64_t percentile_us(std::uint64_t percent) const {
        std::uint64_t seen = 0;
        for (const auto& [microseconds, count] : counts_) {
            seen += count;
            if (seen * 100 >= total_ * percent) {
                return microseconds;
            }
        }
        return 0;
    }

private:
    std::map<std::uint64_t, std::uint64_t> counts_;
    std::uint64_t total_ = 0;
};

Log make_log(const std::string& least_level) {
    const std::shared_ptr<spdlog::logger> logger = spdlog::stderr_color_st("tactus-server");
    logger->set_pattern("%Y-%m-%d %H:%M:%S.%e %^%l%$: %v");
    logger->set_level(spdlog::level::from_str(least_level));
    return [logger](LogLevel level, const std::string& text) {
        constexpr std::array levels{spdlog::level::debug, spdlog::level::info, spdlog::level::warn, spdlog::level::err};
        logger->log(levels.at(static_cast<std::size_t>(level)), spdlog::string_view_t(text));
    };
}

/// The time and the port make it the only one of its name, however many servers share the folder.
std::filesystem::path recording_path(const std::filesystem::path& folder, std::uint16_t port) {
    const std::string stem = fmt::format("match-{:%Y%m%d-%H%M%S}-{}", fmt::gmtime(std::time(nullptr)), port);
    std::filesystem::path path = folder / (stem + ".trp");
    std::error_code ignored;
    for (int copy = 2; std::filesystem::exists(path, ignored); ++copy) {
        path = folder / fmt::format("{}-{}.trp", stem, copy);
    }
    return path;
}

std::uint64_t random_seed() {
    std::uint64_t seed = 0;
    std::memcpy(&seed, net::random_key().data(), sizeof(seed));
    return seed;
}

Result<void> read_secrets(ServerOptions& options) {
    if (!options.password_file.empty()) {
        const Result<std::string> password = net::read_password_file(options.password_file);
        if (!password) {
            return password.error();
        }
        options.room.password = *password;
    }
    // Clients pin no key for this machine, so a server that only they can reach needs none that lasts.
    if (options.key_file.empty() && net::is_loopback(options.address)) {
        return {};
    }
    const std::filesystem::path file = options.key_file.empty() ? net::default_key_file().string() : options.key_file;
    if (file.empty()) {
        return Error{"there is no home folder to keep the server's key in; give --key-file"};
    }
    const Result<net::KeyPair> key = net::load_or_make_key_pair(file);
    if (!key) {
        return key.error();
    }
    options.room.key = *key;
    return {};
}

Result<std::shared_ptr<const content::LoadedGame>> open_game(const ServerOptions& options) {
    content::Diagnostics diagnostics;
    std::optional<content::LoadedGame> game = content::load_game(options.game, {.level = options.level}, diagnostics);
    std::string problems = diagnostics.text();
    if (!game) {
        problems.erase(problems.find_last_not_of('\n') + 1);
        return Error{problems};
    }
    std::fputs(problems.c_str(), stderr);
    return std::make_shared<const content::LoadedGame>(std::move(*game));
}

/// Leaves in `options` the address and the recording that it got.
Result<std::unique_ptr<Room>> open_room(ServerOptions& options,
                                        const std::shared_ptr<const content::LoadedGame>& game) {
    if (const Result<void> secrets = read_secrets(options); !secrets) {
        return secrets.error();
    }
    const std::size_t clients = std::size_t{game->logic.max_players} + options.room.max_spectators;
    Result<net::UdpListener> listener = net::listen_udp(options.address, 2 * clients + 64);
    if (!listener) {
        return Error{listener.error().message + "; choose another with --bind or --port (0 picks a free port)"};
    }
    options.address = listener->address;
    options.room.seed = options.seed.value_or(random_seed());
    options.room.max_per_address =
        options.max_per_address.value_or(net::is_loopback(options.address) ? 0 : default_max_per_address);
    if (!options.record_folder.empty()) {
        options.room.recording = recording_path(options.record_folder, options.address.port);
    }
    Result<std::unique_ptr<Room>> room = Room::open(game, options.room);
    if (!room) {
        return room;
    }
    if (const Result<void> prepared = (*room)->prepare_download(); !prepared) {
        return prepared.error();
    }
    (*room)->listen(net::impair(std::move(listener->transport), options.impairment));
    return room;
}

void announce(const ServerOptions& options, const content::LoadedGame& game, const Room& room) {
    const Log& log = options.room.log;
    log(LogLevel::info,
        fmt::format("hosting {} on level {}, at {} ticks a second on the {} feed", content::printable(game.logic.name),
                    content::printable(game.logic.levels[game.first_level].name), game.logic.tick_rate,
                    room.feed() == content::Feed::state ? "state" : "inputs"));
    if (!options.room.recording.empty()) {
        log(LogLevel::info, "recording to " + content::printable(options.room.recording.string()));
    }
    if (net::is_loopback(options.address)) {
        log(LogLevel::info, fmt::format("only this machine can join; to open it to others, add --bind 0.0.0.0 and let "
                                        "UDP port {} through your firewall",
                                        options.address.port));
    }
    std::printf("listening on %s\n", net::to_string(options.address).c_str());
    std::fflush(stdout);
}

/// Returns how long each update that ran a tick took, with its receiving and sending.
Durations run(Room& room, net::Time end) {
    Durations durations;
    for (net::Time now = net::steady_now(); now < end && !net::is_stop_requested(); now = net::steady_now()) {
        const std::uint64_t tick = room.world().tick;
        room.update(now);
        const net::Time after = net::steady_now();
        if (room.world().tick != tick) {
            durations.add(after - now);
        }
        std::this_thread::sleep_for(std::min({room.next_tick_time(), end, after + longest_sleep}) - after);
    }
    return durations;
}

void print_result(const ServerOptions& options, const Room& room, const sim::Game& game, const Durations& durations) {
    const RoomFigures figures = room.figures();
    const std::string hash = record::hash_text(sim::hash(room.world(), game));
    const std::uint64_t on_time = std::max<std::uint64_t>(figures.inputs - figures.inputs_late, 1);
    const double mean_lead = static_cast<double>(figures.input_lead_total) / static_cast<double>(on_time);
    const std::string result =
        options.prints_json
            ? fmt::format(R"({{"ticks":{},"hash":"{}","players_peak":{},"tick_us_p50":{},"tick_us_p99":{},)"
                          R"("late_ticks":{},"inputs":{},"inputs_late":{},"input_lead_mean":{:.2f},)"
                          R"("updates_withheld":{},"desyncs":{},"script_faults":{},"packets_rejected":{},)"
                          R"("bytes_sent":{},"bytes_received":{}}})",
                          room.world().tick, hash, figures.players_peak, durations.percentile_us(50),
                          durations.percentile_us(99), figures.late_ticks, figures.inputs, figures.inputs_late,
                          mean_lead, figures.updates_withheld, figures.desyncs, figures.script_faults,
                          figures.packets_rejected, figures.traffic.bytes_sent, figures.traffic.bytes_received)
            : fmt::format("ticks: {} ({} late; median {} us, 99th percentile {} us)\nhash: {}\nplayers at most: {}\n"
                          "inputs: {} ({} late)",
                          room.world().tick, figures.late_ticks, durations.percentile_us(50),
                          durations.percentile_us(99), hash, figures.players_peak, figures.inputs, figures.inputs_late);
    std::puts(result.c_str());
}

ExitStatus refuse(const Error& error) {
    std::fprintf(stderr, "%s\n", error.message.c_str());
    return bad_input;
}

} // namespace

ExitStatus serve(ServerOptions options) {
    options.room.log = make_log(options.log_level);
    const Result<std::shared_ptr<const content::LoadedGame>> game = open_game(options);
    if (!game) {
        return refuse(game.error());
    }
    net::catch_stop_signals();
    const Result<std::unique_ptr<Room>> opened = open_room(options, *game);
    if (!opened) {
        return refuse(opened.error());
    }
    Room& room = **opened;
    announce(options, **game, room);

    const Durations durations =
        run(room, options.seconds ? net::steady_now() + net::from_seconds(*options.seconds) : net::Time::max());

    const Result<void> closed = room.close();
    if (room.figures().traffic.bytes_sent > 0) {
        const net::Time end = net::steady_now() + farewell_time + options.impairment.delay;
        for (net::Time now = net::steady_now(); now < end; now = net::steady_now()) {
            room.update(now);
            std::this_thread::sleep_for(longest_sleep);
        }
    }
    print_result(options, room, (*game)->logic, durations);
    return closed && std::fflush(stdout) == 0 ? success : failure;
}

} // namespace tactus::server
