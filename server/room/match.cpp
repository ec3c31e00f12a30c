#include "server/room/match.h"

#include "content/text/diagnostics.h"
#include "sim/canonical/canonical.h"
#include "sim/step.h"

namespace tactus::server {
namespace {

bool is_power_of_ten(std::uint64_t count) {
    while (count % 10 == 0) {
        count /= 10;
    }
    return count == 1;
}

} // namespace

Match::Match(const content::LoadedGame& game, const RoomOptions& options)
    : game_(game), options_(options), world_(sim::start_world(game.logic, game.first_level, options.seed)),
      seats_(options.max_players) {
    log_report(world_.report, {});
    for (std::uint32_t bot = 1; bot <= options.bots; ++bot) {
        const std::uint16_t seat = reserve_seat().value();
        seats_[seat].bot.emplace(game.logic, seat, options.seed);
        enter(seat, "Bot " + std::to_string(bot));
    }
}

Result<void> Match::start_recording() {
    Result<record::Writer> writer = record::Writer::start(options_.recording, game_, world_);
    if (!writer) {
        return writer.error();
    }
    recording_ = std::move(writer).value();
    for (const net::message::Roster::Occupant& occupant : roster().occupants) {
        if (recording_ && !occupant.name.empty()) {
            check_recording(recording_->name_player(occupant.seat, occupant.name));
        }
    }
    return recording_outcome_;
}

std::optional<std::uint16_t> Match::reserve_seat() {
    const auto seat = std::ranges::find(seats_, false, &Seat::is_taken);
    if (seat == seats_.end()) {
        return std::nullopt;
    }
    seat->is_taken = true;
    return static_cast<std::uint16_t>(seat - seats_.begin());
}

std::uint32_t Match::free_seats() const {
    return static_cast<std::uint32_t>(std::ranges::count(seats_, false, &Seat::is_taken));
}

void Match::enter(std::uint16_t seat, const std::string& name) {
    const std::string shown = name.empty() ? "Player " + std::to_string(seat + 1) : name;
    if (seats_[seat].name == shown) {
        return;
    }
    if (seats_[seat].name.empty()) {
        inputs_.push_back({.kind = sim::Input::Kind::join, .player = seat, .value = ++last_identity_});
        players_peak_ = std::max(players_peak_, ++players_);
    }
    seats_[seat].name = shown;
    seats_[seat].has_changed = true;
    if (recording_) {
        check_recording(recording_->name_player(seat, shown));
    }
}

void Match::vacate(std::uint16_t seat) {
    if (!seats_[seat].name.empty()) {
        inputs_.push_back({.kind = sim::Input::Kind::leave, .player = seat});
        --players_;
    }
    seats_[seat] = {.has_changed = true};
}

void Match::hold(std::uint16_t seat, const sim::Controls& controls) {
    if (world_.players[seat].controls != controls) {
        inputs_.push_back({.player = seat, .controls = controls});
    }
}

void Match::change_level(std::uint16_t level) {
    inputs_.push_back({.kind = sim::Input::Kind::change_level, .value = level});
}

void Match::step(net::InputLog* input_log, net::Time now) {
    for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
        if (std::optional<sim::Bot>& bot = seats_[seat].bot; bot && world_.players[seat].is_present) {
            hold(static_cast<std::uint16_t>(seat), bot->think(world_, game_.logic));
            log_report(bot->report(), now);
        }
    }
    if (input_log != nullptr) {
        input_log->before_step(world_, inputs_);
    }

    sim::step(world_, game_.logic, inputs_);

    const bool needs_hash = recording_ || (input_log != nullptr && input_log->wants_hash(world_.tick));
    const std::uint64_t hash = needs_hash ? sim::hash(world_, game_.logic) : 0;
    if (input_log != nullptr) {
        input_log->after_step(world_, hash);
    }
    if (options_.on_step) {
        options_.on_step(world_, inputs_);
    }
    if (recording_) {
        check_recording(recording_->append(world_, game_.logic, inputs_, hash));
    }
    inputs_.clear();
    log_report(world_.report, now);
}

void Match::log_report(const sim::Report& report, net::Time now) {
    for (const sim::Note& fault : report.faults) {
        ++script_faults_;
        // A line that faults once usually does on every tick.
        if (const std::uint64_t count = ++fault_counts_[{fault.file, fault.line}]; is_power_of_ten(count)) {
            const std::string times = count == 1 ? "" : "; that line has faulted " + std::to_string(count) + " times";
            options_.log(LogLevel::error, content::printable(sim::to_string(fault)) + times);
        }
    }
    for (const sim::Note& note : report.logs) {
        if (!script_logs_.allows(now)) {
            ++logs_dropped_;
            continue;
        }
        const std::uint64_t dropped = std::exchange(logs_dropped_, 0);
        options_.log(LogLevel::info, content::printable(sim::to_string(note)) +
                                         (dropped == 0 ? "" : "; " + std::to_string(dropped) + " before it left out"));
    }
}

void Match::check_recording(const Result<void>& outcome) {
    if (!outcome) {
        options_.log(LogLevel::error, "the recording has stopped: " + outcome.error().message);
        recording_outcome_ = outcome;
        recording_.reset();
    }
}

void Match::flush_recording() {
    if (recording_) {
        check_recording(recording_->flush());
    }
}

Result<void> Match::finish_recording() {
    if (recording_) {
        check_recording(recording_->finish(world_, game_.logic));
        recording_.reset();
    }
    return recording_outcome_;
}

net::message::Roster Match::roster() const {
    net::message::Roster roster;
    for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
        roster.occupants.push_back({static_cast<std::uint16_t>(seat), seats_[seat].name, seats_[seat].bot.has_value()});
    }
    return roster;
}

net::message::Roster Match::take_roster_changes() {
    if (std::ranges::none_of(seats_, &Seat::has_changed)) {
        return {};
    }
    net::message::Roster changes = roster();
    std::erase_if(changes.occupants,
                  [this](const auto& occupant) { return !std::exchange(seats_[occupant.seat].has_changed, false); });
    return changes;
}

} // namespace tactus::server
