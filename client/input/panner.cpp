#include "client/input/panner.h"

#include "client/input/local_input.h"
#include "render/scene/director.h"

namespace tactus::client {
namespace {

using render::Key;
using render::Vec2;

constexpr float pan_speed = 900; // Window points a second.
constexpr float zoom_speed = 2;  // Doublings a second.

} // namespace

void Panner::steer(Vec2 shift, float factor, std::optional<Vec2> about) {
    if (on_grab) {
        on_grab();
    }
    const Vec2 lever = about ? *about - director()->viewport().size / 2 : Vec2{};
    const Vec2 held = camera.center + (lever - shift) / (camera.zoom * points_per_unit);
    camera.zoom = std::clamp(camera.zoom * factor, least_zoom, most_zoom);
    const Vec2 center = held - lever / (camera.zoom * points_per_unit);
    camera.center = {std::clamp(center.x, bounds.x, std::max(bounds.right(), bounds.x)),
                     std::clamp(center.y, bounds.y, std::max(bounds.bottom(), bounds.y))};
}

bool Panner::on_event(const render::Event& event) {
    if (const auto* wheel = std::get_if<render::WheelEvent>(&event)) {
        steer({}, std::exp2(-wheel->notches.y / 2), wheel->window_position);
        return true;
    }
    if (const auto* stick = std::get_if<render::PadAxisEvent>(&event)) {
        axes_[stick->axis] = std::abs(stick->value) < LocalInput::dead_zone ? 0 : stick->value;
    } else if (std::holds_alternative<render::PadConnectionEvent>(event)) {
        axes_.clear();
    }
    return Node::on_event(event);
}

bool Panner::on_key(const render::KeyEvent& key) {
    const bool zooms_in = key.key == Key::equals || key.key == Key::keypad_plus;
    if (key.down && (zooms_in || key.key == Key::minus || key.key == Key::keypad_minus)) {
        steer({}, zooms_in ? 2 : 0.5F);
        return true;
    }
    if (key.down && !key.repeat) {
        keys_.insert(key.key);
    } else if (!key.down) {
        keys_.erase(key.key);
    }
    return false;
}

bool Panner::on_touch(const render::TouchEvent& touch) {
    if (touch.phase == render::TouchPhase::moved && touches_.contains(touch.id)) {
        const Vec2 from = touches_[touch.id];
        const Vec2 other = touch.id == touches_.begin()->first ? touches_.rbegin()->second : touches_.begin()->second;
        if (touches_.size() == 1) {
            steer(touch.window_position - from, 1);
        } else if (length(from - other) > 1) {
            steer({}, length(touch.window_position - other) / length(from - other), other);
        }
    }
    if (touch.phase == render::TouchPhase::began || touch.phase == render::TouchPhase::moved) {
        touches_[touch.id] = touch.window_position;
    } else {
        touches_.erase(touch.id);
    }
    return true;
}

void Panner::update(float seconds) {
    const auto held = [&](Key letter, Key arrow) {
        return keys_.contains(letter) || (takes_arrows && keys_.contains(arrow)) ? 1.0F : 0.0F;
    };
    const Vec2 way{held(Key::d, Key::right) - held(Key::a, Key::left) + axes_[render::PadAxis::left_x],
                   held(Key::s, Key::down) - held(Key::w, Key::up) + axes_[render::PadAxis::left_y]};
    const float zoom = axes_[render::PadAxis::right_trigger] - axes_[render::PadAxis::left_trigger];
    if (way != Vec2{} || zoom != 0) {
        steer(way * (-pan_speed * seconds), std::exp2(zoom * zoom_speed * seconds));
    }
}

} // namespace tactus::client
