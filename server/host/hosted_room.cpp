#include "server/host/hosted_room.h"

#include "os/files.h"
#include "server/room/handshakes.h"
#include "server/settings.h"

#include <cstring>

namespace tactus::server {
namespace {

constexpr const char* cannot_resume = "cannot resume, and starts afresh: ";
constexpr double recording_retry_seconds = 10; // A disk that was full may have room again.

std::uint64_t random_seed() {
    std::uint64_t seed = 0;
    std::memcpy(&seed, net::random_key().data(), sizeof(seed));
    return seed;
}

/// Clients choose the names of the rooms that they open, so those saves are kept apart from the operator's files.
std::filesystem::path save_of(const std::string& room, const RoomPlan& plan) {
    const std::filesystem::path& save = plan.options.save;
    if (save.empty() || (room == default_room && !plan.is_on_demand)) {
        return save;
    }
    return save.parent_path() /
           (save.stem().string() + (plan.is_on_demand ? "-rooms/" : "-") + room + save.extension().string());
}

Result<Recovery> recover_unless_outdated(const Journal::Entry& entry, const std::filesystem::path& save,
                                         const sim::Game& game) {
    constexpr std::chrono::seconds slack(5); // A room writes its save a little after the tick that it records.
    Result<Recovery> recovery = recover(entry, game);
    if (recovery &&
        os::last_change(save) > os::last_change(entry.recording).value_or(std::chrono::sys_seconds()) + slack) {
        return Error{save.string() + " has changed since the crash, and the match would write over it"};
    }
    return recovery;
}

} // namespace

HostedRoom::HostedRoom(std::string name, const RoomPlan& plan, const Facilities& facilities)
    : name_(std::move(name)), plan_(plan), facilities_(facilities), log_(facilities.log_for(name_)) {}

void HostedRoom::recover_from_crash() {
    const Result<Journal::Entry> entry = facilities_.journal->read(name_);
    Result<Recovery> recovery =
        entry ? recover_unless_outdated(*entry, save_of(name_, plan_), plan_.game->logic) : entry.error();
    if (!recovery) {
        log_(LogLevel::error, cannot_resume + recovery.error().message);
        facilities_.journal->erase(name_);
        return;
    }
    recovery_ = std::make_shared<const Recovery>(std::move(recovery).value());
    recording_ = entry->recording;
    facilities_.archive->keep(recording_);
}

Result<void> HostedRoom::open_from(const std::shared_ptr<const Recovery>& recovery) {
    RoomOptions options = plan_.options;
    options.name = name_;
    options.seed = plan_.seed.value_or(random_seed());
    options.save = save_of(name_, plan_);
    options.log = log_;
    options.recovery = recovery;
    Result<std::unique_ptr<Room>> room = Room::open(plan_.game, options);
    if (!room) {
        return room.error();
    }
    room_ = std::move(room).value();
    std::unique_ptr<net::Transport> line = facilities_.switchboard->open_line();
    line_ = line.get();
    room_->listen(std::move(line));
    return {};
}

Result<void> HostedRoom::open() {
    const std::shared_ptr<const Recovery> recovery = std::exchange(recovery_, nullptr);
    Result<void> opened = open_from(recovery);
    if (!recovery) {
        return opened;
    }
    if (opened) {
        log_(LogLevel::info, "resumed at tick " + std::to_string(room_->world().tick) + ", with places kept for " +
                                 std::to_string(room_->guests().size()) + " of its clients");
        record_on();
        return {};
    }
    // If that stops the server from starting, the room's entry is left for the next try.
    if (Result<void> afresh = plan_.is_on_demand ? Result<void>() : open_from(nullptr); !afresh) {
        return afresh;
    }
    log_(LogLevel::error, cannot_resume + opened.error().message);
    forget_recording();
    return {};
}

void HostedRoom::record_on() {
    if (const Result<void> started = start_recording(); !started) {
        log_(LogLevel::error, "cannot start a recording: " + started.error().message);
        has_failed_ = true;
    }
}

Result<void> HostedRoom::start_recording() {
    if (facilities_.archive == nullptr || recording_since_ == room_->world().tick) {
        return {};
    }
    recording_since_ = room_->world().tick;
    const std::filesystem::path path = facilities_.archive->reserve(name_, recording_);
    if (Result<void> started = room_->record_to(path); !started) {
        std::error_code ignored;
        std::filesystem::remove(path, ignored);
        facilities_.archive->release(path);
        return started;
    }
    const std::filesystem::path last = std::exchange(recording_, path);
    write_journal();
    facilities_.archive->release(last);
    log_(LogLevel::info, "recording to " + path.string());
    return {};
}

void HostedRoom::write_journal() {
    journal_version_ = room_->guest_changes();
    if (const Result<void> written = facilities_.journal->write(name_, {recording_, room_->guests()}); !written) {
        log_(LogLevel::error, "players could not rejoin after a crash: " + written.error().message);
    }
}

bool HostedRoom::admit(Arrival arrival, net::Time now) {
    const Result<void> opened = room_ || arrival.is_resuming() ? Result<void>() : open();
    if (!opened) {
        log_(LogLevel::error, "cannot open: " + opened.error().message);
    }
    if (room_) {
        facilities_.switchboard->put_through(arrival.link.peer(), *line_);
        const std::uint64_t refusals = room_->figures().refusals;
        room_->admit(std::move(arrival), now);
        return room_->figures().refusals == refusals;
    }
    arrival.link.send(net::message::Farewell{opened ? place_is_gone : "The server could not open that room."});
    arrival.link.close();
    return false;
}

bool HostedRoom::update(net::Time now, std::uint32_t max_ticks) {
    if (!room_) {
        return false;
    }
    const std::uint64_t tick = room_->world().tick;
    if (facilities_.archive != nullptr && !room_->is_asleep()) {
        const double seconds =
            static_cast<double>(tick - recording_since_.value_or(tick)) / plan_.game->logic.tick_rate;
        const std::uint64_t bytes = room_->recording_bytes();
        if (!recording_since_ || facilities_.archive->is_full(bytes, seconds) ||
            (bytes == 0 && seconds >= recording_retry_seconds)) {
            record_on();
        }
    }
    room_->update(now, max_ticks);
    const bool has_ticked = room_->world().tick != tick;
    if (plan_.is_on_demand && !room_->has_guests()) {
        close("The room has closed.");
    } else if (!recording_.empty() && room_->guest_changes() != journal_version_) {
        write_journal();
    }
    return has_ticked;
}

net::Time HostedRoom::next_due() const {
    return !room_ || room_->is_asleep() ? net::Time::max() : room_->next_tick_time();
}

void HostedRoom::close(const std::string& reason) {
    if (room_) {
        has_failed_ = !room_->close(reason) || has_failed_;
        forget_room();
    }
}

void HostedRoom::abandon(const std::string& fault) {
    log_(LogLevel::error, "the room has failed, and the others go on: " + fault);
    has_failed_ = true;
    if (room_) {
        room_->abandon("The room has closed after a fault in the server.");
        forget_room();
    }
}

void HostedRoom::forget_room() {
    earlier_figures_ += room_->figures();
    earlier_figures_.players = 0;
    room_.reset();
    forget_recording();
}

void HostedRoom::forget_recording() {
    recording_since_.reset();
    if (facilities_.archive != nullptr) {
        facilities_.journal->erase(name_);
        facilities_.archive->release(std::exchange(recording_, {}));
    }
}

RoomStatus HostedRoom::status() const {
    const sim::Game& game = plan_.game->logic;
    RoomStatus status{.name = name_,
                      .plan = &plan_,
                      .level = game.levels[room_ ? room_->world().home : plan_.game->first_level].name,
                      .seats = plan_.options.max_players != 0 ? plan_.options.max_players : game.max_players,
                      .busy = busy_,
                      .figures = earlier_figures_};
    if (room_) {
        status.tick = room_->world().tick;
        status.figures += room_->figures();
        status.guests = room_->guests();
        status.loading_guests = room_->loading_guests();
    }
    return status;
}

std::uint64_t HostedRoom::version() const {
    return room_ ? room_->guest_changes() << 32U ^ std::uint64_t{room_->figures().players} << 16U ^ room_->world().home
                 : UINT64_MAX;
}

} // namespace tactus::server
