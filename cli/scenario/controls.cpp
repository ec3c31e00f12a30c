#include "cli/scenario/controls.h"

#include <algorithm>

namespace tactus::cli {

std::optional<sim::Controls> control_named(const sim::Game& game, std::string_view name) {
    sim::Controls controls;
    if (const auto button = std::ranges::find(game.buttons, name); button != game.buttons.end()) {
        controls.buttons = static_cast<std::uint16_t>(1U << static_cast<unsigned>(button - game.buttons.begin()));
        return controls;
    }
    const auto direction = static_cast<std::size_t>(std::ranges::find(directions, name) - directions.begin());
    if (direction == directions.size()) {
        return std::nullopt;
    }
    controls.axes[direction / 2] = direction % 2 == 0 ? -sim::Controls::axis_max : sim::Controls::axis_max;
    return controls;
}

void hold(sim::Controls& controls, const sim::Controls& part) {
    controls.buttons |= part.buttons;
    for (std::size_t axis = 0; axis < part.axes.size(); ++axis) {
        controls.axes[axis] = part.axes[axis] != 0 ? part.axes[axis] : controls.axes[axis];
    }
}

void release(sim::Controls& controls, const sim::Controls& part) {
    controls.buttons &= static_cast<std::uint16_t>(~unsigned{part.buttons});
    for (std::size_t axis = 0; axis < part.axes.size(); ++axis) {
        if (part.axes[axis] * controls.axes[axis] > 0) {
            controls.axes[axis] = 0;
        }
    }
}

} // namespace tactus::cli
