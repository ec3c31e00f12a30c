#include "client/present/widgets/animated_picture.h"

#include "render/draw/renderer.h"

namespace tactus::client {
namespace {

/// A run of texels along one axis, and where it goes.
struct Strip {
    float source = 0;
    float source_length = 0;
    float place = 0;
    float length = 0;
};

std::vector<Strip> slice(float source, float source_length, float place, float length, float border) {
    constexpr float least_tile = 4; // A middle thinner than this has no pattern to keep.
    constexpr float most_tiles = 64;
    const float edge = std::floor(std::min({border, (source_length - 1) / 2, length / 2}));
    const float tile = source_length - 2 * edge;
    const float middle = length - 2 * edge;
    std::vector<Strip> strips{{source, edge, place, edge},
                              {source + source_length - edge, edge, place + length - edge, edge}};
    if (tile < least_tile || middle > tile * most_tiles) {
        strips.push_back({source + edge, tile, place + edge, middle});
        return strips;
    }
    for (int index = 0; static_cast<float>(index) * tile < middle; ++index) {
        const float done = static_cast<float>(index) * tile;
        const float part = std::min(tile, middle - done);
        strips.push_back({source + edge, part, place + edge + done, part});
    }
    return strips;
}

} // namespace

bool AnimatedPicture::choose(const ui::Picture& picture, const Subject& subject, ui::Ref palette) {
    loaded_art_ = &subject.context->loaded_art();
    palette_ = palette;
    if (picture.image != ui::none) {
        sprite_ = {};
        image_ = render::SpriteFrame::of(loaded_art_->texture(picture.image));
        bounds_ = bounds_of(image_);
        return true;
    }
    const std::optional<sim::Cell> choice = picture.choice == ui::none ? 0 : read(picture.choice, subject);
    const bool is_listed = choice && *choice >= 0 && *choice < std::ssize(picture.actions);
    const std::uint16_t action = is_listed ? picture.actions[static_cast<std::size_t>(*choice)] : sim::no_index;
    if (picture.sheet != sprite_.sheet || action != sprite_.action) {
        sprite_ = {picture.sheet, action};
        image_ = {};
        ticks_ = 0;
        // An empty slot keeps the room that a full one would take.
        const bool borrows_size = action == sim::no_index && !picture.actions.empty();
        bounds_ = loaded_art_->bounds({picture.sheet, borrows_size ? std::ranges::min(picture.actions) : action});
    }
    return choice.has_value();
}

void AnimatedPicture::pass(double ticks, std::optional<double> frame) {
    ticks_ += ticks;
    held_frame_ = frame ? std::optional(static_cast<std::size_t>(std::clamp(*frame, 0.0, 1e6))) : std::nullopt;
}

const render::SpriteFrame* AnimatedPicture::frame() const {
    if (sprite_.sheet == sim::no_index) {
        return image_.parts.empty() ? nullptr : &image_;
    }
    const std::size_t palette = palette_ == ui::none ? LoadedArt::own_colors : palette_;
    return held_frame_ ? loaded_art_->frame(sprite_, *held_frame_, palette)
                       : loaded_art_->frame_at(sprite_, ticks_, palette);
}

void AnimatedPicture::draw(render::Renderer& renderer, const render::Rect& box, bool flips, render::Color tint) const {
    const render::SpriteFrame* shown = frame();
    if (shown == nullptr || bounds_.empty()) {
        return;
    }
    const float scale = box.width / bounds_.width;
    for (const render::FramePart& part : shown->parts) {
        const render::Vec2 offset = part.offset - bounds_.origin();
        const render::Vec2 place{flips ? bounds_.width - offset.x - part.size().x : offset.x, offset.y};
        renderer.draw({.texture = part.texture.get(),
                       .source = part.source,
                       .destination = make_rect(box.origin() + place * scale, part.size() * scale),
                       .flip = {part.flip.x != flips, part.flip.y},
                       .color = tint});
    }
}

void AnimatedPicture::draw_sliced(render::Renderer& renderer, const render::Rect& box, float border) const {
    const render::SpriteFrame* shown = frame();
    if (shown == nullptr || shown->parts.empty()) {
        return;
    }
    const render::FramePart& part = shown->parts.front();
    const std::vector<Strip> columns = slice(part.source.x, part.source.width, box.x, box.width, border);
    for (const Strip& row : slice(part.source.y, part.source.height, box.y, box.height, border)) {
        for (const Strip& column : columns) {
            if (row.length > 0 && column.length > 0) {
                renderer.draw({.texture = part.texture.get(),
                               .source = {column.source, row.source, column.source_length, row.source_length},
                               .destination = {column.place, row.place, column.length, row.length}});
            }
        }
    }
}

} // namespace tactus::client
