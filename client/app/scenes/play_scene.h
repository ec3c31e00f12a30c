#pragma once

#include "client/app/pages/menus.h"
#include "client/app/scenes/overlay.h"
#include "client/app/scenes/watch_controls.h"
#include "client/present/screens/game_screens.h"
#include "client/present/widgets/scoreboard.h"
#include "client/ui/ui_layer.h"

namespace tactus::client {

/// What a match and a replay share: each frame it advances a source and presents its view, under the scores, the
/// messages and the menu.
class PlayScene : public render::Scene {
public:
    /// Does nothing if the game is not known yet, or is the one that has been loaded.
    Result<void> load_art();

    Source& source() { return source_; }
    /// Null until there is a world.
    const Presenter* presenter() const { return has_picture_ ? presenter_.get() : nullptr; }

    bool on_event(const render::Event& event) override;

protected:
    PlayScene(App& app, Request request, Source& source);

    void on_enter() override;
    void on_exit() override;
    void update(float seconds) override;

    /// Called when the game's art has loaded, and again after each reload.
    virtual void add_controls() = 0;
    /// Moves the source on by a frame.
    virtual void advance_source(float seconds) = 0;
    /// `seats` are those that the frame shows.
    virtual void on_presented(const WorldView& /*view*/, std::span<const std::uint16_t> /*seats*/) {}
    /// Takes a screen's command, or its action on the scene.
    virtual void perform(const ScreenNavigator::PendingAction& pending);
    /// Called once for each failure of the source.
    virtual void report_failure(const std::string& message) = 0;
    /// Those of the players at this machine.
    virtual std::span<const std::uint16_t> own_seats() const { return {}; }
    virtual bool shows_touch_controls() const { return false; }
    // These two time a run that ends by itself.
    virtual bool has_begun(const WorldView& /*view*/) const { return true; }
    virtual bool is_finished() const = 0;

    /// Whether the viewer has no player of their own.
    bool is_watching() const { return own_seats().empty(); }
    void open_menu();

    App& app_;
    Request request_;
    std::shared_ptr<UiLayer> ui_;
    std::shared_ptr<Menus> menus_;
    // These four are null until the art has loaded.
    std::shared_ptr<Presenter> presenter_;
    std::shared_ptr<GameScreens> screens_;
    std::shared_ptr<WatchControls> watch_;
    std::shared_ptr<Overlay> overlay_;

private:
    void present(const WorldView& view);
    void update_widget_context();
    void show_scores(const WorldView& view, std::span<const std::uint16_t> seats);
    void show_messages();
    void show_status(const std::optional<WorldView>& view);
    /// Sees each event before the game does.
    bool notice(const render::Event& event);

    Source& source_;
    GamePtr shown_game_;
    std::shared_ptr<Scoreboard> scoreboard_;
    render::NodePtr backdrop_; ///< Until there is a game to see.
    std::string failure_;      ///< The last that was reported.
    float pointer_idle_seconds_ = HUGE_VALF;
    bool has_picture_ = false;
    bool holds_scores_ = false; ///< By a key that is down.
    bool pins_scores_ = false;  ///< From the menu, until the next press.
};

} // namespace tactus::client
