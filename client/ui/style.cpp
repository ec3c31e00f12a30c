#include "client/ui/style.h"

#include "render/text/utf8.h"

namespace tactus::client::style {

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
