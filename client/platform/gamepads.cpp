#include "client/platform/gamepads.h"

namespace tactus::client {

using namespace render;

static_assert(static_cast<int>(PadButton::right) == SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
static_assert(static_cast<int>(PadAxis::right_trigger) == SDL_CONTROLLER_AXIS_TRIGGERRIGHT);

namespace {

PadStyle style_of(SDL_GameController* controller) {
    switch (SDL_GameControllerGetType(controller)) {
    case SDL_CONTROLLER_TYPE_PS3:
    case SDL_CONTROLLER_TYPE_PS4:
    case SDL_CONTROLLER_TYPE_PS5:
        return PadStyle::playstation;
    case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_PRO:
    case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_JOYCON_PAIR:
        return PadStyle::nintendo;
    default:
        break;
    }
    // A browser gives only a name, which holds the maker's USB number.
    const char* const known = SDL_GameControllerName(controller);
    const std::string_view name = known != nullptr ? known : "";
    if (name.find("054c") != std::string_view::npos) {
        return PadStyle::playstation;
    }
    return name.find("057e") != std::string_view::npos ? PadStyle::nintendo : PadStyle::xbox;
}

} // namespace

Gamepads::Gamepads() {
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0"); // Buttons go by place, not by their letters.
    available_ = SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0;
}

Gamepads::~Gamepads() {
    for (SDL_GameController* pad : pads_) {
        if (pad != nullptr) {
            SDL_GameControllerClose(pad);
        }
    }
    if (available_) {
        SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
    }
}

std::optional<int> Gamepads::pad_of(SDL_JoystickID instance) const {
    SDL_GameController* controller = SDL_GameControllerFromInstanceID(instance);
    const auto found = std::ranges::find(pads_, controller);
    return controller == nullptr || found == pads_.end() ? std::nullopt
                                                         : std::optional(static_cast<int>(found - pads_.begin()));
}

void Gamepads::connect(int device, EventQueue& queue) {
    if (pad_of(SDL_JoystickGetDeviceInstanceID(device))) {
        return;
    }
    SDL_GameController* controller = SDL_GameControllerOpen(device);
    if (controller == nullptr) {
        return;
    }
    auto place = std::ranges::find(pads_, nullptr);
    if (place == pads_.end()) {
        place = pads_.insert(place, nullptr);
    }
    *place = controller;
    const char* name = SDL_GameControllerName(controller);
    queue.push(PadConnectionEvent{static_cast<int>(place - pads_.begin()), true, name != nullptr ? name : "Gamepad",
                                  style_of(controller)});
}

void Gamepads::disconnect(int pad, EventQueue& queue) {
    SDL_GameControllerClose(std::exchange(pads_[static_cast<std::size_t>(pad)], nullptr));
    for (int axis = 0; axis < pad_axis_count; ++axis) {
        queue.push(PadAxisEvent{pad, static_cast<PadAxis>(axis), 0});
    }
    queue.push(PadConnectionEvent{pad, false});
}

void Gamepads::translate(const SDL_Event& event, EventQueue& queue) {
    if (event.type == SDL_CONTROLLERDEVICEADDED) {
        connect(event.cdevice.which, queue);
    } else if (event.type == SDL_CONTROLLERDEVICEREMOVED) {
        if (const std::optional<int> pad = pad_of(event.cdevice.which)) {
            disconnect(*pad, queue);
        }
    } else if (event.type == SDL_CONTROLLERBUTTONDOWN || event.type == SDL_CONTROLLERBUTTONUP) {
        const std::optional<int> pad = pad_of(event.cbutton.which);
        if (pad && event.cbutton.button < pad_button_count) {
            queue.push(PadButtonEvent{*pad, static_cast<PadButton>(event.cbutton.button),
                                      event.type == SDL_CONTROLLERBUTTONDOWN});
        }
    } else if (event.type == SDL_CONTROLLERAXISMOTION) {
        const std::optional<int> pad = pad_of(event.caxis.which);
        if (pad && event.caxis.axis < pad_axis_count) {
            queue.push(PadAxisEvent{*pad, static_cast<PadAxis>(event.caxis.axis),
                                    std::max(static_cast<float>(event.caxis.value) / SDL_JOYSTICK_AXIS_MAX, -1.0F)});
        }
    }
}

} // namespace tactus::client
