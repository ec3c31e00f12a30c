#pragma once

#include "sim/game.h"
#include "sim/input.h"

#include <optional>
#include <string_view>

// Controls by the names that people give them.

namespace tactus::cli {

/// Of the moving stick: axis n goes from [2n] to [2n + 1]. A button of the same name hides one.
inline constexpr std::array<std::string_view, 4> directions{"left", "right", "up", "down"};

/// A button or a direction, held alone. Nothing if `name` is neither.
std::optional<sim::Controls> control_named(const sim::Game& game, std::string_view name);

/// `part` is from control_named().
void hold(sim::Controls& controls, const sim::Controls& part);
void release(sim::Controls& controls, const sim::Controls& part);

} // namespace tactus::cli
