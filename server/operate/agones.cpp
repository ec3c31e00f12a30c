#include "server/operate/agones.h"

#include "base/parse_number.h"

#include <nlohmann/json.hpp>

namespace tactus::server {
namespace {

using namespace std::chrono_literals;

constexpr std::uint16_t default_sidecar_port = 9358;
constexpr net::Time report_interval = 250ms;
constexpr net::Time health_interval = 2s; // Agones expects one in each 5.
constexpr int shutdown_attempts = 3;

std::string state_in(const std::string& game_server) {
    const nlohmann::json json = nlohmann::json::parse(game_server, nullptr, false);
    const nlohmann::json::json_pointer state("/status/state");
    return json.contains(state) && json[state].is_string() ? json[state].get<std::string>() : "";
}

} // namespace

Result<std::uint16_t> Agones::sidecar_port() {
    const char* variable = std::getenv("AGONES_SDK_HTTP_PORT");
    const std::string text = variable == nullptr ? std::to_string(default_sidecar_port) : variable;
    const std::uint16_t port = parse_number<std::uint16_t>(text).value_or(0);
    if (port == 0) {
        return Error{"AGONES_SDK_HTTP_PORT: expected a port from 1 to 65535, but found '" +
                     net::printable(text, net::max_name_bytes) + "'"};
    }
    return port;
}

Agones::Agones(Service& service, std::uint16_t port)
    : service_(service), port_(port), occupied_at_(net::steady_now()), thread_([this](const std::stop_token& stop) {
          while (!stop.stop_requested()) {
              report(net::steady_now());
              std::this_thread::sleep_for(report_interval);
          }
      }) {}

Agones::~Agones() {
    thread_.request_stop();
    thread_.join();
    for (int attempt = 0; attempt < shutdown_attempts && state_ != "Shutdown" && !post("/shutdown"); ++attempt) {
        std::this_thread::sleep_for(report_interval);
    }
}

HttpReply Agones::ask(const std::string& method, const std::string& path, const std::string& body) {
    HttpReply reply = ask_localhost(port_, method, path, body);
    if (std::exchange(last_status_.try_emplace(path, 200).first->second, reply.status) != reply.status &&
        reply.status != 200) {
        service_.log()(LogLevel::warning, reply.status == 0
                                              ? "waiting for the Agones sidecar on port " + std::to_string(port_)
                                              : "Agones answered " + std::to_string(reply.status) + " to " + path +
                                                    ": " + net::printable(reply.body, net::max_reason_bytes));
    }
    return reply;
}

void Agones::report(net::Time now) {
    const std::string state = state_in(ask("GET", "/gameserver").body);
    if (state.empty()) {
        return;
    }
    if (std::exchange(state_, state) != state) {
        service_.log()(LogLevel::info, "Agones has this server as " + state);
    }
    const Service::Status status = service_.status();
    if (now >= next_health_ && status.is_healthy && post("/health")) {
        next_health_ = now + health_interval;
    }
    if (state == "Shutdown") {
        service_.drain(std::nullopt);
        return;
    }
    report_players(status);

    // A container that is started again may be allocated already, and to say "ready" would undo that.
    const bool is_allocated = state == "Allocated";
    has_said_ready_ = has_said_ready_ || is_allocated || (!status.is_draining && post("/ready"));
    if (state == "Ready" && status.people > 0 && !has_asked_allocation_) { // Or the fleet could scale it away.
        has_asked_allocation_ = post("/allocate");
    }
    if (status.people > 0 || !is_allocated) {
        occupied_at_ = now;
    } else if (const double limit = service_.settings().agones_idle_seconds;
               limit > 0 && net::to_seconds(now - occupied_at_) >= limit) {
        service_.drain(std::nullopt);
    }
}

/// A draining server has no place to spare, so that no allocation picks it.
void Agones::report_players(const Service::Status& status) {
    const std::uint32_t count = std::min(status.people, status.seats);
    const std::string counter = nlohmann::json{{"count", std::to_string(count)},
                                               {"capacity", std::to_string(status.is_draining ? count : status.seats)}}
                                    .dump();
    if (counter != last_counter_) {
        // A refusal, as when the fleet declares no such counter, would only come again.
        const int answer = ask("PATCH", "/v1beta1/counters/players", counter).status;
        last_counter_ = answer == 0 || answer >= 500 ? "" : counter;
    }
}

} // namespace tactus::server
