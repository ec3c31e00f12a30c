#pragma once

#include "render/scene/node.h"

#include <functional>
#include <map>
#include <set>

namespace tactus::client {

/// Steers a free camera: W, A, S and D, a drag or the left stick move it; the wheel, + and -, a pinch or the triggers
/// zoom.
class Panner : public render::Node {
public:
    render::Camera camera;
    render::Rect bounds; ///< The camera's centre stays in this.
    float least_zoom = 0.25F;
    float most_zoom = 8;
    float points_per_unit = 1; ///< Window points that one pixel of the level takes at a zoom of 1.
    bool takes_arrows = false;
    /// Called before each move.
    std::function<void()> on_grab;

    bool on_event(const render::Event& event) override;
    bool on_key(const render::KeyEvent& key) override;
    bool on_touch(const render::TouchEvent& touch) override;

protected:
    void update(float seconds) override;

private:
    /// Moves the picture by some window points, and magnifies it about a window position.
    void steer(render::Vec2 shift, float factor, std::optional<render::Vec2> about = {});

    std::set<render::Key> keys_;
    std::map<render::PadAxis, float> axes_;
    std::map<std::int64_t, render::Vec2> touches_;
};

} // namespace tactus::client
