#include "client/app/core/window_size.h"

#include <algorithm>
#include <utility>

namespace tactus::client {

render::IVec2 window_size_for(const content::Settings& game, render::IVec2 desktop) {
    constexpr render::IVec2 frame{8, 40}; // Of a window, with its title bar.
    const render::IVec2 most{std::clamp(desktop.x - frame.x, 1, 1440), std::clamp(desktop.y - frame.y, 1, 810)};
    const render::IVec2 view{game.view_width, game.view_height};
    if (const int times = std::min(most.x / view.x, most.y / view.y); times > 0) {
        return {view.x * times, view.y * times};
    }
    return {std::clamp(view.x * most.y / view.y, 1, most.x), std::clamp(view.y * most.x / view.x, 1, most.y)};
}

void WindowSize::fit(const content::Settings& game) {
    const render::IVec2 size = window_size_for(game, platform_.desktop_size());
    if (!is_chosen_ && !platform_.fullscreen() && platform_.window_size() == known_ && size != known_) {
        known_ = size;
        still_seconds_ = 0;
        platform_.resize(size);
    }
}

std::optional<render::IVec2> WindowSize::take_choice(float seconds) {
    constexpr float settling_seconds = 0.5F;
    const render::IVec2 size = platform_.window_size();
    const bool is_moving = std::exchange(seen_, size) != size || platform_.fullscreen();
    still_seconds_ = (is_moving ? 0 : still_seconds_) + (platform_.fullscreen() ? 0 : seconds);
    if (still_seconds_ < settling_seconds || size == known_ || std::min(size.x, size.y) < UserSettings::least_window ||
        platform_.is_page()) {
        return std::nullopt;
    }
    is_chosen_ = true;
    known_ = size;
    return size;
}

} // namespace tactus::client
