#include "client/ui/banner.h"

#include "client/ui/style.h"

namespace tactus::client {

Banner::Banner(const render::FontPtr& font)
    : plate_(add<render::Rectangle>(render::Vec2{}, render::ShapeStyle{style::panel})),
      label_(style::add_label(*plate_, font, "", style::alarm)) {
    plate_->set_visible(false);
}

void Banner::set_text(std::string_view text) {
    label_->set_text(text);
    plate_->set_visible(!text.empty());
}

void Banner::update(float /*seconds*/) {
    constexpr render::Vec2 inset{6, 4};
    label_->set_position(inset);
    label_->set_wrap_width(content_size().x - 2 * inset.x);
    plate_->set_content_size({content_size().x, label_->content_size().y + 2 * inset.y});
}

} // namespace tactus::client
