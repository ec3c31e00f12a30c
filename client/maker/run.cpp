#include "client/maker/run.h"

#include "client/app/core/save_picture.h"
#include "client/app/main_loop.h"
#include "client/maker/frame_export.h"
#include "client/maker/live/live_tools.h"
#include "client/maker/map_picture.h"
#include "client/maker/sound_recorder.h"
#include "client/ui/ui_layer.h"
#include "content/game/names.h"
#include "content/load/folder_watcher.h"
#include "content/load/map_art.h"
#include "content/load/open.h"
#include "content/text/suggest.h"
#include "os/process.h"
#include "os/signals.h"

#include <cmath>
#include <cstdio>
#include <future>

namespace tactus::client {
namespace {

struct MapToView {
    std::shared_ptr<const LoadedArt> loaded_art;
    std::size_t level = 0;
};

ExitStatus report(const Error& error) {
    std::fprintf(stderr, "%s\n", error.message.c_str());
    return ExitStatus::bad_input;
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

Result<void> export_frames(App& app, ReplaySource& replay, const Options& options) {
    const std::uint64_t last = options.last_export_tick.value_or(replay.last_tick());
    if (last < replay.tick() || last > replay.last_tick()) {
        return Error{"--to: expected a tick from " + std::to_string(replay.tick()) + " to " +
                     std::to_string(replay.last_tick()) + ", not " + std::to_string(last)};
    }
    const std::uint32_t rate = replay.game()->logic.tick_rate;
    const auto exporter =
        FrameExporter::open(options.export_path, app.platform().pixel_size(), rate, app.audio().is_open());
    if (!exporter) {
        return exporter.error();
    }
    SoundRecorder sound(app.audio());
    const UserSettings usual; // A video is for others, however loud its maker plays.
    app.audio().set_volumes(static_cast<float>(usual.sound_volume) / 100, static_cast<float>(usual.music_volume) / 100);
    while (true) {
        app.update(1 / static_cast<float>(rate));
        (*exporter)->add_sound(sound.take_tick(rate));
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

/// In a process of its own, so that the viewer plays on.
std::function<std::optional<Result<void>>()> export_beside(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), os::program_path().string());
    const std::shared_future<Result<void>> outcome =
        std::async(std::launch::async, [words = std::move(arguments)]() -> Result<void> {
            if (!os::ChildProcess::start({"ffmpeg", "-loglevel", "quiet"})) {
                return Error{"a video needs ffmpeg, which is not installed"};
            }
            const auto process = os::ChildProcess::start(words);
            if (!process) {
                return process.error();
            }
            return (*process)->finish() ? Result<void>() : Error{"the export failed; standard error says why"};
        });
    return [outcome] {
        return outcome.wait_for(std::chrono::seconds(0)) == std::future_status::ready ? std::optional(outcome.get())
                                                                                      : std::nullopt;
    };
}

ExitStatus run_app(const Options& options, const std::optional<MapToView>& map) {
    if (!options.export_path.empty()) {
        SoundRecorder::use_no_device();
    }
    MainLoop loop(options, maker_options());
    Client* const app = loop.app();
    if (app == nullptr) {
        return loop.finish();
    }
    if (map) {
        app->browse(map->loaded_art, map->level);
    }
    const GamePtr game = loop.first_game();
    Result<void> done = check_screenshot(options, game ? game->art.get() : nullptr);
    if (done && !options.export_path.empty()) {
        done = export_frames(*app, *loop.first_replay(), options);
    } else if (done) {
        loop.run();
    }
    return done ? loop.finish() : report(done.error());
}

} // namespace

AppOptions maker_options() {
    return {.loader = {.open = [](const std::filesystem::path& path,
                                  const std::string& level) { return content::open_game(path, {.level = level}); },
                       .borrow_art = [](record::Playback& replay) { return replay.borrow_art(); }},
            .make_tools = [](const GameLoader& loader, const Request& request, MatchSource& match, std::string& banner)
                -> std::shared_ptr<MatchTools> { return std::make_shared<LiveTools>(loader, request, match, banner); },
            .start_export = export_beside};
}

ExitStatus run(const Options& options) {
    if (options.request && options.request->watcher) {
        const double patience = options.seconds.value_or(options.screenshot.empty() ? HUGE_VAL : 0);
        const auto say = [](const std::string& text) { std::fprintf(stderr, "%s\n", text.c_str()); };
        if (!options.request->watcher->wait_until_sound(options.request->level, patience, say)) {
            return ExitStatus::bad_input;
        }
    }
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
