#include "server/room/match.h"

#include "content/game/bot_choice.h"
#include "content/save/inputs.h"
#include "content/text/diagnostics.h"
#include "sim/canonical/canonical.h"
#include "sim/save.h"
#include "sim/step.h"

namespace tactus::server {
namespace {

using Kind = sim::Input::Kind;

constexpr net::Owner bot_owner = 1000;

bool is_bot_identity(std::uint64_t identity) {
    return identity - bot_owner < sim::limits::players;
}

/// Neither bots nor players without a key can come back for what they earned.
bool is_never_saved(std::uint64_t identity) {
    return is_bot_identity(identity) || net::is_anonymous(identity);
}

bool is_power_of_ten(std::uint64_t count) {
    while (count % 10 == 0) {
        count /= 10;
    }
    return count == 1;
}

} // namespace

Match::Match(const content::LoadedGame& game, const RoomOptions& options)
    : game_(game), options_(options),
      world_(options.recovery ? options.recovery->world : sim::start_world(game.logic, game.first_level, options.seed)),
      seats_(options.max_players) {}

Result<void> Match::start() {
    Result<std::vector<sim::Input>> options = content::parse_options(game_.logic, options_.options);
    if (!options) {
        return options.error();
    }
    inputs_ = std::move(options).value();
    Result<std::vector<std::uint16_t>> bot_types =
        content::choose_bots(game_.logic, options_.bot_choices, options_.bots);
    if (!bot_types) {
        return bot_types.error();
    }
    bot_types_ = std::move(bot_types).value();
    if (!options_.save.empty() || game_.logic.has_saved_variables) {
        Result<std::unique_ptr<content::SaveKeeper>> save = content::SaveKeeper::open(
            game_, {.path = options_.save, .budget = options_.save_budget, .is_left_out = is_never_saved});
        if (!save) {
            return save.error();
        }
        save_ = std::move(save).value();
        log_warnings(save_->warnings());
    }
    const bool loads_save = save_ && save_->has_save_to_load();
    ticks_to_linger_ = loads_save && world_.tick == 0 ? 1 : 0;
    if (inputs_.empty() && !loads_save) { // Otherwise the match starts again, and says it all again.
        log_report(world_.report, {});
    }
    if (options_.recovery) {
        if (Result<void> seated = recover_seats(*options_.recovery); !seated) {
            return seated;
        }
    }
    if (!options_.recording.empty()) {
        if (Result<void> started = record_to(options_.recording); !started) {
            return started;
        }
    }
    for (std::uint32_t seat = 0; seat < own_bots(); ++seat) {
        if (!seats_[seat].bot) {
            seat_bot(static_cast<std::uint16_t>(seat));
        }
        seats_[seat].kept_for = seats_[seat].identity;
        seats_[seat].is_room_bot = true;
    }
    return {};
}

/// The guests are as of a little later than the world, so some have yet to join it, and some to leave it.
Result<void> Match::recover_seats(const Recovery& recovery) {
    const Error misfit{"the match had other --max-players or --bots"};
    wanted_bots_ = recovery.bots;
    if (world_.tick > 0) {
        inputs_.clear(); // The options are in the world already.
    }
    for (std::size_t index = 0; index < world_.players.size(); ++index) {
        const auto seat = static_cast<std::uint16_t>(index);
        if (const sim::Player& player = world_.players[seat]; player.is_present) {
            if (seat >= seats_.size()) {
                return misfit;
            }
            const std::string& name = recovery.names[seat];
            seats_[seat] = {.identity = player.identity, .name = name.empty() ? "Player" : name};
            if (is_bot_identity(player.identity)) {
                start_bot(seat);
            }
            players_peak_ = ++players_;
        }
    }
    for (const GuestInfo& guest : recovery.guests) {
        for (const GuestInfo::Player& player : guest.players) {
            if (player.seat < own_bots() || player.seat >= seats_.size() || seats_[player.seat].kept_for) {
                return misfit;
            }
            seats_[player.seat].kept_for = player.identity;
            enter(player.seat, player.name);
        }
    }
    for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
        if (!seats_[seat].kept_for) {
            // A bot may have been standing in already, so the save knows this player better than the world does.
            if (save_ && game_.settings.bots_replace_leavers && !seats_[seat].bot && !seats_[seat].name.empty()) {
                save_->begin_stand_in(seats_[seat].identity);
            }
            vacate(static_cast<std::uint16_t>(seat));
        }
    }
    return {};
}

Result<void> Match::record_to(const std::filesystem::path& path) {
    Result<record::Writer> writer = record::Writer::start(
        path, game_, world_,
        {.pack = options_.pack ? *options_.pack : net::ByteSpan(), .is_edited = options_.is_edited});
    if (!writer) {
        return writer.error();
    }
    if (recording_) {
        check_recording(recording_->finish(world_, game_.logic));
    }
    recording_ = std::move(writer).value();
    recording_failure_.clear();
    for (std::size_t seat = 0; seat < seats_.size() && recording_; ++seat) {
        if (!seats_[seat].name.empty()) {
            check_recording(recording_->name_player(static_cast<std::uint16_t>(seat), seats_[seat].name));
        }
    }
    return {};
}

std::uint64_t Match::free_identity(net::Owner owner) const {
    while (std::ranges::any_of(seats_, [&](const Seat& seat) { return seat.kept_for == owner; })) {
        ++owner;
    }
    return owner;
}

std::optional<std::uint16_t> Match::reserve_seat(net::Owner owner) {
    const std::uint64_t identity = free_identity(owner);
    const auto seat = std::ranges::min_element(seats_, {}, [&](const Seat& each) {
        return std::tuple(each.kept_for.has_value(), !each.bot, each.identity != identity);
    });
    if (seat->kept_for) {
        return std::nullopt;
    }
    seat->kept_for = identity;
    return static_cast<std::uint16_t>(seat - seats_.begin());
}

std::uint32_t Match::free_seats() const {
    return static_cast<std::uint32_t>(std::ranges::count_if(seats_, [](const Seat& seat) { return !seat.kept_for; }));
}

bool Match::has_other_player_called(const std::string& name, std::optional<std::uint16_t> seat) const {
    return std::ranges::any_of(seats_, [&](const Seat& other) {
        return other.name == name && (!seat || (&other != &seats_[*seat] && other.identity != seats_[*seat].kept_for));
    });
}

void Match::join(std::uint16_t seat, std::uint64_t identity, const std::string& name) {
    inputs_.push_back({.kind = Kind::join, .player = seat, .value = identity});
    inputs_.back().cells.assign(is_bot_identity(identity) ? 1 : 0, 1);
    players_peak_ = std::max(players_peak_, ++players_);
    seats_[seat].identity = identity;
    rename(seat, name);
}

void Match::rename(std::uint16_t seat, const std::string& name) {
    if (std::exchange(seats_[seat].name, name) != name) {
        seats_[seat].has_changed = true;
        if (recording_) {
            check_recording(recording_->name_player(seat, name));
        }
    }
}

void Match::leave(std::uint16_t seat) {
    if (!seats_[seat].name.empty()) {
        end_stand_in(seat);
        inputs_.push_back({.kind = Kind::leave, .player = seat});
        --players_;
        seats_[seat] = {.kept_for = seats_[seat].kept_for, .has_changed = true};
    }
}

void Match::end_stand_in(std::uint16_t seat) {
    if (save_) {
        save_->end_stand_in(seats_[seat].identity);
    }
}

void Match::start_bot(std::uint16_t seat) {
    seats_[seat].bot.emplace(game_.logic, seat, options_.seed,
                             seat < bot_types_.size() ? bot_types_[seat] : sim::no_index);
}

void Match::seat_bot(std::uint16_t seat) {
    std::uint64_t identity = bot_owner;
    while (std::ranges::count(seats_, identity, &Seat::identity) != 0) {
        ++identity;
    }
    join(seat, identity, "Bot " + std::to_string(identity - bot_owner + 1));
    start_bot(seat);
}

void Match::enter(std::uint16_t seat, const std::string& name) {
    const std::string shown = name.empty() ? "Player " + std::to_string(seat + 1) : name;
    const std::uint64_t identity = seats_[seat].kept_for.value();
    if (seats_[seat].identity == identity) { // They take over from their own stand-in, if there is one.
        seats_[seat].has_changed = seats_[seat].has_changed || seats_[seat].bot;
        seats_[seat].bot.reset();
        end_stand_in(seat);
        rename(seat, shown);
        return;
    }
    for (std::size_t other = 0; other < seats_.size(); ++other) {
        if (other == seat || seats_[other].identity == identity) {
            leave(static_cast<std::uint16_t>(other));
        }
    }
    join(seat, identity, shown);
}

void Match::vacate(std::uint16_t seat) {
    seats_[seat].kept_for.reset();
    if (seats_[seat].bot || seats_[seat].name.empty()) {
        return; // They never entered.
    }
    if (game_.settings.bots_replace_leavers) {
        if (save_) {
            save_->keep_player(world_, seats_[seat].identity);
            save_->begin_stand_in(seats_[seat].identity);
        }
        start_bot(seat);
        seats_[seat].has_changed = true;
    } else {
        leave(seat);
    }
}

void Match::balance_bots(bool has_audience) {
    const auto is_person = [](const Seat& seat) { return seat.kept_for && !seat.is_room_bot; };
    const auto is_used = [](const Seat& seat) { return seat.kept_for || seat.bot; };
    const bool is_attended = has_audience || std::ranges::any_of(seats_, is_person);
    if (has_audience && wanted_bots_) {
        keep_wanted_bots();
        return;
    }
    if (is_attended && game_.settings.fill_with_bots == 0) {
        return;
    }
    auto used = static_cast<std::uint32_t>(std::ranges::count_if(seats_, is_used));
    for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
        if (!is_attended && !seats_[seat].kept_for) {
            leave(static_cast<std::uint16_t>(seat));
        } else if (has_audience && used < game_.settings.fill_with_bots && !is_used(seats_[seat])) {
            seat_bot(static_cast<std::uint16_t>(seat));
            ++used;
        }
    }
}

void Match::set_bots(std::uint32_t count) {
    wanted_bots_ = count;
    for (Seat& seat : seats_) {
        if (std::exchange(seat.is_room_bot, false)) {
            seat.kept_for.reset();
        }
    }
}

std::uint32_t Match::bots() const {
    return wanted_bots_.value_or(
        static_cast<std::uint32_t>(std::ranges::count_if(seats_, is_bot_identity, &Seat::identity)));
}

void Match::keep_wanted_bots() {
    std::uint32_t count = 0;
    for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
        if (is_bot_identity(seats_[seat].identity) && !seats_[seat].kept_for && ++count > bots()) {
            leave(static_cast<std::uint16_t>(seat));
        }
    }
    for (std::size_t seat = 0; seat < seats_.size() && count < bots(); ++seat) {
        if (!seats_[seat].kept_for && !seats_[seat].bot) {
            seat_bot(static_cast<std::uint16_t>(seat));
            ++count;
        }
    }
}

void Match::bring(std::uint16_t seat, std::span<const sim::SavedCell> cells) {
    for (sim::SavedCell cell : cells) {
        cell.key = seats_[seat].identity;
        brought_.players.push_back(cell);
    }
}

void Match::bring_world(std::optional<std::vector<sim::SavedCell>> cells) {
    brought_.world = std::move(cells);
    if (save_) {
        save_->ignore_world(true);
    }
}

bool Match::awaits_values() const {
    return !brought_.empty() || std::ranges::count(inputs_, Kind::load, &sim::Input::kind) != 0;
}

/// As early in the tick as it can be, so that `on join` and `on leave` know.
void Match::announce_owner() {
    for (sim::Input& input : inputs_) {
        if (input.kind == Kind::join && input.player == owner_seat_ && input.value == seats_[input.player].identity) {
            input.cells = {sim::Input::joins_as_owner};
            return;
        }
    }
    for (std::size_t index = 0; index < seats_.size(); ++index) {
        const auto seat = static_cast<std::uint16_t>(index);
        if (const bool is_owner = seat == owner_seat_; world_.players[seat].is_owner != is_owner) {
            inputs_.insert(std::ranges::find_if_not(inputs_, &sim::Input::can_open_match),
                           {.kind = Kind::owner, .player = seat, .value = is_owner ? 1U : 0U});
        }
    }
}

void Match::hold(std::uint16_t seat, const sim::Controls& controls) {
    if (world_.players[seat].controls != controls) {
        inputs_.push_back({.player = seat, .controls = controls});
    }
}

void Match::set_lag(std::uint16_t seat, std::uint32_t ticks) {
    const std::uint32_t lag = std::min<std::uint32_t>(ticks, sim::max_lag(game_.logic));
    if (world_.players[seat].lag != lag) {
        inputs_.push_back({.kind = Kind::lag, .player = seat, .value = lag});
    }
}

bool Match::command(sim::Input input) {
    if (!sim::accepts_command(game_.logic, input.value, input.cells)) {
        return false;
    }
    commands_.push_back(std::move(input));
    return true;
}

void Match::change_level(std::uint16_t level) {
    inputs_.push_back({.kind = Kind::change_level, .value = level});
}

Result<void> Match::set_option(std::string_view setting) {
    Result<sim::Input> option = content::parse_option(game_.logic, setting);
    if (!option) {
        return option.error();
    }
    inputs_.push_back(std::move(option).value());
    return {};
}

Result<void> Match::load(const std::filesystem::path& save) {
    Result<content::SaveContents> contents = content::read_save(save, game_);
    if (!contents) {
        return contents.error();
    }
    log_warnings(contents->warnings);
    brought_.world.reset();
    if (save_) {
        save_->ignore_world(false);
    }
    inputs_.push_back(save_ ? save_->load(std::move(contents->document)) : sim::load_input({}));
    return {};
}

void Match::edit(sim::Input input) {
    if (save_health()) {
        if (const Result<void> saved = save_->close(world_); !saved) {
            options_.log(LogLevel::error, "the game was not saved: " + content::printable(saved.error().message));
        }
        save_ = content::SaveKeeper::open(game_, {.is_left_out = is_never_saved}).value();
    }
    inputs_.push_back(std::move(input));
}

void Match::log_warnings(const std::vector<std::string>& warnings) const {
    for (const std::string& warning : warnings) {
        options_.log(LogLevel::warning, content::printable(warning));
    }
}

void Match::run_bots(net::Time now) {
    for (std::size_t index = 0; index < seats_.size(); ++index) {
        const auto seat = static_cast<std::uint16_t>(index);
        std::optional<sim::Bot>& bot = seats_[seat].bot;
        const sim::Player& player = world_.players[seat];
        const bool is_seated = player.is_present && player.identity == seats_[seat].identity;
        if (is_seated && player.is_bot != bot.has_value()) {
            inputs_.push_back({.kind = Kind::stand_in, .player = seat, .value = bot ? 1U : 0U});
        }
        if (bot && is_seated) {
            hold(seat, bot->think(world_, game_.logic));
            set_lag(seat, 0);
            std::ranges::copy(bot->commands(), std::back_inserter(commands_));
            log_report(bot->report(), now);
        }
    }
}

void Match::keep_save() {
    constexpr std::uint32_t lingering_seconds = 3;
    if (!save_) {
        return;
    }
    if (const Result<void> kept = save_->after_step(world_); !kept) {
        const bool has_failed = !save_health().value_or(content::SaveHealth()).error.empty();
        options_.log(LogLevel::error, (has_failed ? "the game is not being saved: " : "a player is not being saved: ") +
                                          content::printable(kept.error().message));
    }
    const bool is_active = !options_.save.empty() && (players_ > 0 || (world_.tick > 1 && !inputs_.empty()));
    ticks_to_linger_ = is_active ? lingering_seconds * game_.logic.tick_rate : std::max(ticks_to_linger_, 1U) - 1;
}

void Match::step(net::InputLog* input_log, net::Time now) {
    run_bots(now);
    std::ranges::move(commands_, std::back_inserter(inputs_));
    commands_.clear();
    announce_owner();
    if (save_) {
        save_->before_step(world_, inputs_);
    }
    if (!brought_.empty()) {
        std::exchange(brought_, {}).add_to(inputs_, world_, game_.logic);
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
    keep_save();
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
    script_faults_ += report.faults_dropped;
    for (const sim::Note& note : report.logs) {
        if (script_logs_.allows(now)) {
            options_.log(LogLevel::info, content::printable(sim::to_string(note)));
        } else {
            logs_dropped_ += note.file.empty() ? report.logs_dropped : 1; // The one with no file stands for those.
        }
    }
    if (logs_dropped_ != 0 && now >= next_count_of_dropped_logs_) {
        options_.log(LogLevel::info, "dropped " + std::to_string(std::exchange(logs_dropped_, 0)) +
                                         " log lines of scripts, as they came too fast");
        next_count_of_dropped_logs_ = now + std::chrono::seconds(1);
    }
}

void Match::check_recording(const Result<void>& outcome) {
    if (!outcome) {
        options_.log(LogLevel::error, "the recording has stopped: " + outcome.error().message);
        recording_outcome_ = outcome;
        recording_failure_ = outcome.error().message;
        recording_.reset();
    }
}

void Match::flush_recording() {
    if (recording_) {
        check_recording(recording_->flush());
    }
}

void Match::abandon() {
    recording_.reset();
    save_.reset();
}

void Match::stop_recording() {
    if (recording_) {
        check_recording(recording_->finish(world_, game_.logic));
        recording_.reset();
    }
}

Result<void> Match::finish() {
    stop_recording();
    if (const std::unique_ptr<content::SaveKeeper> save = std::move(save_)) {
        if (Result<void> saved = save->close(world_); !saved) {
            options_.log(LogLevel::error, "the game was not saved: " + content::printable(saved.error().message));
            return saved;
        }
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
