#pragma once

#include "base/result.h"
#include "content/game/art.h"
#include "sim/game.h"

#include <span>

// A game's screens, HUD and wording, as its art stores them.

namespace tactus::content {

/// A reader without it would find no terms.
inline constexpr const char* screen_code_feature = "screen_code";
bool has_screen_code(const Art& art);

std::vector<std::uint8_t> encode_interface(const ui::Interface& interface);

/// Takes bytes from anywhere. Null if they are not well formed; what they hold is still to be checked.
std::shared_ptr<const ui::Interface> decode_interface(std::span<const std::uint8_t> bytes);

/// Turns the values of screens that the first release stored into code, which is still to be checked.
Result<void> translate_stored_terms(Art& art, const sim::Game& logic);

/// Whatever passes can be shown with no further checks of its indices, sizes or depth.
Result<void> check_interface(const ui::Interface& interface, const Art& art, const sim::Game& logic);

} // namespace tactus::content
