#pragma once

#include "render/input/events.h"

#include <vector>

namespace tactus::render {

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

    /// Everything that happened since the last call.
    virtual std::vector<Event> poll_events() = 0;
    /// Gets the events that no node consumed.
    virtual void on_unhandled(const Event& /*event*/) {}
    /// Shows the back buffer.
    virtual void swap() = 0;
};

} // namespace tactus::render
