#include "client/source/replay_source.h"

#include "client/source/disk_reserve.h"
#include "content/text/diagnostics.h"
#include "record/edit.h"

namespace tactus::client {
namespace {

constexpr float fastest_heard = 2; // Past this, sounds would be a din.

/// `replay` is at its first tick. One that cannot be read to its end has the benefit of the doubt.
bool is_ever_taken(record::Playback& replay, std::uint16_t seat) {
    const record::Contents& contents = replay.contents();
    if (seat >= replay.world().players.size() || replay.world().players[seat].is_present) {
        return seat < replay.world().players.size();
    }
    if (contents.has_views) {
        return std::ranges::count(contents.names, seat, &record::Contents::Name::seat) > 0;
    }
    for (std::uint64_t tick = contents.first_tick; tick < contents.last_tick; ++tick) {
        const Result<record::RecordedStep> step = replay.reader().read_step(tick);
        if (!step || std::ranges::any_of(step->inputs, [&](const sim::Input& input) {
                return input.kind == sim::Input::Kind::join && input.player == seat;
            })) {
            return true;
        }
    }
    return false;
}

} // namespace

Result<std::unique_ptr<ReplaySource>> ReplaySource::open(const Request& request, const GameLoader& loader) {
    auto playback = record::Playback::open(request.path);
    if (!playback) {
        return playback.error();
    }
    if (!loader.may_play(playback->game())) {
        return Error{request.path.string() +
                     ": this is a replay of another game: " + content::printable(playback->game().logic.name)};
    }
    if (request.followed_seat && !is_ever_taken(*playback, *request.followed_seat)) {
        return Error{"--follow: nobody sits in seat " + std::to_string(*request.followed_seat + 1) + " in " +
                     request.path.string()};
    }
    const std::uint64_t first = playback->world().tick;
    const bool has_viewer = playback->contents().has_views && playback->step();
    Result<void> art;
    if (!playback->game().art) {
        art = loader.borrow_art != nullptr ? loader.borrow_art(*playback) : Error{"This replay has no art"};
    }
    if (const Result<void> found = playback->seek(request.tick.value_or(first)); !found) {
        return found.error();
    }
    auto source = std::make_unique<ReplaySource>(std::move(*playback));
    source->viewer_ = has_viewer ? std::optional(source->playback_->viewer()) : std::nullopt;
    if (!art) {
        source->messages_.push_back({art.error().message + ", so it is drawn as boxes", true, "no_art"});
    }
    source->is_paused_ = source->is_paused_ || request.tick.has_value();
    return source;
}

ReplaySource::ReplaySource(record::Playback playback)
    : playback_(std::make_shared<record::Playback>(std::move(playback))), previous_(playback_->world()),
      marks_(playback_->path()) {
    if (playback_->contents().is_truncated) {
        messages_.push_back({.text = "This recording was cut short.", .key = "cut_short"});
    }
    arrive();
}

void ReplaySource::advance(float seconds) {
    if (is_paused_) {
        return;
    }
    const std::uint64_t before = tick();
    blend_ += seconds * speed_ * static_cast<float>(playback_->game().logic.tick_rate);
    while (blend_ > 1 && !playback_->at_end() && step()) {
        blend_ -= 1;
        if (playback_->world().report.was_heavy) {
            break;
        }
    }
    blend_ = std::min(blend_, 1.0F);
    if (tick() != before) {
        arrive();
    }
}

bool ReplaySource::step() {
    sim::save(playback_->world(), previous_);
    if (const Result<void> stepped = playback_->step(); !stepped) {
        fail(stepped.error());
        return false;
    }
    const sim::Report& report = playback_->world().report;
    std::ranges::copy_if(report.events, std::back_inserter(events_.started), [&](const sim::ViewEvent& event) {
        return speed_ <= fastest_heard || event.kind != sim::ViewEvent::Kind::sound;
    });
    for (const sim::Note& fault : report.faults) {
        messages_.push_back({content::printable(sim::to_string(fault)), true});
    }
    return true;
}

void ReplaySource::seek(std::uint64_t tick) {
    const std::uint64_t goal = std::clamp(tick, first_tick(), last_tick());
    if (goal == this->tick() + 1) {
        step();
    } else if (const Result<void> found = playback_->seek(goal); !found) {
        fail(found.error());
    }
    sim::save(playback_->world(), previous_);
    blend_ = 1;
    arrive();
}

void ReplaySource::skip(std::int64_t ticks) {
    const std::uint64_t distance = sim::magnitude(ticks);
    seek(ticks < 0 ? tick() - std::min(distance, tick()) : tick() + distance);
}

std::uint64_t ReplaySource::start_of(const ReplayMarks::Mark& mark) const {
    const std::uint64_t lead = 2 * std::uint64_t{playback_->game().logic.tick_rate};
    return std::max(mark.tick, first_tick() + lead) - lead;
}

std::optional<ReplayMarks::Mark> ReplaySource::mark_toward(int way) const {
    // While it plays, a second press must get past the mark that the first went to.
    const std::uint64_t slack = is_paused_ ? 0 : playback_->game().logic.tick_rate;
    std::optional<ReplayMarks::Mark> found;
    for (const ReplayMarks::Mark& mark : marks_.found()) {
        if (way < 0 ? start_of(mark) + slack < tick() : !found && start_of(mark) > tick()) {
            found = mark;
        }
    }
    return found;
}

void ReplaySource::toggle_cut_from() {
    cut_from_ = cut_from_ == tick() ? std::nullopt : std::optional(tick());
    cut_to_ = cut_to() <= cut_from() ? std::nullopt : cut_to_;
}

void ReplaySource::toggle_cut_to() {
    cut_to_ = cut_to_ == tick() ? std::nullopt : std::optional(tick());
    cut_from_ = cut_to() <= cut_from() ? std::nullopt : cut_from_;
}

Result<void> ReplaySource::save_cut(const std::filesystem::path& path) const {
    const Result<void> fits = check_disk_reserve(path);
    Result<record::Playback> whole = fits ? record::Playback::open(playback_->path()) : fits.error();
    return whole ? record::trim(*whole, cut_from(), cut_to(), path, record::options_like(*whole)) : whole.error();
}

void ReplaySource::set_paused(bool paused) {
    if (!paused && playback_->at_end()) {
        seek(first_tick());
    }
    is_paused_ = paused || playback_->at_end();
}

void ReplaySource::fail(const Error& error) {
    is_paused_ = true;
    failure_ = error.message;
}

void ReplaySource::arrive() {
    players_.resize(playback_->world().players.size());
    for (std::size_t seat = 0; seat < players_.size(); ++seat) {
        players_[seat].name = content::printable(playback_->player_name(static_cast<std::uint16_t>(seat)));
        players_[seat].is_bot = playback_->world().players[seat].is_bot;
    }
    if (!has_strayed_ && !playback_->matches_recording()) {
        has_strayed_ = true;
        messages_.push_back({"By tick " + std::to_string(tick()) +
                                 ", this is not what was recorded. `tactus replay verify` says where it differs.",
                             true, "strayed", std::to_string(tick())});
    }
    if (playback_->at_end()) {
        is_paused_ = true;
        blend_ = 1;
        if (const std::optional<Error>& damage = playback_->contents().damage) {
            fail(*damage);
        }
    }
}

std::optional<WorldView> ReplaySource::view() const {
    return WorldView{&playback_->game().logic, &previous_, &playback_->world(), blend_, players_};
}

} // namespace tactus::client
