#pragma once

#include "render/draw/texture.h"
#include "render/scene/node.h"

namespace tactus::client {

/// Keeps the pixel art within its box even, at a scale that is no whole number. It is drawn at the next whole scale and
/// then shrunk, so that all pixels are as wide, and only one screen pixel between two is a blend.
class EvenPixels : public render::Node {
protected:
    void draw_subtree(render::Renderer& renderer) override;

private:
    render::TexturePtr picture_;
};

} // namespace tactus::client
