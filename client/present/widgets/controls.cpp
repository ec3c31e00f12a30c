#include "client/present/widgets/element.h"
#include "client/present/widgets/format_text.h"
#include "render/draw/renderer.h"
#include "render/text/utf8.h"

#include <cmath>

// An Element as the working part of a slider, toggle, choice or field.

namespace tactus::client {
namespace {

constexpr float knob_width = 5;
constexpr render::Color faint{.a = 90};

} // namespace

Element* Element::control_part() const {
    const auto found =
        std::ranges::find_if(shown_, [](const auto& child) { return child->widget_.control.has_value(); });
    return found == shown_.end() ? nullptr : found->get();
}

bool Element::refresh_range(const Subject& subject) {
    const std::optional<double> value = read_number(widget_.value, subject);
    if (!value || !widget_.control) {
        return false;
    }
    constexpr double unbounded = 1e15;
    const ui::Control& control = *widget_.control;
    range_.value = *value;
    range_.min = read_number(control.min, subject).value_or(is_field() ? -unbounded : 0);
    range_.max = std::max(read_number(widget_.max, subject).value_or(is_field() ? unbounded : 1), range_.min);
    const double tenth = control.kind == ui::Control::Kind::slider ? (range_.max - range_.min) / 10 : 1;
    const bool is_whole = subject.term(widget_.value).type.kind != sim::ValueKind::fixed;
    const double step = read_number(control.step, subject).value_or(tenth);
    range_.step = is_whole ? std::max(std::round(step), 1.0) : std::max(step, 1e-4);
    return true;
}

std::optional<std::string> Element::text_of_control(const Subject& subject) {
    const ui::Control& control = *widget_.control;
    if (control.variable.empty() && !refresh_range(subject)) {
        return std::nullopt;
    }
    if (!control.options.empty()) {
        const double index = std::clamp(range_.value, 0.0, static_cast<double>(control.options.size() - 1));
        return format_text(control.options[static_cast<std::size_t>(index)], subject);
    }
    std::optional<std::string> text = format_text(widget_.text, subject);
    shows_placeholder_ = is_field() && text && text->empty();
    if (shows_placeholder_) {
        return format_text(control.placeholder, subject).value_or("");
    }
    if (text && control.is_secret) {
        return std::string(render::decode_utf8(*text).size(), '*');
    }
    return text;
}

double Element::value_at(render::Vec2 window_position) const {
    const render::Rect track = look_.inside(content_size());
    const float share =
        (window_to_node(window_position).x - track.x - knob_width / 2) / std::max(track.width - knob_width, 1.0F);
    if (share >= 1) {
        return range_.max; // Which need not be a whole number of steps.
    }
    const double steps = std::round(static_cast<double>(share) * (range_.max - range_.min) / range_.step);
    return std::clamp(range_.min + steps * range_.step, range_.min, range_.max);
}

std::shared_ptr<render::TextField> Element::begin_editing(const Subject& subject) {
    if (!is_field() || !label_) {
        return nullptr;
    }
    const ui::Control& control = *widget_.control;
    const WidgetContext::Typeface& typeface = subject.context->typeface(look_.ref(ui::Property::font));
    const render::Color ink = look_.color(ui::Property::color, render::white);
    const render::WidgetColors colors{render::transparent, render::transparent, ink};
    const render::WidgetColors dimmed{render::transparent, render::transparent, ink * faint};
    end_editing();
    editor_ = interior_->add<render::TextField>(
        render::Theme{typeface.font, {1, typeface.leading / 2}, colors, colors, colors, dimmed}, 0.0F);
    editor_->set_scale(label_->scale());
    editor_->set_content_size(interior_->content_size() / label_->scale().x);
    editor_->set_max_characters(control.max_length);
    editor_->set_text(format_text(widget_.text, subject).value_or(""));
    editor_->set_secret(control.is_secret);
    editor_->set_placeholder(format_text(control.placeholder, subject).value_or(""));
    editor_->set_title(format_text(control.title.empty() ? control.placeholder : control.title, subject).value_or(""));
    editor_->select_all();
    editor_->set_selected(true);
    interior_->set_enabled(false); // So that no event reaches it past the screens' own order.
    label_->set_visible(false);
    has_been_edited_ = true;
    return editor_;
}

void Element::end_editing() {
    if (const auto editor = std::exchange(editor_, nullptr)) {
        editor->remove_from_parent();
        label_->set_visible(true);
    }
}

void Element::draw_slider(render::Renderer& renderer, const render::Rect& box) const {
    const render::Color ink = look_.color(ui::Property::color, render::white);
    const double span = range_.max - range_.min;
    const auto share = static_cast<float>(span > 0 ? std::clamp((range_.value - range_.min) / span, 0.0, 1.0) : 0);
    const float filled = std::round((box.width - knob_width) * share);
    const float middle = std::floor(box.center().y) - 1;
    renderer.fill_rect({box.x, middle, box.width, 3}, ink * faint);
    renderer.fill_rect({box.x, middle, filled, 3}, ink);
    renderer.fill_rect({box.x + filled, box.y, knob_width, box.height}, ink);
}

void Element::draw_toggle(render::Renderer& renderer, const render::Rect& box) const {
    const bool is_on = range_.value != 0;
    const render::Color lit = look_.color(ui::Property::color, render::white);
    const render::Color ink = is_on ? lit : lit * faint;
    const float side = box.height - 4;
    if (is_on) {
        renderer.fill_rect(box, lit * faint);
    }
    renderer.stroke_rect(box, ink);
    renderer.fill_rect({is_on ? box.right() - 2 - side : box.x + 2, box.y + 2, side, side}, ink);
}

} // namespace tactus::client
