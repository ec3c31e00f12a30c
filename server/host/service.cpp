#include "server/host/service.h"

#include "net/protocol/identity.h"
#include "net/protocol/room_code.h"
#include "net/transport/enet_transport.h"
#include "os/files.h"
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
constexpr std::uint32_t default_max_rooms_per_address = 4;
constexpr std::uint32_t default_max_room_saves = 1000;

constexpr net::Time busy_interval = 10ms; // Rooms read the port for themselves before each tick.
constexpr net::Time idle_interval = 100ms;
constexpr net::Time farewell_time = 200ms;
constexpr net::Time stall_limit = 5s;
constexpr net::Time trim_interval = 10s;
constexpr double mebibyte = 1 << 20U;

std::uint32_t seats_of(const RoomSpec& spec) {
    return spec.options.max_players != 0 ? spec.options.max_players : spec.game->logic.max_players;
}

bool keeps_a_save(const RoomSpec& spec) {
    return spec.has_default_save || !spec.options.save.empty();
}

std::uint32_t thread_count(const ServerSettings& settings) {
    const std::uint32_t wanted =
        settings.threads != 0 ? settings.threads : std::max(std::thread::hardware_concurrency(), 2U);
    return std::min(wanted, settings.max_rooms);
}

std::uint64_t bytes_in(double mib) {
    return static_cast<std::uint64_t>(std::ceil(mib * mebibyte));
}

} // namespace

Service::Service(ServerSettings settings, const Logger& logger, Fleet* fleet)
    : settings_(std::move(settings)), logger_(logger), log_(logger.log_for("")),
      default_saves_(settings_.address.port, settings_.name, log_), fleet_(fleet),
      bans_(settings_.ban_file.empty() ? os::state_path("bans") : std::filesystem::path(settings_.ban_file), log_),
      context_{.log_for = [&logger](const std::string& room) { return logger.log_for(room); }},
      scheduler_(context_, settings_.max_rooms) {}

Result<void> Service::load_specs() {
    const auto add = [this](const RoomSettings& room) -> Result<RoomSpec*> {
        const Result<const WatchedGame*> watched = watched_games_.add(room);
        if (!watched) {
            return watched.error();
        }
        Result<RoomSpec*> spec = specs_.add(room, !settings_.record_folder.empty(), [this](const std::string& text) {
            logger_.report(LogLevel::warning, text);
        });
        if (spec && (*spec)->has_default_save && settings_.uses_agones) {
            return Error{"the game has saved variables, and under Agones the state folder goes with its pod; give "
                         "--save FILE on a volume that lasts, or --no-save to throw them away"};
        }
        if (spec) {
            (*spec)->watched = *watched;
        }
        return spec;
    };
    for (const auto& [name, room] : settings_.rooms) {
        const Result<RoomSpec*> spec = add(room);
        if (!spec) {
            return Error{spec.error().message +
                         (settings_.max_rooms == 1 ? "" : "\nThat is in the room " + name + ".")};
        }
        named_specs_.push_back(*spec);
    }
    if (settings_.max_rooms > settings_.rooms.size()) {
        const Result<RoomSpec*> spec = add(settings_.any_room);
        if (!spec) {
            return spec.error();
        }
        (*spec)->is_on_demand = true;
        (*spec)->options.save_budget = bytes_in(settings_.room_save_budget_mib);
        on_demand_ = *spec;
        private_room_ = specs_.add_coded(*on_demand_, false);
        public_room_ = specs_.add_coded(*on_demand_, true);
    }
    return {};
}

const RoomSpec& Service::spec_of_room(std::size_t index) const {
    return index < named_specs_.size() ? *named_specs_[index] : *on_demand_;
}

Result<void> Service::check_open_files() const {
    constexpr std::uint64_t own_files =
        64; // The standard streams, the port's sockets, locks, and the metrics' callers.
    constexpr std::uint64_t files_for_a_save = 2; // Its lock, and the file that is being written.
    constexpr std::uint64_t files_for_a_turn = 2; // The next recording, and the journal's entry.
    std::uint64_t needed = own_files + (files_for_a_turn * thread_count(settings_));
    needed += settings_.web_port ? max_links() + Gateway::max_requests : 0; // Each WebSocket is one.
    for (std::size_t room = 0; room < settings_.max_rooms; ++room) {
        needed +=
            (keeps_a_save(spec_of_room(room)) ? files_for_a_save : 0) + (settings_.record_folder.empty() ? 0U : 1U);
    }
    if (const std::uint64_t allowed = os::raise_open_file_limit(); allowed < needed) {
        return Error{std::to_string(settings_.max_rooms) + " rooms may need " + std::to_string(needed) +
                     " open files, but the system allows " + std::to_string(allowed) +
                     "; raise its hard limit (ulimit -Hn, or LimitNOFILE), or host fewer rooms"};
    }
    return {};
}

std::size_t Service::max_links() const {
    std::size_t links = 256; // For those who are not in a room yet.
    for (std::size_t room = 0; room < settings_.max_rooms; ++room) {
        const RoomSpec& spec = spec_of_room(room);
        links += seats_of(spec) + spec.options.max_spectators;
    }
    return links;
}

Result<net::UdpServer> Service::take_port() const {
    if (settings_.resumes && settings_.address.port == 0) { // Clients return to the port that they left.
        for (const std::uint16_t port : ResumeJournal::ports_in(settings_.record_folder)) {
            if (Result<net::UdpServer> udp = net::open_udp_server({settings_.address.host, port})) {
                return udp;
            }
        }
    }
    return net::open_udp_server(settings_.address);
}

Result<void> Service::open_gateway(const net::ListenOptions& limits) {
    if (!settings_.hides_page && !named_specs_.front()->game->settings.share_pack) {
        return Error{"--web would hand the game to anyone in its page, and it has share_pack = false. To take only "
                     "browsers whose page is on another host, add --no-page"};
    }
    Result<std::unique_ptr<Gateway>> gateway =
        Gateway::open({.address = {settings_.address.host, *settings_.web_port},
                       .game = settings_.hides_page ? "" : settings_.rooms.front().second.game,
                       .max_sessions = limits.max_peers,
                       .max_sessions_per_host = limits.max_per_host,
                       .trusted_proxies = settings_.trusted_proxies,
                       .impairment = settings_.impairment,
                       .log = log_});
    if (!gateway) {
        return gateway.error();
    }
    gateway_ = std::move(gateway).value();
    settings_.web_port = gateway_->address().port;
    return {};
}

Result<void> Service::open_transport() {
    Result<net::UdpServer> udp = take_port();
    if (!udp) {
        return Error{udp.error().message + "; choose another with --bind or --port (0 picks a free port)"};
    }
    settings_.address = udp->address;
    settings_.max_per_address = settings_.max_per_address.value_or(settings_.is_local() ? 0 : default_max_per_address);
    wait_for_datagram_ = udp->wait;
    net::ListenOptions options{.max_peers = max_links(),
                               .max_per_host = std::size_t{6} * *settings_.max_per_address,
                               .answer_status = [this](net::ByteSpan query) { return answer_status(query); }};
    std::vector<std::unique_ptr<net::DatagramPort>> ports;
    if (settings_.web_port) {
        if (Result<void> opened = open_gateway(options); !opened) {
            return opened;
        }
        ports = gateway_->take_ports();
    }
    ports.push_back(net::impair(std::move(udp->port), settings_.impairment));
    context_.port = &port_.emplace(net::listen_over(net::merge_ports(std::move(ports)), std::move(options)));
    return {};
}

Result<void> Service::listen() {
    if (Result<void> made = load_specs(); !made) {
        return made;
    }
    if (Result<void> enough = check_open_files(); !enough) {
        return enough;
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
    return open_transport();
}

Result<void> Service::open_recordings() {
    if (settings_.record_folder.empty()) {
        return {};
    }
    const std::optional<std::uint64_t> reserve =
        settings_.record_reserve_mib ? std::optional(bytes_in(*settings_.record_reserve_mib)) : std::nullopt;
    context_.recordings = &recordings_.emplace(
        RecordingFolder::Options{settings_.record_folder, settings_.address.port, settings_.record_minutes,
                                 bytes_in(settings_.record_quota_mib), reserve, settings_.max_rooms, log_});
    if (const std::uint64_t least = recordings_->least_quota(specs_.largest_pack_bytes());
        settings_.record_quota_mib > 0 && recordings_->options().quota_bytes < least) {
        return Error{"--record-quota is too small, since each recording holds its game; expected at least " +
                     std::to_string(std::lround(std::ceil(static_cast<double>(least) / mebibyte))) + " MiB"};
    }
    context_.journal = &journal_.emplace(settings_.record_folder, settings_.address.port);
    if (settings_.resumes && journal_->rooms().empty()) {
        log_(LogLevel::info, "there is nothing to resume on this port");
    }
    return journal_->take();
}

Result<void> Service::open_admission() {
    // Clients pin no key for this machine, so a server that only they can reach needs none that outlasts its match.
    std::filesystem::path file = settings_.key_file;
    if (file.empty() && settings_.is_local()) {
        file = journal_ ? journal_->key_file() : file;
    } else if (file = file.empty() ? net::default_key_file() : file; file.empty()) {
        return Error{"there is no home folder to keep the server's key in; give --key-file"};
    }
    const Result<net::KeyPair> key = file.empty() ? net::make_key_pair() : net::load_or_make_key_pair(file);
    if (!key) {
        return key.error();
    }
    key_ = key->public_key;
    Admission::Options options{.handshakes = {.key = *key,
                                              .needs_password = specs_.stretch_passwords(key->public_key),
                                              .max_per_address = *settings_.max_per_address,
                                              .log = log_},
                               .first_room = settings_.rooms.front().first,
                               .rooms = {.by_name = on_demand_,
                                         .private_room = private_room_,
                                         .public_room = public_room_,
                                         .game = named_specs_.front()->game->logic.name,
                                         .max_per_address = settings_.max_rooms_per_address.value_or(
                                             *settings_.max_per_address == 0 ? 0 : default_max_rooms_per_address),
                                         .ports = {.port = settings_.address.port,
                                                   .web_port = settings_.web_port.value_or(0),
                                                   .has_page = settings_.web_port && !settings_.hides_page},
                                         .fleet = fleet_}};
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
    admission_.emplace(std::move(options), *port_, scheduler_, bans_);
    return {};
}

Result<void> Service::open_saves() {
    if (on_demand_ != nullptr && keeps_a_save(*on_demand_)) {
        context_.room_saves = &room_saves_.emplace(
            settings_.max_room_saves.value_or(std::max(default_max_room_saves, settings_.max_rooms)), log_);
    }
    return specs_.place_saves(default_saves_);
}

/// A start that fails leaves the journal as it was, and once a room has resumed, nothing makes it fail: that room's
/// players would not wait for another.
Result<void> Service::resume_or_open_rooms() {
    std::map<std::string, HostedRoom*> rooms;
    for (std::size_t index = 0; index < named_specs_.size(); ++index) {
        const std::string& name = settings_.rooms[index].first;
        rooms[name] = &scheduler_.add(name, *named_specs_[index]);
    }
    first_room_ = rooms[settings_.rooms.front().first];

    const std::vector<std::string> crashed = journal_ ? journal_->rooms() : std::vector<std::string>();
    std::vector<HostedRoom*> resumed;
    for (const std::string& name : std::span(crashed).first(settings_.resumes ? crashed.size() : 0)) {
        if (!rooms.contains(name) && rooms.size() < settings_.max_rooms) {
            const Result<ResumeJournal::Entry> entry = journal_->read(name);
            const RoomSpec* const coded = entry && entry->is_public ? public_room_ : private_room_;
            rooms[name] = &scheduler_.add(name, net::is_room_code(name) ? *coded : *on_demand_);
        }
        if (!rooms.contains(name)) {
            log_(LogLevel::error, "cannot resume the room " + name + ", which these settings have no place for");
        } else if (rooms[name]->resume()) {
            resumed.push_back(rooms[name]);
        }
    }
    for (const auto& [name, room] : rooms) {
        if (room->room() != nullptr || (room != first_room_ && !room->must_open_at_once())) {
            continue;
        }
        if (Result<void> opened = room->open(); !opened) {
            if (resumed.empty()) {
                return opened;
            }
            context_.log_for(name)(LogLevel::error, "stays closed until its save is mended: " + opened.error().message);
        }
    }
    if (Result<void> started = resumed.empty() ? first_room_->start_recording() : Result<void>(); !started) {
        return started;
    }

    if (!settings_.resumes && !crashed.empty()) {
        log_(LogLevel::warning, "the last server on this port crashed, and --resume would have gone on from there");
    }
    for (const std::string& name : crashed) {
        if (rooms.contains(name)) {
            rooms[name]->forget_crashed_match();
        } else if (!settings_.resumes) {
            journal_->erase(name);
        }
    }
    std::ranges::for_each(resumed, &HostedRoom::record_on);
    first_room_->record_on();
    return {};
}

Result<void> Service::open_rooms() {
    for (const auto step :
         {&Service::open_saves, &Service::open_recordings, &Service::open_admission, &Service::resume_or_open_rooms}) {
        if (Result<void> done = (this->*step)(); !done) {
            return done;
        }
    }
    // A crash may have left drafts where this server will never write.
    for (const std::filesystem::path& file : {os::state_path("bans"), std::filesystem::path(settings_.ban_file),
                                              std::filesystem::path(settings_.key_file)}) {
        if (std::error_code ignored; !file.empty()) {
            os::remove_abandoned_drafts(weakly_canonical(absolute(file, ignored), ignored).parent_path());
        }
    }
    scheduler_.start(thread_count(settings_));
    if (gateway_) {
        gateway_->start(key_, named_specs_.front()->password.has_value());
    }
    return {};
}

void Service::poll_port(net::Time now) {
    port_->pump();
    admission_->update(now, is_draining_);
    port_->flush();
    refusals_ = admission_->handshakes().refusals();
    packets_rejected_ = admission_->handshakes().packets_rejected();
    polled_at_ = now;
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
        if (watched_games_.poll(now)) {
            for (const std::shared_ptr<const RoomStatus>& room : scheduler_.status().rooms) {
                scheduler_.post(room->name, [](HostedRoom& /*room*/) {}); // One that is asleep has a turn too.
            }
        }
        const std::uint64_t received = port_->traffic().bytes_received;
        poll_port(now);
        if (port_->has_peers() || port_->traffic().bytes_received != received) {
            busy_until = now + 1s + 2 * settings_.impairment.delay;
        }
        if (busy_until > trimmed_at && now > trimmed_at + trim_interval) {
            os::give_back_free_memory();
            trimmed_at = now;
        }
        // The wait would miss browsers, and datagrams that a pretended delay holds.
        if (now < busy_until || gateway_ || !net::is_perfect(settings_.impairment)) {
            os::sleep_for(busy_interval);
        } else {
            wait_for_datagram_(std::clamp(end - now, net::Time(1ms), idle_interval));
        }
    }
}

Service::Ending Service::close() {
    const std::string reason = "The server has closed.";
    scheduler_.stop();
    Ending ending;
    if (const Room* room = first_room_->room()) {
        ending = {room->world().tick, sim::hash(room->world(), room->game()->logic)};
    }
    const bool has_peers = port_->has_peers();
    admission_->handshakes().shut({reason, false});
    if (const Result<void> closed = scheduler_.close_all(reason); !closed) {
        ending.failure = closed.error().message;
    }
    if (journal_) {
        journal_->remove();
    }
    const net::Time end = net::steady_now() + farewell_time + settings_.impairment.delay;
    for (net::Time now = net::steady_now(); has_peers && now < end; now = net::steady_now()) {
        poll_port(now);
        os::sleep_for(busy_interval);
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
    Status status{scheduler_.status()};
    for (const std::shared_ptr<const RoomStatus>& room : status.rooms) {
        for (const std::vector<GuestInfo>* guests : {&room->guests, &room->loading_guests}) {
            for (const GuestInfo& guest : *guests) {
                status.people += static_cast<std::uint32_t>(guest.players.size());
            }
        }
    }
    for (std::size_t room = 0; room < settings_.max_rooms; ++room) {
        status.seats += seats_of(spec_of_room(room));
    }
    status.totals.traffic = port_->traffic();
    status.totals.refusals += refusals_;
    status.totals.packets_rejected += packets_rejected_ + port_->packets_dropped();
    const net::Time now = net::steady_now();
    status.uptime = now - started_at_;
    status.is_draining = is_draining_;
    status.is_healthy = std::max(status.longest_wait, now - polled_at_.load()) < stall_limit;
    return status;
}

net::Bytes Service::answer_status(net::ByteSpan query) {
    if (!status_replies_.allows(net::steady_now())) {
        return {};
    }
    const RoomScheduler::Status scheduler = scheduler_.status();
    net::ServerStatus status{.name = settings_.name,
                             .release = TACTUS_VERSION,
                             .protocol = net::protocol_version,
                             .game = named_specs_.front()->game->logic.name,
                             .players = scheduler.totals.players,
                             .room_count = static_cast<std::uint32_t>(scheduler.rooms.size()),
                             .needs_ticket = ticket_key_.has_value(),
                             .is_draining = is_draining_};
    for (const std::shared_ptr<const RoomStatus>& room : scheduler.rooms) {
        if (is_listed(*room)) {
            status.rooms.push_back({room->name, room->spec->game->logic.name, room->level, room->figures.players,
                                    room->seats, room->spec->password.has_value()});
        }
    }
    if (fleet_ != nullptr) {
        status.rooms = fleet_->rooms();
        for (net::ServerStatus::Room& room : status.rooms) {
            room.game = status.game;
        }
    }
    // Only so many fit, so those that can be joined come first.
    std::ranges::stable_partition(status.rooms, [](const auto& room) { return room.players < room.seats; });
    return net::encode_status(status, query);
}

} // namespace tactus::server
