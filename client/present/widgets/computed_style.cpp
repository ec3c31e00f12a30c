#include "client/present/widgets/computed_style.h"

namespace tactus::client {

using ui::Property;

ComputedStyle::ComputedStyle(const std::vector<ui::Setting>& settings, const ComputedStyle& outer,
                             const Subject& subject)
    : values_(outer.values_), given_(outer.given_ & (bit_of(Property::background) - 1)) {
    ui::Ref condition = ui::none;
    bool applies = true;
    for (const ui::Setting& setting : settings) {
        if (std::exchange(condition, setting.when) != setting.when) {
            applies = holds(condition, subject);
        }
        if (applies) {
            values_[static_cast<std::size_t>(setting.property)] = setting.value;
            own_ |= bit_of(setting.property);
        }
    }
    given_ |= own_;
    is_backed_ = outer.is_backed_ || color(Property::background).a != 0 || has(Property::skin);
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
