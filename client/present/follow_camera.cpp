#include "client/present/follow_camera.h"

#include "client/source/view.h"

namespace tactus::client {
namespace {

using render::Vec2;

float keep_within(float center, float view, float start, float length) {
    return length <= view ? start + length / 2 : std::clamp(center, start + view / 2, start + length - view / 2);
}

float drag(float focus, float target, float zone) {
    return std::min(std::max(focus, target - zone / 2), target + zone / 2);
}

} // namespace

void FollowCamera::update(const std::optional<Target>& target, Vec2 view_size, const render::Rect& level, float ticks) {
    const auto confine = [&](Vec2 point) {
        return rules_.stays_in_level ? Vec2{keep_within(point.x, view_size.x, level.x, level.width),
                                            keep_within(point.y, view_size.y, level.y, level.height)}
                                     : point;
    };
    if (target) {
        const Vec2 gap = target->center - focus_;
        if (!is_placed_ || std::abs(gap.x) > view_size.x || std::abs(gap.y) > view_size.y) {
            is_placed_ = false;
            focus_ = target->center;
        }
        const Vec2 zone = to_float(rules_.dead_zone);
        focus_ = {drag(focus_.x, target->center.x, zone.x), drag(focus_.y, target->center.y, zone.y)};
        const Vec2 ahead{to_float(rules_.look_ahead * target->facing), 0};
        const Vec2 goal = confine(focus_ + to_float(rules_.offset) + ahead);
        const float half_life = to_float(rules_.smoothing);
        center_ = is_placed_ && half_life > 0 ? goal + (center_ - goal) * std::exp2(-ticks / half_life) : goal;
        is_placed_ = true;
    } else if (!is_placed_) {
        center_ = level.center();
    }
    center_ = confine(center_);

    shake_ticks_left_ = std::max(shake_ticks_left_ - ticks, 0.0F);
    const float reach = shake_pixels_ * shake_ticks_left_ / static_cast<float>(std::max(rules_.shake_ticks, 1U));
    jolt_ = Vec2{std::sin(shake_ticks_left_ * 2.1F), std::cos(shake_ticks_left_ * 2.7F)} * reach;
    // What lies past the level's edge would flash into view.
    if (level.width > view_size.x && level.height > view_size.y) {
        jolt_ = confine(center_ + jolt_) - center_;
    }
}

void FollowCamera::cut() {
    is_placed_ = false;
    shake_ticks_left_ = 0;
}

void FollowCamera::shake(float pixels) {
    const auto ticks = static_cast<float>(rules_.shake_ticks);
    const float strength = pixels * to_float(rules_.shake_scale);
    if (strength * ticks >= shake_pixels_ * shake_ticks_left_) {
        shake_pixels_ = strength;
        shake_ticks_left_ = ticks;
    }
}

} // namespace tactus::client
