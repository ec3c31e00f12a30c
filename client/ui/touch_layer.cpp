#include "client/ui/touch_layer.h"

#include "client/ui/style.h"

namespace tactus::client {
namespace {

using render::Color;
using render::Vec2;

constexpr float stick_radius = 28;
constexpr float stick_reach = 18; // A finger this far from where it landed pushes the stick fully.
constexpr float button_radius = 22;
constexpr float button_pitch = 50;
constexpr std::size_t buttons_across = 3;

constexpr render::ShapeStyle resting{Color::rgb(0x181425, 90), Color::rgb(0xFFFFFF, 150), 1.5F};
constexpr render::ShapeStyle pressed{Color::rgb(0xFEAE34, 170), render::white, 1.5F};

float past_dead_zone(float offset) {
    const float push = std::min(std::abs(offset) / stick_reach, 1.0F);
    return push < LocalInput::dead_zone ? 0 : std::copysign(push, offset);
}

} // namespace

TouchLayer::TouchLayer(const render::FontPtr& font, const std::vector<std::string>& buttons)
    : base_(add<render::Circle>(stick_radius, resting)), knob_(add<render::Circle>(stick_radius / 2, resting)) {
    for (const std::string& name : buttons) {
        const auto button = buttons_.emplace_back(add<render::Circle>(button_radius, resting));
        const auto label = style::add_label(*button, font, style::shortened(name, 7));
        style::pin(*label, button->content_size() / 2, {0.5F, 0.5F});
    }
}

void TouchLayer::on_resize() {
    for (std::size_t index = 0; index < buttons_.size(); ++index) {
        const std::size_t row = index / buttons_across;
        const std::size_t column = index % buttons_across;
        const Vec2 cell{static_cast<float>(column), static_cast<float>(row) + (column == 0 ? 0.35F : 0)};
        buttons_[index]->set_position(rounded(content_size() - Vec2{36, 32} - cell * button_pitch));
    }
    refresh();
}

std::uint16_t TouchLayer::button_at(Vec2 point) const {
    for (std::size_t index = 0; index < buttons_.size(); ++index) {
        if (length(point - buttons_[index]->position()) <= button_pitch / 2) {
            return static_cast<std::uint16_t>(1U << index);
        }
    }
    return 0;
}

std::optional<TouchLayer::Job> TouchLayer::job_at(Vec2 point) const {
    if (button_at(point) != 0) {
        return Job::buttons;
    }
    const bool stick_is_free =
        std::ranges::none_of(fingers_, [](const auto& entry) { return entry.second.job == Job::stick; });
    if (stick_is_free && point.x < content_size().x * 0.4F && point.y > content_size().y * 0.3F) {
        return Job::stick;
    }
    return on_aim ? std::optional(Job::aim) : std::nullopt;
}

bool TouchLayer::on_touch(const render::TouchEvent& touch) {
    const Vec2 point = window_to_node(touch.window_position);
    if (touch.phase == render::TouchPhase::began) {
        const auto job = job_at(point);
        if (!job || (touch.id == render::mouse_touch && !takes_mouse)) {
            return false;
        }
        fingers_[touch.id] = {*job, point, point};
    }
    if (touch.phase == render::TouchPhase::ended || touch.phase == render::TouchPhase::cancelled) {
        fingers_.erase(touch.id);
    } else if (const auto finger = fingers_.find(touch.id); finger != fingers_.end()) {
        finger->second.at = point;
        if (finger->second.job == Job::aim) {
            on_aim(touch.window_position);
        }
    }
    refresh();
    return true;
}

void TouchLayer::refresh() {
    TouchControls controls;
    base_->set_position({48, std::floor(content_size().y) - 44});
    knob_->set_position(base_->position());
    knob_->style = resting;
    for (const auto& [id, finger] : fingers_) {
        if (finger.job != Job::stick) {
            controls.buttons |= finger.job == Job::aim ? aim_buttons : button_at(finger.at);
            continue;
        }
        const Vec2 offset = finger.at - finger.start;
        controls.stick = {past_dead_zone(offset.x), past_dead_zone(offset.y)};
        base_->set_position(finger.start);
        knob_->set_position(finger.start + offset * (stick_reach / std::max(length(offset), stick_reach)));
        knob_->style = pressed;
    }
    for (std::size_t index = 0; index < buttons_.size(); ++index) {
        buttons_[index]->style = (controls.buttons >> index & 1) != 0 ? pressed : resting;
    }
    if (on_change) {
        on_change(controls);
    }
}

} // namespace tactus::client
