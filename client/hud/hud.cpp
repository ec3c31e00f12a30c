#include "client/hud/hud.h"

#include "client/ui/style.h"
#include "render/draw/renderer.h"
#include "render/nodes/sprite.h"

namespace tactus::client {
namespace {

using Kind = content::Widget::Kind;
using render::Vec2;

constexpr Vec2 text_padding{3, 1}; // Only where there is a background.

Vec2 share_of(content::Anchor anchor) {
    const auto index = static_cast<int>(anchor);
    return render::to_float(render::IVec2{index % 3, index / 3}) / 2;
}

/// Keeps text readable over any scenery: dark round light letters, and light round dark ones.
void draw_outline(render::Renderer& renderer, render::Label& label) {
    const Vec2 position = label.position();
    const render::Color color = label.color();
    const bool is_dark = std::max({color.r, color.g, color.b}) < 110;
    label.set_color((is_dark ? render::white : style::ink) * render::Color{.a = color.a});
    for (const Vec2 side : {Vec2{-1, 0}, Vec2{1, 0}, Vec2{0, -1}, Vec2{0, 1}, Vec2{1, 1}}) {
        label.set_position(position + side * label.scale());
        label.visit(renderer);
    }
    label.set_position(position);
    label.set_color(color);
}

} // namespace

HudWidget::HudWidget(const content::Widget& widget, std::shared_ptr<const Gallery> gallery, const render::FontPtr& font)
    : widget_(widget), gallery_(std::move(gallery)), icon_box_(gallery_->bounds(widget.sprite)) {
    if (widget.kind == Kind::text) {
        label_ = add<render::Label>(font);
        label_->set_color(from_rgba(widget.color));
        label_->set_scale(static_cast<float>(widget.text_scale));
        label_->set_align(static_cast<render::Align>(static_cast<int>(widget.anchor) % 3));
        label_->set_position(widget.background == 0 ? Vec2{} : text_padding * label_->scale());
    }
}

void HudWidget::show(const Subject& subject) {
    ticks_ = subject.view.ticks();
    set_visible(holds(widget_.when, subject) && read_values(subject));
}

bool HudWidget::read_values(const Subject& subject) {
    if (widget_.kind == Kind::text) {
        const std::optional<std::string> text = text_of(widget_.text, subject);
        if (text && *text != label_->text()) {
            label_->set_text(*text);
            set_content_size(label_->content_size() * label_->scale() + label_->position() * 2);
        }
        return text && !text->empty();
    }
    const std::optional<double> value = read_number(widget_.value, subject);
    const std::optional<double> max = read_number(widget_.max, subject);
    if (!value || !max) {
        return false;
    }
    value_ = widget_.kind == Kind::sprite ? 1 : *value;
    max_ = *max;
    if (widget_.kind == Kind::bar) {
        set_content_size(to_float(widget_.size));
        return true;
    }
    const double places = widget_.empty_sprite.sheet == sim::no_index ? value_ : std::max(value_, max_);
    icons_ = static_cast<int>(std::clamp<double>(std::ceil(places), 0, content::Widget::max_icons));
    const float spacing = to_float(widget_.spacing);
    set_content_size(
        {std::max((icon_box_.width + spacing) * static_cast<float>(icons_) - spacing, 0.0F), icon_box_.height});
    return true;
}

void HudWidget::draw_icon(render::Renderer& renderer, content::SpriteRef sprite, float x) const {
    if (const render::SpriteFrame* frame = gallery_->frame_at(sprite, ticks_)) {
        render::draw_frame(renderer, *frame, Vec2{x, 0} - icon_box_.origin(), false, false, from_rgba(widget_.color));
    }
}

void HudWidget::draw(render::Renderer& renderer) {
    if (widget_.background != 0) {
        renderer.fill_rect(own_box(), from_rgba(widget_.background));
    }
    if (label_ && widget_.background == 0) {
        draw_outline(renderer, *label_);
    }
    if (widget_.kind == Kind::bar && max_ > 0) {
        const auto share = static_cast<float>(std::clamp(value_ / max_, 0.0, 1.0));
        renderer.fill_rect({0, 0, std::ceil(content_size().x * share), content_size().y}, from_rgba(widget_.color));
    }
    for (int icon = 0; icon < icons_; ++icon) {
        draw_icon(renderer, icon < value_ ? widget_.sprite : widget_.empty_sprite,
                  static_cast<float>(icon) * (icon_box_.width + to_float(widget_.spacing)));
    }
}

Hud::Hud(const sim::Game& game, const std::shared_ptr<const Gallery>& gallery, const render::FontPtr& font,
         Share share) {
    for (const content::Widget& widget : gallery->art().presentation.hud) {
        if (share == Share::all || is_personal(widget, game) == (share == Share::personal)) {
            widgets_.push_back(add<HudWidget>(widget, gallery, font));
        }
    }
}

void Hud::show(const View& view, std::optional<std::uint16_t> seat) {
    const Subject subject = Subject::of_player(view, seat);
    for (const auto& widget : widgets_) {
        widget->show(subject);
        const Vec2 anchor = share_of(widget->declared().anchor);
        style::pin(*widget, content_size() * anchor + to_float(widget->declared().offset), anchor);
    }
}

Nameplates::Nameplates(std::shared_ptr<const Gallery> gallery, render::FontPtr font)
    : gallery_(std::move(gallery)), font_(std::move(font)), pools_(gallery_->art().presentation.nameplates.size()) {}

void Nameplates::show(const View& view, std::span<const sim::Object* const> objects, const sim::Object* own) {
    constexpr std::size_t most_shown = 512; // Of each nameplate. More could not be read.
    for (std::size_t index = 0; index < pools_.size(); ++index) {
        const content::Nameplate& plate = gallery_->art().presentation.nameplates[index];
        std::vector<std::shared_ptr<HudWidget>>& pool = pools_[index];
        std::size_t used = 0;
        for (const sim::Object* object : objects) {
            if (used == most_shown || !sim::derives_from(*view.game, object->type, plate.type) ||
                (object == own && !plate.show_own)) {
                continue;
            }
            if (used == pool.size()) {
                pool.push_back(add<HudWidget>(plate.widget, gallery_, font_));
            }
            HudWidget& widget = *pool[used++];
            widget.show(Subject::of_object(view, *object));
            const render::Rect body = view.body_of(*object);
            const Vec2 foot =
                body.origin() + body.size() * share_of(plate.widget.anchor) + to_float(plate.widget.offset);
            widget.set_position(foot - rounded(widget.content_size() * Vec2{0.5F, 1}));
        }
        for (; used < pool.size(); ++used) {
            pool[used]->set_visible(false);
        }
    }
}

} // namespace tactus::client
