#include "render/input/keys.h"

#include <array>

namespace tactus::render {
namespace {

/// Consecutive values from `first`, whose names are separated by spaces.
struct Names {
    int first = 0;
    std::string_view words;
};

constexpr std::array key_names = {
    Names{static_cast<int>(Key::a),
          "a b c d e f g h i j k l m n o p q r s t u v w x y z 1 2 3 4 5 6 7 8 9 0 "
          "enter escape backspace tab space minus equals left_bracket right_bracket backslash"},
    Names{static_cast<int>(Key::semicolon),
          "semicolon apostrophe grave comma period slash caps_lock f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12 "
          "print_screen scroll_lock pause insert home page_up delete end page_down right left down up num_lock "
          "keypad_divide keypad_multiply keypad_minus keypad_plus keypad_enter keypad_1 keypad_2 keypad_3 keypad_4 "
          "keypad_5 keypad_6 keypad_7 keypad_8 keypad_9 keypad_0 keypad_period"},
    Names{static_cast<int>(Key::left_ctrl),
          "left_ctrl left_shift left_alt left_super right_ctrl right_shift right_alt right_super"},
    Names{static_cast<int>(Key::mouse_left), "mouse_left mouse_right mouse_middle mouse_back mouse_forward"},
};
constexpr std::array pad_button_names = {
    Names{0, "a b x y back guide start left_stick right_stick left_shoulder right_shoulder up down left right"}};
constexpr std::array pad_axis_names = {Names{0, "left_x left_y right_x right_y left_trigger right_trigger"}};

template <typename Value>
struct Named {
    std::optional<Value> value;
    std::string_view name;
};

/// The entry with the wanted value or the wanted name.
template <typename Value>
Named<Value> look_up(const auto& table, const Named<Value>& wanted) {
    for (auto [number, words] : table) {
        for (; !words.empty(); ++number) {
            const std::string_view word = words.substr(0, words.find(' '));
            if (word == wanted.name || static_cast<Value>(number) == wanted.value) {
                return {static_cast<Value>(number), word};
            }
            words.remove_prefix(word.size() + (word.size() < words.size() ? 1 : 0));
        }
    }
    return {};
}

} // namespace

std::string_view name_of(Key key) {
    return look_up<Key>(key_names, {.value = key}).name;
}

std::string_view name_of(PadButton button) {
    return look_up<PadButton>(pad_button_names, {.value = button}).name;
}

std::string_view name_of(PadAxis axis) {
    return look_up<PadAxis>(pad_axis_names, {.value = axis}).name;
}

std::optional<Key> key_named(std::string_view name) {
    return look_up<Key>(key_names, {.name = name}).value;
}

std::optional<PadButton> pad_button_named(std::string_view name) {
    return look_up<PadButton>(pad_button_names, {.name = name}).value;
}

std::optional<PadAxis> pad_axis_named(std::string_view name) {
    return look_up<PadAxis>(pad_axis_names, {.name = name}).value;
}

} // namespace tactus::render
