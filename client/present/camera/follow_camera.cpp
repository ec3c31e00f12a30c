#include "client/present/camera/follow_camera.h"

#include "client/source/world_view.h"

namespace tactus::client {
namespace {

using render::Rect;
using render::Vec2;

float keep_within(float center, float view, float start, float length) {
    return length <= view ? start + length / 2
                          : std::min(std::max(center, start + view / 2), start + length - view / 2);
}

Vec2 keep_within(Vec2 center, Vec2 view, const Rect& box) {
    return {keep_within(center.x, view.x, box.x, box.width), keep_within(center.y, view.y, box.y, box.height)};
}

float drag(float focus, float target, float zone) {
    return std::min(std::max(focus, target - zone / 2), target + zone / 2);
}

Vec2 drag(Vec2 focus, Vec2 target, Vec2 zone) {
    return {drag(focus.x, target.x, std::max(zone.x, 0.0F)), drag(focus.y, target.y, std::max(zone.y, 0.0F))};
}

std::optional<std::uint64_t> key_of(const std::optional<FollowCamera::Region>& region) {
    return region ? std::optional(region->key) : std::nullopt;
}

} // namespace

FollowCamera::FollowCamera(const content::CameraDef& rules) : rules_(rules), zoom_(to_float(rules.max_zoom)) {}

float FollowCamera::glided() const {
    return slid(glide_ticks_left_ / static_cast<float>(rules_.transition_ticks));
}

float FollowCamera::zoom_for(const Target& target, Vec2 view_size) const {
    if (target.size == Vec2{}) {
        return to_float(rules_.max_zoom);
    }
    const Vec2 needed = target.size + to_float(rules_.margin) * 2;
    const float fitting = std::min(view_size.x / std::max(needed.x, 1.0F), view_size.y / std::max(needed.y, 1.0F));
    return std::clamp(fitting, to_float(rules_.min_zoom), to_float(rules_.max_zoom));
}

Vec2 FollowCamera::goal_for(const Target& target, Vec2 seen) {
    focus_ = drag(is_placed_ ? focus_ : target.center, target.center, to_float(rules_.dead_zone));
    Vec2 goal = focus_ + to_float(rules_.offset) + Vec2{to_float(rules_.look_ahead * target.facing), 0};
    const Vec2 inner = seen - to_float(rules_.margin) * 2;
    if (target.size != Vec2{}) {
        goal = drag(goal, target.center, inner - target.size);
    }
    return target.leader ? drag(goal, *target.leader, inner) : goal;
}

Vec2 FollowCamera::confine(Vec2 center, Vec2 seen, const Rect& level) const {
    center = region_ ? keep_within(center, seen, region_->box) : center;
    return rules_.stays_in_level ? keep_within(center, seen, level) : center;
}

void FollowCamera::update(const std::optional<Target>& target, Vec2 view_size, const Rect& level, float ticks) {
    glide_ticks_left_ = std::max(glide_ticks_left_ - ticks, 0.0F);
    if (target) {
        const Vec2 gap = (target->center - focus_) * zoom_;
        is_placed_ = is_placed_ && std::abs(gap.x) <= view_size.x && std::abs(gap.y) <= view_size.y;
        if (is_placed_ && key_of(region_) != key_of(target->region) &&
            rules_.transition != content::CameraDef::Transition::cut) {
            glide();
        }
        region_ = target->region;
        const float half_life = to_float(rules_.smoothing);
        const float caught_up = is_placed_ && half_life > 0 ? 1 - std::exp2(-ticks / half_life) : 1;
        zoom_ = std::lerp(zoom_, zoom_for(*target, view_size), caught_up);
        const Vec2 goal = confine(goal_for(*target, view_size / zoom_), view_size / zoom_, level);
        center_ = goal + (center_ - goal) * (1 - caught_up);
        is_placed_ = true;
    } else if (!is_placed_) {
        region_.reset();
        center_ = level.center();
    }
    const Vec2 seen = view_size / zoom_;
    center_ = confine(center_, seen, level);

    shake_ticks_left_ = std::max(shake_ticks_left_ - ticks, 0.0F);
    const float reach = shake_pixels_ * shake_ticks_left_ / static_cast<float>(std::max(rules_.shake_ticks, 1U));
    jolt_ = Vec2{std::sin(shake_ticks_left_ * 2.1F), std::cos(shake_ticks_left_ * 2.7F)} * reach;
    // What lies past the level's edge would flash into view.
    if (rules_.stays_in_level && level.width > seen.x && level.height > seen.y) {
        jolt_ = keep_within(center_ + jolt_, seen, level) - center_;
    }
}

void FollowCamera::cut() {
    is_placed_ = false;
    glide_ticks_left_ = 0;
    shake_ticks_left_ = 0;
}

void FollowCamera::shift(Vec2 by) {
    focus_ += by;
    center_ += by;
    glide_from_ += by;
}

void FollowCamera::glide() {
    glide_from_ = center() - jolt_;
    glide_from_zoom_ = zoom();
    glide_ticks_left_ = static_cast<float>(rules_.transition_ticks);
    is_placed_ = false;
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
