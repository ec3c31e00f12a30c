#include "client/app/scenes/map_scene.h"

#include "client/ui/style.h"
#include "client/ui/ui_layer.h"

namespace tactus::client {

using render::Key;
using render::PadButton;
using render::Vec2;

MapScene::MapScene(App& app, std::shared_ptr<const LoadedArt> map, std::size_t level)
    : map_(std::move(map)), level_(level), panner_(add<Panner>()) {
    panner_->takes_arrows = true;
    panner_->least_zoom = 0.125F;
    panner_->most_zoom = 16;
    const auto ui = add<UiLayer>();
    ui->set_z_order(1);
    ui->set_visible(!app.options().is_unattended);
    bar_ = ui->add<render::Rectangle>(Vec2{}, render::ShapeStyle{style::panel});
    caption_ = style::add_label(*bar_, app.theme().font, "", style::accent);
    const bool has_more = map_->art().levels.size() > 1;
    help_ = style::add_label(*bar_, app.theme().font,
                             has_more ? "Drag, wheel   PgUp/PgDn: level" : "Drag to move, wheel to zoom", style::dim);
}

void MapScene::show_level(std::size_t level) {
    level_ = level;
    if (scenery_) {
        scenery_->remove_from_parent();
    }
    scenery_ = std::make_shared<Scenery>(map_, level, Scenery::Look::as_played);
    add_child(scenery_);

    const render::Rect bounds = render::to_float(to_render(map_->art().levels[level].bounds));
    const float fitting =
        std::min(content_size().x / std::max(bounds.width, 1.0F), content_size().y / std::max(bounds.height, 1.0F));
    panner_->bounds = bounds;
    panner_->camera = {bounds.center(), std::clamp(std::floor(fitting), 1.0F, 4.0F)};
}

bool MapScene::on_event(const render::Event& event) {
    const std::size_t levels = map_->art().levels.size();
    if (const auto* mouse = std::get_if<render::MouseMoveEvent>(&event)) {
        pointer_ = mouse->window_position;
    } else if (is_press(event, Key::page_down) || is_press(event, PadButton::right_shoulder)) {
        show_level((level_ + 1) % levels);
    } else if (is_press(event, Key::page_up) || is_press(event, PadButton::left_shoulder)) {
        show_level((level_ + levels - 1) % levels);
    } else if (is_press(event, Key::home) || is_press(event, PadButton::y)) {
        show_level(level_);
    } else if (is_press(event, Key::escape) || is_press(event, PadButton::b)) {
        director()->stop();
    } else {
        return false;
    }
    return true;
}

std::string MapScene::describe() const {
    const std::vector<content::LevelArt>& levels = map_->art().levels;
    const Vec2 pixel = scenery_->window_to_node(pointer_);
    const auto whole = [](float number) { return std::to_string(std::lround(std::floor(number))); };
    std::string text = style::shortened(levels[level_].name, 20);
    if (levels.size() > 1) {
        text += " " + std::to_string(level_ + 1) + "/" + std::to_string(levels.size());
    }
    return text + "   " + whole(panner_->camera.zoom * 100 + 0.5F) + "%   " + whole(pixel.x) + ", " + whole(pixel.y);
}

void MapScene::update(float /*seconds*/) {
    constexpr float bar_height = 16;
    const render::Camera& view = panner_->camera;
    scenery_->set_scale(view.zoom);
    scenery_->set_position(rounded(content_size() / 2 - view.center * view.zoom));

    const Vec2 room = bar_->parent()->content_size();
    bar_->set_content_size({room.x, bar_height + 1});
    bar_->set_position({0, std::floor(room.y) - bar_height});
    caption_->set_text(describe());
    style::pin(*caption_, {6, bar_height / 2}, {0, 0.5F});
    style::pin(*help_, {room.x - 6, bar_height / 2}, {1, 0.5F});
}

void MapScene::draw(render::Renderer& renderer) {
    const content::LevelArt& level = map_->art().levels[level_];
    renderer.fill_rect(own_box(), style::ink);
    renderer.fill_rect(scenery_->node_to_parent().apply(panner_->bounds),
                       level.background ? to_render(*level.background) : render::Color::rgb(0x262B44));
}

} // namespace tactus::client
