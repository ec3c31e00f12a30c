#pragma once

#include "render/input/events.h"

#include <string>
#include <vector>

namespace tactus::render {

/// The text field that has the keyboard.
struct TextEntry {
    std::string title;
    std::string text;
    std::size_t max_characters = 0;
    bool is_secret = false;
    Rect area; ///< In window points. An input method lists its choices beside it.
};

/// What a Director needs from a window: a current, double-buffered OpenGL 3.3 core context, and its events.
class Surface {
public:
    virtual ~Surface() = default;

    /// In points, the unit of mouse and touch positions.
    virtual IVec2 window_size() const = 0;
    /// More than the window's size on a high-DPI screen.
    virtual IVec2 pixel_size() const = 0;
    /// GL's name for the back buffer.
    virtual unsigned framebuffer() const { return 0; }
    /// False from the loss of the context until a swap after it is back. The Director then makes its objects again.
    virtual bool has_context() const { return true; }

    /// Called in each update while a text field is selected, so that a phone can show its keyboard, and an input
    /// method runs.
    virtual void edit_text(const TextEntry& /*entry*/) {}
    virtual std::string clipboard() { return {}; }
    virtual void set_clipboard(const std::string& /*text*/) {}
    /// Everything that happened since the last call.
    virtual std::vector<Event> poll_events() = 0;
    /// Gets the events that no node consumed.
    virtual void on_unhandled(const Event& /*event*/) {}
    /// Shows the back buffer.
    virtual void swap() = 0;
};

} // namespace tactus::render
