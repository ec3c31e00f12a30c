#pragma once

#include "content/game/art.h"
#include "content/game/interface.h"

#include <span>
#include <string_view>

namespace tactus::content {

/// Whether it starts as a TrueType or OpenType file does, and holds all of its tables. The rest is FreeType's to judge.
bool is_font_file(std::span<const std::uint8_t> bytes);

/// How many glyphs a grid font's image has room for.
std::size_t cells_of_font(const ui::Font& font, const ImageArt& image);

/// Of UTF-8.
std::size_t character_count(std::string_view text);

} // namespace tactus::content
