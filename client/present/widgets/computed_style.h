#pragma once

#include "client/present/widgets/values.h"

namespace tactus::client {

/// What a widget's styles come to, at one moment.
class ComputedStyle {
public:
    ComputedStyle() = default;
    /// `outer` is the look of the widget that this one is in.
    ComputedStyle(const std::vector<ui::Setting>& settings, const ComputedStyle& outer, const Subject& subject);

    /// Whether the widget says it, or inherits it.
    bool has(ui::Property property) const { return (given_ & bit_of(property)) != 0; }
    bool says(ui::Property property) const { return (own_ & bit_of(property)) != 0; }
    float number(ui::Property property, float otherwise = 0) const;
    render::Color color(ui::Property property, render::Color otherwise = render::transparent) const;
    ui::Ref ref(ui::Property property) const;

    /// Whether the widget, or one that it is in, has a background or a skin.
    bool is_backed() const { return is_backed_; }
    /// What is left inside the padding.
    render::Rect inside(render::Vec2 size) const;
    render::Vec2 padding() const;

private:
    static std::uint32_t bit_of(ui::Property property) { return 1U << static_cast<unsigned>(property); }
    std::int64_t at(ui::Property property) const { return values_[static_cast<std::size_t>(property)]; }

    std::array<std::int64_t, ui::property_count> values_{};
    std::uint32_t given_ = 0;
    std::uint32_t own_ = 0;
    bool is_backed_ = false;
};

} // namespace tactus::client
