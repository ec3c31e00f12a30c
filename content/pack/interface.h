#pragma once

#include "base/result.h"
#include "content/game/art.h"
#include "sim/game.h"

#include <span>

// A game's screens, HUD and wording, as its art stores them.

namespace tactus::content {

namespace ui {
struct Font;
} // namespace ui

std::vector<std::uint8_t> encode_interface(const ui::Interface& interface);

/// Takes bytes from anywhere. Null if they are not well formed; what they hold is still to be checked.
std::shared_ptr<const ui::Interface> decode_interface(std::span<const std::uint8_t> bytes);

/// Whatever passes can be shown with no further checks of its indices, sizes or depth.
Result<void> check_interface(const ui::Interface& interface, const Art& art, const sim::Game& logic);

/// Whether it starts as a TrueType or OpenType file does, and holds all of its tables. The rest is FreeType's to judge.
bool is_font_file(std::span<const std::uint8_t> bytes);

/// How many glyphs a grid font's image has room for.
std::size_t cells_of_font(const ui::Font& font, const ImageArt& image);

/// Of UTF-8.
std::size_t character_count(std::string_view text);

} // namespace tactus::content
