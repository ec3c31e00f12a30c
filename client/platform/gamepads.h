#pragma once

#include "client/platform/event_queue.h"

#include <SDL.h>

namespace tactus::client {

/// Gamepads come from SDL under either kind of window, so that both know the same models.
class Gamepads {
public:
    /// On a system where SDL finds no way to reach gamepads, there simply are none.
    Gamepads();
    ~Gamepads();
    Gamepads(const Gamepads&) = delete;
    Gamepads& operator=(const Gamepads&) = delete;

    /// Ignores events that are not about gamepads.
    void translate(const SDL_Event& event, EventQueue& queue);

private:
    std::optional<int> pad_of(SDL_JoystickID instance) const;
    void connect(int device, EventQueue& queue);
    void disconnect(int pad, EventQueue& queue);

    bool available_;
    std::vector<SDL_GameController*> pads_; ///< By number. Null where one has been unplugged.
};

} // namespace tactus::client
