#pragma once

#include "content/game/art.h"
#include "render/nodes/animation.h"
#include "render/tiles/tile_set.h"

namespace tactus::client {

/// A game's or a map's art, as textures, sprite frames and tile sets.
class Gallery {
public:
    /// Null gives a gallery with nothing in it, for a game whose art was left out.
    static Result<std::shared_ptr<const Gallery>> load(std::shared_ptr<const content::Art> art);

    const content::Art& art() const { return *art_; }
    const render::TexturePtr& texture(std::uint32_t image) const { return textures_[image]; }
    const std::shared_ptr<render::TileSet>& tile_set(std::uint32_t index) const { return tile_sets_[index]; }

    // A frame's parts are placed from its origin. Null if there is no such sheet.
    const render::SpriteFrame* frame(content::SpriteRef sprite, std::size_t index) const;
    const render::SpriteFrame* frame_at(content::SpriteRef sprite, double ticks) const;
    /// What all frames of an action cover.
    render::Rect bounds(content::SpriteRef sprite) const;
    /// An action with each frame centred in its size, and lasting as many seconds as it has ticks.
    render::Animation centered(content::SpriteRef sprite) const;

private:
    const content::SheetArt::Action* action_of(content::SpriteRef sprite) const;

    std::shared_ptr<const content::Art> art_;
    std::vector<render::TexturePtr> textures_;
    std::vector<std::vector<render::SpriteFrame>> pictures_; ///< By sheet.
    std::vector<std::shared_ptr<render::TileSet>> tile_sets_;
};

/// The box round a frame's parts.
render::Rect bounds_of(const render::SpriteFrame& frame);

inline render::IRect to_render(const content::Rect& rect) {
    return {rect.x, rect.y, rect.width, rect.height};
}

inline render::Color to_render(content::Color color) {
    return {color.r, color.g, color.b, color.a};
}

/// From 0xRRGGBBAA.
inline render::Color from_rgba(std::uint32_t rgba) {
    return render::Color::rgb(rgba >> 8U, static_cast<std::uint8_t>(rgba));
}

} // namespace tactus::client
