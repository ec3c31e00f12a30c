#pragma once

#include "base/result.h"
#include "content/game/art.h"
#include "sim/game.h"

#include <span>

// A game's screens, HUD and wording, as its art stores them.

namespace tactus::content {

std::vector<std::uint8_t> encode_interface(const ui::Interface& interface);

/// Takes bytes from anywhere. Null if they are not well formed; what they hold is still to be checked.
std::shared_ptr<const ui::Interface> decode_interface(std::span<const std::uint8_t> bytes);

/// Whatever passes can be shown with no further checks of its indices, sizes or depth.
Result<void> check_interface(const ui::Interface& interface, const Art& art, const sim::Game& logic);

} // namespace tactus::content
