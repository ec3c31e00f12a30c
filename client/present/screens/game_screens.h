#pragma once

#include "client/present/presenter.h"
#include "client/present/screens/screen_view.h"

namespace tactus::client {

/// What a player does to a screen, whichever device they hold. The first four are in the order of a Scheme's.
enum class Gesture : std::uint8_t { left, right, up, down, confirm, back };

/// The screens that a game declares: which are up for whom, and what their presses lead to. It is the presenter's
/// sibling, and lies over its picture. Players are counted as the presenter shows them.
class GameScreens : public render::Node {
public:
    /// Something that a screen wants of the source or of the client.
    struct PendingAction {
        std::size_t player = 0;
        ui::Action::Kind kind = ui::Action::Kind::send;
        ui::Ref target = ui::none;
        std::vector<sim::Cell> arguments;
    };

    GameScreens(Presenter& presenter, const content::LoadedGame& game, Audio& audio);
    ~GameScreens() override { context_->play = nullptr; }
    GameScreens(const GameScreens&) = delete;
    GameScreens& operator=(const GameScreens&) = delete;

    /// Whether the game's own scoreboard is asked for, if it has one.
    bool shows_scores = false;
    bool skips_opening = false; ///< The player has seen the screens that are open at the start.

    /// Call it every frame, after the presenter's. Only the context's local players can work the screens.
    void show(const WorldView& view, std::span<const std::uint16_t> seats);
    std::vector<PendingAction> take_pending_actions() { return std::exchange(pending_actions_, {}); }

    /// The front modal screen of a local player, which has their controls; or null.
    ScreenView* modal_of(std::size_t player) const;
    bool has_modal() const;

    // Each is false if no screen had a use for it.
    bool steer(std::size_t player, Gesture gesture);
    bool press_button(std::size_t player, std::size_t button);
    /// Takes touches, the mouse and its wheel.
    bool point(const render::Event& event);

private:
    struct ScreenState {
        bool is_open = false;    ///< By an action, or from the start.
        std::uint64_t since = 0; ///< Rises with each screen that comes up; 0 while it is not up.
    };
    /// A finger or the mouse that is down on a screen.
    struct PointerDrag {
        std::int64_t touch = 0;
        std::weak_ptr<ScreenView> screen;
        std::weak_ptr<Element> button;
        render::Vec2 anchor; ///< On the screen, where it landed or last scrolled.
        bool has_scrolled = false;
    };
    using Key = std::pair<std::size_t, std::size_t>; ///< A screen, and the player whose copy it is.

    void update_states(const WorldView& view, std::span<const std::uint16_t> seats, bool is_cut);
    void place(ScreenView& copy, std::size_t player, bool is_shared) const;
    std::shared_ptr<ScreenView> screen_at(render::Vec2 window_position) const;
    bool touch(const render::TouchEvent& touch);
    void drag(ScreenView& screen, PointerDrag& pointer, render::Vec2 window_position);
    void move_focus(ScreenView& screen, std::size_t player, const std::shared_ptr<Element>& button);
    void press(ScreenView& screen, std::size_t player, const Element& button, const ui::Actions& actions);
    bool perform(ScreenView& screen, std::size_t player, const ui::Actions& actions, const Element* button = nullptr);
    void play(ui::Ref sound);

    const Presenter& presenter_;
    std::shared_ptr<WidgetContext> context_;
    const sim::Game& game_;
    Audio& audio_;
    std::vector<std::pair<Sound, SoundOptions>> sounds_; ///< For each of Interface::sounds.
    std::vector<bool> was_played_;                       ///< In this frame.
    PassClock clock_;
    std::vector<std::vector<ScreenState>> states_; ///< By player, then by screen.
    std::uint64_t screens_opened_ = 0;
    std::map<Key, std::shared_ptr<ScreenView>> copies_;
    std::vector<std::shared_ptr<ScreenView>> front_first_;
    std::optional<PointerDrag> pointer_;
    std::vector<PendingAction> pending_actions_;
};

} // namespace tactus::client
