#pragma once

#include "render/input/events.h"

#include <functional>
#include <vector>

namespace tactus::client {

/// Dear ImGui's context and OpenGL backend, which every platform shares. It must go before the GL context does.
class ImguiLayer {
public:
    ImguiLayer();
    ~ImguiLayer();
    ImguiLayer(const ImguiLayer&) = delete;
    ImguiLayer& operator=(const ImguiLayer&) = delete;

    /// `read_window` is the window backend's own start of a frame.
    void begin(float seconds, const std::function<void()>& read_window);
    void end();

    /// Whether a frame has been drawn since the last withhold. ImGui gets no input while it is hidden.
    bool showing() const { return showing_; }
    /// Takes out the presses and typing that are meant for ImGui. Releases always pass.
    void withhold(std::vector<render::Event>& events);

private:
    bool showing_ = false;
};

} // namespace tactus::client
