#include "client/present/widgets/element.h"

#include <numbers>

namespace tactus::client {
namespace {

using Kind = ui::Widget::Kind;
using render::Vec2;
using ui::Property;

constexpr Vec2 usual_bar{48, 4};
constexpr float control_height = 9;
constexpr Vec2 bare_text_padding{3, 0}; // Where it has a background, and no padding of its own.
constexpr float bob_height = 1.5F;

float gaps(std::size_t count, float gap) {
    return count == 0 ? 0 : gap * static_cast<float>(count - 1);
}

Vec2 text_margin(const ComputedStyle& look) {
    const bool needs_one = look.color(Property::background).a != 0 && !look.has(Property::padding_left);
    return needs_one ? bare_text_padding * look.number(Property::text_scale, 1) : Vec2{};
}

} // namespace

Vec2 Element::anchor_share(ui::Anchor otherwise) const {
    const ui::Anchor anchor = widget_.anchor == ui::Anchor::unset ? otherwise : widget_.anchor;
    const auto index = static_cast<int>(anchor == ui::Anchor::pointer ? ui::Anchor::center : anchor);
    return render::to_float(render::IVec2{index % 3, index / 3}) / 2;
}

void Element::put(Vec2 place, Vec2 share) {
    const double cycle = look_.number(Property::bob);
    const auto bob = cycle > 0 ? static_cast<float>(std::sin(age_ / cycle * 2 * std::numbers::pi)) * bob_height : 0;
    const Vec2 offset{look_.number(Property::offset_x), look_.number(Property::offset_y) + bob};
    set_position(rounded(place + offset - content_size() * share));
}

bool Element::can_stretch() const {
    return widget_.anchor == ui::Anchor::unset && widget_.kind != Kind::picture && widget_.kind != Kind::icons;
}

float Element::length_in(Property side, float room, bool may_stretch) const {
    const float wanted = side == Property::width ? wanted_.x : wanted_.y;
    if (look_.has(side)) {
        return fills(side) ? room : wanted;
    }
    return may_stretch && can_stretch() ? room : side == Property::width ? std::min(wanted, room) : wanted;
}

std::size_t Element::columns() const {
    return widget_.kind == Kind::grid ? widget_.columns : 1;
}

Vec2 Element::pictures_size() const {
    const Vec2 one = picture_.size() * static_cast<float>(widget_.scale);
    const float width =
        one.x * static_cast<float>(icons_) + gaps(static_cast<std::size_t>(icons_), look_.number(Property::gap));
    return {std::max(width, 0.0F), one.y};
}

void Element::measure_width() {
    const float gap = look_.number(Property::gap);
    float content = 0;
    for (const auto& child : shown_) {
        content = widget_.kind == Kind::row ? content + child->wanted_.x : std::max(content, child->wanted_.x);
    }
    switch (widget_.kind) {
    case Kind::text:
        content = std::ceil(text_width_ * label_->scale().x) + 2 * text_margin(look_).x;
        break;
    case Kind::picture:
    case Kind::icons:
        content = pictures_size().x;
        break;
    case Kind::bar:
        content = usual_bar.x;
        break;
    case Kind::row:
        content += gaps(shown_.size(), gap);
        break;
    case Kind::grid:
        content = content * static_cast<float>(columns()) + gaps(columns(), gap);
        break;
    default:
        break;
    }
    const float given = look_.number(Property::width, ui::fill);
    wanted_.x = given >= 0 ? given : std::max(content, 0.0F) + look_.padding().x;
}

void Element::share_row(float width) {
    float spare = width - gaps(shown_.size(), look_.number(Property::gap));
    float all_wanted = 0;
    for (const auto& child : shown_) {
        all_wanted += child->wanted_.x;
    }
    // Where there is too little room and nothing asks for what is left, text gives way by wrapping.
    const bool has_filler =
        std::ranges::any_of(shown_, [](const auto& child) { return child->fills(Property::width); });
    const bool wraps = !has_filler && all_wanted > spare;
    const auto is_flexible = [&](const Element& child) {
        const bool can_wrap = (child.widget_.kind == Kind::text || child.widget_.kind == Kind::column) &&
                              !child.look_.has(Property::width) && !child.widget_.button;
        return child.fills(Property::width) ||
               (wraps && can_wrap && child.wanted_.x > width / static_cast<float>(shown_.size()));
    };
    float flexible = 0;
    for (const auto& child : shown_) {
        flexible += is_flexible(*child) ? 1.0F : 0.0F;
        spare -= is_flexible(*child) ? 0 : child->wanted_.x;
    }
    for (const auto& child : shown_) {
        const float share = is_flexible(*child) ? std::floor(std::max(spare, 0.0F) / flexible--) : 0;
        spare -= share;
        child->take_width(is_flexible(*child) ? share : child->wanted_.x);
    }
}

void Element::take_width(float width) {
    width_ = width;
    const float inside = look_.inside({width, 0}).width;
    const float gap = look_.number(Property::gap);
    if (widget_.kind == Kind::row) {
        share_row(inside);
    } else {
        const float cell = std::floor(std::max(inside - gaps(columns(), gap), 0.0F) / static_cast<float>(columns()));
        for (const auto& child : shown_) {
            child->take_width(child->length_in(Property::width, cell, widget_.kind != Kind::stack));
        }
    }

    float content = 0;
    for (const auto& child : shown_) {
        content = widget_.kind == Kind::column ? content + child->wanted_.y : std::max(content, child->wanted_.y);
    }
    if (widget_.kind == Kind::text) {
        const float room = (inside - 2 * text_margin(look_).x) / label_->scale().x;
        label_->set_wrap_width(room < text_width_ && !is_field() ? std::max(room, 1.0F) : 0);
        content = label_->content_size().y * label_->scale().y;
    } else if (widget_.kind == Kind::picture || widget_.kind == Kind::icons) {
        content = pictures_size().y;
    } else if (widget_.kind == Kind::bar) {
        content = usual_bar.y;
    } else if (widget_.kind == Kind::slider || widget_.kind == Kind::toggle) {
        content = control_height;
    } else if (widget_.kind == Kind::column) {
        content += gaps(shown_.size(), gap);
    } else if (widget_.kind == Kind::grid) {
        const std::size_t rows = (shown_.size() + columns() - 1) / columns();
        content = content * static_cast<float>(rows) + gaps(rows, gap);
    }
    const float given = look_.number(Property::height, ui::fill);
    wanted_.y = given >= 0 ? given : std::max(content, 0.0F) + look_.padding().y;
    wanted_.y = std::min(wanted_.y, look_.number(Property::max_height, wanted_.y));
}

void Element::take_height(float height) {
    set_content_size({width_, height});
    if (!interior_) {
        return;
    }
    const render::Rect inside = look_.inside(content_size());
    interior_->set_position(inside.origin());
    interior_->set_content_size(inside.size());
    if (widget_.kind == Kind::text) {
        place_text(inside);
    } else if (widget_.kind == Kind::row || widget_.kind == Kind::column) {
        place_line(inside);
    } else {
        place_cells(inside);
    }
    interior_->set_clips(overflow_ > 0 || is_field());
    if (editor_) {
        editor_->set_scale(label_->scale());
        editor_->set_content_size(inside.size() / label_->scale().x);
    }
}

void Element::settle_scroll(float overflow) {
    const bool stays_at_end = widget_.follows_end && scroll_ >= overflow_;
    overflow_ = std::max(overflow, 0.0F);
    scroll_ = stays_at_end ? overflow_ : std::clamp(scroll_, 0.0F, overflow_);
}

void Element::place_text(const render::Rect& inside) {
    const float lean =
        look_.has(Property::align) ? look_.number(Property::align) / 2 : anchor_share(ui::Anchor::left).x;
    const Vec2 size = label_->content_size() * label_->scale();
    const float margin = text_margin(look_).x;
    // A speech that is longer than its box rolls up as it is revealed.
    const float shown = label_->shown_height() * label_->scale().y;
    overflow_ = widget_.reveal.raw > 0 ? std::max(shown - inside.height, 0.0F) : 0;
    label_->set_align(static_cast<render::Align>(std::lround(lean * 2)));
    label_->set_position(rounded(Vec2{margin + (inside.width - 2 * margin - size.x) * lean,
                                      widget_.button ? (inside.height - size.y) / 2 : -overflow_}));
}

void Element::place_line(const render::Rect& inside) {
    const bool is_row = widget_.kind == Kind::row;
    const float gap = look_.number(Property::gap);
    const float lean = look_.number(Property::align) / 2;
    float spare = (is_row ? inside.width : inside.height) - gaps(shown_.size(), gap);
    float fillers = 0;
    for (const auto& child : shown_) {
        const bool is_filler = !is_row && child->fills(Property::height);
        fillers += is_filler ? 1.0F : 0.0F;
        spare -= is_row ? child->width_ : is_filler ? 0 : child->wanted_.y;
    }
    settle_scroll(-spare);
    spare = std::max(spare, 0.0F);

    float along = (is_row ? std::floor(spare * lean) : 0) - scroll_;
    for (const auto& child : shown_) {
        const Vec2 share = child->anchor_share(ui::Anchor::center);
        if (is_row) {
            child->take_height(child->length_in(Property::height, inside.height, child->widget_.kind == Kind::box));
            child->put({along, inside.height * share.y}, {0, share.y});
        } else {
            const float extra = child->fills(Property::height) ? std::floor(spare / fillers--) : 0;
            const float side = child->widget_.anchor == ui::Anchor::unset ? lean : share.x;
            spare -= extra;
            child->take_height(child->length_in(Property::height, extra, false));
            child->put({inside.width * side, along}, {side, 0});
        }
        along += (is_row ? child->content_size().x : child->content_size().y) + gap;
    }
}

void Element::place_cells(const render::Rect& inside) {
    const bool is_grid = widget_.kind == Kind::grid;
    const float gap = is_grid ? look_.number(Property::gap) : 0;
    Vec2 cell = inside.size();
    if (is_grid) {
        const std::size_t rows = (shown_.size() + columns() - 1) / columns();
        cell = {std::floor((inside.width - gaps(columns(), gap)) / static_cast<float>(columns())), 0};
        for (const auto& child : shown_) {
            cell.y = std::max(cell.y, child->wanted_.y);
        }
        settle_scroll(cell.y * static_cast<float>(rows) + gaps(rows, gap) - inside.height);
    }
    for (std::size_t index = 0; index < shown_.size(); ++index) {
        Element& child = *shown_[index];
        const std::size_t row = is_grid ? index / columns() : 0;
        const Vec2 corner =
            Vec2{static_cast<float>(index % columns()), static_cast<float>(row)} * (cell + Vec2{gap, gap});
        const Vec2 share = child.anchor_share(ui::Anchor::center);
        child.take_height(child.length_in(Property::height, cell.y, is_grid));
        child.put(corner + cell * share - Vec2{0, scroll_}, share);
    }
}

void Element::scroll_into_sight() {
    render::Rect box = box_in_parent();
    for (Element* list = outer_; list != nullptr; list = list->outer_) {
        const bool is_row = list->widget_.kind == Kind::row;
        float& start = is_row ? box.x : box.y;
        const float end = is_row ? box.right() : box.bottom();
        const float room = is_row ? list->interior_->content_size().x : list->interior_->content_size().y;
        const float scroll =
            std::clamp(list->scroll_ + std::min(start, std::max(end - room, 0.0F)), 0.0F, list->overflow_);
        start -= scroll - std::exchange(list->scroll_, scroll);
        box = make_rect(box.origin() + list->interior_->position() + list->position(), box.size());
    }
}

const Element& Element::list_without(const Element& other, bool is_across) const {
    const auto holds_other = [&](const Element* list) {
        const Element* outer = other.outer_;
        while (outer != nullptr && outer != list) {
            outer = outer->outer_;
        }
        return outer == list;
    };
    const Element* found = this;
    for (const Element* list = outer_; list != nullptr && !holds_other(list); list = list->outer_) {
        if (list->overflow_ > 0 && (list->widget_.kind == Kind::row) == is_across) {
            found = list;
        }
    }
    return *found;
}

Element* Element::find_list(const std::function<bool(const Element&)>& wanted) {
    for (const auto& child : shown_) {
        if (Element* list = child->find_list(wanted)) {
            return list;
        }
    }
    return overflow_ > 0 && !label_ && wanted(*this) ? this : nullptr;
}

bool Element::has_buttons() const {
    return std::ranges::any_of(shown_, [](const auto& child) { return child->widget_.button || child->has_buttons(); });
}

bool Element::scroll_by(Vec2 pixels) {
    const float scroll = std::clamp(scroll_ + (widget_.kind == Kind::row ? pixels.x : pixels.y), 0.0F, overflow_);
    return std::exchange(scroll_, scroll) != scroll;
}

} // namespace tactus::client
