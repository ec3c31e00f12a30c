#include "client/input/held_inputs.h"

namespace tactus::client {

void HeldInputs::apply(const render::Event& event) {
    if (const auto* key = std::get_if<render::KeyEvent>(&event)) {
        if (!key->down) {
            keys.erase(key->key);
        } else if (!key->repeat) {
            keys.insert(key->key);
        }
    } else if (const auto* press = std::get_if<render::PadButtonEvent>(&event)) {
        pads[press->pad].buttons[static_cast<std::size_t>(press->button)] = press->down;
    } else if (const auto* move = std::get_if<render::PadAxisEvent>(&event)) {
        pads[move->pad].axes[static_cast<std::size_t>(move->axis)] = move->value;
    } else if (const auto* plug = std::get_if<render::PadConnectionEvent>(&event)) {
        pads[plug->pad] = {};
    } else if (const auto* focus = std::get_if<render::FocusEvent>(&event); focus != nullptr && !focus->focused) {
        keep_within({}); // Their release will go to another window.
    }
}

void HeldInputs::keep_within(const HeldInputs& actual) {
    std::erase_if(keys, [&](render::Key key) { return !actual.keys.contains(key); });
    for (auto& [number, pad] : pads) {
        const auto other = actual.pads.find(number);
        for (std::size_t button = 0; button < pad.buttons.size(); ++button) {
            pad.buttons[button] = pad.buttons[button] && other != actual.pads.end() && other->second.buttons[button];
        }
    }
}

} // namespace tactus::client
