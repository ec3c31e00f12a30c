#pragma once

#include "render/input/events.h"

#include <utility>
#include <vector>

namespace tactus::client {

/// Gathers a window's events, and makes the mouse a touch, so that every toolkit reports alike.
class EventQueue {
public:
    void push(render::Event event) { events_.push_back(std::move(event)); }
    /// For keys and mouse buttons. Unknown keys are dropped.
    void push_key(const render::KeyEvent& key);
    void push_text(const char* text);
    void move_mouse(render::Vec2 position);
    void turn_wheel(render::Vec2 notches) { push(render::WheelEvent{notches, mouse_}); }
    void set_focus(bool focused);

    std::vector<render::Event> take();

private:
    void report_motion();

    std::vector<render::Event> events_;
    render::Vec2 mouse_;
    render::Vec2 reported_mouse_;
    bool touching_ = false;
};

} // namespace tactus::client
