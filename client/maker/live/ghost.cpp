#include "client/maker/live/ghost.h"

#include <algorithm>

namespace tactus::client {

void draw_ghosts(render::Renderer& renderer, const render::Node& node, const CameraView& camera,
                 const InputReplay& replay) {
    constexpr float probe = 1000;      // Points in the window.
    constexpr float longest_move = 64; // Pixels in a tick. More is a teleport, or a way round a wrap.
    constexpr float line_width = 2;
    const render::Vec2 corner = camera.window_to_level({});
    const render::Vec2 across = camera.window_to_level({probe, probe}) - corner;
    const auto to_node = [&](render::Vec2 point) {
        return node.window_to_node({(point.x - corner.x) / across.x * probe, (point.y - corner.y) / across.y * probe});
    };
    const auto draw_path = [&](const InputReplay::Path& path, render::Color color) {
        for (std::size_t tick = 1; tick < path.size(); ++tick) {
            const render::Vec2 from = path[tick - 1].body.center();
            const render::Vec2 to = path[tick].body.center();
            if (path[tick - 1].level == camera.level() && path[tick].level == camera.level() && from != to &&
                length(to - from) < longest_move) {
                renderer.draw_line(to_node(from), to_node(to), color, line_width);
            }
        }
    };
    for (std::size_t player = 0; player < replay.new_paths().size(); ++player) {
        const InputReplay::Path& old_path = replay.old_paths()[player];
        const InputReplay::Path& new_path = replay.new_paths()[player];
        draw_path(old_path, render::Color::rgb(0xFFFFFF, 200));
        draw_path(new_path, render::Color::rgb(0xFF7A1A));
        const InputReplay::Spot& ghost = old_path[std::min(new_path.size(), old_path.size()) - 1];
        if (replay.view() && ghost.level == camera.level()) {
            const render::Vec2 origin = to_node(ghost.body.origin());
            const render::Rect box = make_rect(origin, to_node(ghost.body.origin() + ghost.body.size()) - origin);
            renderer.fill_rect(box, render::Color::rgb(0xFFFFFF, 90));
            renderer.stroke_rect(box, render::Color::rgb(0xFFFFFF, 220), line_width);
        }
    }
}

} // namespace tactus::client
