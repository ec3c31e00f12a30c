#pragma once

#include "client/input/local_input.h"
#include "client/ui/ui_layer.h"
#include "render/nodes/shapes.h"
#include "render/text/font.h"

namespace tactus::client {

/// On-screen controls: a stick that appears under a finger on the left, and the game's buttons on the right.
class TouchLayer : public ParentSized {
public:
    TouchLayer(const render::FontPtr& font, const std::vector<std::string>& buttons);

    std::function<void(const TouchControls&)> on_change;
    /// Gets the window position of a finger that is on neither stick nor button.
    std::function<void(render::Vec2)> on_aim;
    /// Bits of the buttons that such a finger holds.
    std::uint16_t aim_buttons = 0;
    /// Whether the mouse counts as a finger.
    bool takes_mouse = false;

    bool on_touch(const render::TouchEvent& touch) override;

protected:
    void on_resize() override;

private:
    enum class Job : std::uint8_t { stick, buttons, aim };
    struct Finger {
        Job job = Job::stick;
        render::Vec2 start;
        render::Vec2 at;
    };

    std::uint16_t button_at(render::Vec2 point) const;
    std::optional<Job> job_at(render::Vec2 point) const;
    void refresh();

    std::shared_ptr<render::Circle> base_;
    std::shared_ptr<render::Circle> knob_;
    std::vector<std::shared_ptr<render::Circle>> buttons_;
    std::map<std::int64_t, Finger> fingers_;
};

} // namespace tactus::client
