#include "client/present/widgets/computed_style.h"

namespace tactus::client {

namespace {

using ui::Property;

/// The colour at a place among some, blended if that lies between two.
std::uint32_t color_among(const std::vector<std::uint32_t>& colors, double place) {
    const double within = std::clamp(place, 0.0, static_cast<double>(colors.size() - 1));
    const auto below = static_cast<std::size_t>(within);
    const render::Color color =
        lerp(from_rgba(colors[below]), from_rgba(colors[std::min(below + 1, colors.size() - 1)]),
             static_cast<float>(within - std::floor(within)));
    return std::uint32_t{color.r} << 24U | std::uint32_t{color.g} << 16U | std::uint32_t{color.b} << 8U | color.a;
}

} // namespace

ComputedStyle::ComputedStyle(const std::vector<ui::Setting>& settings, const ComputedStyle& outer,
                             const Subject& subject)
    : values_(outer.values_), given_(outer.given_ & (bit_of(Property::background) - 1)) {
    apply(settings, subject);
    given_ |= own_;
    is_backed_ = outer.is_backed_ || color(Property::background).a != 0 || has(Property::skin);
}

void ComputedStyle::set(Property property, std::int64_t value) {
    values_[static_cast<std::size_t>(property)] = value;
    own_ |= bit_of(property);
}

void ComputedStyle::apply(const std::vector<ui::Setting>& settings, const Subject& subject) {
    ui::Ref condition = ui::none;
    bool applies = true;
    for (const ui::Setting& setting : settings) {
        if (std::exchange(condition, setting.when) != setting.when) {
            applies = holds(condition, subject);
        }
        if (!applies) {
            continue;
        }
        if (setting.property == Property::theme) {
            apply_theme(static_cast<ui::ThemeStyle::Part>(setting.value), subject);
        } else if (setting.property == Property::formula) {
            apply_formula(subject.context->interface().formulas[static_cast<std::size_t>(setting.value)], subject);
        } else {
            set(setting.property, setting.value);
        }
    }
}

void ComputedStyle::apply_theme(ui::ThemeStyle::Part part, const Subject& subject) {
    if (themes_left_ == 0) {
        return;
    }
    --themes_left_;
    for (const Subject* owner : {&owner_of_looks(subject), subject.context->menus}) {
        if (owner == nullptr) {
            continue;
        }
        const std::vector<ui::ThemeStyle>& theme = owner->context->interface().theme;
        if (const auto style = std::ranges::find(theme, part, &ui::ThemeStyle::part); style != theme.end()) {
            Subject wearer = *owner;
            wearer.is_focused = subject.is_focused;
            wearer.is_disabled = subject.is_disabled;
            // A theme must not hide a menu for want of a value, as before there is a player.
            const bool was_whole = is_whole_;
            apply(style->look, wearer);
            is_whole_ = was_whole;
            return;
        }
    }
}

void ComputedStyle::apply_formula(const ui::Formula& formula, const Subject& subject) {
    const std::optional<double> value = read_number(formula.value, subject);
    if (!value) {
        is_whole_ = false;
        return;
    }
    const auto within = [&](std::int64_t least, std::int64_t most, double unit = 1) -> std::int64_t {
        return std::llround(std::clamp(*value * unit, static_cast<double>(least), static_cast<double>(most)));
    };
    switch (formula.property) {
    case Property::text_scale:
        return set(formula.property, within(1, ui::limits::scale));
    case Property::opacity:
        return set(formula.property, within(0, 255, 255));
    case Property::width:
    case Property::height:
    case Property::max_height:
        return set(formula.property, within(0, ui::limits::pixels));
    case Property::offset_x:
    case Property::offset_y:
        return set(formula.property, within(-ui::limits::pixels, ui::limits::pixels));
    default:
        return set(formula.property,
                   formula.colors.empty() ? within(0, 0xFFFFFF) * 256 + 0xFF : color_among(formula.colors, *value));
    }
}

float ComputedStyle::number(Property property, float otherwise) const {
    return has(property) ? static_cast<float>(at(property)) : otherwise;
}

render::Color ComputedStyle::color(Property property, render::Color otherwise) const {
    return has(property) ? from_rgba(static_cast<std::uint32_t>(at(property))) : otherwise;
}

ui::Ref ComputedStyle::ref(Property property) const {
    return has(property) ? static_cast<ui::Ref>(at(property)) : ui::none;
}

render::Vec2 ComputedStyle::padding() const {
    return {number(Property::padding_left) + number(Property::padding_right),
            number(Property::padding_top) + number(Property::padding_bottom)};
}

render::Rect ComputedStyle::inside(render::Vec2 size) const {
    const render::Vec2 left = size - padding();
    return {number(Property::padding_left), number(Property::padding_top), std::max(left.x, 0.0F),
            std::max(left.y, 0.0F)};
}

} // namespace tactus::client
