#include "client/present/art/loaded_art.h"

#include "client/source/world_view.h"

namespace tactus::client {
namespace {

/// An empty box counts for nothing.
render::Rect join(const render::Rect& a, const render::Rect& b) {
    if (a.empty() || b.empty()) {
        return a.empty() ? b : a;
    }
    return hull(a, b);
}

render::Color swapped(render::Color color, const content::PaletteDef& palette) {
    const std::uint32_t opaque =
        std::uint32_t{color.r} << 24U | std::uint32_t{color.g} << 16U | std::uint32_t{color.b} << 8U | 0xFFU;
    const auto swap = std::ranges::lower_bound(palette.swaps, opaque, {}, &content::PaletteDef::Swap::from);
    return swap != palette.swaps.end() && swap->from == opaque ? from_rgba(swap->to) * render::Color{.a = color.a}
                                                               : color;
}

/// With no palette, every pixel becomes white.
render::TexturePtr recolor(render::Image image, const content::PaletteDef* palette) {
    for (render::Color& pixel : image.pixels()) {
        if (pixel.a != 0) {
            pixel = palette != nullptr ? swapped(pixel, *palette) : render::Color{.a = pixel.a};
        }
    }
    return render::make_texture(std::move(image));
}

std::vector<render::SpriteFrame> cut_pictures(const content::SheetArt& sheet, const render::TexturePtr& texture) {
    std::vector<render::SpriteFrame> pictures;
    for (const content::SheetArt::Picture& picture : sheet.pictures) {
        render::SpriteFrame& frame = pictures.emplace_back();
        for (const content::sheet::Part& part : picture.parts) {
            frame.parts.push_back({.texture = texture,
                                   .source = render::to_float(to_render(part.source)),
                                   .offset = to_float(part.position),
                                   .flip = {part.flip_x, part.flip_y}});
        }
    }
    return pictures;
}

std::shared_ptr<render::TileSet> cut_tiles(const content::TilesetArt& art,
                                           const std::vector<render::TexturePtr>& textures) {
    auto tiles = std::make_shared<render::TileSet>();
    for (const content::TileArt& tile : art.tiles) {
        const render::IRect place = to_render(tile.place);
        tiles->add(tile.id, {textures[tile.image], to_render(tile.source), place.origin(), place.size()});
        std::vector<render::TileFrame> frames;
        frames.reserve(tile.animation.size());
        for (const content::map::TileFrame& frame : tile.animation) {
            frames.push_back({frame.tile, frame.milliseconds});
        }
        if (!frames.empty()) {
            tiles->animate(tile.id, std::move(frames));
        }
    }
    return tiles;
}

} // namespace

render::Rect bounds_of(const render::SpriteFrame& frame) {
    render::Rect bounds;
    for (const render::FramePart& part : frame.parts) {
        bounds = join(bounds, make_rect(part.offset, part.size()));
    }
    return bounds;
}

Result<std::shared_ptr<const LoadedArt>> LoadedArt::load(std::shared_ptr<const content::Art> art) {
    auto loaded_art = std::make_shared<LoadedArt>();
    loaded_art->art_ = art ? std::move(art) : std::make_shared<const content::Art>();
    for (const content::ImageArt& image : loaded_art->art_->images) {
        auto pixels = render::decode_png(image.png);
        if (!pixels) {
            return Error{"image " + std::to_string(loaded_art->textures_.size() + 1) +
                         " cannot be read: " + pixels.error().message};
        }
        loaded_art->textures_.push_back(render::make_texture(std::move(*pixels)));
    }
    for (const content::SheetArt& sheet : loaded_art->art_->sheets) {
        loaded_art->pictures_.push_back(cut_pictures(sheet, loaded_art->textures_[sheet.image]));
    }
    for (const content::TilesetArt& tiles : loaded_art->art_->tilesets) {
        loaded_art->tile_sets_.push_back(cut_tiles(tiles, loaded_art->textures_));
    }
    return std::shared_ptr<const LoadedArt>(std::move(loaded_art));
}

std::shared_ptr<render::TileSet> LoadedArt::make_tile_set(const content::TilesetArt& tiles) const {
    return cut_tiles(tiles, textures_);
}

const content::SheetArt::Action* LoadedArt::action_of(content::SpriteRef sprite) const {
    const bool exists = sprite.sheet < art_->sheets.size() && sprite.action < art_->sheets[sprite.sheet].actions.size();
    return exists ? &art_->sheets[sprite.sheet].actions[sprite.action] : nullptr;
}

const render::FontPtr& LoadedArt::map_font(const std::string& family) const {
    constexpr std::size_t most_families = 32; // Each searches the system's fonts, and keeps its own glyphs.
    const bool has_room = map_fonts_.size() < most_families || map_fonts_.contains(family);
    const auto [entry, is_new] = map_fonts_.try_emplace(has_room ? family : "sans-serif");
    if (is_new) {
        entry->second = render::system_font(map_font_size, entry->first);
    }
    return entry->second;
}

std::size_t LoadedArt::palette_named(std::string_view name) const {
    const std::vector<content::PaletteDef>& palettes = art_->presentation.palettes;
    const auto found = std::ranges::find(palettes, name, &content::PaletteDef::name);
    return found == palettes.end() ? own_colors : static_cast<std::size_t>(found - palettes.begin());
}

const std::vector<render::SpriteFrame>& LoadedArt::pictures_of(std::uint16_t sheet, std::size_t palette) const {
    const std::vector<content::PaletteDef>& palettes = art_->presentation.palettes;
    if (palette != all_white && palette >= palettes.size()) {
        return pictures_[sheet];
    }
    if (const auto found = recolored_.find({sheet, palette}); found != recolored_.end()) {
        return found->second;
    }
    const render::Image& image = textures_[art_->sheets[sheet].image]->image();
    if (recolored_pixels_ + std::ssize(image.pixels()) > content::art_limits::pixels) {
        return pictures_[sheet];
    }
    recolored_pixels_ += std::ssize(image.pixels());
    return recolored_[{sheet, palette}] =
               cut_pictures(art_->sheets[sheet], recolor(image, palette == all_white ? nullptr : &palettes[palette]));
}

const render::SpriteFrame* LoadedArt::frame(content::SpriteRef sprite, std::size_t index, std::size_t palette) const {
    const auto* action = action_of(sprite);
    if (action == nullptr) {
        return nullptr;
    }
    return &pictures_of(sprite.sheet, palette)[action->frames[std::min(index, action->frames.size() - 1)].frame];
}

const render::SpriteFrame* LoadedArt::frame_at(content::SpriteRef sprite, double ticks, std::size_t palette) const {
    const auto* action = action_of(sprite);
    if (action == nullptr) {
        return nullptr;
    }
    double length = 0;
    for (const content::sheet::Step& step : action->frames) {
        length += step.ticks;
    }
    double left = action->loops ? std::fmod(ticks, length) : ticks;
    std::size_t index = 0;
    for (; index < action->frames.size() && left >= action->frames[index].ticks; ++index) {
        left -= action->frames[index].ticks;
    }
    return frame(sprite, index, palette);
}

render::Rect LoadedArt::bounds(content::SpriteRef sprite) const {
    render::Rect bounds;
    const auto* action = action_of(sprite);
    for (std::size_t index = 0; action != nullptr && index < action->frames.size(); ++index) {
        bounds = join(bounds, bounds_of(*frame(sprite, index)));
    }
    return bounds;
}

render::Animation LoadedArt::centered(content::SpriteRef sprite) const {
    render::Animation animation;
    const render::Rect box = bounds(sprite);
    const auto* action = action_of(sprite);
    for (std::size_t index = 0; action != nullptr && index < action->frames.size(); ++index) {
        render::SpriteFrame& copy = animation.frames.emplace_back(*frame(sprite, index));
        copy.size = box.size();
        copy.seconds = static_cast<float>(action->frames[index].ticks);
        for (render::FramePart& part : copy.parts) {
            part.offset -= box.origin();
        }
    }
    return animation;
}

} // namespace tactus::client
