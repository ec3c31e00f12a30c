#pragma once

#include "client/app/core/settings.h"
#include "client/platform/platform.h"
#include "content/game/loaded_game.h"

namespace tactus::client {

/// The largest whole multiple of a game's view that makes a comfortable window on a desktop of that size.
render::IVec2 window_size_for(const content::Settings& game, render::IVec2 desktop);

/// Tells the sizes that the player gives the window from those that the client does.
class WindowSize {
public:
    explicit WindowSize(Platform& platform) : platform_(platform), known_(platform.window_size()), seen_(known_) {}

    /// Unless the player has chosen a size.
    void fit(const content::Settings& game);
    /// Call it every frame. It gives a size that the player has chosen, once, when they have stopped dragging.
    std::optional<render::IVec2> take_choice(float seconds);

private:
    Platform& platform_;
    render::IVec2 known_; ///< The last that was asked for, or taken.
    render::IVec2 seen_;
    float still_seconds_ = 0;
    bool is_chosen_ = false;
};

} // namespace tactus::client
