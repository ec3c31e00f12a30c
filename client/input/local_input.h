#pragma once

#include "client/input/held_inputs.h"
#include "client/input/scheme.h"
#include "render/input/events.h"
#include "sim/input.h"

#include <set>
#include <utility>

namespace tactus::client {

/// What fingers are holding on the screen.
struct TouchControls {
    render::Vec2 stick; ///< -1 to 1.
    std::uint16_t buttons = 0;
};

/// Turns keys, gamepads and touches into each local player's controls.
///
/// One player has every gamepad. With more, gamepads go to the last players, so that the first keeps the keyboard, and
/// a key that two players have bound belongs to the later. A player who joins by a gamepad keeps that one.
class LocalInput {
public:
    static constexpr float dead_zone = 0.25F;

    /// One of a player's controls, as a Scheme numbers them, has gone down.
    struct Press {
        std::size_t player = 0;
        std::size_t control = 0;
    };

    /// One for each local player.
    void set_schemes(const std::vector<Scheme>& schemes);
    std::size_t player_count() const { return players_.size(); }
    /// Counts a gamepad as one of the players', even if it is unplugged later.
    void add_pad(int pad);
    /// None for a gamepad that is left over.
    std::optional<std::size_t> owner_of(int pad) const;
    /// The gamepad that a player last pressed, or else the first that is theirs.
    std::optional<int> pad_of(std::size_t player) const;
    /// Whether nobody plays with it: it is left over, or a lone player has been using another.
    bool is_spare(int pad) const;
    /// Keeps a gamepad for the next player to be added, and leaves those who have one theirs.
    void keep_for_newcomer(int pad);
    /// The room had no seat for them.
    void forget_newcomers();

    /// True if the event is some player's control.
    bool handle(const render::Event& event);
    /// The screen belongs to the first player.
    void set_touch(const TouchControls& touch);
    void release_all();
    /// Takes up what is down, after events have gone elsewhere. Nothing counts as pressed.
    void resume(const HeldInputs& actual);
    /// Lets go of what is no longer down, whose release has gone elsewhere.
    void keep_within(const HeldInputs& actual);

    /// Those of the last event or change of touch.
    std::vector<Press> take_presses() { return std::exchange(presses_, {}); }
    bool is_held(std::size_t player, std::size_t control) const;
    /// Whether the last thing that a player pressed was on a gamepad.
    bool uses_pad(std::size_t player) const { return player < players_.size() && players_[player].uses_pad; }
    bool uses_keys(std::size_t player) const { return player < players_.size() && players_[player].uses_keys; }
    /// Leaves a button out of the controls until it has been let go.
    void withhold(std::size_t player, std::size_t control);
    /// The same, for all of a player's controls.
    void withhold(std::size_t player);

    /// What is held now, without an aim point.
    sim::Controls controls(std::size_t player) const;

private:
    struct Control {
        std::vector<render::Key> keys;
        std::vector<PadInput> pad;
    };
    struct Player {
        std::vector<Control> controls;
        std::uint16_t withheld = 0; ///< Bits of buttons.
        bool uses_pad = false;
        bool uses_keys = false;
        std::optional<int> last_pad;
    };

    /// From 0 to 1.
    float strength(std::size_t player, std::size_t control) const;
    std::vector<bool> held() const;
    void restore_released();
    bool apply(const render::Event& event);

    std::vector<Player> players_;
    std::vector<Press> presses_;
    HeldInputs held_;
    std::map<int, std::size_t> kept_pads_; ///< Their players, by number.
    TouchControls touch_;
};

} // namespace tactus::client
