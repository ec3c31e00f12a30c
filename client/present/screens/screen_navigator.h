#pragma once

#include "client/present/audio/audio.h"
#include "client/present/even_pixels.h"
#include "client/present/screens/screen_view.h"

namespace tactus::client {

/// What a player does to a screen, whichever device they hold. The first four are in the order of a Scheme's.
enum class Gesture : std::uint8_t { left, right, up, down, confirm, back, page_up, page_down, next, previous };

/// What some keys and buttons mean on any screen, however the game has bound them.
std::optional<Gesture> usual_gesture(const render::Event& event);

// Of a direction that is held.
inline constexpr float first_repeat_seconds = 0.4F;
inline constexpr float repeat_seconds = 0.11F;

/// Works screens, a game's or the client's own: moves their focus, presses their buttons, scrolls their lists and edits
/// their fields. A subclass says which are up.
class ScreenNavigator : public EvenPixels {
public:
    /// Something that a screen wants of the source or of the client.
    struct PendingAction {
        std::size_t player = 0;
        ui::Action::Kind kind = ui::Action::Kind::send;
        ui::Ref target = ui::none;
        std::vector<sim::Cell> arguments;
        std::string name;
        const WidgetContext* context = nullptr; ///< Of the screen.
    };

    std::vector<PendingAction> take_pending_actions() { return std::exchange(pending_actions_, {}); }

    /// The front modal screen of a local player, which has their controls; or null.
    ScreenView* modal_of(std::size_t player) const;
    bool has_modal() const;

    // Each is false if no screen had a use for it.
    bool steer(std::size_t player, Gesture gesture);
    bool press_button(std::size_t player, std::size_t button);
    /// Takes touches, the mouse and its wheel; and while a field is being edited, the keyboard.
    bool point(const render::Event& event);

protected:
    explicit ScreenNavigator(Audio& audio) : audio_(audio) {}

    virtual bool takes_input() const = 0;
    virtual void open_or_close(const ScreenView& screen, const PendingAction& action) = 0;
    /// Whether a touch beside a screen does what `back` does.
    virtual bool goes_back_beside(const ScreenView& /*screen*/) const { return true; }

    void load_sounds(const content::LoadedGame& game, const ui::Interface& interface);
    /// Each sound plays once a frame at most.
    void play(ui::Ref sound);
    void begin_frame();
    /// Call it once the screens have been shown. It ends an edit that is over, and starts one that a field asks for.
    void follow_editing();
    void defer(PendingAction action) { pending_actions_.push_back(std::move(action)); }

    std::vector<std::shared_ptr<ScreenView>> front_first_;

private:
    /// A finger or the mouse that is down on a screen.
    struct PointerDrag {
        enum class Job : std::uint8_t { press, scroll, slide };

        std::int64_t touch = 0;
        std::weak_ptr<ScreenView> screen;
        std::weak_ptr<Element> button;
        render::Vec2 landed; ///< In the window.
        render::Vec2 anchor; ///< On the screen, where it landed or last scrolled.
        Job job = Job::press;
        std::optional<double> slid_to;
    };
    struct Edit {
        std::weak_ptr<ScreenView> screen;
        std::shared_ptr<Element> button;
        std::shared_ptr<render::TextField> field;
        std::size_t player = 0;
        std::size_t recalled = 0; ///< Lines back in the history.
        bool is_submitted = false;
        bool skips_text = true; ///< The key that began it may type a letter too.
    };
    enum class Outcome : std::uint8_t { cancelled, kept, submitted };

    // screen_navigator.cpp
    void move_focus(ScreenView& screen, std::size_t player, const std::shared_ptr<Element>& button);
    void step(ScreenView& screen, std::size_t player, render::Vec2 way);
    void turn_page(ScreenView& screen, std::size_t player, float way);
    void press(ScreenView& screen, std::size_t player, const Element& button, const ui::Actions& actions,
               std::optional<double> value = {});
    /// Confirm is 0, and left and right are -1 and 1. False if that means nothing to its control, or it has none.
    bool adjust(ScreenView& screen, std::size_t player, const std::shared_ptr<Element>& button, int way);
    /// `value` is the new one of the button's control.
    bool perform(ScreenView& screen, std::size_t player, const ui::Actions& actions, const Element* button = nullptr,
                 std::optional<double> value = {});

    // pointing.cpp
    std::shared_ptr<ScreenView> screen_at(render::Vec2 window_position) const;
    bool turn_wheel(const render::WheelEvent& wheel);
    bool touch(const render::TouchEvent& touch);
    void drag(ScreenView& screen, PointerDrag& pointer, render::Vec2 window_position);
    void slide(ScreenView& screen, PointerDrag& pointer, render::Vec2 window_position);
    void tap(ScreenView& screen, PointerDrag& pointer, render::Vec2 window_position);

    // editing.cpp
    void begin_edit(ScreenView& screen, std::size_t player, const std::shared_ptr<Element>& button);
    void end_edit(Outcome outcome);
    bool edit(const render::Event& event);
    bool edit_with_key(ScreenView& screen, const render::KeyEvent& key);
    void recall(const ScreenView& screen, bool is_older);
    /// Whether a field is being edited, on a screen that nothing has covered.
    bool is_editing_in_front() const;

    Audio& audio_;
    std::vector<std::pair<Sound, SoundOptions>> sounds_; ///< For each of Interface::sounds.
    std::vector<bool> was_played_;                       ///< In this frame.
    std::optional<PointerDrag> pointer_;
    std::optional<Edit> edit_;
    std::vector<PendingAction> pending_actions_;
};

} // namespace tactus::client
