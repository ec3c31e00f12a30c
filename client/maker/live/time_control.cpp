#include "client/maker/live/time_control.h"

#include "client/source/disk_reserve.h"
#include "sim/step.h"

#include <algorithm>

namespace tactus::client {
namespace {

/// "match.trp" goes on in "match-2.trp", or in the next such name that is free.
std::filesystem::path next_part(const std::filesystem::path& first) {
    std::error_code ignored;
    for (int part = 2;; ++part) {
        std::filesystem::path path = first;
        path.replace_filename(first.stem().string() + "-" + std::to_string(part) + first.extension().string());
        if (!exists(path, ignored)) {
            return path;
        }
    }
}

} // namespace

void TimeControl::advance(float seconds) {
    match_.advance(is_paused_ ? 0 : seconds * speed);
    if (!is_paused_ && match_.session().view().current != nullptr) {
        held_.reset();
    }
    match_.shown_instead =
        held_ ? std::optional(WorldView{&match_.game()->logic, &*held_, &*held_}) : std::optional<WorldView>();
}

std::uint64_t TimeControl::first_tick() const {
    // The options and the save come with the first step.
    return std::min(std::max<std::uint64_t>(history().first_tick(), 1), last_tick());
}

void TimeControl::hold_present() {
    held_ = match_.room()->world();
}

void TimeControl::run_room_to(std::uint64_t wanted) {
    constexpr int most_quarter_ticks = 1000;
    const float quarter_tick = 0.25F / static_cast<float>(match_.game()->logic.tick_rate);
    match_.set_paused(false); // The scene says again in each frame whether a menu is open.
    for (int count = 0; count < most_quarter_ticks && last_tick() < wanted; ++count) {
        match_.advance(quarter_tick);
    }
}

void TimeControl::pause() {
    if (std::exchange(is_paused_, true)) {
        return;
    }
    // What shows is predicted, and so a little ahead of the room.
    const sim::State* shown = match_.session().view().current;
    run_room_to(shown != nullptr ? shown->tick : 1);
    hold_present();
}

void TimeControl::show(std::uint64_t wanted) {
    pause();
    wanted = std::clamp(wanted, first_tick(), last_tick());
    const sim::Game& game = match_.game()->logic;
    if (wanted < held_->tick || wanted - held_->tick > game.tick_rate || held_->tick < history().first_tick()) {
        held_ = history().world_at(wanted).value();
    }
    while (held_->tick < wanted) {
        sim::step(*held_, game, history().inputs_from(held_->tick));
    }
}

void TimeControl::step() {
    if (!is_paused_) {
        pause();
    } else if (edits_.empty() && held_->tick < last_tick()) {
        show(held_->tick + 1);
    } else {
        commit();
        run_room_to(last_tick() + 1);
        hold_present();
    }
}

void TimeControl::resume() {
    if (is_paused_) {
        commit();
        is_paused_ = false;
    }
}

void TimeControl::edit(ValueEdit edit) {
    std::erase_if(edits_, [&](const ValueEdit& old) { return old.owner == edit.owner && old.name == edit.name; });
    edits_.push_back(std::move(edit));
    if (!is_paused_) {
        commit();
    }
}

void TimeControl::commit() {
    if (tick() < last_tick()) {
        const std::string rewound = "Rewound to tick " + std::to_string(tick());
        const Result<std::string> note = go_on_with(match_.game());
        match_.announce(note ? rewound + *note : "Not rewound: " + note.error().message);
    }
    for (const ValueEdit& edit : std::exchange(edits_, {})) {
        tell_of_first_edit();
        for (const sim::Input& input : edit.inputs) {
            match_.edit(input);
        }
    }
}

void TimeControl::tell_of_first_edit() {
    if (!std::exchange(is_edited_, true) && match_.room()->save_health()) {
        match_.announce("From here on this match is not saved, since it is edited. Restart goes back to the save.");
    }
}

Result<std::string> TimeControl::reload(const GamePtr& game) {
    Result<std::string> note = go_on_with(game);
    if (note) {
        edits_.clear(); // They name the old game's cells.
    }
    return note;
}

Result<std::string> TimeControl::go_on_with(const GamePtr& game) {
    server::Reload next{.game = game, .save = request_.save.value_or(default_save_path(*game))};
    if (match_.is_recording()) {
        next.recording = next_part(request_.recording);
        if (const Result<void> fits = check_disk_reserve(next.recording); !fits) {
            return fits.error();
        }
    }
    if (is_paused_ && held_->tick < last_tick()) {
        next.world = &*held_;
        tell_of_first_edit();
    }
    if (const Result<void> reloaded = match_.reload(next); !reloaded) {
        return reloaded.error();
    }
    ++era_;
    hold_present();
    return next.recording.empty() ? "" : "; the recording goes on in " + next.recording.filename().string();
}

} // namespace tactus::client
