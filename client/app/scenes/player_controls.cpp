#include "client/app/scenes/player_controls.h"

namespace tactus::client {
namespace {

constexpr float stick_aim_distance = 96; // Pixels from the avatar.
constexpr float join_seconds = 2;        // For the room to answer.

} // namespace

PlayerControls::PlayerControls(App& app, net::ClientSession& session, const Presenter& presenter, GameScreens& screens)
    : app_(app), session_(session), presenter_(presenter), game_(session.game()), screens_(screens),
      screen_input_(input_, screens),
      touch_(add<TouchLayer>(app.theme().font, game_->logic.buttons, presenter.presentation().touch)) {
    touch_->set_visible(false);
    touch_->on_change = [this](const TouchControls& touch) {
        input_.set_touch(touch);
        screen_input_.follow(nullptr);
        send_held();
    };
    // Over the touch controls, so that a finger on a screen's button does not aim too.
    add<render::Layer>()->event_handler = [this](const render::Event& event) {
        return !is_suspended_ && screens_.point(event);
    };
    if (game_->art && game_->art->presentation.aims_with_mouse) {
        touch_->on_aim = [this](render::Vec2 window_position) { pointer_ = window_position; };
    }
}

void PlayerControls::load_schemes(std::size_t players) {
    std::vector<Scheme> schemes;
    schemes.reserve(players);
    for (std::size_t player = 0; player < players; ++player) {
        schemes.push_back(scheme_for(*game_, app_.settings.bindings, player));
    }
    touch_->aim_buttons = 0;
    for (std::size_t button = 0; players > 0 && button < game_->logic.buttons.size(); ++button) {
        if (std::ranges::count(schemes[0][first_button + button].keys, "mouse_left") > 0) {
            touch_->aim_buttons |= static_cast<std::uint16_t>(1U << button);
        }
    }
    input_.set_schemes(schemes);
    schemes_ = std::move(schemes);
    stick_aims_.resize(players);
    aims_.resize(players);
    settings_revision_ = app_.settings_revision();
}

void PlayerControls::set_suspended(bool suspended) {
    if (suspended && !is_suspended_) {
        buttons_before_.clear();
        for (std::size_t player = 0; player < input_.player_count(); ++player) {
            buttons_before_.push_back(held_by(player).buttons);
        }
        input_.release_all();
        has_missed_events_ = true;
    }
    is_suspended_ = suspended;
}

void PlayerControls::take_up_held(const WorldView& view) {
    input_.resume(app_.held());
    buttons_before_.resize(input_.player_count());
    for (std::size_t player = 0; player < input_.player_count(); ++player) {
        // A button that went down in a menu was meant for that.
        const unsigned kept =
            buttons_before_[player] | view.current->players[session_.seats()[player]].controls.buttons;
        for (std::size_t button = 0; button < game_->logic.buttons.size(); ++button) {
            if ((kept >> button & 1U) == 0) {
                input_.withhold(player, first_button + button);
            }
        }
    }
}

bool PlayerControls::join(const render::Event& event) {
    const auto* press = std::get_if<render::PadButtonEvent>(&event);
    const std::size_t players = input_.player_count();
    if (press == nullptr || !press->down || !on_join || players == 0 || players >= UserSettings::max_local_players ||
        game_->logic.max_players == 1 || !app_.pads().contains(press->pad)) {
        return false;
    }
    if (seconds_since_join_ < join_seconds) {
        return !input_.owner_of(press->pad);
    }
    if (!input_.is_spare(press->pad)) {
        return false;
    }
    // If it has been refused, or its player has left, it is the lone player's again.
    if (!pads_that_asked_.insert(press->pad).second && players == 1) {
        return false;
    }
    input_.keep_for_newcomer(press->pad);
    seconds_since_join_ = 0;
    on_join();
    return true;
}

void PlayerControls::on_exit() {
    app_.platform().set_confines_cursor(false);
}

bool PlayerControls::on_event(const render::Event& event) {
    if (const auto* mouse = std::get_if<render::MouseMoveEvent>(&event)) {
        pointer_ = mouse->window_position;
    }
    const auto* key = std::get_if<render::KeyEvent>(&event);
    if (key != nullptr && key->down && key->alt && key->key == render::Key::enter) {
        return false;
    }
    // With the mouse as a finger, its button is not a key too.
    if (key != nullptr && key->key == render::Key::mouse_left && touch_->visible() && touch_->takes_mouse) {
        return false;
    }
    if (is_suspended_) {
        return false;
    }
    if (join(event)) {
        return true;
    }
    const bool is_bound = input_.handle(event);
    has_used_keys_ = has_used_keys_ || (key != nullptr && is_bound);
    const bool is_taken = screen_input_.follow(&event);
    send_held();
    return is_taken || is_bound;
}

std::string PlayerControls::name_of_button(std::size_t player, std::size_t button) const {
    const std::string& own_name = game_->logic.buttons[button];
    if (player >= schemes_.size() || (player == 0 && app_.is_touching())) {
        const std::vector<content::TouchControlDef>& touch = presenter_.presentation().touch;
        return touch.empty() || touch[button + 1].label.empty() ? spelled(own_name) : touch[button + 1].label;
    }
    const std::string name = name_of_control(player, first_button + button);
    return name.empty() ? spelled(own_name) : name;
}

bool PlayerControls::shows_pad(std::size_t player, const content::InputBinding& binding) const {
    // Until they press something, a player who was given a gamepad is taken to use it.
    const bool is_given_pad = player > 0 && input_.pad_of(player) && !input_.uses_keys(player);
    const bool came_by_pad = player == 0 && input_.player_count() == 1 && !has_used_keys_ && app_.uses_pad();
    return binding.keys.empty() || ((input_.uses_pad(player) || is_given_pad || came_by_pad) && !binding.pad.empty());
}

std::string PlayerControls::name_of_control(std::size_t player, std::size_t control) const {
    const content::InputBinding& binding = schemes_[player][control];
    if (!shows_pad(player, binding)) {
        return app_.key_label(binding.keys.front());
    }
    return binding.pad.empty() ? "" : app_.pad_label(binding.pad.front(), input_.pad_of(player));
}

std::string PlayerControls::name_of_moves(std::size_t player) const {
    if (player >= schemes_.size() || (shows_pad(player, schemes_[player][0]) && !input_.pad_of(player))) {
        return "";
    }
    std::array<std::string, 4> names; // Up, left, down and right, as in WASD.
    std::ranges::transform(std::array<std::size_t, 4>{2, 0, 3, 1}, names.begin(),
                           [&](std::size_t control) { return name_of_control(player, control); });
    if (names[1] == "Left" && names[3] == "Right") {
        return "←↑↓→";
    }
    if (names[1].ends_with("←")) { // A stick or the d-pad.
        return names[1].substr(0, names[1].find("←"));
    }
    const bool are_letters = std::ranges::all_of(names, [](const std::string& name) { return name.size() <= 2; });
    std::string all;
    for (const std::string& name : names) {
        all += (all.empty() || are_letters || name.empty() ? "" : "/") + name;
    }
    return all;
}

render::Vec2 PlayerControls::aim_of(std::size_t player, const sim::Controls& controls, const WorldView& view,
                                    std::uint16_t seat, const CameraView& camera_view) {
    const render::Vec2 look = render::to_float(render::IVec2{controls.axes[2], controls.axes[3]});
    if (look != render::Vec2{}) {
        stick_aims_[player] = look / length(look);
        pointer_ = player == 0 ? std::nullopt : pointer_;
    }
    if (player == 0 && pointer_) {
        return camera_view.window_to_level(*pointer_);
    }
    const sim::Object* avatar = view.avatar_of(seat);
    if (avatar == nullptr) {
        return camera_view.area().center();
    }
    const render::Vec2 ahead{static_cast<float>(avatar->facing), 0};
    return view.body_of(*avatar).center() + stick_aims_[player].value_or(ahead) * stick_aim_distance;
}

void PlayerControls::send(const std::optional<WorldView>& view, float seconds) {
    const std::span<const std::uint16_t> seats = session_.seats();
    if (seats.size() != stick_aims_.size() || settings_revision_ != app_.settings_revision()) {
        seconds_since_join_ = seats.size() != stick_aims_.size() ? HUGE_VALF : seconds_since_join_;
        load_schemes(seats.size());
    }
    for (const auto& [pad, name] : app_.pads()) {
        input_.add_pad(pad);
    }
    if (view && !is_suspended_ && !seats.empty() && std::exchange(has_missed_events_, false)) {
        take_up_held(*view);
    }
    input_.keep_within(app_.held());
    seconds_since_join_ += seconds;
    if (seconds_since_join_ >= join_seconds) {
        input_.forget_newcomers();
    }
    app_.platform().set_confines_cursor(presenter_.presentation().aims_with_mouse && !seats.empty() && !is_suspended_ &&
                                        screens_.modal_of(0) == nullptr);
    const TouchMode mode = app_.settings.touch_controls;
    touch_->takes_mouse = mode == TouchMode::on;
    touch_->set_visible(!seats.empty() && !is_suspended_ && screens_.modal_of(0) == nullptr &&
                        (mode == TouchMode::on || (mode == TouchMode::automatic && app_.is_touching())));

    screen_input_.update(seconds);
    for (std::size_t player = 0; view && presenter_.presentation().aims_with_mouse && player < seats.size(); ++player) {
        const render::Vec2 aim =
            rounded(aim_of(player, held_by(player), *view, seats[player], presenter_.camera_view(player)));
        aims_[player] = {static_cast<int>(aim.x), static_cast<int>(aim.y)};
    }
    send_held();
}

sim::Controls PlayerControls::held_by(std::size_t player) const {
    return screens_.modal_of(player) != nullptr ? sim::Controls{} : input_.controls(player);
}

void PlayerControls::send_held() {
    for (std::size_t player = 0; player < input_.player_count(); ++player) {
        sim::Controls controls = held_by(player);
        controls.aim_x = aims_[player].x;
        controls.aim_y = aims_[player].y;
        session_.set_controls(player, controls);
    }
}

} // namespace tactus::client
