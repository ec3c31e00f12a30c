// Opens a window, prints each event as a line, and takes commands on standard input until that ends.
#include "client/platform/platform.h"
#include "render/nodes/shapes.h"
#include "render/scene/director.h"

#include <SDL.h>
#include <imgui.h>
#include <poll.h>

#include <iostream>

namespace {

using namespace tactus;
using namespace tactus::render;

template <typename... Words>
void say(const Words&... words) {
    ((std::cout << words << ' '), ...) << '\n' << std::flush;
}

struct Printer {
    const Node& world;

    void operator()(const KeyEvent& key) const {
        say("key", name_of(key.key), key.repeat ? "repeat" : key.down ? "down" : "up", key.shift ? "shift" : "");
    }
    void operator()(const TouchEvent& touch) const {
        constexpr std::array phases = {"began", "moved", "ended", "cancelled"};
        const Vec2 at = world.window_to_node(touch.window_position);
        say("touch", touch.id, phases.at(static_cast<std::size_t>(touch.phase)), at.x, at.y);
    }
    void operator()(const TextEvent& text) const { say("text", text.text); }
    void operator()(const CompositionEvent& draft) const { say("composition", draft.text); }
    void operator()(const MouseMoveEvent& mouse) const {
        say("mouse", mouse.window_position.x, mouse.window_position.y);
    }
    void operator()(const WheelEvent& wheel) const {
        say("wheel", std::lround(wheel.notches.x), std::lround(wheel.notches.y));
    }
    void operator()(const PadConnectionEvent& pad) const { say("pad", pad.pad, pad.connected ? "in" : "out"); }
    void operator()(const PadButtonEvent& pad) const {
        say("pad", pad.pad, name_of(pad.button), pad.down ? "down" : "up");
    }
    void operator()(const PadAxisEvent& pad) const { say("pad", pad.pad, name_of(pad.axis), pad.value); }
    void operator()(const FocusEvent& focus) const { say(focus.focused ? "focused" : "unfocused"); }
    void operator()(const QuitEvent& /*quit*/) const { say("quit"); }
};

void put_finger_down(int finger, Vec2 fraction) {
    SDL_Event event{};
    event.tfinger = {.type = SDL_FINGERDOWN, .fingerId = finger, .x = fraction.x, .y = fraction.y};
    SDL_PushEvent(&event);
}

void obey(const std::string& command, client::Platform& platform, Director& director) {
    if (command == "look") {
        director.draw();
        const Image picture = platform.read_pixels();
        const auto [width, height] = picture.size();
        const Color middle = picture.at(width / 2, height / 2);
        say("picture", width, height, "middle", +middle.r, +middle.g, +middle.b, platform.fullscreen() ? "full" : "");
    } else if (command == "resize") {
        platform.resize({400, 300});
    } else if (command == "imgui") {
        director.overlay = [&platform] {
            platform.begin_imgui(0.01F);
            ImGui::SetNextWindowPos({0, 0});
            ImGui::Begin("probe", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize);
            if (ImGui::Button("button", {80, 40})) {
                say("imgui clicked");
            } else if (ImGui::IsItemHovered()) {
                say("imgui hovered");
            }
            ImGui::End();
            platform.end_imgui();
        };
    } else if (command == "fingers") {
        put_finger_down(1, {0.25F, 0.5F});
        put_finger_down(2, {0.75F, 0.5F});
    } else if (command == "plug") {
        SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, pad_axis_count, pad_button_count, 0);
    } else if (command == "unplug") {
        SDL_JoystickDetachVirtual(0);
    } else if (command == "push") {
        SDL_Joystick* pad = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(0));
        SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_X, 1);
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
    }
}

} // namespace

int main(int argc, char** argv) {
    const bool glfw = argc > 1 && std::string_view(argv[1]) == "glfw";
    const auto opened = client::open_platform(glfw ? client::PlatformKind::glfw : client::PlatformKind::sdl,
                                              {.title = "probe", .size = {320, 240}});
    if (!opened) {
        say(opened.error().message);
        return 2;
    }
    client::Platform& platform = **opened;
    Director director(platform);
    director.set_design_size({160, 100});
    const auto scene = std::make_shared<Scene>();
    scene->add<Layer>(Color{10, 120, 230})->event_handler = [&](const Event& event) {
        std::visit(Printer{*scene}, event);
        return std::holds_alternative<TouchEvent>(event);
    };
    director.push_scene(scene);
    director.frame(0);
    say("ready");

    director.scheduler().every_frame([&](float) {
        pollfd input{.fd = 0, .events = POLLIN};
        if (std::string command; poll(&input, 1, 5) > 0) {
            std::getline(std::cin, command) ? obey(command, platform, director) : director.stop();
            say("done", command);
        }
    });
    director.run();
}
