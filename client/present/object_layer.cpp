#include "client/present/object_layer.h"

#include "render/draw/renderer.h"
#include "render/nodes/sprite.h"

#include <array>

namespace tactus::client {
namespace {

constexpr float nameplate_reach = 48; // Pixels from a body that is just out of sight.
constexpr std::uint64_t flashes_per_second = 6;
constexpr std::uint8_t flash_alpha = 70;
constexpr std::array<std::uint32_t, 6> box_colors{0xFEAE34, 0x63C74D, 0xF6757A, 0x2CE8F5, 0xB55088, 0xEAD4AA};

} // namespace

const render::SpriteFrame* ObjectLayer::frame_of(const sim::Game& game, const sim::Object& object) const {
    return gallery_->frame({game.types[object.type].animation, object.action}, object.frame);
}

void ObjectLayer::show(const View& view, std::uint16_t level, const render::Rect& area) {
    const sim::Game& game = *view.game;
    const sim::State& world = *view.current;
    objects_.clear();
    for (const sim::Object& object : world.objects) {
        if (!object.exists() || object.level != level || game.types[object.type].role != sim::Role::object ||
            sim::extra(world, object, sim::Field::hidden) != 0) {
            continue;
        }
        const render::SpriteFrame* frame = frame_of(game, object);
        const render::Rect box = frame != nullptr ? bounds_of(*frame) : to_float(object.body.box());
        const float reach = std::max({-box.x, -box.y, box.right(), box.bottom()}) + nameplate_reach;
        if (grown(area, reach).contains(to_float(object.position))) {
            objects_.push_back(&object);
        }
    }
    sort(view);

    const bool has_art = !gallery_->art().levels.empty();
    const bool is_flash = world.tick * 2 * flashes_per_second / game.tick_rate % 2 == 1;
    figures_.clear();
    for (const sim::Object* object : objects_) {
        Figure figure{frame_of(game, *object), view.position_of(*object), view.body_of(*object)};
        if (figure.frame == nullptr) {
            if (has_art && game.types[object->type].body.motion != sim::Motion::dynamic) {
                continue;
            }
            figure.color = render::Color::rgb(box_colors[object->type % box_colors.size()]);
        }
        if (is_flash && sim::extra(world, *object, sim::Field::invulnerable) > 0) {
            figure.color.a = flash_alpha;
        }
        figure.is_mirrored = object->facing < 0;
        figures_.push_back(figure);
    }
}

void ObjectLayer::sort(const View& view) {
    const content::DrawOrder& order = gallery_->art().presentation.draw_order;
    std::ranges::sort(objects_, {}, [&](const sim::Object* object) {
        return std::tuple(object->type < order.layers.size() ? order.layers[object->type] : 0,
                          order.by_y ? view.position_of(*object).y : 0, object->generation, object->key);
    });
}

void ObjectLayer::draw(render::Renderer& renderer) {
    for (const Figure& figure : figures_) {
        if (figure.frame != nullptr) {
            render::draw_frame(renderer, *figure.frame, figure.position, figure.is_mirrored, false, figure.color);
        } else {
            renderer.fill_rect(figure.body, figure.color);
        }
    }
}

} // namespace tactus::client
