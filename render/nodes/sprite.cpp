#include "render/nodes/sprite.h"

#include "render/draw/renderer.h"

namespace tactus::render {

void draw_frame(Renderer& renderer, const SpriteFrame& frame, Vec2 origin, bool flip_x, bool flip_y, Color color,
                Blend blend) {
    for (const FramePart& part : frame.parts) {
        const Vec2 mirrored = frame.size - part.offset - part.size();
        const Vec2 offset{flip_x ? mirrored.x : part.offset.x, flip_y ? mirrored.y : part.offset.y};
        renderer.draw({.texture = part.texture.get(),
                       .source = part.source,
                       .destination = make_rect(origin + offset, part.size()),
                       .flip = {part.flip.x != flip_x, part.flip.y != flip_y, part.flip.diagonal},
                       .color = color == white ? part.color : color * part.color,
                       .blend = blend});
    }
}

void Sprite::set_frame(SpriteFrame frame) {
    playing_ = false;
    animation_name_.clear();
    frame_index_ = 0;
    frame_ = std::make_shared<const SpriteFrame>(std::move(frame));
    set_content_size(frame_->size);
}

bool Sprite::set_frame(std::string_view animation, std::size_t index) {
    const Animation* found = this->animation(animation);
    if (found == nullptr || index >= found->frames.size()) {
        return false;
    }
    playing_ = false;
    animation_name_ = animation;
    show(*found, index);
    return true;
}

void Sprite::show(const Animation& animation, std::size_t index) {
    frame_index_ = index;
    frame_ = std::shared_ptr<const SpriteFrame>(animations_, &animation.frames[index]);
    set_content_size(frame_->size);
}

TexturePtr Sprite::texture() const {
    return frame_ && !frame_->parts.empty() ? frame_->parts.front().texture : nullptr;
}

void Sprite::set_animations(std::shared_ptr<const Animations> animations) {
    animations_ = std::move(animations);
}

void Sprite::add_animation(const std::string& name, Animation animation) {
    auto extended = animations_ ? std::make_shared<Animations>(*animations_) : std::make_shared<Animations>();
    extended->insert_or_assign(name, std::move(animation));
    animations_ = std::move(extended);
}

const Animation* Sprite::animation(std::string_view name) const {
    if (!animations_) {
        return nullptr;
    }
    const auto found = animations_->find(name);
    return found == animations_->end() ? nullptr : &found->second;
}

bool Sprite::play(std::string_view animation, bool loop) {
    if (!set_frame(animation, 0)) {
        return false;
    }
    playing_ = true;
    loop_ = loop;
    played_seconds_ = 0;
    return true;
}

void Sprite::update(float seconds) {
    const Animation* current = playing_ ? animation(animation_name_) : nullptr;
    if (current == nullptr || current->frames.empty()) {
        playing_ = false;
        return;
    }
    played_seconds_ += seconds;
    playing_ = loop_ || played_seconds_ < current->seconds();
    show(*current, current->index_at(played_seconds_, loop_));
}

void Sprite::draw(Renderer& renderer) {
    if (frame_) {
        draw_frame(renderer, *frame_, {}, flip_x_, flip_y_, white, blend_);
    }
}

} // namespace tactus::render
