#pragma once

#include "client/input/scheme.h"

namespace tactus::client {

enum class Device : std::uint8_t { keyboard, pad };

/// One of a local player's controls, as a Scheme numbers them.
struct PlayerControl {
    std::size_t player = 0;
    std::size_t control = 0;

    friend bool operator==(PlayerControl, PlayerControl) = default;
};

/// The controls that mean something in a game, in the order in which to list them.
std::vector<std::size_t> used_controls(const content::LoadedGame& game, Device device);

std::vector<std::string> inputs_of(const Rebindings& changes, const content::LoadedGame& game, PlayerControl control,
                                   Device device);

/// Gives a control these keys, or these gamepad inputs, and no others. No other control changes.
void rebind(Rebindings& changes, const content::LoadedGame& game, PlayerControl control, Device device,
            std::vector<std::string> inputs);

/// The other controls that an input works. Players share the keyboard, but each has a gamepad of their own.
std::vector<PlayerControl> other_uses(const Rebindings& changes, const content::LoadedGame& game, std::size_t players,
                                      PlayerControl control, Device device, const std::string& input);

void reset_bindings(Rebindings& changes, const sim::Game& game, std::size_t player);

} // namespace tactus::client
