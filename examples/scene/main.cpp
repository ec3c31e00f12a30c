// Drops a ball under a caption, in a window. Given a file's name, it needs no display, and saves the end as a PNG.

#include "client/platform/platform.h"
#include "render/motion/actions.h"
#include "render/nodes/shapes.h"
#include "render/scene/director.h"
#include "render/text/label.h"

#include <fstream>
#include <iostream>

using namespace tactus;
using namespace tactus::render;

int main(int argc, char** argv) {
    const bool is_picture = argc > 1;
    auto window = client::open_platform(is_picture ? client::PlatformKind::offscreen : client::PlatformKind::sdl,
                                        {.title = "Scene", .size = {640, 360}});
    if (!window) {
        std::cerr << window.error().message << '\n';
        return 1;
    }
    Director director(**window);
    director.set_design_size({320, 180});

    auto scene = std::make_shared<Scene>();
    scene->add<Label>(default_font(), "Hello from Tactus")->set_position({8, 8});
    auto ball = scene->add<Circle>(12.0F, ShapeStyle{.fill = {255, 160, 0, 255}});
    ball->set_position({160, 0});
    ball->run_action(actions::move_to(1.0F, {160, 150}, Easing::bounce_out));
    director.push_scene(scene);

    if (!is_picture) {
        director.run();
        return 0;
    }
    for (int frame = 0; frame < 12; ++frame) {
        director.frame(0.1F);
    }
    const std::vector<std::uint8_t> png = encode_png(director.screenshot()).value();
    std::ofstream file(argv[1], std::ios::binary);
    if (!file.write(reinterpret_cast<const char*>(png.data()), std::ssize(png)).flush()) {
        std::cerr << "cannot write " << argv[1] << '\n';
        return 2;
    }
}
