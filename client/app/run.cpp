#include "client/app/run.h"

#include "client/app/capture/frame_export.h"
#include "client/app/capture/map_picture.h"
#include "client/app/client.h"
#include "client/platform/desktop.h"
#include "content/game/names.h"
#include "content/load/open.h"
#include "content/text/suggest.h"
#include "os/signals.h"

#include "content/load/map_art.h"
#include <chrono>
#include <cstdio>
#include <thread>

namespace tactus::client {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

constexpr double longest_frame = 0.25; // Seconds. After a stall, carry on rather than leap.
constexpr int offscreen_fps = 120;

struct MapToView {
    std::shared_ptr<const LoadedArt> loaded_art;
    std::size_t level = 0;
};

ExitStatus report(const Error& error, ExitStatus status = ExitStatus::bad_input) {
    std::fprintf(stderr, "%s\n", error.message.c_str());
    return status;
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
    const auto loaded_art = LoadedArt::load(std::make_shared<const content::Art>(std::move(*art)));
    if (!loaded_art) {
        return Error{options.map.string() + ": " + loaded_art.error().message};
    }
    return MapToView{*loaded_art, index};
}

Result<void> check_screenshot(const Options& options, const content::Art* art) {
    if (art != nullptr && !options.screenshot.empty() && is_picture_among(options.screenshot, *art)) {
        return Error{"--screenshot " + options.screenshot.string() +
                     ": that picture is part of what is being shown, so nothing is written; give another name"};
    }
    return {};
}

Result<void> export_map(const Options& options, const MapToView& map) {
    const auto picture = picture_of_level(map.loaded_art, map.level);
    if (!picture) {
        return Error{options.map.string() + ": " + picture.error().message};
    }
    return save_picture(options.screenshot, *picture);
}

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

Result<void> export_frames(App& app, ReplaySource& replay, const Options& options) {
    const std::uint64_t last = options.last_export_tick.value_or(replay.last_tick());
    if (last < replay.tick() || last > replay.last_tick()) {
        return Error{"--to: expected a tick from " + std::to_string(replay.tick()) + " to " +
                     std::to_string(replay.last_tick()) + ", not " + std::to_string(last)};
    }
    const std::uint32_t rate = replay.game()->logic.tick_rate;
    const auto exporter = FrameExporter::open(options.export_path, app.platform().pixel_size(), rate);
    if (!exporter) {
        return exporter.error();
    }
    while (true) {
        app.update(1 / static_cast<float>(rate));
        if (Result<void> added = (*exporter)->add(replay.tick(), app.screenshot()); !added) {
            return added;
        }
        if (replay.tick() != last && os::is_stop_requested()) {
            return Error{options.export_path.string() + ": the export was stopped at tick " +
                         std::to_string(replay.tick())};
        }
        if (replay.tick() == last || replay.status().has_failed) {
            return (*exporter)->finish();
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
    while (!app.director().stopped() && !os::is_stop_requested()) {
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

/// A script's run is repeatable, and so neither depends on the player's progress nor changes it. A host keeps its save
/// all the same, since people may join.
Result<std::unique_ptr<MatchSource>> open_unattended(Request& request) {
    request.seed = request.seed.value_or(1);
    if (request.kind == Request::Kind::play && !request.save) {
        request.save.emplace();
    }
    return MatchSource::open(request);
}

ExitStatus run_app(const Options& options, const std::optional<MapToView>& map) {
    const bool exports = !options.export_path.empty();
    const bool has_end = options.seconds || !options.screenshot.empty() || exports;
    const bool needs_no_window = exports || (has_end && !options.platform && !has_display());
    const PlatformKind kind = needs_no_window ? PlatformKind::offscreen : options.platform.value_or(PlatformKind::sdl);
    const bool is_offscreen = kind == PlatformKind::offscreen;
    const bool is_unattended = has_end || is_offscreen;
    if (is_offscreen && !has_end && (!options.request || options.request->kind == Request::Kind::play)) {
        return report({"--platform offscreen shows nothing and would never end; add --screenshot or --seconds"});
    }

    const Folders folders = Folders::from_environment();
    UserSettings settings = load_settings(folders);
    std::optional<Request> request = options.request;
    std::unique_ptr<MatchSource> match;
    std::unique_ptr<ReplaySource> replay;
    std::shared_ptr<const content::LoadedGame> game;
    if (!request) {
        settings.name = options.name.value_or(settings.name);
    } else if (request->kind == Request::Kind::replay) {
        auto opened = ReplaySource::open(*request);
        if (!opened) {
            return report(opened.error());
        }
        replay = std::move(*opened);
        cue(*replay, options, is_offscreen);
        game = replay->game();
    } else {
        request->name = options.name.value_or(settings.name);
        auto opened = is_unattended ? open_unattended(*request) : MatchSource::open_or_forgo_save(*request);
        if (!opened) {
            const bool is_server_missing = request->kind == Request::Kind::join && request->path.empty();
            return report(opened.error(), is_server_missing ? ExitStatus::session_failed : ExitStatus::bad_input);
        }
        match = std::move(*opened);
        game = match->game();
    }

    if (const Result<void> allowed = check_screenshot(options, game ? game->art.get() : nullptr); !allowed) {
        return report(allowed.error());
    }

    const auto platform = open_platform(
        kind, {.size = options.size.value_or(window_size_for(game ? game->settings : content::Settings{})),
               .fullscreen = options.fullscreen || (settings.fullscreen && !has_end)});
    if (!platform) {
        return report(platform.error());
    }
    Client app(**platform, folders, settings,
               {.has_sound = !options.mute && !is_offscreen,
                .is_unattended = is_unattended,
                .fits_window_to_game = !options.size,
                .shows_overlay = options.overlay,
                .language = options.language});
    ReplaySource* const replay_to_export = exports ? replay.get() : nullptr;
    Result<void> done;
    if (map) {
        app.browse(map->loaded_art, map->level);
    } else if (!request) {
        app.show_title();
    } else {
        done = match ? app.play(*request, std::move(match)) : app.watch(*request, std::move(replay));
    }
    if (done && replay_to_export != nullptr) {
        done = export_frames(app, *replay_to_export, options);
    } else if (done) {
        run_frames(app, options, is_offscreen);
    }
    if (!done) {
        return report(done.error());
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
    if (const Result<void> allowed = check_screenshot(options, &map->loaded_art->art()); !allowed) {
        return report(allowed.error());
    }
    if (options.screenshot.empty() || options.size) {
        return run_app(options, *map);
    }
    const Result<void> saved = export_map(options, *map);
    return saved ? ExitStatus::success : report(saved.error());
}

} // namespace tactus::client
