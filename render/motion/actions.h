#pragma once

#include "render/color.h"
#include "render/geometry.h"
#include "render/scene/action.h"
#include "render/scene/easing.h"

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace tactus::render {

namespace actions {

/// Moves add up when they run together.
Action move_by(float seconds, Vec2 offset, Easing easing = Easing::linear);
Action move_to(float seconds, Vec2 position, Easing easing = Easing::linear);
Action scale_by(float seconds, Vec2 factor, Easing easing = Easing::linear);
Action scale_to(float seconds, Vec2 scale, Easing easing = Easing::linear);
Action rotate_by(float seconds, float degrees, Easing easing = Easing::linear);
/// Turns the shorter way.
Action rotate_to(float seconds, float degrees, Easing easing = Easing::linear);
Action fade_to(float seconds, float opacity, Easing easing = Easing::linear);
/// Leaves the opacity alone.
Action tint_to(float seconds, Color color, Easing easing = Easing::linear);
/// Calls `apply` with the eased progress, ending on exactly 1.
Action tween(float seconds, std::function<void(Node&, float)> apply, Easing easing = Easing::linear);
/// Shows one of a Sprite's animations, once. Ends at once on a node that has no such animation.
Action animate(std::string animation);
Action call(std::function<void()> function);
Action delay(float seconds);
Action remove_self();

Action sequence(const std::vector<Action>& steps);
/// Ends with the longest.
Action parallel(const std::vector<Action>& parts);
Action repeat(const Action& action, int times);
Action repeat_forever(const Action& action);

} // namespace actions
} // namespace tactus::render
