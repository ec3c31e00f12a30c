#pragma once

#include "render/nodes/animation.h"
#include "render/tiles/parallax_layer.h"

namespace tactus::render {

/// A picture, or a looping animation, that can repeat without end and drift: a background.
class ImageLayer : public ParallaxLayer {
public:
    explicit ImageLayer(const TexturePtr& texture) : ImageLayer(Animation{{SpriteFrame::of(texture)}}) {}
    explicit ImageLayer(Animation animation);

    void set_repeat(bool x, bool y) {
        repeat_x_ = x;
        repeat_y_ = y;
    }
    /// Pixels a second.
    void set_drift(Vec2 velocity) { drift_ = velocity; }

protected:
    void draw_scenery(Renderer& renderer) override;

private:
    Animation animation_;
    Vec2 drift_;
    bool repeat_x_ = false;
    bool repeat_y_ = false;
};

} // namespace tactus::render
