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

    /// False if the subject lacks a value that one of them is worked out from.
    bool is_whole() const { return is_whole_; }
    /// Whether the widget, or one that it is in, has a background or a skin.
    bool is_backed() const { return is_backed_; }
    /// What is left inside the padding.
    render::Rect inside(render::Vec2 size) const;
    render::Vec2 padding() const;

private:
    void apply(const std::vector<ui::Setting>& settings, const Subject& subject);
    void apply_theme(ui::ThemeStyle::Part part, const Subject& subject);
    void apply_formula(const ui::Formula& formula, const Subject& subject);
    void set(ui::Property property, std::int64_t value);

    static std::uint32_t bit_of(ui::Property property) { return 1U << static_cast<unsigned>(property); }
    std::int64_t at(ui::Property property) const { return values_[static_cast<std::size_t>(property)]; }

    std::array<std::int64_t, ui::property_count> values_{};
    std::uint32_t given_ = 0;
    std::uint32_t own_ = 0;
    std::uint8_t themes_left_ = 4; ///< Bounds the work of one widget.
    bool is_backed_ = false;
    bool is_whole_ = true;
};

/// Whose fonts, skins and sounds a style names. The client's menus have none of their own, and wear the game's.
inline const Subject& owner_of_looks(const Subject& subject) {
    return subject.context->game != nullptr ? *subject.context->game : subject; // NOLINT(*-return-const-ref-*)
}

} // namespace tactus::client
