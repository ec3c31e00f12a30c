#pragma once

#include "client/audio/audio.h"
#include "client/platform/platform.h"
#include "client/present/gallery.h"
#include "client/settings/folders.h"
#include "client/settings/settings.h"
#include "client/source/request.h"
#include "render/scene/director.h"
#include "render/ui/widget.h"

namespace tactus::client {

enum class ExitStatus : std::uint8_t { success = 0, session_failed = 1, bad_input = 2 };

/// How far the current screen has got, for a run that ends by itself.
enum class Activity : std::uint8_t { waiting, running, finished };

struct AppOptions {
    bool has_sound = true;
    /// Nobody is at the controls, so nothing pauses or offers help, and screens change with a cut.
    bool is_unattended = false;
    bool fits_window_to_game = false;
    bool shows_overlay = false;
    std::string language; ///< In place of the settings', until the player chooses one.
};

/// The largest whole multiple of a game's view that makes a comfortable window.
render::IVec2 window_size_for(const content::Settings& game);

/// The saved settings. Mistakes in the file are warnings on standard error.
Settings load_settings(const Folders& folders);

/// What all screens share, and the ways from one to another. The platform must outlive it.
class App {
public:
    App(Platform& platform, Folders folders, Settings chosen, const AppOptions& options);

    /// Takes events and moves everything on, but draws nothing.
    void update(float seconds);
    void dispatch(const render::Event& event);
    render::Image screenshot();
    /// Leaves the screen, and so any match.
    void close();

    void show_title();
    /// If these fail, the screen stays as it is.
    Result<void> open(Request request);
    Result<void> play(const Request& request, std::unique_ptr<Source> source);
    void browse(std::shared_ptr<const Gallery> map, std::size_t level);

    /// Says it on standard error. The status stands until something else has been opened.
    void fail(ExitStatus status, const std::string& message);
    ExitStatus exit_status() const { return exit_status_; }
    Activity activity = Activity::running;

    Settings settings;
    /// Puts changed settings into effect, and writes them. It warns on standard error if it cannot.
    void save_settings();
    /// Rises with each save.
    std::uint32_t settings_revision() const { return settings_revision_; }

    /// A code or a locale: that of the options, or the settings, or the system.
    std::string language() const;
    void choose_language(const std::string& code);

    void fit_window(const content::Settings& game);

    Platform& platform() { return platform_; }
    render::Director& director() { return director_; }
    Audio& audio() { return audio_; }
    const Folders& folders() const { return folders_; }
    const AppOptions& options() const { return options_; }
    const render::Theme& theme() const { return theme_; }
    /// The names of the gamepads that are plugged in, by number.
    const std::map<int, std::string>& pads() const { return pads_; }
    /// Whether the screen was touched more lately than a key or gamepad button was pressed.
    bool is_touching() const { return is_touching_; }

private:
    void apply_settings();
    void show(render::ScenePtr scene, const std::string& title);

    Platform& platform_;
    Folders folders_;
    AppOptions options_;
    Audio audio_;
    render::Theme theme_;
    std::map<int, std::string> pads_;
    render::IVec2 unchosen_size_; ///< While the window has this size, the player has not resized it.
    ExitStatus exit_status_ = ExitStatus::success;
    std::uint32_t settings_revision_ = 0;
    bool is_touching_ = false;
    bool was_fullscreen_;
    render::Director director_; ///< Last, so that its scenes go before what they use.
};

} // namespace tactus::client
