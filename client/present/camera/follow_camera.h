#pragma once

#include "content/game/presentation.h"
#include "render/geometry.h"

#include <optional>

namespace tactus::client {

/// Moves a view as a game's camera declares. Lengths are level pixels.
class FollowCamera {
public:
    struct Region {
        std::uint64_t key = 0; ///< Of its object.
        render::Rect box;
    };
    struct Target {
        render::Vec2 center;
        int facing = 1;
        render::Vec2 size;                  ///< Of a group; zero for anything else.
        std::optional<render::Vec2> leader; ///< Stays in sight when its group does not fit.
        std::optional<Region> region;
    };

    explicit FollowCamera(const content::CameraDef& rules);

    /// `ticks` have passed. Without a target it stays where it is, or at first in the middle of the level. It jumps to
    /// a target that is a whole view away, and glides from one region to the next.
    void update(const std::optional<Target>& target, render::Vec2 view_size, const render::Rect& level, float ticks);
    /// The next update jumps to its target, and any shake ends.
    void cut();
    /// Follows a change of coordinates, in which the same place is now `by` farther on.
    void shift(render::Vec2 by);
    /// Goes from here to wherever the next update finds its target, in the game's `transition_ticks`.
    void glide();
    void shake(float pixels);

    render::Vec2 center() const { return lerp(glide_from_, center_, glided()) + jolt_; }
    float zoom() const { return std::lerp(glide_from_zoom_, zoom_, glided()); }

private:
    /// From 0 to 1.
    float glided() const;
    float zoom_for(const Target& target, render::Vec2 view_size) const;
    render::Vec2 goal_for(const Target& target, render::Vec2 seen);
    render::Vec2 confine(render::Vec2 center, render::Vec2 seen, const render::Rect& level) const;

    content::CameraDef rules_;
    render::Vec2 focus_; ///< The middle of the dead zone.
    render::Vec2 center_;
    float zoom_ = 1;
    std::optional<Region> region_;
    render::Vec2 glide_from_;
    float glide_from_zoom_ = 1;
    float glide_ticks_left_ = 0;
    render::Vec2 jolt_;
    float shake_pixels_ = 0;
    float shake_ticks_left_ = 0;
    bool is_placed_ = false;
};

/// The share of the way that a slide has come, when this share of its time is left.
inline float slid(float time_left) {
    return 1 - time_left * time_left * (3 - 2 * time_left);
}

} // namespace tactus::client
