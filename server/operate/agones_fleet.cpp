#include "server/operate/agones_fleet.h"

#include "net/protocol/room_code.h"
#include "server/operate/http.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <sstream>

namespace tactus::server {
namespace {

using namespace std::chrono_literals;

constexpr int allocating_threads = 8; // Agones answers allocations in batches, twice a second.
constexpr int allocation_attempts = 3;
constexpr net::Time question_limit = 8s; // Its client waits for 15.
constexpr net::Time fleet_listing_interval = 2s;
constexpr net::Time fleet_warning_interval = 30s;
constexpr std::size_t max_fleet_rooms = 64;

/// Null unless `value` is an object with that key.
const nlohmann::json& member_of(const nlohmann::json& value, const char* key) {
    static const nlohmann::json none;
    const auto found = value.find(key);
    return found != value.end() ? *found : none;
}

std::string string_in(const nlohmann::json& value) {
    return value.is_string() ? value.get<std::string>() : "";
}

/// Agones takes the first selector that any server matches.
nlohmann::json allocation_for(const Fleet::Question& question, const std::string& fleet) {
    nlohmann::json selectors = nlohmann::json::array();
    const auto select = [&](const char* state) -> nlohmann::json& {
        nlohmann::json& selector = selectors.emplace_back();
        selector["matchLabels"]["agones.dev/fleet"] = fleet;
        selector["gameServerState"] = state;
        return selector;
    };
    if (question.opening == net::Opening::none) {
        select("Allocated")["lists"][codes_list]["containsValue"] = question.code;
    } else {
        if (question.opening == net::Opening::quick_match) {
            select("Allocated")["lists"][parties_list]["containsValue"] = std::to_string(question.seats);
        }
        select("Allocated")["lists"][codes_list]["minAvailable"] = 1;
        select("Ready");
    }
    nlohmann::json allocation{{"apiVersion", "allocation.agones.dev/v1"}, {"kind", "GameServerAllocation"}};
    allocation["spec"]["selectors"] = std::move(selectors);
    return allocation;
}

} // namespace

std::vector<net::ServerStatus::Room> read_fleet_rooms(const std::string& text) {
    std::vector<net::ServerStatus::Room> rooms;
    const nlohmann::json list = nlohmann::json::parse(text, nullptr, false);
    for (const nlohmann::json& server : member_of(list, "items")) {
        const nlohmann::json& status = member_of(server, "status");
        if (string_in(member_of(status, "state")) != "Allocated") {
            continue;
        }
        for (const nlohmann::json& value : member_of(member_of(member_of(status, "lists"), public_list), "values")) {
            net::ServerStatus::Room room;
            std::istringstream words(string_in(value));
            if (words >> room.name >> room.players >> room.seats && net::is_room_code(room.name)) {
                std::getline(words >> std::ws, room.level);
                rooms.push_back(std::move(room));
            }
        }
    }
    std::ranges::stable_partition(rooms, [](const net::ServerStatus::Room& room) { return room.players < room.seats; });
    rooms.resize(std::min(rooms.size(), max_fleet_rooms));
    return rooms;
}

Fleet::Answer read_allocation(const std::string& text) {
    const nlohmann::json allocation = nlohmann::json::parse(text, nullptr, false);
    const nlohmann::json& status = member_of(allocation, "status");
    const std::string state = string_in(member_of(status, "state"));
    net::message::Directions directions{.host = string_in(member_of(status, "address"))};
    for (const nlohmann::json& port : member_of(status, "ports")) {
        // Agones gives a port of both protocols twice, with "-tcp" and "-udp" after its name.
        const nlohmann::json& number = member_of(port, "port");
        const std::string name = string_in(member_of(port, "name"));
        if (number.is_number_unsigned() && number <= UINT16_MAX && (name == "default" || name.starts_with("web"))) {
            (name == "default" ? directions.port : directions.web_port) = number.get<std::uint16_t>();
        }
    }
    if (state != "Allocated" || directions.host.empty() || directions.port == 0) {
        return {.has_failed = state != "UnAllocated"};
    }
    return {.directions = std::move(directions)};
}

AgonesFleet::AgonesFleet(const std::string& fleet, std::uint16_t api_port, Log log)
    : namespace_(fleet.substr(0, fleet.find('/'))), name_(fleet.substr(fleet.find('/') + 1)), api_port_(api_port),
      log_(std::move(log)) {
    threads_.emplace_back([this](const std::stop_token& stop) { watch_rooms(stop); });
    for (int count = 0; count < allocating_threads; ++count) {
        threads_.emplace_back([this](const std::stop_token& stop) { answer_questions(stop); });
    }
}

void AgonesFleet::ask(Question question) {
    const std::scoped_lock lock(mutex_);
    questions_.emplace_back(std::move(question), net::steady_now());
    changed_.notify_all();
}

std::vector<Fleet::Answer> AgonesFleet::take_answers() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(answers_, {});
}

std::vector<net::ServerStatus::Room> AgonesFleet::rooms() const {
    const std::scoped_lock lock(mutex_);
    return rooms_;
}

std::string AgonesFleet::call(const std::string& method, const std::string& path, const std::string& body) {
    HttpReply reply = ask_localhost(api_port_, method, path, body);
    if (reply.status == 200 || reply.status == 201) {
        return std::move(reply.body);
    }
    const std::scoped_lock lock(mutex_);
    if (const net::Time now = net::steady_now(); now >= next_warning_) {
        next_warning_ = now + fleet_warning_interval;
        log_(LogLevel::warning, reply.status == 0
                                    ? "waiting for `kubectl proxy` on port " + std::to_string(api_port_)
                                    : "Kubernetes answered " + std::to_string(reply.status) + " to " + path + ": " +
                                          net::printable(reply.body, net::max_reason_bytes));
    }
    return "";
}

void AgonesFleet::answer_questions(const std::stop_token& stop) {
    const std::string path = "/apis/allocation.agones.dev/v1/namespaces/" + namespace_ + "/gameserverallocations";
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, stop, [this] { return !questions_.empty(); }) && !stop.stop_requested()) {
        const auto [question, asked_at] = std::move(questions_.front());
        questions_.pop_front();
        lock.unlock();
        Answer answer{.has_failed = true};
        // Two allocations of one server at once end in "Contention" for one of them.
        for (int attempt = 0;
             attempt < allocation_attempts && answer.has_failed && net::steady_now() - asked_at < question_limit;
             ++attempt) {
            answer = read_allocation(call("POST", path, allocation_for(question, name_).dump()));
        }
        answer.peer = question.peer;
        lock.lock();
        answers_.push_back(std::move(answer));
    }
}

void AgonesFleet::watch_rooms(const std::stop_token& stop) {
    const std::string path =
        "/apis/agones.dev/v1/namespaces/" + namespace_ + "/gameservers?labelSelector=agones.dev/fleet%3D" + name_;
    while (!stop.stop_requested()) {
        std::vector<net::ServerStatus::Room> listed = read_fleet_rooms(call("GET", path, ""));
        std::unique_lock lock(mutex_);
        rooms_ = std::move(listed);
        changed_.wait_for(lock, stop, fleet_listing_interval, [] { return false; });
    }
}

} // namespace tactus::server
