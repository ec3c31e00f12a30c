#include "server/host/hosted_room.h"

#include "os/files.h"
#include "server/host/room_file_stem.h"
#include "server/host/server_settings.h"
#include "server/host/watched_game.h"
#include "server/room/handshakes.h"

#include <cstring>

namespace tactus::server {
namespace {

constexpr double recording_retry_seconds = 10; // A disk that was full may have room again.

std::uint64_t random_seed() {
    std::uint64_t seed = 0;
    std::memcpy(&seed, net::random_key().data(), sizeof(seed));
    return seed;
}

/// Clients choose the names of the rooms that they open, so those saves are kept apart from the operator's files.
std::filesystem::path save_of(const std::string& room, const RoomSpec& spec) {
    const std::filesystem::path& save = spec.options.save;
    if (save.empty() || (room == default_room && !spec.is_on_demand)) {
        return save;
    }
    return save.parent_path() / (save.stem().string() + (spec.is_on_demand ? "-rooms/" : "-") + room_file_stem(room) +
                                 save.extension().string());
}

bool is_save_newer(const std::filesystem::path& save, const std::filesystem::path& recording) {
    constexpr std::chrono::seconds slack(5); // A room writes its save a little after the tick that it records.
    const std::optional<std::chrono::sys_seconds> saved =
        std::max(os::last_change(save), os::last_change(save.string() + ".journal"));
    const std::optional<std::chrono::sys_seconds> recorded = os::last_change(recording);
    return saved && recorded && *saved > *recorded + slack;
}

StorageFigures figures_of(const std::optional<content::SaveHealth>& save) {
    return save ? StorageFigures{.save_failures = save->failures, .save_refusals = save->refusals} : StorageFigures{};
}

bool is_save_failing(const Room& room) {
    const std::optional<content::SaveHealth> save = room.save_health();
    return save && !save->error.empty();
}

} // namespace

StorageFigures& StorageFigures::operator+=(const StorageFigures& other) {
    save_failures += other.save_failures;
    save_refusals += other.save_refusals;
    recording_failures += other.recording_failures;
    return *this;
}

HostedRoom::HostedRoom(std::string name, const RoomSpec& spec, const RoomContext& context)
    : name_(std::move(name)), spec_(spec), context_(context), log_(context.log_for(name_)),
      save_(save_of(name_, spec_)) {}

Result<void> HostedRoom::try_resume() {
    const Result<ResumeJournal::Entry> entry = context_.journal->read(name_);
    Result<Recovery> recovery = entry ? recover(*entry, spec_.game->logic) : entry.error();
    if (!recovery) {
        return recovery.error();
    }
    if (!save_.empty() && is_save_newer(save_, entry->recording)) {
        return Error{save_.string() + " has changed since the crash, and the match would write over it"};
    }
    if (Result<void> opened = open_from(std::make_shared<const Recovery>(std::move(recovery).value())); !opened) {
        return opened;
    }
    recording_ = entry->recording;
    context_.recordings->keep(recording_);
    return {};
}

bool HostedRoom::resume() {
    if (const Result<void> resumed = try_resume(); !resumed) {
        log_(LogLevel::error, "cannot resume, and starts afresh: " + resumed.error().message);
        return false;
    }
    log_(LogLevel::info, "resumed at tick " + std::to_string(room_->world().tick) + ", with places kept for " +
                             std::to_string(room_->guests().size()) + " of its clients");
    return true;
}

void HostedRoom::forget_crashed_match() {
    if (recording_.empty()) {
        context_.journal->erase(name_);
    }
}

Result<void> HostedRoom::open_from(const std::shared_ptr<const Recovery>& recovery) {
    RoomOptions options = spec_.options;
    options.name = name_;
    options.seed = spec_.seed.value_or(random_seed());
    options.save = save_;
    options.log = log_;
    options.recovery = recovery;
    options.is_opened_by_client = spec_.is_on_demand;
    tried_game_ = spec_.watched != nullptr ? spec_.watched->latest() : nullptr;
    if (tried_game_) {
        options.pack = options.public_pack = nullptr;
        options.has_changed_game = true;
    }
    Result<std::unique_ptr<Room>> room = Room::open(tried_game_ ? tried_game_ : spec_.game, options);
    if (!room) {
        return room.error();
    }
    room_ = std::move(room).value();
    std::unique_ptr<net::Transport> endpoint = context_.port->open_endpoint();
    endpoint_ = endpoint.get();
    room_->listen(std::move(endpoint));
    return {};
}

Result<void> HostedRoom::open() {
    Result<void> opened = open_from(nullptr); // Its options have been checked, so only its save can fail.
    open_failure_ = opened ? "" : opened.error().message;
    earlier_storage_.save_failures += opened ? 0U : 1U;
    return opened;
}

void HostedRoom::note_failure(const std::string& words) {
    if (outcome_) {
        outcome_ = Error{"the room " + name_ + ": " + words};
    }
}

void HostedRoom::note_recording_failure(const std::string& words) {
    ++earlier_storage_.recording_failures;
    recording_failure_ = words;
    note_failure(words);
}

void HostedRoom::record_on() {
    if (const Result<void> started = start_recording(); !started) {
        log_(LogLevel::error, "cannot start a recording: " + started.error().message);
        note_recording_failure(started.error().message);
    }
}

/// Stops the recording if the disk lacks space for this much. The journal's entry would soon be out of date, and goes.
bool HostedRoom::has_disk_space(std::uint64_t coming_bytes) {
    const std::uint64_t tick = disk_checked_at_ = room_->world().tick;
    const Result<void> checked = context_.recordings->check_disk(coming_bytes);
    if (checked) {
        return true;
    }
    if (recording_failure_.empty()) {
        log_(LogLevel::error, "nothing is recorded until there is space: " + checked.error().message);
    }
    note_recording_failure(checked.error().message);
    room_->stop_recording();
    forget_recording();
    recording_since_ = tick;
    return false;
}

Result<void> HostedRoom::start_recording() {
    if (context_.recordings == nullptr || !room_ || recording_since_ == room_->world().tick) {
        return {};
    }
    recording_since_ = room_->world().tick;
    if (!has_disk_space(spec_.options.pack ? spec_.options.pack->size() : 0)) {
        return {};
    }
    const std::filesystem::path path = context_.recordings->reserve(name_, recording_);
    if (Result<void> started = room_->record_to(path); !started) {
        std::error_code ignored;
        std::filesystem::remove(path, ignored);
        context_.recordings->release(path);
        return started;
    }
    const std::filesystem::path last = std::exchange(recording_, path);
    recording_failure_.clear();
    write_journal();
    context_.recordings->release(last);
    log_(LogLevel::info, "recording to " + path.string());
    return {};
}

void HostedRoom::write_journal() {
    journal_version_ = room_->guest_changes();
    const Result<void> written = context_.journal->write(
        name_, {recording_, room_->guests(), room_->door(), room_->wanted_bots(), spec_.is_public});
    journal_failure_ = written ? "" : "players could not rejoin after a crash: " + written.error().message;
    if (!written) {
        log_(LogLevel::error, journal_failure_);
        ++earlier_storage_.recording_failures;
    }
}

/// The error is a sentence for the player.
Result<void> HostedRoom::open_for_a_client() {
    RoomSaveLimit* const limit = spec_.is_on_demand && !save_.empty() ? context_.room_saves : nullptr;
    if (limit != nullptr && !limit->take(save_)) {
        ++earlier_storage_.save_refusals;
        return Error{"The server has no space to save another room. Those that it has saved can still be joined."};
    }
    if (const Result<void> opened = open(); !opened) {
        log_(LogLevel::error, "cannot open: " + opened.error().message);
        if (limit != nullptr) {
            limit->release(save_);
        }
        return Error{"The server could not open that room."};
    }
    return {};
}

bool HostedRoom::admit(JoinRequest request, net::Time now) {
    take_up_changed_game();
    const Result<void> opened = room_ || request.is_resuming() ? Result<void>() : open_for_a_client();
    if (room_) {
        context_.port->assign(request.link.peer(), *endpoint_);
        const std::uint64_t refusals = room_->figures().refusals;
        room_->admit(request, now);
        return room_->figures().refusals == refusals;
    }
    request.link.send(net::message::Farewell{opened ? place_is_gone : opened.error().message});
    request.link.close();
    return false;
}

void HostedRoom::take_up_changed_game() {
    const std::shared_ptr<const content::LoadedGame> game =
        spec_.watched != nullptr ? spec_.watched->latest() : nullptr;
    if (!room_ || std::exchange(tried_game_, game) == game) {
        return;
    }
    RoomFigures figures = room_->figures();
    if (const Result<void> reloaded = room_->reload({.game = game}); !reloaded) {
        log_(LogLevel::error, "not reloaded: " + reloaded.error().message);
        return;
    }
    log_(LogLevel::info, "reloaded the game at tick " + std::to_string(room_->world().tick));
    if (game->logic.has_saved_variables && !spec_.game->logic.has_saved_variables && save_.empty()) {
        log_(LogLevel::warning, "the game now has saved variables; start the server again to keep a save of them");
    }
    figures.players = 0;
    earlier_figures_ += figures;
    if (recording_since_) {
        recording_since_.reset();
        record_on();
    }
}

/// Begins a new file when one is due, and after a failure every few seconds.
void HostedRoom::keep_recording() {
    const std::uint64_t tick = room_->world().tick;
    const std::uint32_t tick_rate = room_->game()->logic.tick_rate;
    const double seconds = static_cast<double>(tick - recording_since_.value_or(tick)) / tick_rate;
    const std::uint64_t bytes = room_->recording_bytes();
    if (!recording_since_ || context_.recordings->is_full(bytes, seconds) ||
        (bytes == 0 && seconds >= recording_retry_seconds)) {
        record_on();
    } else if (bytes > 0 && tick - disk_checked_at_ >= tick_rate) {
        has_disk_space(0);
    }
}

bool HostedRoom::update(net::Time now, std::uint32_t max_ticks) {
    if (!room_) {
        return false;
    }
    take_up_changed_game();
    const std::uint64_t tick = room_->world().tick;
    if (context_.recordings != nullptr && !room_->is_asleep()) {
        keep_recording();
    }
    room_->update(now, max_ticks);
    const bool has_ticked = room_->world().tick != tick;
    if (!recording_.empty() && recording_failure_.empty() && room_->recording_bytes() == 0) { // The room has logged it.
        note_recording_failure(room_->recording_failure());
    }
    // To close with a failing save would lose what it holds.
    if (spec_.is_on_demand && !room_->has_guests() && !is_save_failing(*room_)) {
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
        earlier_storage_ += figures_of(room_->save_health());
        if (const Result<void> closed = room_->close(reason); !closed) {
            note_failure(closed.error().message);
        }
        forget_room();
    } else if (!open_failure_.empty()) {
        note_failure(open_failure_);
    }
}

void HostedRoom::abandon(const std::string& fault) {
    log_(LogLevel::error, "the room has failed, and the others go on: " + fault);
    note_failure(fault);
    if (room_) {
        earlier_storage_ += figures_of(room_->save_health());
        room_->abandon("The room has closed after a fault in the server.");
        forget_room();
    }
}

void HostedRoom::forget_room() {
    earlier_figures_ += room_->figures();
    earlier_figures_.players = 0;
    room_.reset();
    forget_recording();
    recording_failure_.clear();
    if (spec_.is_on_demand && !save_.empty() && context_.room_saves != nullptr) {
        context_.room_saves->release(save_);
    }
}

void HostedRoom::forget_recording() {
    recording_since_.reset();
    journal_failure_.clear();
    if (context_.recordings != nullptr) {
        context_.journal->erase(name_);
        context_.recordings->release(std::exchange(recording_, {}));
    }
}

RoomStatus HostedRoom::status() const {
    const sim::Game& game = (room_ ? room_->game() : spec_.game)->logic;
    RoomStatus status{.name = name_,
                      .spec = &spec_,
                      .level = game.levels[room_ ? room_->world().home : spec_.game->first_level].name,
                      .seats = spec_.options.max_players != 0 ? spec_.options.max_players : game.max_players,
                      .busy = busy_,
                      .figures = earlier_figures_,
                      .storage = earlier_storage_,
                      .save_failure = open_failure_,
                      .recording_failure = recording_failure_.empty() ? journal_failure_ : recording_failure_};
    if (room_) {
        const std::optional<content::SaveHealth> save = room_->save_health();
        status.storage += figures_of(save);
        status.save_failure = save ? save->error : "";
        status.tick = room_->world().tick;
        status.figures += room_->figures();
        status.guests = room_->guests();
        status.loading_guests = room_->loading_guests();
        status.door = room_->door();
    }
    return status;
}

std::uint64_t HostedRoom::version() const {
    return room_ ? room_->guest_changes() << 32U ^ std::uint64_t{room_->figures().players} << 16U ^ room_->world().home
                 : UINT64_MAX;
}

} // namespace tactus::server
