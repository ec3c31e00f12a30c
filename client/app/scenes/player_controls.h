#pragma once

#include "client/app/core/app.h"
#include "client/present/presenter.h"
#include "client/present/screens/screen_input.h"
#include "client/ui/touch_layer.h"

namespace tactus::client {

/// Takes the events that belong to the game, and gives each local player's controls. It goes in a UiLayer.
class PlayerControls : public ParentSized {
public:
    /// The presenter shows the session's players in the order of their seats.
    PlayerControls(App& app, net::ClientSession& session, const Presenter& presenter, GameScreens& screens);

    /// Call it every frame, before the session's update.
    void send(const std::optional<WorldView>& view, float seconds);

    /// Asks for one more local player, for whom a spare gamepad has been pressed.
    std::function<void()> on_join;

    /// While a menu is open, nothing is held. What is still down when it closes is held again.
    void set_suspended(bool suspended);
    std::size_t player_count() const { return schemes_.size(); }
    bool shows_touch_controls() const { return touch_->visible(); }
    /// Where the first player points, in the window; none while they aim with a stick.
    const std::optional<render::Vec2>& pointer() const { return pointer_; }
    /// What a local player presses for one of the game's buttons, on the device that they last used.
    std::string name_of_button(std::size_t player, std::size_t button) const;
    /// Likewise, to move: "WASD", the arrows or a stick. Empty if they have nothing to move with.
    std::string name_of_moves(std::size_t player) const;

    bool on_event(const render::Event& event) override;

protected:
    void on_exit() override;

private:
    void load_schemes(std::size_t players);
    bool shows_pad(std::size_t player, const content::InputBinding& binding) const;
    std::string name_of_control(std::size_t player, std::size_t control) const;
    void take_up_held(const WorldView& view);
    /// True if the event was a press that asks to join.
    bool join(const render::Event& event);
    sim::Controls held_by(std::size_t player) const;
    /// Called after every change too, so that the session sees a tap that starts and ends within a frame.
    void send_held();
    render::Vec2 aim_of(std::size_t player, const sim::Controls& controls, const WorldView& view, std::uint16_t seat,
                        const CameraView& camera_view);

    App& app_;
    net::ClientSession& session_;
    const Presenter& presenter_;
    std::shared_ptr<const content::LoadedGame> game_;
    GameScreens& screens_;
    std::vector<Scheme> schemes_;
    LocalInput input_;
    ScreenInput screen_input_;
    std::shared_ptr<TouchLayer> touch_;
    std::optional<render::Vec2> pointer_; ///< In the window. None while the first player aims with a stick.
    std::vector<std::optional<render::Vec2>> stick_aims_; ///< Each player's last direction.
    std::vector<render::IVec2> aims_;                     ///< Each player's, in the level.
    std::uint32_t settings_revision_ = 0;
    bool is_suspended_ = false;
    bool has_missed_events_ = true;             ///< They went to a menu, or to the scene before a reload.
    std::vector<std::uint16_t> buttons_before_; ///< That each player held when it was suspended.
    bool has_used_keys_ = false;
    float seconds_since_join_ = HUGE_VALF;
    std::set<int> pads_that_asked_;
};

} // namespace tactus::client
