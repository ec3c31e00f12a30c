#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace tactus::render {

/// Places on the keyboard, named as on a US layout and numbered as USB usages; then the mouse's buttons.
// clang-format off
enum class Key : std::uint16_t {
    unknown = 0,
    a = 4, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
    digit_1, digit_2, digit_3, digit_4, digit_5, digit_6, digit_7, digit_8, digit_9, digit_0,
    enter, escape, backspace, tab, space, minus, equals, left_bracket, right_bracket, backslash,
    semicolon = 51, apostrophe, grave, comma, period, slash, caps_lock,
    f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12,
    print_screen, scroll_lock, pause, insert, home, page_up, del, end, page_down, right, left, down, up,
    num_lock, keypad_divide, keypad_multiply, keypad_minus, keypad_plus, keypad_enter,
    keypad_1, keypad_2, keypad_3, keypad_4, keypad_5, keypad_6, keypad_7, keypad_8, keypad_9, keypad_0, keypad_period,
    left_ctrl = 224, left_shift, left_alt, left_super, right_ctrl, right_shift, right_alt, right_super,
    mouse_left = 256, mouse_right, mouse_middle, mouse_back, mouse_forward,
};

/// `a` is the lowest face button, `b` the right one, `x` the left and `y` the top.
enum class PadButton : std::uint8_t {
    a, b, x, y, back, guide, start, left_stick, right_stick, left_shoulder, right_shoulder, up, down, left, right,
};
// clang-format on
inline constexpr int pad_button_count = 15;

enum class PadAxis : std::uint8_t { left_x, left_y, right_x, right_y, left_trigger, right_trigger };
inline constexpr int pad_axis_count = 6;

/// The enumerator's own name, but "0" to "9" for the digits and "delete" for `del`. Empty for an unknown key.
std::string_view name_of(Key key);
std::string_view name_of(PadButton button);
std::string_view name_of(PadAxis axis);

std::optional<Key> key_named(std::string_view name);
std::optional<PadButton> pad_button_named(std::string_view name);
std::optional<PadAxis> pad_axis_named(std::string_view name);

} // namespace tactus::render
