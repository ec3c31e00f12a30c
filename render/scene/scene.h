#pragma once

#include "render/scene/node.h"

#include <functional>

namespace tactus::render {

/// A node that the Director keeps at the size of the world. It turns and scales about its centre, while its position
/// is that of its top left. It gets its size before on_enter; lay children out in on_resize.
class Scene : public Node {
public:
    Scene();
};

using ScenePtr = std::shared_ptr<Scene>;

/// A sheet that keeps its parent's size, placed like a Scene. It can fill itself with a colour, and hands events to
/// functions, so that simple layers need no subclass.
class Layer : public Node {
public:
    explicit Layer(Color background = transparent);

    void set_background(Color background) { background_ = background; }

    std::function<bool(const KeyEvent&)> key_handler;
    std::function<bool(const TouchEvent&)> touch_handler;
    /// Gets every event that the two above do not consume.
    std::function<bool(const Event&)> event_handler;

    bool on_event(const Event& event) override;

protected:
    void on_parent_size(Vec2 size) override { set_content_size(size); }
    void draw(Renderer& renderer) override;

private:
    Color background_;
};

} // namespace tactus::render
