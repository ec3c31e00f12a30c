#pragma once

#include "render/scene/node.h"

#include <functional>

namespace tactus::client {

/// How a level repeats. A lap is the offset of one of its copies, in level pixels.
struct Wrap {
    render::Rect bounds;
    bool x = false;
    bool y = false;

    bool repeats() const { return x || y; }

    /// The lap that takes `point` nearest to `goal`.
    render::Vec2 lap_toward(render::Vec2 point, render::Vec2 goal) const {
        const render::Vec2 gap = goal - point;
        return {x ? std::round(gap.x / bounds.width) * bounds.width : 0,
                y ? std::round(gap.y / bounds.height) * bounds.height : 0};
    }

    /// Calls `visit` with each lap in which `box` meets `area`.
    template <typename Visitor>
    void for_each_lap(const render::Rect& box, const render::Rect& area, const Visitor& visit) const {
        const Laps across = laps_between(area.x - box.right(), area.right() - box.x, x ? bounds.width : 0);
        const Laps down = laps_between(area.y - box.bottom(), area.bottom() - box.y, y ? bounds.height : 0);
        for (int row = 0; row < down.count; ++row) {
            for (int column = 0; column < across.count; ++column) {
                visit((render::Vec2{across.first, down.first} + render::to_float(render::IVec2{column, row})) *
                      bounds.size());
            }
        }
    }

private:
    struct Laps {
        float first = 0;
        int count = 0;
    };

    static Laps laps_between(float least, float most, float length) {
        constexpr float most_laps = 24; // Bounds the work for a tiny level, or a view from far away.
        if (length == 0) {
            return {0, least <= 0 && most >= 0 ? 1 : 0};
        }
        const float first = std::ceil(least / length);
        const float count = std::floor(most / length) - first + 1;
        return {first + std::floor(std::fmax(count - most_laps, 0.0F) / 2),
                static_cast<int>(std::fmin(count, most_laps))};
    }
};

/// Draws its children again in each other lap that shows.
class Repeater : public render::Node {
public:
    Wrap wrap;

protected:
    void draw(render::Renderer& renderer) override;
};

/// Calls `paint`, with the renderer moved, for each lap in which a level or what sticks out of it can be seen.
void draw_laps(render::Renderer& renderer, const Wrap& wrap, const std::function<void(render::Vec2 lap)>& paint);

} // namespace tactus::client
