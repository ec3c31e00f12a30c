#include "client/app/core/app.h"

#include "base/out_of_memory.h"
#include "client/input/labels.h"
#include "client/platform/desktop.h"
#include "client/source/log.h"
#include "content/game/art.h"
#include "content/game/identity.h"
#include "content/game/interface.h"
#include "content/game/wording/languages.h"

#include <algorithm>

namespace tactus::client {
namespace {

constexpr const char* settings_file = "settings.toml";

std::string lasting_name(const std::filesystem::path& path) {
    std::error_code error;
    const std::filesystem::path whole = std::filesystem::canonical(path, error);
    return error ? path.string() : whole.string();
}

} // namespace

UserSettings load_settings(const Folders& folders) {
    content::Diagnostics problems;
    UserSettings settings =
        folders.config.empty() ? UserSettings{} : read_settings(folders.config / settings_file, problems);
    for (content::Diagnostic problem : problems.all()) {
        problem.severity = content::Severity::warning;
        log_line(to_string(problem));
    }
    return settings;
}

App::App(Platform& platform, Folders folders, UserSettings chosen, const AppOptions& options)
    : settings(std::move(chosen)), platform_(platform), folders_(std::move(folders)), options_(options),
      audio_(options.has_sound), theme_{.font = render::default_font()}, window_size_(platform),
      is_touching_(platform.prefers_touch()), was_fullscreen_(platform.fullscreen()), director_(platform) {
    if (own_game() && !options_.reporter) {
        options_.reporter = std::make_shared<Reporter>(own_game(), folders_.data);
    }
    saved_settings_ = settings;
    apply_settings();
}

bool App::has_own_title() const {
    return own_game() &&
           std::ranges::any_of(own_game()->art->interface->screens, [](const content::ui::Screen& screen) {
               return screen.at_start || screen.name == "title";
           });
}

bool App::allows_inspector() const {
    return !own_game() || content::identity_of(*own_game()).allows_inspector;
}

void App::apply_settings() {
    audio_.set_volumes(static_cast<float>(settings.sound_volume) / 100,
                       static_cast<float>(settings.music_volume) / 100);
    platform_.set_vsync(settings.vsync);
}

void App::save_settings() {
    apply_settings();
    ++settings_revision_;
    const Result<void> saved = folders_.config.empty()
                                   ? Error{"neither XDG_CONFIG_HOME nor HOME is set"}
                                   : write_settings(folders_.config / settings_file, saved_settings_, settings);
    if (saved) {
        saved_settings_ = settings;
    } else if (!has_settings_failed_) {
        report_loss("The settings were not saved: " + saved.error().message);
    }
    has_settings_failed_ = !saved;
}

void App::report_loss(const std::string& message) {
    log_line(message);
    losses_.push_back(message);
}

std::size_t App::language_among(std::span<const content::ui::Language> languages) const {
    std::vector<std::string> wanted = system_languages();
    wanted.insert(wanted.begin(), {options_.language, settings.language});
    return content::ui::best_language(languages, wanted);
}

void App::choose_language(const std::string& code) {
    options_.language.clear();
    settings.language = code;
    save_settings();
}

void App::update(float seconds) {
    for (const render::Event& event : platform_.poll_events()) {
        dispatch(event);
    }
    director_.update(seconds);
    if (platform_.fullscreen() != was_fullscreen_) {
        settings.fullscreen = was_fullscreen_ = platform_.fullscreen();
        save_settings();
    }
    remember_window_size(seconds);
}

void App::remember_window_size(float seconds) {
    if (const std::optional<render::IVec2> size = window_size_.take_choice(seconds)) {
        settings.window_size = *size;
        if (can_edit_settings(folders_.config / settings_file)) {
            save_settings();
        }
    }
}

std::string App::key_label(const std::string& name) const {
    return label_of_key(platform_, name);
}

std::string App::pad_label(const std::string& name, std::optional<int> pad) const {
    const auto style = pad_styles_.find(pad.value_or(last_pad_));
    return label_of_pad_input(style != pad_styles_.end() ? style->second : render::PadStyle::xbox, name);
}

void App::dispatch(const render::Event& event) {
    held_.apply(event);
    if (const auto* pad = std::get_if<render::PadConnectionEvent>(&event)) {
        if (pad->connected) {
            pads_[pad->pad] = pad->name;
            pad_styles_[pad->pad] = pad->style;
        } else {
            pads_.erase(pad->pad);
        }
    } else if (const auto* touch = std::get_if<render::TouchEvent>(&event)) {
        is_touching_ = touch->id != render::mouse_touch;
    } else if (std::holds_alternative<render::KeyEvent>(event) ||
               std::holds_alternative<render::PadButtonEvent>(event)) {
        const auto* press = std::get_if<render::PadButtonEvent>(&event);
        is_touching_ = false;
        uses_pad_ = press != nullptr;
        last_pad_ = uses_pad_ ? press->pad : last_pad_;
    }
    director_.dispatch(event);
}

render::Image App::screenshot() {
    // Dear ImGui sizes a new window in one frame, and shows it in the next.
    for (int frame = 0; options_.shows_overlay && frame < 2; ++frame) {
        director_.draw();
    }
    return director_.screenshot();
}

void App::close() {
    remember_window_size(HUGE_VALF);
    director_.pop_scene();
    director_.update(0);
}

Result<void> App::open(Request request) {
    Result<void> started;
    try {
        if (request.kind == Request::Kind::replay) {
            auto replay = ReplaySource::open(request, options_.loader);
            started = replay ? watch(request, std::move(*replay)) : replay.error();
        } else {
            request.prefer_input_delay(settings.input_delay);
            auto match = MatchSource::open_or_forgo_save(request, options_.loader);
            started = match ? play(request, std::move(*match)) : match.error();
        }
    } catch (const std::bad_alloc&) {
        started = Error{out_of_memory_message};
    }
    if (!started) {
        log_line(started.error().message);
    }
    return started;
}

void App::note_opened(const Request& request) {
    activity = Activity::waiting;
    exit_status_ = ExitStatus::success;
    // A list of recent things is not worth replacing a file that the player has yet to mend.
    if (options_.is_unattended || !can_edit_settings(folders_.config / settings_file)) {
        return;
    }
    if (request.kind == Request::Kind::join) {
        if (!request.uses_game_servers) {
            remember(settings.recent_servers, net::to_string(request.address));
        }
    } else if (!request.path.empty()) {
        remember(request.kind == Request::Kind::replay ? settings.recent_replays : settings.recent_games,
                 lasting_name(request.path));
    }
    save_settings();
}

void App::fail(ExitStatus status, const std::string& message) {
    log_line(message);
    exit_status_ = status;
}

bool App::close_source(Source& source) {
    const Result<void> closed = source.close();
    if (!closed) {
        report_loss("Not everything was saved: " + closed.error().message);
        exit_status_ = ExitStatus::bad_input;
    }
    return static_cast<bool>(closed);
}

void App::save_clip(MatchSource& match) {
    if (const std::filesystem::path clip = match.save_clip(folders_.data); !clip.empty()) {
        platform_.offer_file(clip);
    }
}

void App::fit_window(const content::Settings& game) {
    if (options_.fits_window_to_game) {
        window_size_.fit(game);
    }
}

} // namespace tactus::client
