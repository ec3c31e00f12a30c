#pragma once

#include "render/draw/texture.h"

#include <map>
#include <string>
#include <vector>

namespace tactus::render {

struct FramePart {
    TexturePtr texture;
    Rect source; ///< Texels.
    Vec2 offset; ///< Of the part's top left from the frame's.
    Flip flip;
    Color color;

    Vec2 size() const { return flip.diagonal ? Vec2{source.height, source.width} : source.size(); }
};

/// One picture, made of parts that are drawn in order. Parts may reach outside the size.
struct SpriteFrame {
    std::vector<FramePart> parts;
    /// Flipping mirrors the parts about the middle of this. Leave it at zero, with offsets measured from a pivot, for a
    /// sprite that stands and flips on that pivot.
    Vec2 size;
    float seconds = 0.1F; ///< How long an animation shows it.

    static SpriteFrame of(const TexturePtr& texture, const Rect& source, float seconds = 0.1F) {
        return {{{.texture = texture, .source = source}}, source.size(), seconds};
    }
    static SpriteFrame of(const TexturePtr& texture) { return of(texture, texture->bounds()); }
};

struct Animation {
    std::vector<SpriteFrame> frames;

    double seconds() const;
    /// The frame that shows after some time. Past the end, a loop starts again and anything else holds its last frame.
    std::size_t index_at(double time, bool loop) const;
};

/// By name. Sprites share one.
using Animations = std::map<std::string, Animation, std::less<>>;

} // namespace tactus::render
