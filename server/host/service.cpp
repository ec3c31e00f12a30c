#include "server/host/service.h"

#include "net/protocol/identity.h"
#include "os/folders.h"
#include "os/process.h"
#include "os/signals.h"
#include "sim/canonical/canonical.h"

#include <cmath>

namespace tactus::server {
namespace {

using namespace std::chrono_literals;

/// Unless the server is for this machine alone, where every client has the same address.
constexpr std::uint32_t default_max_per_address = 16;

constexpr net::Time busy_interval = 10ms; // Rooms read the port for themselves before each tick.
constexpr net::Time idle_interval = 100ms;
constexpr net::Time farewell_time = 200ms;
constexpr net::Time stall_limit = 5s;
constexpr net::Time trim_interval = 10s;
constexpr double mebibyte = 1 << 20U;

std::uint32_t seats_of(const RoomPlan& plan) {
    return plan.options.max_players != 0 ? plan.options.max_players : plan.game->logic.max_players;
}

} // namespace

Service::Service(Settings settings, const Logger& logger)
    : settings_(std::move(settings)), logger_(logger), log_(logger.log_for("")),
      bans_(settings_.ban_file.empty() ? os::state_path("bans") : std::filesystem::path(settings_.ban_file), log_),
      facilities_{.log_for = [&logger](const std::string& room) { return logger.log_for(room); }},
      hall_(facilities_, settings_.max_rooms) {}

Result<void> Service::make_plans() {
    const auto add = [this](const RoomSettings& room) {
        return plans_.add(room, !settings_.record_folder.empty(),
                          [this](const std::string& text) { logger_.report(LogLevel::warning, text); });
    };
    for (const auto& [name, room] : settings_.rooms) {
        const Result<RoomPlan*> plan = add(room);
        if (!plan) {
            return Error{plan.error().message +
                         (settings_.max_rooms == 1 ? "" : "\nThat is in the room " + name + ".")};
        }
        named_plans_.push_back(*plan);
    }
    if (settings_.max_rooms > settings_.rooms.size()) {
        const Result<RoomPlan*> plan = add(settings_.any_room);
        if (!plan) {
            return plan.error();
        }
        (*plan)->is_on_demand = true;
        on_demand_ = *plan;
    }
    return {};
}

Result<net::UdpListener> Service::take_port() {
    std::size_t clients = 0;
    for (std::size_t room = 0; room < settings_.max_rooms; ++room) {
        const RoomPlan& plan = room < named_plans_.size() ? *named_plans_[room] : *on_demand_;
        clients += seats_of(plan) + plan.options.max_spectators;
    }
    settings_.max_per_address =
        settings_.max_per_address.value_or(net::is_loopback(settings_.address) ? 0 : default_max_per_address);
    const net::ListenOptions options{.max_peers = clients + 256,
                                     .max_per_host = std::size_t{6} * *settings_.max_per_address,
                                     .answer_status = [this](net::ByteSpan query) { return answer_status(query); }};
    if (settings_.resumes && settings_.address.port == 0) { // Clients return to the port that they left.
        for (const std::uint16_t port : Journal::ports_in(settings_.record_folder)) {
            if (Result<net::UdpListener> listener = net::listen_udp({settings_.address.host, port}, options)) {
                return listener;
            }
        }
    }
    return net::listen_udp(settings_.address, options);
}

Result<void> Service::listen() {
    if (Result<void> made = make_plans(); !made) {
        return made;
    }
    if (Result<void> loaded = bans_.load(); !loaded) {
        return loaded;
    }
    if (!settings_.ticket_key.empty()) {
        const Result<net::Key> key = net::read_ticket_public_key(settings_.ticket_key);
        if (!key) {
            return key.error();
        }
        ticket_key_ = *key;
    }
    Result<net::UdpListener> listener = take_port();
    if (!listener) {
        return Error{listener.error().message + "; choose another with --bind or --port (0 picks a free port)"};
    }
    settings_.address = listener->address;
    wait_for_datagram_ = listener->wait;
    facilities_.switchboard = &switchboard_.emplace(net::impair(std::move(listener->transport), settings_.impairment));
    return {};
}

Result<void> Service::open_archive() {
    if (settings_.record_folder.empty()) {
        return {};
    }
    facilities_.archive = &archive_.emplace(Archive::Options{
        settings_.record_folder, settings_.address.port, settings_.record_minutes,
        static_cast<std::uint64_t>(std::ceil(settings_.record_quota_mib * mebibyte)), settings_.max_rooms, log_});
    if (const std::uint64_t least = archive_->least_quota(plans_.largest_pack_bytes());
        settings_.record_quota_mib > 0 && archive_->options().quota_bytes < least) {
        return Error{"--record-quota is too small, since each recording holds its game; expected at least " +
                     std::to_string(std::lround(std::ceil(static_cast<double>(least) / mebibyte))) + " MiB"};
    }
    facilities_.journal = &journal_.emplace(settings_.record_folder, settings_.address.port);
    if (settings_.resumes && journal_->rooms().empty()) {
        log_(LogLevel::info, "there is nothing to resume on this port");
    }
    return journal_->take();
}

Result<void> Service::open_front_door() {
    // Clients pin no key for this machine, so a server that only they can reach needs none that outlasts its match.
    std::filesystem::path file = settings_.key_file;
    if (file.empty() && net::is_loopback(settings_.address)) {
        file = journal_ ? journal_->key_file() : file;
    } else if (file = file.empty() ? net::default_key_file() : file; file.empty()) {
        return Error{"there is no home folder to keep the server's key in; give --key-file"};
    }
    const Result<net::KeyPair> key = file.empty() ? net::make_key_pair() : net::load_or_make_key_pair(file);
    if (!key) {
        return key.error();
    }
    FrontDoor::Options options{.handshakes = {.key = *key,
                                              .needs_password = plans_.stretch_passwords(key->public_key),
                                              .max_per_address = *settings_.max_per_address,
                                              .log = log_},
                               .first_room = settings_.rooms.front().first,
                               .on_demand = on_demand_};
    if (ticket_key_) {
        // A name may hold any character, so the file has its hash.
        const std::filesystem::path used =
            os::state_path("used-tickets-" + (settings_.name.empty() ? std::to_string(settings_.address.port)
                                                                     : player_id(net::owner_named(settings_.name))));
        if (used.empty()) {
            log_(LogLevel::warning,
                 "there is no state folder, so a restart would forget the used tickets; set XDG_STATE_HOME");
        }
        options.tickets.emplace(*ticket_key_, settings_.name, used, log_);
    }
    front_door_.emplace(std::move(options), *switchboard_, hall_, bans_);
    return {};
}

Result<void> Service::open_rooms() {
    if (Result<void> opened = open_archive(); !opened) {
        return opened;
    }
    if (Result<void> opened = open_front_door(); !opened) {
        return opened;
    }
    std::map<std::string, HostedRoom*> rooms;
    for (std::size_t index = 0; index < named_plans_.size(); ++index) {
        const std::string& name = settings_.rooms[index].first;
        rooms[name] = &hall_.add(name, *named_plans_[index]);
    }
    const std::vector<std::string> crashed = journal_ ? journal_->rooms() : std::vector<std::string>();
    for (const std::string& name : std::span(crashed).first(settings_.resumes ? crashed.size() : 0)) {
        if (!rooms.contains(name) && rooms.size() < settings_.max_rooms) {
            rooms[name] = &hall_.add(name, *on_demand_);
        }
        if (rooms.contains(name)) {
            rooms[name]->recover_from_crash();
        } else {
            log_(LogLevel::error, "cannot resume the room " + name + ", which these settings have no place for");
        }
    }
    first_room_ = rooms[settings_.rooms.front().first];
    for (const auto& [name, room] : rooms) {
        if (Result<void> opened = room == first_room_ || room->must_open_at_once() ? room->open() : Result<void>();
            !opened) {
            return opened;
        }
    }
    if (settings_.resumes && !crashed.empty()) {
        first_room_->record_on(); // A full disk must not keep the others from resuming.
    } else if (Result<void> started = first_room_->start_recording(); !started) {
        return started;
    } else if (!crashed.empty()) { // No sooner, so that a start that fails loses nothing.
        log_(LogLevel::warning, "the last server on this port crashed, and --resume would have gone on from there");
        for (const std::string& name : crashed) {
            if (name != settings_.rooms.front().first) {
                journal_->erase(name);
            }
        }
    }
    const std::uint32_t threads =
        settings_.threads != 0 ? settings_.threads : std::max(std::thread::hardware_concurrency(), 2U);
    hall_.start(std::min(threads, settings_.max_rooms));
    return {};
}

void Service::attend(net::Time now) {
    switchboard_->pump();
    front_door_->update(now, is_draining_);
    switchboard_->flush();
    refusals_ = front_door_->handshakes().refusals();
    packets_rejected_ = front_door_->handshakes().packets_rejected();
    attended_at_ = now;
}

void Service::run() {
    const net::Time end =
        settings_.seconds ? net::steady_now() + net::from_seconds(*settings_.seconds) : net::Time::max();
    bool has_heeded_signal = false;
    net::Time busy_until{};
    net::Time trimmed_at = net::steady_now();
    for (net::Time now = net::steady_now(); now < std::min(end, stop_at_.load()); now = net::steady_now()) {
        if (os::is_stop_requested() && !std::exchange(has_heeded_signal, true)) {
            log_(LogLevel::info, "a signal has asked the server to stop");
            drain(net::from_seconds(settings_.drain_seconds));
        }
        if (is_draining_ && status().people == 0) {
            return;
        }
        const std::uint64_t received = switchboard_->traffic().bytes_received;
        attend(now);
        if (switchboard_->has_peers() || switchboard_->traffic().bytes_received != received) {
            busy_until = now + 1s + 2 * settings_.impairment.delay;
        }
        if (busy_until > trimmed_at && now > trimmed_at + trim_interval) {
            os::give_back_free_memory();
            trimmed_at = now;
        }
        if (now < busy_until) {
            std::this_thread::sleep_for(busy_interval);
        } else {
            wait_for_datagram_(std::clamp(end - now, net::Time(1ms), idle_interval));
        }
    }
}

Service::Ending Service::close() {
    const std::string reason = "The server has closed.";
    hall_.stop();
    Ending ending;
    if (const Room* room = first_room_->room()) {
        ending = {room->world().tick, sim::hash(room->world(), first_room_->plan().game->logic)};
    }
    const bool has_peers = switchboard_->has_peers();
    front_door_->handshakes().shut({reason, false});
    ending.is_clean = hall_.close_all(reason);
    if (journal_) {
        journal_->remove();
    }
    const net::Time end = net::steady_now() + farewell_time + settings_.impairment.delay;
    for (net::Time now = net::steady_now(); has_peers && now < end; now = net::steady_now()) {
        attend(now);
        std::this_thread::sleep_for(busy_interval);
    }
    return ending;
}

void Service::drain(std::optional<net::Time> patience) {
    if (patience) {
        stop_at_ = std::min(stop_at_.load(), net::steady_now() + *patience);
    }
    if (!is_draining_.exchange(true) && patience != net::Time{}) {
        log_(LogLevel::info, "draining: nobody new may join, and the server stops when its players have gone");
    }
}

Service::Status Service::status() const {
    Status status{hall_.status()};
    for (const std::shared_ptr<const RoomStatus>& room : status.rooms) {
        for (const GuestInfo& guest : room->guests) {
            status.people += static_cast<std::uint32_t>(guest.players.size());
        }
    }
    for (std::size_t room = 0; room < settings_.max_rooms; ++room) {
        status.seats += seats_of(room < named_plans_.size() ? *named_plans_[room] : *on_demand_);
    }
    status.totals.traffic = switchboard_->traffic();
    status.totals.refusals += refusals_;
    status.totals.packets_rejected += packets_rejected_ + switchboard_->packets_dropped();
    const net::Time now = net::steady_now();
    status.uptime = now - started_at_;
    status.is_draining = is_draining_;
    status.is_healthy = std::max(status.longest_wait, now - attended_at_.load()) < stall_limit;
    return status;
}

net::Bytes Service::answer_status(net::ByteSpan query) {
    if (!status_replies_.allows(net::steady_now())) {
        return {};
    }
    const Hall::Status hall = hall_.status();
    net::ServerStatus status{.name = settings_.name,
                             .release = TACTUS_VERSION,
                             .protocol = net::protocol_version,
                             .game = named_plans_.front()->game->logic.name,
                             .players = hall.totals.players,
                             .room_count = static_cast<std::uint32_t>(hall.rooms.size()),
                             .needs_ticket = ticket_key_.has_value(),
                             .is_draining = is_draining_};
    for (const std::shared_ptr<const RoomStatus>& room : hall.rooms) {
        if (!room->plan->is_on_demand) { // The name of a room that friends have opened is their secret.
            status.rooms.push_back({room->name, room->plan->game->logic.name, room->level, room->figures.players,
                                    room->seats, room->plan->password.has_value()});
        }
    }
    return net::encode_status(status, query);
}

} // namespace tactus::server
