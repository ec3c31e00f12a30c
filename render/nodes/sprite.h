#pragma once

#include "render/draw/blend.h"
#include "render/nodes/animation.h"
#include "render/scene/node.h"

#include <string_view>

namespace tactus::render {

/// Shows a frame, and takes that frame's size. Colour and opacity are the Node's.
class Sprite : public Node {
public:
    Sprite() = default;
    explicit Sprite(const TexturePtr& texture) { set_frame(SpriteFrame::of(texture)); }
    explicit Sprite(SpriteFrame frame) { set_frame(std::move(frame)); }
    explicit Sprite(std::shared_ptr<const Animations> animations) { set_animations(std::move(animations)); }

    /// The display frame, or null.
    const SpriteFrame* frame() const { return frame_.get(); }
    /// Both stop any animation that is playing. The second is false, and changes nothing, if there is no such frame.
    void set_frame(SpriteFrame frame);
    bool set_frame(std::string_view animation, std::size_t index);
    /// Where the display frame came from. The name is empty if it belongs to no animation.
    const std::string& animation_name() const { return animation_name_; }
    std::size_t frame_index() const { return frame_index_; }

    /// That of the display frame's first part, or null.
    TexturePtr texture() const;
    void set_texture(const TexturePtr& texture) { set_frame(SpriteFrame::of(texture)); }

    void set_animations(std::shared_ptr<const Animations> animations);
    void add_animation(const std::string& name, Animation animation);
    /// Null if there is none by that name.
    const Animation* animation(std::string_view name) const;
    /// Starts from the first frame. False if there is no such animation.
    bool play(std::string_view animation, bool loop = true);
    void stop() { playing_ = false; }
    bool playing() const { return playing_; }

    bool flip_x() const { return flip_x_; }
    bool flip_y() const { return flip_y_; }
    void set_flip(bool x, bool y = false) {
        flip_x_ = x;
        flip_y_ = y;
    }
    Blend blend() const { return blend_; }
    void set_blend(Blend blend) { blend_ = blend; }

protected:
    void update(float seconds) override;
    void draw(Renderer& renderer) override;

private:
    void show(const Animation& animation, std::size_t index);

    std::shared_ptr<const Animations> animations_;
    std::shared_ptr<const SpriteFrame> frame_;
    std::string animation_name_;
    std::size_t frame_index_ = 0;
    double played_seconds_ = 0;
    Blend blend_;
    bool playing_ = false;
    bool loop_ = false;
    bool flip_x_ = false;
    bool flip_y_ = false;
};

/// Draws a frame with its top left at `origin`. For drawing many without a node for each.
void draw_frame(Renderer& renderer, const SpriteFrame& frame, Vec2 origin, bool flip_x = false, bool flip_y = false,
                Color color = white, Blend blend = {});

} // namespace tactus::render
