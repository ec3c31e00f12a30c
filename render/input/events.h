#pragma once

#include "render/geometry.h"
#include "render/input/keys.h"

#include <string>
#include <variant>

namespace tactus::render {

/// Also sent for every mouse button, after the left button's TouchEvent.
struct KeyEvent {
    Key key = Key::unknown;
    bool down = true;
    bool repeat = false; ///< The key was already down.
    bool shift = false;
    bool ctrl = false;
    bool alt = false;
};

/// Typed UTF-8.
struct TextEvent {
    std::string text;
};

/// What an input method is putting together, to be shown at the caret. Empty once it is typed or dropped.
struct CompositionEvent {
    std::string text;
};

enum class TouchPhase : std::uint8_t { began, moved, ended, cancelled };

/// The mouse, while its left button is down, is the touch with this id.
inline constexpr std::int64_t mouse_touch = -1;

struct TouchEvent {
    TouchPhase phase = TouchPhase::began;
    std::int64_t id = mouse_touch;
    Vec2 window_position; ///< Window points. Node::window_to_node converts them.
};

/// Sent whether or not a button is down.
struct MouseMoveEvent {
    Vec2 window_position;
};

struct WheelEvent {
    Vec2 notches; ///< Positive is right and down.
    Vec2 window_position;
};

/// How a gamepad's buttons are marked.
enum class PadStyle : std::uint8_t { xbox, playstation, nintendo };

/// `pad` is the lowest number that was free when it was plugged in, from 0.
struct PadConnectionEvent {
    int pad = 0;
    bool connected = true;
    std::string name;
    PadStyle style = PadStyle::xbox;
};

struct PadButtonEvent {
    int pad = 0;
    PadButton button = PadButton::a;
    bool down = true;
};

struct PadAxisEvent {
    int pad = 0;
    PadAxis axis = PadAxis::left_x;
    float value = 0; ///< Sticks -1 to 1 (down is positive), triggers 0 to 1. No dead zone is applied.
};

struct FocusEvent {
    bool focused = true;
};

/// The user asked to close the window. Unless a node consumes it, the Director stops.
struct QuitEvent {};

using Event = std::variant<KeyEvent, TextEvent, TouchEvent, MouseMoveEvent, WheelEvent, PadConnectionEvent,
                           PadButtonEvent, PadAxisEvent, FocusEvent, QuitEvent, CompositionEvent>;

} // namespace tactus::render
