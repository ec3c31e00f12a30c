#pragma once

#include "render/geometry.h"

namespace tactus::render {

enum class ScaleMode : std::uint8_t {
    integer, ///< The largest whole multiple that fits, with bars. Like `fit` in a window too small for one.
    fit,     ///< As large as fits, with bars.
    expand,  ///< The scale of `integer`, but the world grows to fill the window.
};

/// How the world (the space that scenes lie in) sits in the window.
struct Viewport {
    Vec2 size;       ///< World units.
    IRect area;      ///< The pixels that the world covers.
    float scale = 1; ///< Pixels per world unit.
    Vec2 pixels_per_point{1, 1};

    /// Without a design size, a world unit is a window point.
    static Viewport make(IVec2 window_size, IVec2 pixel_size, IVec2 design_size, ScaleMode mode);

    Transform world_to_pixels() const;
    Vec2 window_to_world(Vec2 point) const;
    Vec2 world_to_window(Vec2 point) const;

    friend bool operator==(const Viewport&, const Viewport&) = default;
};

} // namespace tactus::render
