#pragma once

#include "client/platform/platform.h"

#include <string>

// What to call a key or a gamepad's button, as the player finds it marked.

namespace tactus::client {

/// Takes a binding's name: "z" is "Y" on a German keyboard, and "left_shift" is "Left shift".
std::string label_of_key(const Platform& platform, const std::string& name);

/// Takes a binding's name, such as "a" or "left_x-". The glyphs are in the built-in font.
std::string label_of_pad_input(render::PadStyle style, const std::string& name);

} // namespace tactus::client
