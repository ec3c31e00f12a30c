#include "client/ui/style.h"

#include "render/draw/renderer.h"
#include "render/text/utf8.h"

namespace tactus::client::style {

void draw_panel(render::Renderer& renderer, const render::Rect& box) {
    const auto [x, y, width, height] = box;
    renderer.fill_rect({x + 2, y + height, width - 2, 2}, veil);
    renderer.fill_rect({x + width, y + 2, 2, height}, veil);
    renderer.fill_rect({x + 1, y + 1, width - 2, height - 2}, panel);
    renderer.fill_rect({x + 1, y, width - 2, 1}, edge);
    renderer.fill_rect({x + 1, y + height - 1, width - 2, 1}, edge);
    renderer.fill_rect({x, y + 1, 1, height - 2}, edge);
    renderer.fill_rect({x + width - 1, y + 1, 1, height - 2}, edge);
}

std::shared_ptr<render::Label> add_label(render::Node& parent, const render::FontPtr& font, std::string_view words,
                                         render::Color color) {
    auto label = parent.add<render::Label>(font, words);
    label->set_color(color);
    label->set_shadow(ink);
    return label;
}

void pin(render::Node& node, render::Vec2 at, render::Vec2 anchor) {
    node.set_position(render::rounded(at - node.content_size() * node.scale() * anchor));
}

std::string shortened(std::string_view words, std::size_t characters) {
    std::u32string all = render::decode_utf8(words);
    const std::u32string_view dots = U"...";
    if (all.size() > characters && characters > dots.size()) {
        const std::size_t kept = characters - dots.size();
        all.replace(kept / 3, all.size() - kept, dots);
    }
    return render::encode_utf8(all);
}

} // namespace tactus::client::style
