#include "client/app/run.h"

#include "client/capture/film.h"
#include "client/capture/map_picture.h"
#include "client/source/replay_source.h"
#include "content/game/names.h"
#include "content/game/open.h"
#include "content/text/suggest.h"
#include "net/stop_signal.h"

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <thread>

namespace tactus::client {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

constexpr double longest_frame = 0.25; // Seconds. After a stall, carry on rather than leap.
constexpr int offscreen_fps = 120;

struct MapToView {
    std::shared_ptr<const Gallery> gallery;
    std::size_t level = 0;
};

ExitStatus report(const Error& error, ExitStatus status = ExitStatus::bad_input) {
    std::fprintf(stderr, "%s\n", error.message.c_str());
    return status;
}

bool has_display() {
    return std::ranges::any_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"}, [](const char* name) {
        const char* value = std::getenv(name);
        return value != nullptr && *value != '\0';
    });
}

Result<MapToView> load_map(const Options& options) {
    content::Diagnostics diagnostics;
    auto art = content::load_map_art(options.map, diagnostics);
    if (!art) {
        return to_error(diagnostics);
    }
    std::fputs(diagnostics.text().c_str(), stderr);
    const content::Names names = content::names_of(art->levels);
    const auto level = options.level.empty() ? names.begin() : std::ranges::find(names, options.level);
    if (level == names.end()) {
        return Error{options.map.string() + ": it has no level" +
                     (names.empty() ? "" : " '" + options.level + "'" + content::did_you_mean(options.level, names))};
    }
    const auto index = static_cast<std::size_t>(level - names.begin());
    const auto gallery = Gallery::load(std::make_shared<const content::Art>(std::move(*art)));
    if (!gallery) {
        return Error{options.map.string() + ": " + gallery.error().message};
    }
    return MapToView{*gallery, index};
}

Result<void> export_map(const Options& options, const MapToView& map) {
    const auto picture = picture_of_level(map.gallery, map.level);
    if (!picture) {
        return Error{options.map.string() + ": " + picture.error().message};
    }
    return save_picture(options.screenshot, *picture);
}

/// Sets a replay playing, or on the frame that is wanted.
void cue(ReplaySource& replay, const Options& options, bool is_offscreen) {
    const bool wants_one_frame = !options.screenshot.empty() && !options.seconds;
    if (!options.film.empty()) {
        replay.set_paused(true);
    } else if (wants_one_frame) {
        replay.seek(options.request->tick.value_or(replay.last_tick()));
    } else if (options.seconds || is_offscreen) {
        replay.set_paused(replay.tick() == replay.last_tick());
    }
}

Result<void> export_film(App& app, ReplaySource& replay, const Options& options) {
    const std::uint64_t last = options.last_film_tick.value_or(replay.last_tick());
    if (last < replay.tick() || last > replay.last_tick()) {
        return Error{"--to: expected a tick from " + std::to_string(replay.tick()) + " to " +
                     std::to_string(replay.last_tick()) + ", not " + std::to_string(last)};
    }
    const std::uint32_t rate = replay.game()->logic.tick_rate;
    const auto film = Film::open(options.film, app.platform().pixel_size(), rate);
    if (!film) {
        return film.error();
    }
    while (true) {
        app.update(1 / static_cast<float>(rate));
        if (Result<void> added = (*film)->add(replay.tick(), app.screenshot()); !added) {
            return added;
        }
        if (replay.tick() == last || replay.status().has_failed || net::is_stop_requested()) {
            return (*film)->finish();
        }
        replay.skip(1);
    }
}

/// Runs frames until the user, a signal or the options end it.
void run_frames(App& app, const Options& options, bool is_offscreen) {
    // With nobody to see it and no server or maker to keep up with, time need not be real.
    const bool is_paced =
        !is_offscreen || (options.request && (options.request->is_online() || options.request->watcher));
    const Seconds shortest_frame{1.0 / (is_offscreen ? std::min(options.max_fps, offscreen_fps) : options.max_fps)};
    double seconds_left = options.seconds.value_or(options.screenshot.empty() ? HUGE_VAL : 0);
    Clock::time_point previous = Clock::now();
    while (!app.director().stopped() && !net::is_stop_requested()) {
        const Clock::time_point now = Clock::now();
        double seconds = is_paced ? Seconds(now - std::exchange(previous, now)).count() : shortest_frame.count();
        if (app.activity == Activity::running) {
            seconds = std::min(seconds, seconds_left);
            seconds_left -= seconds;
        }
        app.update(static_cast<float>(std::min(seconds, longest_frame)));
        const bool is_over =
            app.activity == Activity::finished || (app.activity == Activity::running && seconds_left <= 0);
        if (is_over && app.options().is_unattended) {
            return;
        }
        if (!is_offscreen) {
            app.director().draw();
            app.director().present();
        }
        if (is_paced) {
            std::this_thread::sleep_until(now + shortest_frame);
        }
    }
}

ExitStatus run_app(const Options& options, const std::optional<MapToView>& map) {
    const bool exports = !options.film.empty();
    const bool has_end = options.seconds || !options.screenshot.empty() || exports;
    const bool needs_no_window = exports || (has_end && !options.platform && !has_display());
    const PlatformKind kind = needs_no_window ? PlatformKind::offscreen : options.platform.value_or(PlatformKind::sdl);
    const bool is_offscreen = kind == PlatformKind::offscreen;
    if (is_offscreen && !has_end && (!options.request || options.request->kind == Request::Kind::play)) {
        return report({"--platform offscreen shows nothing and would never end; add --screenshot or --seconds"});
    }

    const Folders folders = Folders::from_environment();
    Settings settings = load_settings(folders);
    std::optional<Request> request = options.request;
    std::unique_ptr<Source> source;
    if (request) {
        request->name = options.name.value_or(settings.name);
        if (has_end && !request->save) {
            request->save.emplace(); // A script's run must not depend on the player's progress, or change it.
        }
        auto opened = has_end || is_offscreen ? open_source(*request) : open_source_or_forgo_save(*request);
        if (!opened) {
            const bool is_server_missing = request->kind == Request::Kind::join && request->path.empty();
            return report(opened.error(), is_server_missing ? ExitStatus::session_failed : ExitStatus::bad_input);
        }
        source = std::move(*opened);
    } else {
        settings.name = options.name.value_or(settings.name);
    }
    auto* replay = dynamic_cast<ReplaySource*>(source.get());
    if (replay != nullptr) {
        cue(*replay, options, is_offscreen);
    }

    const auto game = source ? source->game() : nullptr;
    const auto platform = open_platform(
        kind, {.size = options.size.value_or(window_size_for(game ? game->settings : content::Settings{})),
               .fullscreen = options.fullscreen || (settings.fullscreen && !has_end)});
    if (!platform) {
        return report(platform.error());
    }
    App app(**platform, folders, settings,
            {.has_sound = !options.mute && !is_offscreen,
             .is_unattended = has_end || is_offscreen,
             .fits_window_to_game = !options.size,
             .shows_overlay = options.overlay,
             .language = options.language});
    if (map) {
        app.browse(map->gallery, map->level);
    } else if (!source) {
        app.show_title();
    } else if (const Result<void> started = app.play(*request, std::move(source)); !started) {
        return report(started.error());
    }

    if (replay == nullptr || !exports) {
        run_frames(app, options, is_offscreen);
    } else if (const Result<void> filmed = export_film(app, *replay, options); !filmed) {
        return report(filmed.error());
    }
    if (!options.screenshot.empty()) {
        if (const Result<void> saved = save_picture(options.screenshot, app.screenshot()); !saved) {
            return report(saved.error());
        }
    }
    app.close();
    return app.exit_status();
}

} // namespace

ExitStatus run(const Options& options) {
    if (options.map.empty()) {
        return run_app(options, std::nullopt);
    }
    const Result<MapToView> map = load_map(options);
    if (!map) {
        return report(map.error());
    }
    if (options.screenshot.empty() || options.size) {
        return run_app(options, *map);
    }
    const Result<void> saved = export_map(options, *map);
    return saved ? ExitStatus::success : report(saved.error());
}

} // namespace tactus::client
