#include "client/input/labels.h"

#include "client/input/scheme.h"
#include "render/text/utf8.h"

#include <array>

namespace tactus::client {
namespace {

using render::Key;

/// In the order of PadStyle, then of PadButton; then the triggers.
constexpr std::array<std::array<std::string_view, render::pad_button_count + 2>, 3> pad_labels{{
    {"Ⓐ", "Ⓑ", "Ⓧ", "Ⓨ", "Back", "Guide", "Start", "LS", "RS", "LB", "RB", "✚↑", "✚↓", "✚←", "✚→", "LT", "RT"},
    {"✕", "○", "□", "△", "Share", "PS", "Options", "L3", "R3", "L1", "R1", "✚↑", "✚↓", "✚←", "✚→", "L2", "R2"},
    {"Ⓑ", "Ⓐ", "Ⓨ", "Ⓧ", "-", "Home", "+", "LS", "RS", "L", "R", "✚↑", "✚↓", "✚←", "✚→", "ZL", "ZR"},
}};

/// Those whose mark depends on the layout. The digits are called so everywhere, even where they need Shift.
bool has_varying_mark(Key key) {
    return (key >= Key::a && key <= Key::z) || (key >= Key::minus && key <= Key::slash);
}

} // namespace

std::string label_of_key(const Platform& platform, const std::string& name) {
    const Key key = render::key_named(name).value_or(Key::unknown);
    const char32_t mark = has_varying_mark(key) ? platform.character_on(key) : 0;
    // A mark as small as a comma is better named, as long as the US name is true of it.
    constexpr std::u32string_view us_marks = U"-=[]\\?;'`,./";
    const bool is_as_in_us = key >= Key::minus && key <= Key::slash &&
                             us_marks[static_cast<std::size_t>(key) - static_cast<std::size_t>(Key::minus)] == mark;
    if (mark <= U' ' || is_as_in_us) {
        return spelled(name);
    }
    return render::encode_utf8(std::u32string(1, render::capital_of(mark)));
}

std::string label_of_pad_input(render::PadStyle style, const std::string& name) {
    const std::optional<PadInput> input = pad_input_named(name);
    if (!input) {
        return spelled(name);
    }
    const auto& labels = pad_labels[static_cast<std::size_t>(style)];
    const auto axis = static_cast<std::size_t>(input->axis);
    constexpr auto first_trigger = static_cast<std::size_t>(render::PadAxis::left_trigger);
    if (input->button || axis >= first_trigger) {
        return std::string(labels[input->button ? static_cast<std::size_t>(*input->button)
                                                : render::pad_button_count + axis - first_trigger]);
    }
    constexpr std::array<const char*, 4> arrows{"←", "→", "↑", "↓"};
    return std::string(axis < 2 ? "Ⓛ" : "Ⓡ") + arrows[axis % 2 * 2 + (input->sign > 0 ? 1 : 0)];
}

} // namespace tactus::client
