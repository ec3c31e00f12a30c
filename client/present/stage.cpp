#include "client/present/stage.h"

#include "client/ui/style.h"
#include "render/nodes/shapes.h"
#include "render/scene/director.h"

namespace tactus::client {
namespace {

using render::Vec2;

constexpr float event_reach = 64; // Pixels outside the view.

const sim::Object* first_of_type(const View& view, std::uint16_t type) {
    const auto found = std::ranges::find_if(view.current->objects, [&](const sim::Object& object) {
        return object.exists() && sim::derives_from(*view.game, object.type, type);
    });
    return found != view.current->objects.end() ? &*found : nullptr;
}

} // namespace

Stage::Stage(const std::shared_ptr<const Gallery>& gallery, const render::FontPtr& font, const Diagrams& diagrams)
    : gallery_(gallery), diagrams_(diagrams), camera_(gallery->art().presentation.camera), world_(add<render::Node>()),
      actors_(std::make_shared<render::Node>()) {
    set_clips(true);
    actors_->add<render::Canvas>([this](render::Renderer& renderer) {
        const auto& levels = gallery_->art().levels;
        if (level_ >= levels.size() || levels[level_].layers.empty()) {
            draw_physics_cells(renderer, view_, level_, 255);
        }
    });
    objects_ = actors_->add<ObjectLayer>(gallery);
    effects_ = actors_->add<EffectLayer>(gallery);
    nameplates_ = world_->add<Nameplates>(gallery, font);
    world_->add<render::Canvas>([this](render::Renderer& renderer) { draw_diagrams(renderer); });
}

void Stage::enter_level(std::uint16_t level) {
    level_ = level;
    actors_->remove_from_parent();
    if (scenery_) {
        scenery_->remove_from_parent();
    }
    scenery_ = std::make_shared<Scenery>(gallery_, level, Scenery::Look::as_played);
    scenery_->add_child(actors_);
    world_->add_child(scenery_, -1);
    cut();
}

void Stage::cut() {
    camera_.cut();
    effects_->clear();
}

void Stage::show(const View& view, std::optional<std::uint16_t> seat, const std::optional<render::Camera>& free,
                 float ticks) {
    view_ = view;
    const std::uint16_t followed_type = gallery_->art().presentation.camera.follow;
    const sim::Object* avatar = seat ? view.avatar_of(*seat) : nullptr;
    const sim::Object* followed = followed_type == sim::no_index ? avatar : first_of_type(view, followed_type);

    const std::vector<std::uint16_t>& live = view.current->levels;
    std::uint16_t level = scenery_ && std::ranges::count(live, level_) > 0 ? level_ : (live.empty() ? 0 : live.front());
    if (followed != nullptr && followed->level < view.game->levels.size()) {
        level = followed->level;
    }
    if (level != level_) {
        enter_level(level);
    }

    std::optional<FollowCamera::Target> target;
    if (followed != nullptr) {
        target = {view.body_of(*followed).center(), followed->facing};
    }
    level_bounds_ = to_float(view.game->levels[level_].bounds);
    camera_.update(target, content_size(), level_bounds_, ticks);
    look(free.value_or(render::Camera{camera_.center()}));

    scenery_->set_time(std::max(view.ticks(), 0.0) / view.game->tick_rate);
    scenery_->set_changes(view.current->tiles);
    for (const auto& layer : scenery_->tile_layers()) {
        layer->set_show_seams(diagrams_.seams);
    }
    objects_->show(view, level_, area_);
    nameplates_->show(view, objects_->shown(), avatar);
    effects_->pass(ticks);
}

void Stage::look(const render::Camera& camera) {
    // On whole screen pixels, so that all scenery moves in step.
    const float pixels_per_unit = node_to_world().a * (running() ? director()->viewport().scale : 1);
    const Vec2 origin = rounded((content_size() / 2 - camera.center * camera.zoom) * pixels_per_unit) / pixels_per_unit;
    world_->set_scale(camera.zoom);
    world_->set_position(origin);
    area_ = make_rect(-origin / camera.zoom, content_size() / camera.zoom);
}

void Stage::start(const sim::ViewEvent& event, const sim::Game& game) {
    const bool is_near = event.level == level_ && grown(area_, event_reach).contains(to_float(event.position));
    if (!is_near && !event.is_everywhere) {
        return;
    }
    if (event.kind == sim::ViewEvent::Kind::shake) {
        camera_.shake(to_float(event.strength));
    } else if (event.name < game.names.size()) {
        effects_->start(event, game.names[event.name]);
    }
}

Vec2 Stage::window_to_level(Vec2 window_position) const {
    return world_->window_to_node(window_position);
}

void Stage::draw(render::Renderer& renderer) {
    const content::Art& art = gallery_->art();
    render::Color background = style::ink;
    if (level_ < art.levels.size()) {
        const std::optional<content::Color>& own = art.levels[level_].background;
        background = own ? to_render(*own) : from_rgba(art.presentation.background);
    }
    renderer.fill_rect(own_box(), background);
}

void Stage::draw_diagrams(render::Renderer& renderer) const {
    if (diagrams_.physics_cells) {
        draw_physics_cells(renderer, view_, level_, 130);
    }
    if (!diagrams_.boxes && !diagrams_.selected) {
        return;
    }
    for (const sim::Object& object : view_.current->objects) {
        if (!object.exists() || object.level != level_ || view_.game->types[object.type].role != sim::Role::object) {
            continue;
        }
        const render::Rect body = view_.body_of(object);
        if (diagrams_.boxes && !grown(body, event_reach).intersection(area_).empty()) {
            draw_boxes(renderer, view_, object);
        }
        if (object.key == diagrams_.selected) {
            renderer.stroke_rect(grown(body, 3), style::accent);
        }
    }
}

} // namespace tactus::client
