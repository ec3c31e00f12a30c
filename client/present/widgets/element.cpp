#include "client/present/widgets/element.h"

#include "client/present/widgets/client_values.h"
#include "client/present/widgets/format_text.h"
#include "client/ui/style.h"
#include "render/draw/renderer.h"

namespace tactus::client {
namespace {

using Kind = ui::Widget::Kind;
using ui::Property;

constexpr double trail_rest_ticks = 30;
constexpr double trail_speed = 0.012; // Of a whole bar, each tick.
constexpr double ticks_between_blips = 4;

/// A subject for each repeat, in order.
std::vector<Subject> repeats_of(const ui::Repeat& repeat, const Subject& subject) {
    std::vector<Subject> repeats;
    const auto add = [&](sim::Cell value) { repeats.emplace_back(subject).locals[repeat.slot] = value; };
    if (repeat.from == ui::none) {
        for (const std::uint16_t seat : subject.view->taken_seats()) {
            add(seat + 1);
        }
    } else if (const auto from = read(repeat.from, subject), to = read(repeat.to, subject); from && to) {
        for (sim::Cell value = *from; value < *to && repeats.size() < ui::limits::repeats; ++value) {
            add(value);
        }
    }
    sort_subjects(repeats, repeat.sort_by, repeat.lowest_first);
    return repeats;
}

} // namespace

WidgetPass PassClock::start(const WorldView& view) {
    const std::optional<double> last = std::exchange(ticks_, view.ticks());
    if (!last || std::abs(view.ticks() - *last) > view.game->tick_rate) {
        return {.ticks = WidgetPass::long_ago + view.ticks(), .is_cut = true};
    }
    return {.ticks = std::abs(view.ticks() - *last)};
}

void Element::show(const Subject& subject, render::Vec2 room, WidgetPass& pass) {
    set_visible(holds(widget_.when, subject) && refresh(subject, {}, pass));
    if (visible()) {
        take_width(std::min(length_in(Property::width, room.x, false), room.x));
        take_height(std::min(length_in(Property::height, room.y, false), room.y));
    }
}

bool Element::refresh(Subject subject, const ComputedStyle& outer, WidgetPass& pass) {
    age_ += pass.ticks;
    locals_ = subject.locals;
    if (widget_.button) {
        subject.is_focused = selected();
        subject.is_disabled = !holds(widget_.button->enabled, subject);
    }
    look_ = ComputedStyle(widget_.look, outer, subject);
    if (!look_.is_whole() || !refresh_content(subject, pass)) {
        return false;
    }
    if (widget_.button) {
        pass.buttons.push_back(std::static_pointer_cast<Element>(shared_from_this()));
    }
    if (look_.has(Property::skin)) {
        const Subject& owner = owner_of_looks(subject);
        const ui::Skin& skin = owner.context->interface().skins[look_.ref(Property::skin)];
        skin_.choose(skin.picture, owner);
        skin_.pass(pass.ticks);
        skin_border_ = static_cast<float>(skin.border);
    }
    const double blink = look_.number(Property::blink);
    const bool is_dark = blink > 0 && !pass.is_cut && std::fmod(age_, blink) > blink * 0.6;
    set_opacity(is_dark ? 0 : look_.number(Property::opacity, 255) / 255);
    measure_width();
    return true;
}

bool Element::refresh_content(const Subject& subject, WidgetPass& pass) {
    switch (widget_.kind) {
    case Kind::box:
        return true;
    case Kind::text:
        return refresh_text(subject, pass);
    case Kind::bar:
        return refresh_bar(subject, pass);
    case Kind::picture:
    case Kind::icons:
        return refresh_pictures(subject, pass);
    case Kind::slider:
    case Kind::toggle:
        return refresh_range(subject);
    case Kind::client_picture: {
        const ClientValues* client = subject.context->client;
        client_picture_ = client != nullptr ? client->picture(read(widget_.value, subject).value_or(0)) : nullptr;
        return true;
    }
    default:
        refresh_children(subject, pass);
        return true;
    }
}

void Element::refresh_children(const Subject& subject, WidgetPass& pass) {
    if (!interior_) {
        interior_ = add<render::Node>();
    }
    Elements earlier = std::exchange(shown_, {});
    for (const ui::Ref child : widget_.children) {
        const std::optional<ui::Repeat>& each = subject.context->interface().widgets[child].each;
        if (!each) {
            refresh_child({child, 0}, subject, earlier, pass);
            continue;
        }
        sim::Cell rank = 0;
        for (Subject& one : pass.widgets_left > 0 ? repeats_of(*each, subject) : std::vector<Subject>()) {
            one.locals[each->slot + 1U] = rank;
            rank += rank < each->limit && refresh_child({child, one.locals[each->slot]}, one, earlier, pass) ? 1 : 0;
        }
    }
    for (const auto& gone : earlier) {
        gone->outer_ = nullptr;
        gone->remove_from_parent();
    }
}

bool Element::refresh_child(Key key, const Subject& subject, Elements& earlier, WidgetPass& pass) {
    const ui::Widget& widget = subject.context->interface().widgets[key.first];
    if (pass.widgets_left == 0) {
        return false;
    }
    --pass.widgets_left;
    if (!holds(widget.when, subject)) {
        return false;
    }
    const auto known = std::ranges::find(earlier, key, &Element::key_);
    const std::shared_ptr<Element> child = known != earlier.end() ? *known : std::make_shared<Element>(widget);
    if (!child->refresh(subject, look_, pass)) {
        return false;
    }
    if (known != earlier.end()) {
        earlier.erase(known);
    } else {
        child->key_ = key;
        child->outer_ = this;
        interior_->add_child(child);
    }
    if (child->z_order() != std::ssize(shown_)) {
        child->set_z_order(static_cast<int>(shown_.size()));
    }
    shown_.push_back(child);
    return true;
}

bool Element::refresh_text(const Subject& subject, WidgetPass& pass) {
    const std::optional<std::string> text =
        widget_.control ? text_of_control(subject) : format_text(widget_.text, subject);
    if (!text || (text->empty() && !widget_.button && !widget_.control && !look_.has(Property::height))) {
        return false;
    }
    const WidgetContext::Typeface& typeface = subject.context->typeface(look_.ref(Property::font));
    if (!label_) {
        interior_ = add<render::Node>();
        label_ = interior_->add<render::Label>(typeface.font);
    }
    if (*text != label_->text() || typeface.font != label_->font()) {
        revealed_ = *text != label_->text() ? 0 : revealed_;
        label_->set_wrap_width(0);
        label_->set_font(typeface.font);
        label_->set_leading(typeface.leading);
        label_->set_text(*text);
        text_width_ = label_->content_size().x;
    }

    // With nothing behind it: dark round light letters, and light round dark ones.
    const render::Color ink = look_.color(Property::color, render::white);
    const bool is_dark = std::max({ink.r, ink.g, ink.b}) < 110;
    const bool is_bare =
        !look_.is_backed() && !look_.has(Property::shadow) && typeface.font == subject.context->typeface(ui::none).font;
    const render::Color contrast = (is_dark ? render::white : style::ink) * render::Color{.a = ink.a};
    label_->set_ink(ink);
    const render::Color outline = look_.color(Property::outline, is_bare ? contrast : render::transparent);
    label_->set_outline(outline);
    label_->set_shadow(look_.color(Property::shadow), {1, outline.a != 0 ? 2.0F : 1.0F});
    label_->set_opacity(shows_placeholder_ ? 0.4F : 1);
    label_->set_scale(look_.number(Property::text_scale, 1));

    const auto glyphs = static_cast<double>(label_->glyph_count());
    const double rate = to_float(widget_.reveal);
    const double before = std::exchange(revealed_, rate > 0 ? std::min(revealed_ + rate * pass.ticks, glyphs) : glyphs);
    const double glyphs_a_blip = std::max(rate * ticks_between_blips, 1.0);
    if (rate > 0 && !pass.is_cut && std::ceil(before / glyphs_a_blip) < std::ceil(revealed_ / glyphs_a_blip) &&
        subject.context->play) {
        subject.context->play(widget_.reveal_sound);
    }
    label_->set_shown_glyphs(static_cast<std::size_t>(revealed_));
    pass.is_revealing |= revealed_ < glyphs;
    return true;
}

bool Element::refresh_pictures(const Subject& subject, const WidgetPass& pass) {
    const std::optional<double> value = read_number(widget_.value, subject);
    const std::optional<double> max = read_number(widget_.max, subject);
    const sim::Cell choice = read(widget_.palette_choice, subject).value_or(0);
    const bool has_palette = choice >= 0 && choice < std::ssize(widget_.palettes);
    const ui::Ref palette = has_palette ? widget_.palettes[static_cast<std::size_t>(choice)] : ui::none;
    if ((!value && widget_.value != ui::none) || (!max && widget_.max != ui::none) ||
        !picture_.choose(widget_.picture, subject, palette) ||
        !empty_picture_.choose(widget_.empty_picture, subject, palette)) {
        return false;
    }
    const bool is_single = widget_.kind == Kind::picture;
    picture_.pass(pass.ticks, is_single ? value : std::nullopt);
    empty_picture_.pass(pass.ticks);
    value_ = is_single ? 1 : value.value_or(0);
    const double places = widget_.empty_picture.sheet == sim::no_index ? value_ : std::max(value_, max.value_or(0));
    icons_ = static_cast<int>(std::clamp<double>(std::ceil(places), 0, ui::limits::icons));
    return true;
}

bool Element::refresh_bar(const Subject& subject, const WidgetPass& pass) {
    const std::optional<double> value = read_number(widget_.value, subject);
    const std::optional<double> max = read_number(widget_.max, subject);
    if (!value || !max) {
        return false;
    }
    const double share = *max > 0 ? std::clamp(*value / *max, 0.0, 1.0) : 0;
    trail_rest_ = (share < value_ ? trail_rest_ticks : trail_rest_) - pass.ticks;
    trail_ = std::max(share, trail_ - (trail_rest_ < 0 ? pass.ticks * trail_speed : 0));
    value_ = share;
    return true;
}

void Element::reveal_all() {
    if (label_) {
        revealed_ = static_cast<double>(label_->glyph_count());
    }
    for (const auto& child : shown_) {
        child->reveal_all();
    }
}

void Element::draw(render::Renderer& renderer) {
    const render::Rect box = own_box();
    const render::Color border = look_.color(Property::border);
    if (const render::Color background = look_.color(Property::background); background.a != 0) {
        renderer.fill_rect(border.a != 0 ? grown(box, -1) : box, background);
    }
    if (border.a != 0) {
        renderer.fill_rect({1, 0, box.width - 2, 1}, border);
        renderer.fill_rect({1, box.height - 1, box.width - 2, 1}, border);
        renderer.fill_rect({0, 1, 1, box.height - 2}, border);
        renderer.fill_rect({box.width - 1, 1, 1, box.height - 2}, border);
    }
    if (look_.has(Property::skin)) {
        skin_.draw_sliced(renderer, box, skin_border_);
    }
    const render::Rect inside = look_.inside(box.size());
    if (widget_.kind == Kind::bar) {
        draw_bar(renderer, border.a != 0 ? inside.intersection(grown(box, -1)) : inside);
    } else if (widget_.kind == Kind::slider) {
        draw_slider(renderer, inside);
    } else if (widget_.kind == Kind::toggle) {
        draw_toggle(renderer, inside);
    } else if (client_picture_) {
        renderer.draw({.texture = client_picture_.get(),
                       .source = make_rect({}, render::to_float(client_picture_->size())),
                       .destination = inside});
    } else if (icons_ > 0) {
        draw_pictures(renderer, inside);
    } else if (overflow_ > 0 && widget_.kind != Kind::row && widget_.kind != Kind::text) {
        const float unit = inside.height / (inside.height + overflow_);
        renderer.fill_rect(
            {inside.right() + 1, inside.y + std::floor(scroll_ * unit), 1, std::ceil(inside.height * unit)},
            look_.color(Property::color, style::dim));
    }
}

void Element::draw_bar(render::Renderer& renderer, const render::Rect& box) const {
    using Direction = ui::Widget::Direction;
    const auto fill = [&](double share, render::Color color) {
        const Direction way = widget_.direction;
        render::Rect part = box;
        float& length = way == Direction::right || way == Direction::left ? part.width : part.height;
        length = std::ceil(length * static_cast<float>(share));
        part.x += way == Direction::left ? box.width - length : 0;
        part.y += way == Direction::up ? box.height - length : 0;
        renderer.fill_rect(part, color);
    };
    fill(trail_, from_rgba(widget_.trail));
    fill(value_, look_.color(Property::color, render::white));
}

void Element::draw_pictures(render::Renderer& renderer, const render::Rect& box) const {
    const render::Color tint = look_.says(Property::color) ? look_.color(Property::color) : render::white;
    const auto scale = static_cast<float>(widget_.scale);
    const render::Vec2 origin = rounded(box.center() - pictures_size() / 2);
    const float pitch = picture_.size().x * scale + look_.number(Property::gap);
    for (int icon = 0; icon < icons_; ++icon) {
        const AnimatedPicture& picture = icon < value_ ? picture_ : empty_picture_;
        const render::Vec2 place = origin + render::Vec2{static_cast<float>(icon) * pitch, 0};
        picture.draw(renderer,
                     make_rect(place + rounded((picture_.size() - picture.size()) / 2) * scale, picture.size() * scale),
                     widget_.flip, tint);
    }
}

} // namespace tactus::client
