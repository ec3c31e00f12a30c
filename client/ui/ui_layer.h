#pragma once

#include "render/scene/node.h"

namespace tactus::client {

/// Covers its scene with a space of at least `least_size` units, each a whole number of screen pixels, so that menus
/// look the same over a game of any resolution.
class UiLayer : public render::Node {
public:
    static constexpr render::Vec2 least_size{400, 225};

    /// In a window that is taller than it is wide, this many units across will do.
    explicit UiLayer(float least_upright_width = least_size.x) : least_upright_width_(least_upright_width) {}

protected:
    void on_enter() override { fit(); }
    void update(float /*seconds*/) override { fit(); }

private:
    void fit();

    float least_upright_width_;
};

/// A child that keeps its parent's size.
class ParentSized : public render::Node {
protected:
    void on_parent_size(render::Vec2 size) override { set_content_size(size); }
};

/// Whether an event is a press of a key, but not a repeat.
bool is_press(const render::Event& event, render::Key key);
bool is_press(const render::Event& event, render::PadButton button);

} // namespace tactus::client
