#include "client/app/pages/replay_state.h"

#include "client/app/core/save_picture.h"
#include "client/source/log.h"

#include <cmath>

namespace tactus::client {
namespace {

constexpr std::int64_t jump_seconds = 5;
constexpr double mark_search_seconds = 0.003; // Of each frame.

std::string speed_text(float speed) {
    return (speed < 1 ? "1/" + std::to_string(std::lround(1 / speed)) : std::to_string(std::lround(speed))) + "×";
}

} // namespace

ReplayState::ReplayState(Pages& pages, Chat& chat) : pages_(pages), chat_(chat) {
    provide_bar();
    provide_lists();
    constexpr auto writes_files = ClientValues::Trust::own_games;
    handle("cut_from_here", &ReplaySource::toggle_cut_from);
    handle("cut_to_here", &ReplaySource::toggle_cut_to);
    handle(
        "save_cut",
        [this](ReplaySource& source) {
            const std::filesystem::path path = new_path("replays", "cut", ".trp");
            tell_of(path, source.save_cut(path));
        },
        writes_files);
    handle("save_screenshot", [this](ReplaySource& /*source*/) { wants_screenshot = true; }, writes_files);
    handle("export_video", [this](ReplaySource& /*source*/) { export_video(); }, writes_files);
    pages_.values.provide("can_export", [this] { return pages_.app.options().start_export != nullptr; });
    pages_.values.provide("is_exporting", [this] { return pages_.app.running_export.has_value(); });
}

void ReplayState::handle(const std::string& name, std::function<void(ReplaySource&)> action,
                         ClientValues::Trust trust) {
    pages_.values.handle(
        name,
        [this, run = std::move(action)] {
            if (replay != nullptr) {
                run(*replay);
            }
        },
        trust);
}

void ReplayState::provide_bar() {
    ClientValues& values = pages_.values;
    values.provide("shows_replay_bar", [this] { return shows_bar; });
    values.provide("replay_paused", [this] { return replay != nullptr && replay->is_paused(); });
    values.provide("replay_first", [this] { return replay != nullptr ? replay->first_tick() : 0; });
    values.provide("replay_last", [this] { return replay != nullptr ? replay->last_tick() : 0; });
    values.provide(
        "replay_tick", [this] { return replay != nullptr ? wanted_tick_.value_or(replay->tick()) : 0; },
        [this](std::int64_t tick) { wanted_tick_ = static_cast<std::uint64_t>(std::max<std::int64_t>(tick, 0)); });
    values.provide("replay_time", [this] {
        return replay != nullptr ? clock_of(replay->tick()) + " / " + clock_of(replay->last_tick()) : "";
    });
    values.provide("replay_speed", [this] { return speed_text(replay != nullptr ? replay->speed() : 1); });
    values.provide("timeline_width", [this] { return timeline_width(); });
    values.provide("has_cut", [this] {
        return replay != nullptr && replay->cut_to() - replay->cut_from() < replay->last_tick() - replay->first_tick();
    });
    values.provide("cut_start", [this] { return replay != nullptr ? place_of(replay->cut_from()) : 0; });
    values.provide("cut_end", [this] { return replay != nullptr ? place_of(replay->cut_to()) : 0; });
    values.provide("cut_times", [this] {
        return replay != nullptr ? clock_of(replay->cut_from()) + " - " + clock_of(replay->cut_to()) : "";
    });

    handle("play_or_pause", [](ReplaySource& source) { source.set_paused(!source.is_paused()); });
    handle("next_speed", [](ReplaySource& source) {
        source.set_speed(source.speed() < ReplaySource::fastest ? source.speed() * 2 : ReplaySource::slowest);
    });
    for (const int way : {-1, 1}) {
        handle(way < 0 ? "step_back" : "step_on", [way](ReplaySource& source) {
            source.set_paused(true);
            source.skip(way);
        });
        handle(way < 0 ? "jump_back" : "jump_on",
               [way](ReplaySource& source) { source.skip(way * jump_seconds * source.game()->logic.tick_rate); });
        handle(way < 0 ? "last_mark" : "next_mark", [this, way](ReplaySource& /*source*/) { go_to_mark(way); });
    }
}

void ReplayState::provide_lists() {
    ClientValues& values = pages_.values;
    values.provide("marks", [this] { return replay != nullptr ? replay->marks().found().size() : 0; });
    const auto mark = [this](std::size_t row) { return replay->marks().found()[row]; };
    values.provide_column("marks.place", [this, mark](std::size_t row) { return place_of(mark(row).tick); });
    values.provide_column("marks.time", [this, mark](std::size_t row) { return clock_of(mark(row).tick); });
    values.provide_column("marks.name", [this, mark](std::size_t row) { return name_of(mark(row)); });
    values.handle_row("go_to_mark", "marks",
                      [this, mark](std::size_t row, std::int64_t /*value*/) { replay->seek_mark(mark(row)); });

    values.provide("watching",
                   [this] { return replay != nullptr && followed ? name_in(*followed) : pages_.word("free_camera"); });
    values.provide("seats", [this] { return seats().size(); });
    values.provide_column("seats.name", [this](std::size_t row) { return name_in(seats()[row]); });
    values.provide_column("seats.is_followed", [this](std::size_t row) { return followed == seats()[row]; });
    values.handle_row("follow", "seats", [this](std::size_t row, std::int64_t /*value*/) { follow(seats()[row]); });
}

std::vector<std::uint16_t> ReplayState::seats() const {
    const std::optional<WorldView> view = replay != nullptr ? replay->view() : std::nullopt;
    return view ? view->taken_seats() : std::vector<std::uint16_t>();
}

std::string ReplayState::name_in(std::uint16_t seat) const {
    const std::optional<WorldView> view = replay->view();
    if (!view || std::ranges::count(seats(), seat) == 0) {
        return pages_.word("empty_seat", {{"number", std::to_string(seat + 1)}});
    }
    return view->name_of(seat);
}

int ReplayState::timeline_width() const {
    constexpr int margins = 20;
    return std::max(static_cast<int>(pages_.content_size().x) - margins, 1);
}

int ReplayState::place_of(std::uint64_t tick) const {
    constexpr int knob = 5; // Of a slider, whose middle is where the tick is.
    const std::uint64_t length = std::max<std::uint64_t>(replay->last_tick() - replay->first_tick(), 1);
    const double share = static_cast<double>(tick - replay->first_tick()) / static_cast<double>(length);
    return knob / 2 + static_cast<int>(std::lround(share * (timeline_width() - knob)));
}

std::string ReplayState::clock_of(std::uint64_t tick) const {
    return clock_text(static_cast<std::int64_t>(tick / replay->game()->logic.tick_rate));
}

std::string ReplayState::name_of(const ReplayMarks::Mark& mark) const {
    const std::string& name = replay->game()->logic.names[mark.name];
    const std::string worded = pages_.word("mark." + name);
    return worded.empty() ? spelled(printable(name)) : worded;
}

void ReplayState::go_to_mark(int way) {
    if (const std::optional<ReplayMarks::Mark> mark = replay->mark_toward(way)) {
        replay->seek_mark(*mark);
        chat_.post(name_of(*mark));
    }
}

void ReplayState::update() {
    if (const std::optional<std::uint64_t> tick = std::exchange(wanted_tick_, std::nullopt)) {
        replay->seek(*tick);
    }
    if (!pages_.app.options().is_unattended) {
        replay->marks().search(mark_search_seconds);
    }
}

std::filesystem::path ReplayState::new_path(const char* folder, const char* label, const char* ending) const {
    const std::filesystem::path place = pages_.app.folders().data / folder;
    std::error_code ignored; // Writing will say what is wrong.
    create_directories(place, ignored);
    return new_replay_path(place, label, ending);
}

void ReplayState::tell_of(const std::filesystem::path& file, const Result<void>& saved) {
    if (!saved) {
        log_line(saved.error().message);
        pages_.tell("file_not_saved", saved.error().message);
        return;
    }
    log_line("Saved " + file.string());
    chat_.announce("saved", (pages_.app.platform().offer_file(file) ? file.filename() : file).string());
}

void ReplayState::save_screenshot(const render::Image& picture) {
    const std::filesystem::path path = new_path("screenshots", "screenshot", ".png");
    tell_of(path, save_picture(path, picture));
}

void ReplayState::export_video() {
    App& app = pages_.app;
    if (app.options().start_export == nullptr || app.running_export) {
        return;
    }
    const std::filesystem::path path = new_path("videos", "video", ".mp4");
    std::vector<std::string> arguments{"--replay=" + replay->path().string(), "--export=" + path.string(),
                                       "--tick=" + std::to_string(replay->cut_from()),
                                       "--to=" + std::to_string(replay->cut_to())};
    if (followed && !seats().empty()) {
        arguments.push_back("--follow=" + std::to_string(*followed + 1));
    }
    app.running_export = App::Export{path, app.options().start_export(std::move(arguments))};
    chat_.announce("exporting", path.filename().string());
}

void ReplayState::tell_of_export() {
    std::optional<App::Export>& running = pages_.app.running_export;
    if (const std::optional<Result<void>> outcome = running ? running->outcome() : std::nullopt) {
        const std::filesystem::path file = running->file;
        running.reset();
        tell_of(file, *outcome);
    }
}

} // namespace tactus::client
