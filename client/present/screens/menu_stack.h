#pragma once

#include "client/present/screens/screen_navigator.h"
#include "client/present/widgets/client_values.h"
#include "sim/world.h"

namespace tactus::client {

/// Shows the client's own menus, or those that the game has in their place, over its parent. Those that are opened form
/// a stack, of which the last shows; those with a `when` show while it holds. Any device works them, and while one is
/// modal, nothing beneath gets a press.
class MenuStack : public ScreenNavigator {
public:
    ~MenuStack() override;
    MenuStack(const MenuStack&) = delete;
    MenuStack& operator=(const MenuStack&) = delete;

    ClientValues values;
    /// The world that the game's theme and menus read. Without one, they read the game's first.
    std::function<std::optional<WorldView>()> current_view;
    /// If it is set, it sees each event first, and true takes the event.
    std::function<bool(const render::Event&)> intercept;

    /// From now on the menus have this game's theme, wording and replacements, and its screens have the values.
    void set_game(std::shared_ptr<const content::LoadedGame> game, std::shared_ptr<WidgetContext> context);
    /// Null until there is one.
    const std::shared_ptr<const content::LoadedGame>& game() const { return game_; }
    const std::shared_ptr<WidgetContext>& game_context() const { return game_context_; }
    WidgetContext& own_context() { return own_context_; }
    /// The wording of "menus.KEY", or else nothing.
    std::string word(std::string_view key, WidgetContext::Arguments arguments = {}) const;

    /// Does nothing for a name that no menu has. `on_close` is called as it closes, for whatever reason.
    void open(std::string_view name, std::function<void()> on_close = {});
    void close_top();
    void close_all();
    std::size_t depth() const { return stack_.size(); }
    bool is_on_top(std::string_view name) const { return !stack_.empty() && stack_.back().name == name; }
    bool is_on_button(render::Vec2 window_position) const;
    /// For when a menu comes up over someone who is playing: presses count again only after a lull.
    void ignore_mashing() { lull_seconds_ = 0; }

    enum class LastDevice : std::uint8_t { keyboard, pad, finger };
    LastDevice last_device() const { return last_device_; }

    bool on_event(const render::Event& event) override;

protected:
    explicit MenuStack(Audio& audio);

    /// Takes whatever a menu asks for, but for opening and closing.
    virtual void perform(const PendingAction& action) = 0;

    void on_parent_size(render::Vec2 size) override { set_content_size(size); }
    void update(float seconds) override;

private:
    /// One that has been opened.
    struct Page {
        std::string name;          ///< Of a menu; or else it is one of the game's screens.
        ui::Ref screen = ui::none; ///< That one.
        std::shared_ptr<ScreenView> copy;
        std::function<void()> on_close;
    };
    struct Found {
        const ui::Screen* screen = nullptr;
        const WidgetContext* context = nullptr;
    };

    bool takes_input() const override { return true; }
    void open_or_close(const ScreenView& /*screen*/, const PendingAction& action) override { defer(action); }
    bool goes_back_beside(const ScreenView& screen) const override { return screen.declared().when == ui::none; }

    Found find(std::string_view name) const;
    void link(WidgetContext& context);
    void choose_subjects();
    void show_copy(std::shared_ptr<ScreenView>& copy, Found found, float seconds);
    void show(float seconds);
    /// Performs what is pending. False if nothing was.
    bool perform_pending();
    void note_device(const render::Event& event);
    bool is_mashing(const render::Event& event);
    std::optional<Gesture> gesture_of(const render::Event& event);
    bool take(const render::Event& event);

    WidgetContext own_context_;
    std::shared_ptr<const content::LoadedGame> game_;
    std::shared_ptr<WidgetContext> game_context_;
    std::optional<sim::World> first_world_; ///< Of the game, if its menus have needed it.
    WorldView own_view_;
    WorldView game_view_;
    Subject own_subject_;
    Subject game_subject_;

    std::vector<Page> stack_;
    std::map<std::string, std::shared_ptr<ScreenView>> conditional_; ///< Those with a `when`, by name.

    LastDevice last_device_ = LastDevice::keyboard;
    std::array<int, 2> stick_{};  ///< The way that each axis of a left stick is pushed.
    std::optional<Gesture> held_; ///< On a gamepad.
    float seconds_to_repeat_ = 0;
    float lull_seconds_ = HUGE_VALF; ///< Since the last press that was ignored.
};

} // namespace tactus::client
