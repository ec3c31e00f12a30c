#pragma once

#include "client/debug/overlay.h"
#include "client/hud/scoreboard.h"
#include "client/scenes/player_controls.h"
#include "client/scenes/replay_bar.h"
#include "client/scenes/status_screen.h"
#include "client/source/match_source.h"
#include "client/ui/message_feed.h"

namespace tactus::client {

/// A match or a replay: each frame it gives the source the players' controls, advances it, and presents its view.
class PlayScene : public render::Scene {
public:
    PlayScene(App& app, Request request, std::unique_ptr<Source> source);

    /// Does nothing if the game is not known yet, or has been loaded.
    Result<void> load_art();

    Source& source() { return *source_; }
    /// Null until there is a world.
    const Presenter* presenter() const { return has_picture_ ? presenter_.get() : nullptr; }

    /// Null until the game is known.
    const GameScreens* screens() const { return screens_.get(); }

    bool on_event(const render::Event& event) override;

protected:
    void on_enter() override;
    void on_exit() override;
    void update(float seconds) override;

private:
    void advance_source(float seconds);
    void present(const View& view);
    void inform_kit();
    void grant(const GameScreens::Wish& wish);
    void show_scores(const View& view, std::span<const std::uint16_t> seats);
    void show_status(const std::optional<View>& view);
    void show_hints(std::size_t players);
    void open_menu();
    /// Sees each event before the game does.
    bool notice(const render::Event& event);
    void on_pad_connection(const render::PadConnectionEvent& pad);
    /// Whether the viewer has no player of their own.
    bool is_watching() const;

    App& app_;
    Request request_;
    std::unique_ptr<Source> source_;
    MatchSource* match_;   ///< The source is this,
    ReplaySource* replay_; ///< or this.

    std::shared_ptr<Presenter> presenter_;
    std::shared_ptr<GameScreens> screens_;
    std::shared_ptr<UiLayer> ui_;
    std::shared_ptr<PlayerControls> controls_;
    std::shared_ptr<WatchControls> watch_;
    std::shared_ptr<ReplayBar> replay_bar_;
    std::shared_ptr<Scoreboard> scoreboard_;
    std::shared_ptr<MessageFeed> messages_;
    std::shared_ptr<render::Button> menu_button_;
    std::shared_ptr<PageStack> pages_;
    std::shared_ptr<StatusScreen> status_;
    std::shared_ptr<Overlay> overlay_;

    std::string failure_; ///< The last that was reported.
    std::optional<std::uint16_t> followed_;
    std::size_t hinted_players_ = 0;
    float pointer_idle_seconds_ = HUGE_VALF;
    float shown_seconds_ = 0;
    bool has_picture_ = false;
    bool is_art_broken_ = false;
    bool holds_scores_ = false; ///< By a key that is down.
    bool pins_scores_ = false;  ///< From the menu, until the next press.
};

} // namespace tactus::client
