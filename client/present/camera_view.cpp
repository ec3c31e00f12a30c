#include "client/present/camera_view.h"

#include "client/ui/style.h"
#include "render/nodes/shapes.h"
#include "render/scene/director.h"

namespace tactus::client {
namespace {

using render::Rect;
using render::Transform;
using render::Vec2;
using Transition = content::CameraDef::Transition;

constexpr float event_reach = 64;  // Pixels outside the view.
constexpr float longest_step = 96; // Pixels. A target that has come farther into a neighbour did not walk there.
constexpr std::size_t levels_kept = 4;
constexpr float darkest_at = 0.65F;       // The share of a fade that is left when the levels change over.
constexpr float farthest_lap = 1U << 16U; // Pixels. Floats are too coarse much farther out.

/// A level's bounds, but without end where it wraps.
Rect extent_of(const Wrap& wrap) {
    const Rect& bounds = wrap.bounds;
    const Vec2 more{wrap.x ? 2 * farthest_lap + bounds.width : 0, wrap.y ? 2 * farthest_lap + bounds.height : 0};
    return make_rect(bounds.origin() - more, bounds.size() + more * 2);
}

void fill_around(render::Renderer& renderer, Vec2 whole, Vec2 middle, render::Color color) {
    const Vec2 edge = (whole - middle) / 2;
    for (const Rect& bar : {Rect{0, 0, edge.x, whole.y}, Rect{whole.x - edge.x, 0, edge.x, whole.y},
                            Rect{0, 0, whole.x, edge.y}, Rect{0, whole.y - edge.y, whole.x, edge.y}}) {
        if (!bar.empty()) {
            renderer.fill_rect(bar, color);
        }
    }
}

} // namespace

CameraView::CameraView(const std::shared_ptr<const LoadedArt>& loaded_art,
                       const std::shared_ptr<WidgetContext>& context, const Diagrams& diagrams)
    : loaded_art_(loaded_art), diagrams_(diagrams), camera_(rules()), world_(add<render::Node>()) {
    set_clips(true);
    overlays_ = world_->add<Repeater>();
    nameplates_ = overlays_->add<Nameplates>(context);
    world_->add<render::Canvas>([this](render::Renderer& renderer) { draw_diagrams(renderer); });
    add<render::Canvas>([this](render::Renderer& renderer) { draw_curtains(renderer); });
}

std::uint16_t CameraView::level_to_show(const WorldView& view, const Audience& audience) const {
    if (const std::optional<std::uint16_t> own = audience.seat ? level_of(view, *audience.seat) : std::nullopt) {
        return *own;
    }
    return std::ranges::count(view.current->levels, level()) > 0 ? level() : view.current->home;
}

void CameraView::enter_level(const WorldView& view, const Audience& audience, std::uint16_t level) {
    end_transition();
    const std::shared_ptr<LevelView> from = here_;
    const Vec2 old_frame = from ? frame_size() : Vec2{};
    std::erase_if(recent_, [&](const auto& recent) { return recent->is_outdated(*view.current); });
    const auto kept = std::ranges::find(recent_, level, &LevelView::level);
    here_ = kept != recent_.end() ? *kept : std::make_shared<LevelView>(loaded_art_, view, level);
    std::erase(recent_, here_);
    recent_.push_back(here_);
    if (recent_.size() > levels_kept) {
        recent_.erase(recent_.begin());
    }
    here_->calm();
    world_->add_child(here_, -1);
    overlays_->wrap = here_->wrap();

    const std::optional<Vec2> old_target = std::exchange(target_, std::nullopt);
    const Vec2 old_lap = std::exchange(lap_, {});
    if (from) {
        from->remove_from_parent();
        from->freeze();
    }
    if (!from || is_cut_ || is_free_ || rules().transition == Transition::cut) {
        camera_.cut();
        return;
    }
    const sim::Level& left = view.game->levels[from->level()];
    const Vec2 shift = to_float(left.origin - view.game->levels[level].origin) - old_lap;
    const std::optional<FollowCamera::Target> target = find_target(view, rules(), audience, level, {}, {});
    const bool has_walked = std::ranges::count(left.neighbours, level) > 0 && target && old_target &&
                            length(*old_target + shift - target->center) < longest_step;
    if (has_walked && rules().transition == Transition::slide) {
        transition_ = {from, true, Transform::translation(shift), old_frame};
        here_->under_objects = [this](render::Renderer& renderer) { draw_level_left(renderer); };
        camera_.shift(shift);
        camera_.glide();
    } else {
        transition_ = {from, false, world_->node_to_parent(), old_frame};
        camera_.cut();
    }
}

void CameraView::end_transition() {
    transition_.reset();
    if (here_) {
        here_->under_objects = nullptr;
    }
}

void CameraView::cut() {
    is_cut_ = true;
    target_.reset();
    camera_.cut();
    end_transition();
    if (here_) {
        here_->calm();
    }
}

void CameraView::show(const WorldView& view, const Audience& audience, const std::optional<render::Camera>& free,
                      float ticks) {
    view_ = view;
    is_free_ = free.has_value();
    const std::uint16_t wanted = level_to_show(view, audience);
    const bool has_moved = wanted != level() || here_->is_outdated(*view.current);
    if (has_moved) {
        enter_level(view, audience, wanted);
        ticks = 0; // They passed in the other level.
    }
    is_cut_ = false;
    move_camera(view, audience, ticks);
    look(free.value_or(render::Camera{camera_.center(), camera_.zoom()}));
    lap_ = free ? Vec2{} : lap_;

    here_->show(view, area_, ticks);
    for (const auto& layer : here_->scenery().tile_layers()) {
        layer->set_show_seams(diagrams_.seams);
    }
    const sim::Object* avatar = audience.seat ? view.avatar_of(*audience.seat) : nullptr;
    nameplates_->show(view, here_->objects().shown(), avatar);

    if (transition_) {
        if (has_moved && transition_->is_slide) {
            transition_->from->objects().yield_to(here_->objects());
        }
        transition_->time_left -= ticks / static_cast<float>(rules().transition_ticks);
        if (transition_->time_left <= 0) {
            end_transition();
        }
    }
}

void CameraView::move_camera(const WorldView& view, const Audience& audience, float ticks) {
    // A level that fits in the view stays still, and what leaves at one side comes in at the other.
    Wrap wrap = here_->wrap();
    const Vec2 size = wrap.bounds.size() * to_float(rules().max_zoom);
    wrap.x = wrap.x && (!rules().stays_in_level || size.x > content_size().x);
    wrap.y = wrap.y && (!rules().stays_in_level || size.y > content_size().y);
    if (target_ && std::max(std::abs(lap_.x), std::abs(lap_.y)) > farthest_lap) {
        *target_ -= lap_;
        camera_.shift(-lap_);
    }
    const std::optional<FollowCamera::Target> target = find_target(view, rules(), audience, level(), wrap, target_);
    if (target) {
        target_ = target->center;
        lap_ = wrap.lap_toward(wrap.bounds.center(), target->leader.value_or(target->center));
    }
    camera_.update(target, content_size(), extent_of(wrap), ticks);
}

void CameraView::look(const render::Camera& camera) {
    // On whole screen pixels, so that all scenery moves in step.
    const float pixels_per_unit = node_to_world().a * (running() ? director()->viewport().scale : 1);
    const Vec2 origin = rounded((content_size() / 2 - camera.center * camera.zoom) * pixels_per_unit) / pixels_per_unit;
    world_->set_scale(camera.zoom);
    world_->set_position(origin);
    area_ = make_rect(-origin / camera.zoom, content_size() / camera.zoom);
}

Rect CameraView::area_near(Vec2 point) const {
    return here_ ? make_rect(area_.origin() + here_->wrap().lap_toward(area_.center(), point), area_.size()) : area_;
}

void CameraView::start(const sim::ViewEvent& event, const sim::Game& game) {
    const Vec2 place = to_float(event.position);
    const bool is_near = event.level == level() && grown(area_near(place), event_reach).contains(place);
    if (event.kind == sim::ViewEvent::Kind::flash) {
        if (event.level == level()) {
            here_->objects().flash(event);
        }
    } else if (!is_near && !event.is_everywhere) {
        return;
    } else if (event.kind == sim::ViewEvent::Kind::shake) {
        camera_.shake(to_float(event.strength));
    } else if (event.name < game.names.size()) {
        here_->effects().start(event, game.names[event.name]);
    }
}

void CameraView::cancel(std::uint64_t id) {
    here_->effects().cancel(id);
    here_->objects().cancel(id);
}

Vec2 CameraView::window_to_level(Vec2 window_position) const {
    return world_->window_to_node(window_position) - lap_;
}

Vec2 CameraView::frame_size() const {
    const Vec2 size = here_->wrap().bounds.size() * camera_.zoom();
    const Vec2 whole = content_size();
    return rules().stays_in_level && !is_free_ ? Vec2{std::min(size.x, whole.x), std::min(size.y, whole.y)} : whole;
}

void CameraView::draw(render::Renderer& renderer) {
    renderer.fill_rect(own_box(), here_ ? here_->background() : style::ink);
}

void CameraView::draw_level_left(render::Renderer& renderer) const {
    if (!transition_) {
        return;
    }
    const Transform outer = renderer.state().transform;
    const render::IRect outer_area = renderer.area();
    renderer.state().transform = outer * transition_->placement;
    const Rect shown = extent_of(transition_->from->wrap()).intersection(renderer.visible_rect());
    if (const render::IRect pixels = renderer.pixels_under(shown); !pixels.empty()) {
        renderer.set_area(pixels);
        renderer.fill_rect(shown, transition_->from->background());
        transition_->from->visit(renderer);
    }
    renderer.set_area(outer_area);
    renderer.state().transform = outer;
}

void CameraView::draw_curtains(render::Renderer& renderer) const {
    if (!here_) {
        return;
    }
    const Vec2 whole = content_size();
    if (transition_ && transition_->is_slide) {
        fill_around(renderer, whole, lerp(transition_->frame, frame_size(), slid(transition_->time_left)),
                    here_->background());
        return;
    }
    const bool shows_old = transition_ && transition_->time_left > darkest_at;
    const LevelView& shown = shows_old ? *transition_->from : *here_;
    if (shows_old) {
        const Transform outer = renderer.state().transform;
        renderer.fill_rect(own_box(), shown.background());
        renderer.state().transform = outer * transition_->placement;
        transition_->from->visit(renderer);
        renderer.state().transform = outer;
    }
    // A small level that wraps is shown once.
    const Vec2 frame = shows_old ? transition_->frame : frame_size();
    fill_around(renderer, whole, {shown.wrap().x ? frame.x : whole.x, shown.wrap().y ? frame.y : whole.y},
                shown.background());
    if (transition_) {
        const float left = transition_->time_left;
        const float darkness = shows_old ? (1 - left) / (1 - darkest_at) : left / darkest_at;
        renderer.fill_rect(own_box(), {0, 0, 0, render::to_channel(255 * darkness)});
    }
}

void CameraView::draw_diagrams(render::Renderer& renderer) const {
    if (diagrams_.physics_cells) {
        draw_physics_cells(renderer, view_, level(), 130);
    }
    if (!diagrams_.boxes && !diagrams_.selected) {
        return;
    }
    draw_laps(renderer, here_->wrap(), [&](Vec2 /*lap*/) {
        const Rect visible = renderer.visible_rect();
        for (const sim::Object& object : view_.current->objects) {
            if (!object.exists() || object.level != level() ||
                view_.game->types[object.type].role != sim::Role::object) {
                continue;
            }
            const Rect body = view_.body_of(object);
            if (diagrams_.boxes && !grown(body, event_reach).intersection(visible).empty()) {
                draw_boxes(renderer, view_, object);
            }
            if (object.key == diagrams_.selected) {
                renderer.stroke_rect(grown(body, 3), style::accent);
            }
        }
    });
}

} // namespace tactus::client
