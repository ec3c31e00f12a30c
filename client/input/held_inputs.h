#pragma once

#include "render/input/events.h"

#include <array>
#include <map>
#include <set>

namespace tactus::client {

/// What is down on the keyboard, the mouse and each gamepad.
struct HeldInputs {
    struct Pad {
        std::array<bool, render::pad_button_count> buttons{};
        std::array<float, render::pad_axis_count> axes{};
    };

    std::set<render::Key> keys;
    std::map<int, Pad> pads; ///< By number. One that is unplugged stays, and holds nothing.

    void apply(const render::Event& event);
    /// Lets go of the keys and buttons that are not down in `actual`.
    void keep_within(const HeldInputs& actual);
};

} // namespace tactus::client
