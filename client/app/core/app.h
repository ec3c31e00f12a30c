#pragma once

#include "base/printable.h"
#include "client/app/core/folders.h"
#include "client/app/core/reporter.h"
#include "client/app/core/settings.h"
#include "client/app/core/window_size.h"
#include "client/input/held_inputs.h"
#include "client/platform/platform.h"
#include "client/present/audio/audio.h"
#include "client/source/match_source.h"
#include "client/source/replay_source.h"
#include "content/game/wording/wording.h"
#include "render/scene/director.h"
#include "render/ui/widget.h"

namespace tactus::client {

enum class ExitStatus : std::uint8_t { success = 0, session_failed = 1, bad_input = 2 };

/// How far the current screen has got, for a run that ends by itself.
enum class Activity : std::uint8_t { waiting, running, finished };

class MatchTools;

struct AppOptions {
    bool has_sound = true;
    /// Nobody is at the controls, so nothing pauses or offers help, and screens change with a cut.
    bool is_unattended = false;
    bool fits_window_to_game = false;
    bool shows_overlay = false;
    std::string language; ///< In place of the settings', until the player chooses one.
    GameLoader loader;
    std::shared_ptr<Reporter> reporter; ///< Of a shipped game. The App makes one if it is given none.
    /// Makes a maker's tools for a match whose room is in this process. They write in `banner` what must be seen.
    std::shared_ptr<MatchTools> (*make_tools)(const GameLoader& loader, const Request& request, MatchSource& match,
                                              std::string& banner) = nullptr;
    /// Runs tactus-client with these arguments. The function gives the outcome once there is one, and waits for it
    /// when it is destroyed.
    std::function<std::optional<Result<void>>()> (*start_export)(std::vector<std::string> arguments) = nullptr;
};

/// The saved settings. Mistakes in the file are warnings on standard error.
UserSettings load_settings(const Folders& folders);

/// What all scenes and menus share. It knows no scene: a Client makes those. The platform must outlive it.
class App {
public:
    App(Platform& platform, Folders folders, UserSettings chosen, const AppOptions& options);
    App(const App&) = delete;
    App& operator=(const App&) = delete;
    virtual ~App() = default;

    /// Takes events and moves everything on, but draws nothing.
    void update(float seconds);
    void dispatch(const render::Event& event);
    render::Image screenshot();
    /// Leaves the screen, and so any match.
    void close();

    // The ways to another scene. If one fails, the scene stays as it is.
    /// That is the start menu, unless a shipped game has a title screen of its own.
    virtual void show_title() = 0;
    virtual void show_start_menu() = 0;
    virtual Result<void> play(const Request& request, std::unique_ptr<MatchSource> match) = 0;
    virtual Result<void> watch(const Request& request, std::unique_ptr<ReplaySource> replay) = 0;
    /// Opens the request's source, and plays or watches it.
    Result<void> open(Request request);

    /// Says it on standard error. The status stands until something else has been opened.
    void fail(ExitStatus status, const std::string& message);
    ExitStatus exit_status() const { return exit_status_; }

    /// False if its save or its recording could not be finished, which is then among the losses.
    bool close_source(Source& source);
    /// What could not be written since the last call, for the scene to tell the player. Standard error has had it.
    std::vector<std::string> take_losses() { return std::exchange(losses_, {}); }
    Activity activity = Activity::running;
    std::string start_problem; ///< Why something could not be opened, for the next scene to tell the player.

    UserSettings settings;
    /// Puts changed settings into effect, and writes them. A failure is among the losses.
    void save_settings();
    /// Rises with each save.
    std::uint32_t settings_revision() const { return settings_revision_; }

    /// Which of a game's languages to show: by the options, then the settings, then the system.
    std::size_t language_among(std::span<const content::ui::Language> languages) const;
    void choose_language(const std::string& code);

    /// Saves the last seconds of a match, and in a page offers them as a download.
    void save_clip(MatchSource& match);

    /// Makes a video while the client goes on. Quitting waits for it.
    struct Export {
        std::filesystem::path file;
        std::function<std::optional<Result<void>>()> outcome;
    };
    std::optional<Export> running_export;

    void fit_window(const content::Settings& game);

    /// The game that this program was shipped as. Null in tactus-client.
    const GamePtr& own_game() const { return options_.loader.own_game; }
    /// Null in tactus-client.
    Reporter* reporter() const { return options_.reporter.get(); }
    bool has_own_title() const;
    bool allows_inspector() const;
    /// What the window is called while it shows no game.
    std::string name() const { return own_game() ? printable(own_game()->logic.name) : "Tactus"; }

    Platform& platform() { return platform_; }
    render::Director& director() { return director_; }
    Audio& audio() { return audio_; }
    const Folders& folders() const { return folders_; }
    const AppOptions& options() const { return options_; }
    const render::Theme& theme() const { return theme_; }
    /// The names of the gamepads that are plugged in, by number.
    const std::map<int, std::string>& pads() const { return pads_; }
    /// What is down now, whichever scene or menu took the press.
    const HeldInputs& held() const { return held_; }
    /// A binding's key, as the player's keyboard marks it.
    std::string key_label(const std::string& name) const;
    /// A binding's gamepad input, as that gamepad marks it, or else the one that was last pressed.
    std::string pad_label(const std::string& name, std::optional<int> pad = std::nullopt) const;
    /// Whether the last press was a gamepad's.
    bool uses_pad() const { return uses_pad_; }
    /// Whether the screen was touched more lately than a key or gamepad button was pressed. A phone starts so.
    bool is_touching() const { return is_touching_; }

protected:
    /// A match or a replay has opened.
    void note_opened(const Request& request);

private:
    void apply_settings();
    void remember_window_size(float seconds);
    void report_loss(const std::string& message);

    Platform& platform_;
    Folders folders_;
    AppOptions options_;
    Audio audio_;
    render::Theme theme_;
    UserSettings saved_settings_; ///< As they were last read or written.
    std::vector<std::string> losses_;
    bool has_settings_failed_ = false; ///< The last write did, and the player has been told.
    std::map<int, std::string> pads_;
    std::map<int, render::PadStyle> pad_styles_;
    int last_pad_ = 0;
    bool uses_pad_ = false;
    HeldInputs held_;
    WindowSize window_size_;
    ExitStatus exit_status_ = ExitStatus::success;
    std::uint32_t settings_revision_ = 0;
    bool is_touching_;
    bool was_fullscreen_;
    render::Director director_; ///< Last, so that its scenes go before what they use.
};

} // namespace tactus::client
