#include "base/out_of_memory.h"
#include "content/pack/pack.h"
#include "os/process.h"
#include "os/signals.h"
#include "record/playback.h"
#include "server/operate/agones.h"
#include "server/operate/agones_fleet.h"
#include "server/operate/console.h"
#include "server/operate/metrics.h"
#include "server/operate/read_settings.h"

#include <fmt/format.h>

namespace tactus::server {
namespace {

enum ExitStatus : int { success = 0, failure = 1, bad_input = 2 };

HttpServer::Pages pages_of(Service& service) {
    const auto health = [&service](bool must_take_players) {
        const Service::Status status = service.status();
        const char* state = !status.is_healthy ? "stalled\n" : (status.is_draining ? "draining\n" : "ok\n");
        return HttpReply{status.is_healthy && !(must_take_players && status.is_draining) ? 200 : 503, state};
    };
    return {{"/metrics",
             [&service] { return HttpReply{200, metrics_text(service.status(), service.scheduler().durations())}; }},
            {"/health", [health] { return health(false); }},
            {"/ready", [health] { return health(true); }}};
}

void announce_web(const Service& service, const QueuedStream& output) {
    const ServerSettings& settings = service.settings();
    const bool is_everywhere = os::parse_ip_address(settings.address.host).value().is_any();
    // A browser refuses 0.0.0.0.
    const std::string address =
        net::to_string({is_everywhere ? "127.0.0.1" : settings.address.host, *settings.web_port});
    if (is_everywhere && !settings.hides_page) {
        service.log()(LogLevel::info, "others open the page with this machine's name or address in place of 127.0.0.1");
    }
    service.log()(LogLevel::info, fmt::format("a page on another host joins with ?server={}&key={}",
                                              is_everywhere ? fmt::format("HOST:{}", *settings.web_port) : address,
                                              content::to_hex(service.key())));
    output.write("web on http://" + address + "/\n");
}

void announce(Service& service, const HttpServer* metrics, const QueuedStream& output) {
    const ServerSettings& settings = service.settings();
    const Log& log = service.log();
    const std::shared_ptr<const RoomStatus> first = service.status().rooms.front();
    const content::LoadedGame& game = *first->spec->game;
    const bool has_state_feed = first->spec->options.feed.value_or(game.settings.feed) == content::Feed::state;
    log(LogLevel::info,
        fmt::format("hosting {} on level {}, at {} ticks a second on the {} feed{}", game.logic.name, first->level,
                    game.logic.tick_rate, has_state_feed ? "state" : "inputs",
                    settings.max_rooms == 1 ? ""
                                            : fmt::format(", in the first of up to {} rooms", settings.max_rooms)));
    if (metrics != nullptr) {
        log(LogLevel::info,
            "metrics on http://" + net::to_string({settings.metrics_host, metrics->port()}) + "/metrics");
    }
    if (settings.is_local()) {
        log(LogLevel::info,
            fmt::format("only this machine can join; to open it to others, add --bind 0.0.0.0 and let UDP port {}{} "
                        "through your firewall",
                        settings.address.port,
                        settings.web_port ? fmt::format(", and TCP and UDP port {},", *settings.web_port) : ""));
    }
    if ((settings.max_rooms > settings.rooms.size() || !settings.front_for.empty()) &&
        (!settings.is_local() || !settings.key_file.empty())) { // Otherwise the key does not last.
        const bool is_everywhere = os::parse_ip_address(settings.address.host).value().is_any();
        log(LogLevel::info,
            fmt::format(R"(for `servers` under [online] in game.toml: {{ address = "{}", {}key = "{}" }})",
                        net::to_string({is_everywhere ? "HOST" : settings.address.host, settings.address.port}),
                        settings.web_port ? fmt::format("web = {}, ", *settings.web_port) : "",
                        content::to_hex(service.key())));
    }
    output.write("listening on " + net::to_string(settings.address) + '\n');
    if (settings.web_port) {
        announce_web(service, output);
    }
}

std::string result_text(Service& service, const Service::Ending& ending) {
    const RoomFigures figures = service.status().totals;
    const DurationHistogram durations = service.scheduler().durations();
    const std::string hash = record::hash_text(ending.hash);
    const std::uint64_t on_time = std::max<std::uint64_t>(figures.inputs - figures.inputs_late, 1);
    const double mean_lead = static_cast<double>(figures.input_lead_total) / static_cast<double>(on_time);
    const std::string error = ending.failure.empty() ? "" : R"(,"error":)" + json_string(ending.failure);
    return service.settings().prints_json
               ? fmt::format(R"({{"ok":{},"ticks":{},"hash":"{}","players_peak":{},"tick_us_p50":{},"tick_us_p99":{},)"
                             R"("late_ticks":{},"inputs":{},"inputs_late":{},"input_lead_mean":{:.2f},)"
                             R"("updates_withheld":{},"desyncs":{},"script_faults":{},"packets_rejected":{},)"
                             R"("bytes_sent":{},"bytes_received":{}{}}})",
                             ending.failure.empty(), ending.ticks, hash, figures.players_peak,
                             durations.percentile_us(50), durations.percentile_us(99), figures.late_ticks,
                             figures.inputs, figures.inputs_late, mean_lead, figures.updates_withheld, figures.desyncs,
                             figures.script_faults, figures.packets_rejected, figures.traffic.bytes_sent,
                             figures.traffic.bytes_received, error)
               : fmt::format("ticks: {} ({} late; median {} us, 99th percentile {} us)\nhash: {}\nplayers at most: {}\n"
                             "inputs: {} ({} late)",
                             ending.ticks, figures.late_ticks, durations.percentile_us(50), durations.percentile_us(99),
                             hash, figures.players_peak, figures.inputs, figures.inputs_late);
}

/// The error is why it could not start.
Result<ExitStatus> serve(const ServerSettings& settings, const Logger& logger, const QueuedStream& output) {
    std::optional<AgonesFleet> fleet;
    if (!settings.front_for.empty()) {
        fleet.emplace(settings.front_for, settings.kubernetes_port, logger.log_for(""));
    }
    Service service(settings, logger, fleet ? &*fleet : nullptr);
    Console console;
    const Result<std::uint16_t> sidecar = settings.uses_agones ? Agones::sidecar_port() : std::uint16_t{0};
    if (const Result<void> listening = sidecar ? service.listen() : sidecar.error(); !listening) {
        return listening.error();
    }
    Result<std::unique_ptr<HttpServer>> metrics = settings.metrics_port
                                                      ? HttpServer::bind(settings.metrics_host, *settings.metrics_port)
                                                      : std::unique_ptr<HttpServer>();
    if (const Result<void> listening = metrics ? console.listen(service) : metrics.error(); !listening) {
        return listening.error();
    }
    os::catch_stop_signals();
    if (const Result<void> opened = service.open_rooms(); !opened) {
        return opened.error();
    }
    if (*metrics) {
        (*metrics)->start(pages_of(service));
    }
    announce(service, metrics->get(), output);
    console.start(service, output);
    std::optional<Agones> agones; // It asks for a shutdown last, since that brings a signal.
    if (settings.uses_agones) {
        agones.emplace(service, *sidecar);
    }

    OutOfMemoryReport::status = failure; // A supervisor should start it again, as it would not after bad input.
    service.run();

    console.stop();
    const Service::Ending ending = service.close();
    output.write(result_text(service, ending) + '\n');
    return ending.failure.empty() ? success : failure;
}

ExitStatus run(int argc, char** argv) {
    ServerSettings settings;
    const Result<bool> should_serve = read_settings(argc, argv, settings);
    if (should_serve && !*should_serve) {
        return success;
    }
    OutOfMemoryReport::has_json = settings.prints_json;
    const Logger logger(settings);
    QueuedStream output(os::Stream::output);
    const Result<ExitStatus> status = should_serve ? serve(settings, logger, output) : should_serve.error();
    if (status) {
        return output.finish() ? *status : failure;
    }
    logger.report(LogLevel::error, status.error().message);
    if (settings.prints_json) {
        output.write(R"({"ok":false,"error":)" + json_string(status.error().message) + "}\n");
    }
    return bad_input;
}

} // namespace
} // namespace tactus::server

int main(int argc, char** argv) {
    tactus::os::start_program(argc, argv);
    tactus::os::open_standard_streams();
    return tactus::run_or_report_out_of_memory(argc, argv, [&] { return int{tactus::server::run(argc, argv)}; });
}
