#pragma once

#include "client/maker/live/value_edit.h"
#include "client/source/match_source.h"

namespace tactus::client {

/// Moves a match whose room is in this process: on, more slowly, a tick at a time, or back. While it is paused it shows
/// any tick that the match remembers, which changes nothing until play goes on from there. Only advance() and reload()
/// are for a match that has guests.
class TimeControl {
public:
    /// `match` must outlive it.
    TimeControl(MatchSource& match, Request request) : match_(match), request_(std::move(request)) {}

    float speed = 1;

    /// In place of MatchSource::advance().
    void advance(float seconds);

    bool is_paused() const { return is_paused_; }
    void pause();
    /// From the tick that shows. Any that came after it are forgotten.
    void resume();
    /// One tick on, and then paused.
    void step();
    /// Pauses at the nearest tick that is remembered.
    void show(std::uint64_t wanted);

    std::uint64_t first_tick() const;
    std::uint64_t last_tick() const { return history().last_tick(); }
    std::uint64_t tick() const { return is_paused_ ? held_->tick : last_tick(); }
    const RecentPlay& history() const { return *match_.recent_play(); }
    /// Changes whenever the past is rewritten or forgotten.
    std::uint64_t era() const { return era_; }

    /// It takes effect on the next tick.
    void edit(ValueEdit edit);
    /// Those that wait for the pause to end.
    const std::vector<ValueEdit>& waiting_edits() const { return edits_; }

    /// Goes on with another version of the game, from the tick that shows. It gives what to add about the recording.
    Result<std::string> reload(const GamePtr& game);

private:
    /// Makes the room's match what has been shown and asked for.
    void commit();
    Result<std::string> go_on_with(const GamePtr& game);
    void run_room_to(std::uint64_t wanted);
    void hold_present();
    void tell_of_first_edit();

    MatchSource& match_;
    Request request_;
    bool is_paused_ = false;
    bool is_edited_ = false;
    /// What shows while it is paused, and after a reload until the session has a world again.
    std::optional<sim::World> held_;
    std::vector<ValueEdit> edits_;
    std::uint64_t era_ = static_cast<std::uint64_t>(net::steady_now().count()); // Restart makes another of these.
};

} // namespace tactus::client
