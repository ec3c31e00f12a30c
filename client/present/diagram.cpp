#include "client/present/diagram.h"

namespace tactus::client {
namespace {

using render::Color;
using render::Rect;

Color color_of(const sim::TileKind& kind, std::uint8_t alpha) {
    if (kind.hazard) {
        return Color::rgb(0xE43B44, alpha);
    }
    if (kind.water) {
        return Color::rgb(0x0099DB, alpha);
    }
    if (kind.ladder) {
        return Color::rgb(0xFEE761, alpha);
    }
    if (kind.blocking == sim::Blocking::none) {
        return Color::rgb(0xB55088, alpha);
    }
    return Color::rgb(kind.blocking == sim::Blocking::solid ? 0x8B9BB4 : 0x2CE8F5, alpha);
}

void draw_cell(render::Renderer& renderer, const sim::Game& game, const sim::Tile& tile, Rect cell,
               std::uint8_t alpha) {
    const sim::TileKind& kind = game.tile_kinds[tile.kind];
    const Color color = color_of(kind, alpha);
    if (tile.columns.empty()) {
        cell.height /= kind.blocking == sim::Blocking::one_way ? 4 : 1;
        renderer.fill_rect(cell, color);
        renderer.stroke_rect(cell, color * Color{170, 170, 170, 255}, 0.5F);
    }
    for (std::size_t x = 0; x < tile.columns.size(); ++x) {
        const auto [top, bottom] = tile.columns[x];
        renderer.fill_rect(
            {cell.x + static_cast<float>(x), cell.y + static_cast<float>(top), 1, static_cast<float>(bottom - top)},
            color);
    }
}

} // namespace

void draw_physics_cells(render::Renderer& renderer, const View& view, std::uint16_t level, std::uint8_t alpha) {
    const sim::Level& grid = view.game->levels[level];
    const render::Vec2 size = render::to_float(render::IVec2{grid.tile_width, grid.tile_height});
    const Rect area = renderer.visible_rect();
    const auto cell_at = [](float pixel, float side) { return static_cast<int>(std::floor(pixel / side)); };
    for (int y = cell_at(area.y, size.y); y <= cell_at(area.bottom(), size.y); ++y) {
        for (int x = cell_at(area.x, size.x); x <= cell_at(area.right(), size.x); ++x) {
            const sim::Tile& tile = view.game->tiles[sim::tile_at(*view.current, *view.game, level, x, y)];
            if (tile.kind != 0) {
                draw_cell(renderer, *view.game, tile, make_rect(render::to_float(render::IVec2{x, y}) * size, size),
                          alpha);
            }
        }
    }
}

void draw_boxes(render::Renderer& renderer, const View& view, const sim::Object& object) {
    const render::Vec2 origin = view.position_of(object);
    const auto outline = [&](Rect box, std::uint32_t hex) {
        box = make_rect(box.origin() + origin, box.size());
        renderer.fill_rect(box, Color::rgb(hex, 60));
        renderer.stroke_rect(box, Color::rgb(hex), 0.5F);
    };
    const auto faced = [&](const sim::Box& box) { return to_float(object.facing < 0 ? box.mirrored() : box); };
    if (!object.body.empty()) {
        outline(to_float(object.body.box()), 0x3CFF6E);
    }
    if (const sim::Frame* frame = sim::frame_of(*view.game, object)) {
        for (const sim::NamedBox& hurt : frame->hurt_boxes) {
            outline(faced(hurt.box), 0x3C8CFF);
        }
        for (const sim::NamedBox& attack : frame->attack_boxes) {
            outline(faced(attack.box), 0xFF0044);
        }
        for (const sim::NamedPoint& point : frame->points) {
            outline(grown(faced({point.point, point.point}), 1), 0xFEE761);
        }
    }
    outline(grown({}, 1), 0xFFFFFF);
}

} // namespace tactus::client
