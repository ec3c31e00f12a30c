#pragma once

#include "client/source/game_loader.h"
#include "client/source/replay_marks.h"
#include "client/source/source.h"
#include "record/playback.h"

namespace tactus::client {

/// A recorded match, at any speed and from any tick.
class ReplaySource : public Source {
public:
    static constexpr float slowest = 0.125F;
    static constexpr float fastest = 16;

    /// It is paused if the request gives a tick.
    static Result<std::unique_ptr<ReplaySource>> open(const Request& request, const GameLoader& loader);
    explicit ReplaySource(record::Playback playback);

    void advance(float seconds) override;
    /// It fails on reaching damage, but never ends: what came before can still be watched.
    Status status() const override { return {.end_reason = failure_, .has_failed = !failure_.empty()}; }
    std::shared_ptr<const content::LoadedGame> game() const override { return {playback_, &playback_->game()}; }
    std::optional<WorldView> view() const override;
    net::ViewEvents take_events() override { return std::exchange(events_, {}); }
    std::vector<Message> take_messages() override { return std::exchange(messages_, {}); }

    std::uint64_t seed() const { return playback_->world().seed; }
    std::uint64_t tick() const { return playback_->world().tick; }
    std::uint64_t first_tick() const { return playback_->contents().first_tick; }
    std::uint64_t last_tick() const { return playback_->contents().last_tick; }
    /// Both stop at the replay's ends.
    void seek(std::uint64_t tick);
    void skip(std::int64_t ticks);

    bool is_paused() const { return is_paused_; }
    /// Playing from the end starts again.
    void set_paused(bool paused);
    float speed() const { return speed_; }
    void set_speed(float speed) { speed_ = std::clamp(speed, slowest, fastest); }

    const std::filesystem::path& path() const { return playback_->path(); }
    /// The seat of the player who saved it, if it holds only what they saw.
    std::optional<std::uint16_t> viewer() const { return viewer_; }

    ReplayMarks& marks() { return marks_; }
    /// The next mark that seek_mark() would move on to, or with a `way` of -1 back to.
    std::optional<ReplayMarks::Mark> mark_toward(int way) const;
    /// To a moment before it, since a mark is set when something has happened.
    void seek_mark(const ReplayMarks::Mark& mark) { seek(start_of(mark)); }

    /// The ticks that save_cut() and an export keep: at first, all.
    std::uint64_t cut_from() const { return cut_from_.value_or(first_tick()); }
    std::uint64_t cut_to() const { return cut_to_.value_or(last_tick()); }
    /// Each puts that end at this tick, or takes it away if it is there. An end that is then in the way goes.
    void toggle_cut_from();
    void toggle_cut_to();
    /// Writes those ticks as a new replay.
    Result<void> save_cut(const std::filesystem::path& path) const;

private:
    std::uint64_t start_of(const ReplayMarks::Mark& mark) const;
    bool step();
    void fail(const Error& error);
    /// Does what follows any move.
    void arrive();

    std::shared_ptr<record::Playback> playback_;
    sim::Snapshot previous_;
    float blend_ = 1;
    float speed_ = 1;
    bool is_paused_ = false;
    bool has_strayed_ = false;
    std::string failure_;
    std::vector<net::PlayerInfo> players_;
    net::ViewEvents events_;
    std::vector<Message> messages_;
    ReplayMarks marks_;
    std::optional<std::uint16_t> viewer_;
    std::optional<std::uint64_t> cut_from_;
    std::optional<std::uint64_t> cut_to_;
};

} // namespace tactus::client
