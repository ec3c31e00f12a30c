#pragma once

#include "content/game/presentation.h"
#include "render/geometry.h"

namespace tactus::client {

/// Moves a view as a game's camera declares. Lengths are level pixels.
class FollowCamera {
public:
    struct Target {
        render::Vec2 center;
        int facing = 1;
    };

    explicit FollowCamera(const content::CameraDef& rules) : rules_(rules) {}

    /// `ticks` have passed. Without a target it stays where it is, or at first in the middle of the level. It jumps to
    /// a target that is a whole view away.
    void update(const std::optional<Target>& target, render::Vec2 view_size, const render::Rect& level, float ticks);
    /// The next update jumps to its target, and any shake ends.
    void cut();
    void shake(float pixels);

    render::Vec2 center() const { return center_ + jolt_; }

private:
    content::CameraDef rules_;
    render::Vec2 focus_; ///< The middle of the dead zone.
    render::Vec2 center_;
    render::Vec2 jolt_;
    float shake_pixels_ = 0;
    float shake_ticks_left_ = 0;
    bool is_placed_ = false;
};

} // namespace tactus::client
