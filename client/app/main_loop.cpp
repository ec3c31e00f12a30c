#include "client/app/main_loop.h"

#include "base/out_of_memory.h"
#include "client/app/core/save_picture.h"
#include "client/platform/desktop.h"
#include "client/source/log.h"
#include "content/game/identity.h"
#include "os/process.h"
#include "os/signals.h"

#include <cmath>

namespace tactus::client {
namespace {

using Seconds = std::chrono::duration<double>;

constexpr double longest_frame = 0.25; // Seconds. After a stall, carry on rather than leap.
constexpr int offscreen_fps = 120;

/// Sets a replay playing, or on the frame that is wanted.
void cue(ReplaySource& replay, const Options& options, bool is_offscreen) {
    const bool wants_one_frame = !options.screenshot.empty() && !options.seconds;
    if (!options.export_path.empty()) {
        replay.set_paused(true);
    } else if (wants_one_frame) {
        replay.seek(options.request->tick.value_or(replay.last_tick()));
    } else if (options.seconds || is_offscreen) {
        replay.set_paused(replay.tick() == replay.last_tick());
    }
}

/// `chosen` is the size that the player last gave it.
WindowSettings window_for(const GamePtr& game, const GamePtr& own_game, std::optional<render::IVec2> chosen) {
    const content::Settings shown = game ? game->settings : content::Settings{};
    WindowSettings window{.size = window_size_for(shown, {render::max_image_side, render::max_image_side}),
                          .types_only_in_fields = true};
    window.size_for_desktop = [shown, chosen](render::IVec2 desktop) {
        return chosen ? render::IVec2{std::min(chosen->x, desktop.x), std::min(chosen->y, desktop.y)}
                      : window_size_for(shown, desktop);
    };
    if (own_game) {
        window.title = printable(own_game->logic.name);
        if (Result<render::Image> icon = render::decode_png(content::identity_of(*own_game).icon)) {
            window.icon = std::move(*icon);
        }
    }
    return window;
}

/// Empty if the player is to be asked.
std::string name_for(const Request& request, const std::optional<std::string>& given, const UserSettings& settings,
                     bool is_unattended) {
    const std::string usual = UserSettings{}.name;
    std::string name = given.value_or(settings.name);
    if (!name.empty() && name != usual) {
        return name;
    }
    const bool is_known = given || settings.asked_name || !request.ticket.empty();
    return request.kind == Request::Kind::join && !is_known && !is_unattended ? "" : usual;
}

} // namespace

MainLoop::MainLoop(Options options, AppOptions app_options)
    : options_(std::move(options)),
      seconds_left_(options_.seconds.value_or(options_.screenshot.empty() ? HUGE_VAL : 0)) {
    if (const Result<void> started = start(std::move(app_options)); !started) {
        fail(started.error());
        app_.reset();
    }
}

void MainLoop::fail(const Error& error) {
    failure_ = error.message;
    log_line(failure_);
}

Result<std::unique_ptr<MatchSource>> MainLoop::open_match(Request& request, const AppOptions& app_options) {
    if (request.kind == Request::Kind::join && request.path.empty()) {
        failure_status_ = ExitStatus::session_failed;
    }
    if (!app_options.is_unattended) {
        return MatchSource::open_or_forgo_save(request, app_options.loader);
    }
    // A script's run is repeatable, and so neither depends on the player's progress nor changes it. A host keeps its
    // save all the same, since people may join, and so does a shipped game.
    request.seed = request.seed.value_or(1);
    if (request.kind == Request::Kind::play && !request.save && !app_options.loader.own_game) {
        request.save.emplace();
    }
    return MatchSource::open(request, app_options.loader);
}

Result<void> MainLoop::start(AppOptions app_options) {
    std::optional<Request> request = options_.request;
    const bool exports = !options_.export_path.empty();
    const bool has_end = options_.seconds || !options_.screenshot.empty() || exports;
    const bool needs_no_window = exports || (has_end && !options_.platform && !has_display());
    const PlatformKind kind = needs_no_window ? PlatformKind::offscreen : options_.platform.value_or(PlatformKind::sdl);
    is_offscreen_ = kind == PlatformKind::offscreen;
    if (is_offscreen_ && !has_end && (!request || request->kind == Request::Kind::play)) {
        return Error{"--platform offscreen shows nothing and would never end; add --screenshot or --seconds"};
    }
    // With nobody to see it and no server or maker to keep up with, time need not be real.
    is_paced_ = !is_offscreen_ || (request && (request->is_online() || request->watcher));
    app_options.has_sound = !options_.mute && (exports || !is_offscreen_);
    app_options.is_unattended = has_end || is_offscreen_;
    app_options.shows_overlay = options_.overlay;
    app_options.language = options_.language;

    const GamePtr own_game = app_options.loader.own_game;
    const Folders folders = own_game ? Folders::of_own_game() : Folders::from_environment();
    UserSettings settings = load_settings(folders);
    std::unique_ptr<MatchSource> match;
    std::unique_ptr<ReplaySource> replay;
    if (!request) {
        settings.name = options_.name.value_or(settings.name);
    } else if (request->kind == Request::Kind::replay) {
        auto opened = ReplaySource::open(*request, app_options.loader);
        if (!opened) {
            return opened.error();
        }
        replay = std::move(*opened);
        cue(*replay, options_, is_offscreen_);
        first_game_ = replay->game();
        first_replay_ = replay.get();
    } else {
        request->name = name_for(*request, options_.name, settings, app_options.is_unattended);
        request->prefer_input_delay(settings.input_delay);
        auto opened = open_match(*request, app_options);
        if (!opened) {
            return opened.error();
        }
        failure_status_ = ExitStatus::bad_input;
        match = std::move(*opened);
        first_game_ = match->game();
    }

    const bool keeps_size = std::min(settings.window_size.x, settings.window_size.y) >= UserSettings::least_window &&
                            options_.screenshot.empty() && !is_offscreen_;
    app_options.fits_window_to_game = !options_.size && !keeps_size;
    WindowSettings window = window_for(first_game_ ? first_game_ : own_game, own_game,
                                       keeps_size ? std::optional(settings.window_size) : std::nullopt);
    if (options_.size) {
        window.size = *options_.size;
        window.size_for_desktop = nullptr;
    }
    window.fullscreen = options_.fullscreen || (settings.fullscreen && !has_end);
    auto platform = open_platform(kind, window);
    if (!platform) {
        return platform.error();
    }
    platform_ = std::move(*platform);
    app_.emplace(*platform_, folders, settings, app_options);
    if (const std::filesystem::path crash = own_game ? app_->reporter()->unseen_crash() : ""; !crash.empty()) {
        log_line("The game crashed last time. Please send its maker this file: " + crash.string());
    }
    if (request) {
        return match ? app_->play(*request, std::move(match)) : app_->watch(*request, std::move(replay));
    }
    if (options_.map.empty()) {
        app_->show_title();
    }
    return {};
}

Seconds MainLoop::shortest_frame() const {
    return Seconds{1.0 / (is_offscreen_ ? std::min(options_.max_fps, offscreen_fps) : options_.max_fps)};
}

bool MainLoop::frame() {
    if (!app_ || has_crashed_) {
        return false;
    }
    if (!app_->own_game()) {
        return run_frame();
    }
    try {
        return run_frame();
    } catch (const std::exception& exception) {
        report_crash(is_handling_out_of_memory() ? "out of memory" : exception.what());
        return false;
    }
}

std::filesystem::path MainLoop::report_crash(std::string_view cause) {
    if (!app_ || app_->reporter() == nullptr || std::exchange(has_crashed_, true)) {
        return {};
    }
    std::filesystem::path file = app_->reporter()->write_after_crash(cause);
    failure_status_ = ExitStatus::session_failed;
    failure_ = "The game has crashed: " + std::string(cause) + ".";
    if (!file.empty()) {
        const bool is_download = platform_->offer_file(file);
        failure_ += " Please send its maker this file: " + (is_download ? file.filename() : file).string();
    }
    return file;
}

bool MainLoop::run_frame() {
    if (app_->director().stopped() || os::is_stop_requested()) {
        return false;
    }
    const Clock::time_point now = Clock::now();
    double seconds = (is_paced_ ? Seconds(now - last_frame_.value_or(now)) : shortest_frame()).count();
    last_frame_ = now;
    if (app_->activity == Activity::running) {
        seconds = std::min(seconds, seconds_left_);
        seconds_left_ -= seconds;
    }
    app_->update(static_cast<float>(std::min(seconds, longest_frame)));
    const bool is_over =
        app_->activity == Activity::finished || (app_->activity == Activity::running && seconds_left_ <= 0);
    if (is_over && app_->options().is_unattended) {
        return false;
    }
    if (!is_offscreen_) {
        app_->director().draw();
        app_->director().present();
    }
    return true;
}

void MainLoop::run() {
    while (frame()) {
        if (is_paced_) {
            const Seconds left = *last_frame_ + shortest_frame() - Clock::now();
            os::sleep_for(std::chrono::duration_cast<std::chrono::nanoseconds>(std::max(left, Seconds{})));
        }
    }
}

ExitStatus MainLoop::finish() {
    if (failure_.empty() && !options_.screenshot.empty()) {
        if (const Result<void> saved = save_picture(options_.screenshot, app_->screenshot()); !saved) {
            fail(saved.error());
        }
    }
    if (!failure_.empty()) {
        return failure_status_;
    }
    app_->close();
    return app_->exit_status();
}

} // namespace tactus::client
