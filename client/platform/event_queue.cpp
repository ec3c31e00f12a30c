#include "client/platform/event_queue.h"

namespace tactus::client {

using namespace render;

void EventQueue::push_key(const KeyEvent& key) {
    if (name_of(key.key).empty()) {
        return;
    }
    report_motion();
    if (key.key == Key::mouse_left && std::exchange(touching_, key.down) != key.down) {
        push(TouchEvent{key.down ? TouchPhase::began : TouchPhase::ended, mouse_touch, mouse_});
    }
    push(key);
}

void EventQueue::push_text(const char* text) {
    if (text != nullptr && *text != '\0') {
        push(TextEvent{text});
    }
}

void EventQueue::move_mouse(Vec2 position) {
    mouse_ = position;
}

/// A fast mouse moves many times a frame. Only where it was at a press, and where it ends up, matter.
void EventQueue::report_motion() {
    if (std::exchange(reported_mouse_, mouse_) != mouse_) {
        push(MouseMoveEvent{mouse_});
        if (touching_) {
            push(TouchEvent{TouchPhase::moved, mouse_touch, mouse_});
        }
    }
}

void EventQueue::set_focus(bool focused) {
    touching_ = touching_ && focused; // The dispatcher cancels the touch.
    push(FocusEvent{focused});
}

std::vector<Event> EventQueue::take() {
    report_motion();
    return std::exchange(events_, {});
}

} // namespace tactus::client
