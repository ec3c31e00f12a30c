#pragma once

#include "content/game/geometry.h"
#include "sim/fixed.h"

namespace tactus::content::sheet {

/// A piece of the sheet's image.
struct Part {
    Rect source;
    sim::Vec2 position; ///< Of its top left. A flip turns it over in place.
    bool flip_x = false;
    bool flip_y = false;
};

/// A frame of an action, and how long it shows.
struct Step {
    std::uint32_t frame = 0;
    std::uint32_t ticks = 1;
    friend bool operator==(Step, Step) = default;
};

} // namespace tactus::content::sheet
