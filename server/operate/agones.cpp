#include "server/operate/agones.h"

#include "base/parse_number.h"
#include "net/protocol/messages.h"
#include "net/protocol/room_code.h"
#include "os/process.h"
#include "server/operate/agones_fleet.h"

#include <nlohmann/json.hpp>

namespace tactus::server {
namespace {

using namespace std::chrono_literals;

constexpr std::uint16_t default_sidecar_port = 9358;
constexpr net::Time report_interval = 250ms;
constexpr net::Time health_interval = 2s; // Agones expects one in each 5.
constexpr int shutdown_attempts = 3;
constexpr net::Time counter_retry_interval = 5s;
constexpr const char* counter_path = "/v1beta1/counters/players";

/// The string at a JSON pointer in the sidecar's answer, or an empty one.
std::string string_at(const HttpReply& reply, const std::string& pointer) {
    const nlohmann::json json = nlohmann::json::parse(reply.body, nullptr, false);
    const nlohmann::json::json_pointer place(pointer);
    return json.contains(place) && json[place].is_string() ? json[place].get<std::string>() : "";
}

/// Protobuf's JSON has 64-bit integers as strings.
std::uint32_t count_at(const HttpReply& reply, const std::string& pointer) {
    const std::uint64_t count = parse_number<std::uint64_t>(string_at(reply, pointer)).value_or(0);
    return static_cast<std::uint32_t>(std::min<std::uint64_t>(count, UINT32_MAX));
}

} // namespace

Result<std::uint16_t> Agones::sidecar_port() {
    const std::string text =
        os::environment_variable("AGONES_SDK_HTTP_PORT").value_or(std::to_string(default_sidecar_port));
    const std::uint16_t port = parse_number<std::uint16_t>(text).value_or(0);
    if (port == 0) {
        return Error{"AGONES_SDK_HTTP_PORT: expected a port from 1 to 65535, but found '" +
                     net::printable(text, net::max_name_bytes) + "'"};
    }
    return port;
}

Agones::Agones(Service& service, std::uint16_t port)
    : service_(service), port_(port), allocations_(net::from_seconds(service.settings().agones_idle_seconds)),
      thread_([this](const std::stop_token& stop) {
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
    const HttpReply game_server = ask("GET", "/gameserver");
    const std::string state = string_at(game_server, "/status/state");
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
    // A draining server has no seat to spare, so that no allocation picks it.
    const bool is_allocated = state == "Allocated";
    const std::optional<Counter> counter = read_counter(now);
    allocations_.observe(
        {.is_allocated = is_allocated,
         .last_allocated = string_at(game_server, "/object_meta/annotations/agones.dev~1last-allocated"),
         .count = counter ? std::optional(counter->count) : std::nullopt,
         .people = status.people,
         .seats = status.is_draining ? std::min(status.people, status.seats) : status.seats},
        now);
    if (counter) {
        write_counter(*counter, now);
    }
    write_lists(game_server, status, now);

    // A container that is started again may be allocated already, and to say "ready" would undo that.
    has_said_ready_ = has_said_ready_ || is_allocated || (!status.is_draining && post("/ready"));
    if (state == "Ready" && status.people > 0 && !has_asked_allocation_) { // Or the fleet could scale it away.
        has_asked_allocation_ = post("/allocate");
    }
    if (!status.is_draining && allocations_.is_idle(now)) {
        service_.log()(LogLevel::info, "nobody has come or stayed within --agones-idle, so the server stops");
        service_.drain(std::nullopt);
    }
}

std::optional<Agones::Counter> Agones::read_counter(net::Time now) {
    if (now < next_counter_try_) {
        return std::nullopt;
    }
    const HttpReply reply = ask("GET", counter_path);
    if (reply.status != 200) {
        note_counter_failure(reply, now);
        return std::nullopt;
    }
    return Counter{count_at(reply, "/count"), count_at(reply, "/capacity")};
}

/// It sends a difference, since to set the count would undo an allocation that came after the count was read.
void Agones::write_counter(const Counter& counter, net::Time now) {
    const std::int64_t difference = std::int64_t{allocations_.wanted_count()} - counter.count;
    if (difference == 0 && allocations_.capacity() == counter.capacity) {
        return;
    }
    const nlohmann::json change{{"countDiff", std::to_string(difference)},
                                {"capacity", std::to_string(allocations_.capacity())}};
    if (const HttpReply reply = ask("PATCH", counter_path, change.dump()); reply.status == 200) {
        allocations_.note_count_written();
    } else {
        note_counter_failure(reply, now);
    }
}

/// A front finds rooms by these. Only this server writes them, so it writes each whole, if the Fleet declares it.
void Agones::write_lists(const HttpReply& game_server, const Service::Status& status, net::Time now) {
    constexpr std::size_t longest_list = 1000; // Agones' limit.
    constexpr std::uint32_t largest_party = 4;
    std::map<std::string, std::vector<std::string>> lists{{codes_list, {}}, {public_list, {}}, {parties_list, {}}};
    std::uint32_t most_seats = 0;
    for (const std::shared_ptr<const RoomStatus>& room : status.rooms) {
        if (!net::is_room_code(room->name) || lists[codes_list].size() == longest_list) {
            continue;
        }
        lists[codes_list].push_back(room->name);
        if (is_listed(*room) && !status.is_draining) {
            lists[public_list].push_back(room->name + ' ' + std::to_string(room->figures.players) + ' ' +
                                         std::to_string(room->seats) + ' ' +
                                         net::printable(room->level, net::max_name_bytes));
            most_seats = std::max(most_seats, free_seats(*room));
        }
    }
    for (std::uint32_t party = 1; party <= std::min(most_seats, largest_party); ++party) {
        lists[parties_list].push_back(std::to_string(party));
    }
    const std::size_t spare_rooms = status.is_draining ? 0 : service_.settings().max_rooms - status.rooms.size();
    const nlohmann::json declared = nlohmann::json::parse(game_server.body, nullptr, false);
    for (const auto& [name, values] : lists) {
        const std::size_t capacity =
            name == codes_list ? std::min(values.size() + spare_rooms, longest_list) : longest_list;
        const std::string body = nlohmann::json{{"capacity", std::to_string(capacity)}, {"values", values}}.dump();
        if (body == written_lists_[name] || now < next_list_try_ ||
            !declared.contains(nlohmann::json::json_pointer("/status/lists/" + name))) {
            continue;
        }
        if (ask("PATCH", "/v1beta1/lists/" + name, body).status == 200) {
            written_lists_[name] = body;
        } else {
            next_list_try_ = now + counter_retry_interval;
        }
    }
}

/// The sidecar answers 500 whatever is wrong, so only its words tell what will never work.
void Agones::note_counter_failure(const HttpReply& reply, net::Time now) {
    const std::string message = string_at(reply, "/message");
    if (reply.status == 404 || message.starts_with("counter not found") || message.ends_with("not enabled")) {
        next_counter_try_ = net::Time::max();
    } else if (reply.status != 0 && !message.starts_with("out of range")) { // That is a race with an allocation.
        next_counter_try_ = now + counter_retry_interval;
    }
}

} // namespace tactus::server
