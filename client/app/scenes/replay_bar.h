#pragma once

#include "client/app/scenes/watch_controls.h"
#include "client/source/replay_source.h"
#include "render/ui/button.h"

namespace tactus::client {

/// A replay's timeline and buttons, along the bottom of its parent, and the keys and gamepad buttons that go with them.
/// It slides away while the replay plays untouched.
class ReplayBar : public render::Node {
public:
    static constexpr float height = 36;

    ReplayBar(const render::Theme& theme, ReplaySource& replay, WatchControls& watch);

    /// Call it each frame before the replay advances. A drag seeks once a frame, however often it moves.
    void seek_to_drag();

    bool on_event(const render::Event& event) override;
    bool on_key(const render::KeyEvent& key) override;
    bool on_touch(const render::TouchEvent& touch) override;

protected:
    void update(float seconds) override;
    void draw(render::Renderer& renderer) override;

private:
    bool on_pad(render::PadButton button);
    void step(int ticks);
    void jump(int way);
    render::Rect track() const;

    ReplaySource& replay_;
    WatchControls& watch_;
    std::shared_ptr<render::Button> speed_;
    std::shared_ptr<render::Button> follow_;
    std::shared_ptr<render::Label> time_;
    std::optional<std::uint64_t> scrubbed_to_; ///< Where a drag has got to since the last frame.
    bool is_scrubbing_ = false;
    bool was_paused_ = false; ///< Before the drag.
    float idle_seconds_ = 0;
};

} // namespace tactus::client
