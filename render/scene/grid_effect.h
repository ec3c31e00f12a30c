#pragma once

#include "render/draw/texture.h"

#include <functional>
#include <limits>

namespace tactus::render {

class Renderer;

/// Draws a subtree into a texture, lays a grid over the view, and moves the grid's points.
class GridEffect {
public:
    /// How far a grid point moves, in the node's units, given its place (0 to 1 across the view) and the seconds so
    /// far.
    using Displacement = std::function<Vec2(Vec2 place, float seconds)>;
    static constexpr float endless = std::numeric_limits<float>::infinity();

    GridEffect(IVec2 cells, Displacement displacement, float seconds = endless);

    /// Sways rows sideways and columns up and down, with `waves` crests across the view.
    static std::shared_ptr<GridEffect> wave(Vec2 amplitude, float waves, float hertz, float seconds = endless);
    /// Jolts every grid point at random, 30 times a second. With one cell the picture shakes as a whole.
    static std::shared_ptr<GridEffect> shake(float amplitude, float seconds = endless, IVec2 cells = {8, 6});

    void advance(float seconds) { elapsed_ += seconds; }
    bool finished() const { return elapsed_ >= duration_; }
    void draw(Renderer& renderer, const std::function<void()>& draw_subtree);

private:
    IVec2 cells_;
    Displacement displacement_;
    float duration_;
    float elapsed_ = 0;
    TexturePtr picture_;
};

} // namespace tactus::render
