#pragma once

#include "client/app/core/app.h"
#include "client/present/presenter.h"
#include "client/present/screens/screen_input.h"
#include "client/ui/touch_layer.h"

namespace tactus::client {

/// Takes the events that belong to the game, and gives each local player's controls. It goes in a UiLayer.
class PlayerControls : public ParentSized {
public:
    PlayerControls(const App& app, std::shared_ptr<const content::LoadedGame> game, GameScreens& screens);

    /// Tells the session what its players hold. The presenter shows them in the order of their seats.
    void send(net::ClientSession& session, const std::optional<WorldView>& view, const Presenter& presenter,
              float seconds);
    /// Call after the session has updated. A tap is held until a tick has taken it.
    void note_tick(std::uint64_t tick);
    /// While a menu is open, nothing is held.
    void set_suspended(bool suspended);
    bool shows_touch_controls() const { return touch_->visible(); }
    /// Where the first player points, in the window; none while they aim with a stick.
    const std::optional<render::Vec2>& pointer() const { return pointer_; }
    /// What a local player presses for one of the game's buttons, on the device that they last used.
    std::string name_of_button(std::size_t player, std::size_t button) const;

    bool on_event(const render::Event& event) override;

private:
    void load_schemes(std::size_t players);
    render::Vec2 aim_of(std::size_t player, const sim::Controls& controls, const WorldView& view, std::uint16_t seat,
                        const CameraView& camera_view);

    const App& app_;
    std::shared_ptr<const content::LoadedGame> game_;
    GameScreens& screens_;
    std::vector<Scheme> schemes_;
    LocalInput input_;
    ScreenInput screen_input_;
    std::shared_ptr<TouchLayer> touch_;
    std::optional<render::Vec2> pointer_; ///< In the window. None while the first player aims with a stick.
    std::vector<std::optional<render::Vec2>> stick_aims_; ///< Each player's last direction.
    std::uint32_t settings_revision_ = 0;
    std::uint64_t tick_ = 0;
    bool is_suspended_ = false;
};

} // namespace tactus::client
