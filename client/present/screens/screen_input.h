#pragma once

#include "client/input/local_input.h"
#include "client/present/screens/game_screens.h"

namespace tactus::client {

/// Turns what local players press into gestures on a game's screens, and keeps those presses from the game.
class ScreenInput {
public:
    ScreenInput(LocalInput& input, GameScreens& screens) : input_(input), screens_(screens) {}

    /// Call it after the input has handled an event, or with none after a change of touch. True if a screen took it.
    bool follow(const render::Event* event);
    /// Call it every frame. A direction that is held repeats.
    void update(float seconds);

private:
    struct Repeat {
        std::size_t control = 0;
        float seconds_left = 0;
    };

    bool follow_press(LocalInput::Press press, const render::Event* event);
    /// Whose key or gamepad it is, when no player has it bound.
    std::optional<std::size_t> presser_of(const render::Event& event) const;
    void withhold_modal_presses();

    LocalInput& input_;
    GameScreens& screens_;
    std::map<std::size_t, Repeat> repeats_; ///< By player.
};

} // namespace tactus::client
