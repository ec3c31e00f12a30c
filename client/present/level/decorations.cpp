#include "client/present/level/decorations.h"

#include "client/source/world_view.h"

#include <algorithm>

namespace tactus::client {
namespace {

using render::Rect;
using render::Transform;
using render::Vec2;

Transform place_of(const content::Decoration& decoration) {
    return Transform::translation(to_float(decoration.position + decoration.pivot)) *
           Transform::rotation(to_float(decoration.rotation));
}

Rect own_box_of(const content::Decoration& decoration) {
    return make_rect(-to_float(decoration.pivot), to_float(decoration.size));
}

/// How much of the spare room lies before a text.
float lean_of(content::map::Text::Align align) {
    return static_cast<float>(static_cast<int>(align)) / 2;
}

} // namespace

Decorations::Decorations(const std::vector<content::Decoration>& decorations,
                         std::shared_ptr<const LoadedArt> loaded_art, const render::TileSet& tiles)
    : decorations_(decorations), loaded_art_(std::move(loaded_art)), tiles_(tiles) {
    for (const content::Decoration& decoration : decorations) {
        by_top_.push_back({place_of(decoration).apply(own_box_of(decoration)), by_top_.size()});
        tallest_ = std::max(tallest_, by_top_.back().box.height);
    }
    std::ranges::sort(by_top_, {}, [](const Entry& entry) { return entry.box.y; });
}

std::vector<std::size_t> Decorations::find(const Rect& area) const {
    std::vector<std::size_t> found;
    auto entry = std::ranges::lower_bound(by_top_, area.y - tallest_, {}, [](const Entry& it) { return it.box.y; });
    for (; entry != by_top_.end() && entry->box.y < area.bottom(); ++entry) {
        if (!entry->box.intersection(area).empty()) {
            found.push_back(entry->index);
        }
    }
    std::ranges::sort(found);
    return found;
}

std::optional<TilePicture> Decorations::picture_of(const content::Decoration& decoration) const {
    const render::TileImage* image =
        decoration.text ? nullptr : tiles_.appearance(id_of(decoration.tile), milliseconds()).image;
    if (image == nullptr) {
        return std::nullopt;
    }
    TilePicture picture{place_of(decoration),
                        {.texture = image->texture.get(),
                         .source = render::to_float(image->source),
                         .destination = own_box_of(decoration),
                         .flip = flip_of(decoration.tile),
                         .color = {.a = render::to_channel(255 * to_float(decoration.opacity))}}};
    picture.ground_y = picture.box().bottom();
    return picture;
}

std::vector<TilePicture> Decorations::pictures_in(const Rect& area) const {
    std::vector<TilePicture> pictures;
    for (const std::size_t index : find(area)) {
        if (const std::optional<TilePicture> picture = picture_of(decorations_[index])) {
            pictures.push_back(*picture);
        }
    }
    return pictures;
}

void Decorations::draw_text(render::Renderer& renderer, std::size_t index) {
    const content::Decoration& decoration = decorations_[index];
    const content::map::Text& text = *decoration.text;
    const Rect box = own_box_of(decoration);
    const float scale = static_cast<float>(text.pixel_size) / LoadedArt::map_font_size;
    std::shared_ptr<render::Label>& label = labels_[index];
    if (!label) {
        constexpr float line_ems = 1.17F; // As in most faces that have no gap between lines.
        const render::FontPtr& font = loaded_art_->map_font(text.font_family);
        label = std::make_shared<render::Label>(font, text.text);
        label->set_leading(std::ceil(line_ems * static_cast<float>(text.pixel_size) - 0.1F) / scale -
                           font->line_height());
        label->set_wrap_width(text.wraps ? box.width / scale : 0);
        label->set_align(static_cast<render::Align>(text.align_x));
        label->set_style({text.is_bold, text.is_italic, text.is_underlined, text.is_struck_out});
        label->set_scale(scale);
        label->set_color(to_render(text.color) *
                         render::Color{.a = render::to_channel(255 * to_float(decoration.opacity))});
        label->set_anchor({});
        const Vec2 spare = box.size() - label->content_size() * scale;
        label->set_position(box.origin() + spare * Vec2{lean_of(text.align_x), lean_of(text.align_y)});
    }
    const Transform outer = renderer.state().transform;
    const render::IRect area = renderer.area();
    renderer.state().transform = outer * place_of(decoration);
    renderer.set_area(renderer.pixels_under(box)); // As in Tiled, what does not fit is cut off.
    label->visit(renderer);
    renderer.set_area(area);
    renderer.state().transform = outer;
}

void Decorations::draw_scenery(render::Renderer& renderer) {
    for (const std::size_t index : find(renderer.visible_rect())) {
        if (decorations_[index].text) {
            draw_text(renderer, index);
        } else if (const std::optional<TilePicture> picture = picture_of(decorations_[index])) {
            picture->draw(renderer);
        }
    }
}

} // namespace tactus::client
