#pragma once

#include "content/game/art.h"
#include "render/nodes/animation.h"
#include "render/text/font.h"
#include "render/tiles/tile_set.h"

#include <map>
#include <string_view>

namespace tactus::client {

/// A game's or a map's art, as textures, sprite frames and tile sets.
class LoadedArt {
public:
    // A palette is an index in Presentation::palettes, or one of these.
    static constexpr std::size_t own_colors = SIZE_MAX;
    static constexpr std::size_t all_white = SIZE_MAX - 1;

    /// Null gives a LoadedArt with nothing in it, for a game whose art was left out.
    static Result<std::shared_ptr<const LoadedArt>> load(std::shared_ptr<const content::Art> art);

    const content::Art& art() const { return *art_; }
    const render::TexturePtr& texture(std::uint32_t image) const { return textures_[image]; }
    const std::shared_ptr<render::TileSet>& tile_set(std::uint32_t index) const { return tile_sets_[index]; }
    /// For tiles that are not among the art's own tilesets, but of its images.
    std::shared_ptr<render::TileSet> make_tile_set(const content::TilesetArt& tiles) const;

    /// For a map's texts, which scale it: outlines are rasterised at the size that they reach the screen.
    const render::FontPtr& map_font(const std::string& family) const;
    static constexpr float map_font_size = 100;

    /// `own_colors` if the game has none of that name.
    std::size_t palette_named(std::string_view name) const;

    // A frame's parts are placed from its origin. Null if there is no such sheet.
    const render::SpriteFrame* frame(content::SpriteRef sprite, std::size_t index,
                                     std::size_t palette = own_colors) const;
    const render::SpriteFrame* frame_at(content::SpriteRef sprite, double ticks,
                                        std::size_t palette = own_colors) const;
    /// What all frames of an action cover.
    render::Rect bounds(content::SpriteRef sprite) const;
    /// An action with each frame centred in its size, and lasting as many seconds as it has ticks.
    render::Animation centered(content::SpriteRef sprite) const;

private:
    const content::SheetArt::Action* action_of(content::SpriteRef sprite) const;
    const std::vector<render::SpriteFrame>& pictures_of(std::uint16_t sheet, std::size_t palette) const;

    std::shared_ptr<const content::Art> art_;
    std::vector<render::TexturePtr> textures_;
    std::vector<std::vector<render::SpriteFrame>> pictures_; ///< By sheet.
    std::vector<std::shared_ptr<render::TileSet>> tile_sets_;
    /// By sheet and palette. Each is made when it is first drawn, until they are as large as a game's art may be.
    mutable std::map<std::pair<std::uint16_t, std::size_t>, std::vector<render::SpriteFrame>> recolored_;
    mutable std::int64_t recolored_pixels_ = 0;
    mutable std::map<std::string, render::FontPtr> map_fonts_; ///< By family.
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
