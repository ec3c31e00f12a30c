#pragma once

#include "base/result.h"
#include "content/import/image/image.h"

#include <cstdint>
#include <optional>
#include <span>

// Aseprite's own files, which LDtk and Tiled accept as tileset images.
namespace tactus::content {

/// Nothing if the bytes are some other kind of file.
std::optional<Rect> aseprite_canvas(std::span<const std::uint8_t> file);

/// Draws the visible layers of the first frame on clear pixels of the canvas's size.
Result<void> draw_aseprite_file(std::span<const std::uint8_t> file, Pixels& canvas);

} // namespace tactus::content
