#include "client/present/level/level_view.h"

#include "client/ui/style.h"
#include "render/nodes/shapes.h"

namespace tactus::client {
namespace {

render::Color background_of(const content::Art& art, std::uint16_t level) {
    if (level >= art.levels.size()) {
        return style::ink;
    }
    const std::optional<content::Color>& own = art.levels[level].background;
    return own ? to_render(*own) : from_rgba(art.presentation.background);
}

std::uint64_t generated_hash_of(const sim::State& world, std::uint16_t level) {
    const sim::GeneratedLevel* made = sim::find_generated(world, level);
    return made == nullptr ? 0 : made->hash;
}

} // namespace

LevelView::LevelView(const std::shared_ptr<const LoadedArt>& loaded_art, const WorldView& view, std::uint16_t level)
    : level_(level), generated_hash_(generated_hash_of(*view.current, level)),
      wrap_{to_float(sim::bounds_of(*view.current, *view.game, level)), view.game->levels[level].wraps_x,
            view.game->levels[level].wraps_y},
      background_(background_of(loaded_art->art(), level)),
      scenery_(add<Scenery>(loaded_art, level, Scenery::Look::as_played, wrap_, view.game, view.current)) {
    const bool has_scenery = level < loaded_art->art().levels.size() && !loaded_art->art().levels[level].layers.empty();
    scenery_->add<render::Canvas>([this, has_scenery](render::Renderer& renderer) {
        if (!has_scenery && view_.current != nullptr) {
            draw_physics_cells(renderer, view_, level_, 255);
        }
        if (under_objects) {
            under_objects(renderer);
        }
    });
    objects_ = scenery_->add<ObjectLayer>(loaded_art, level, wrap_, scenery_->occluders());
    const auto laps = scenery_->add<Repeater>();
    laps->wrap = wrap_;
    effects_ = laps->add<EffectLayer>(loaded_art);
}

void LevelView::show(const WorldView& view, const render::Rect& area, float ticks) {
    view_ = view;
    scenery_->set_time(std::max(view.ticks(), 0.0) / view.game->tick_rate);
    scenery_->set_changes(*view.current, *view.game);
    objects_->show(view, area, ticks);
    effects_->pass(ticks);
}

bool LevelView::is_outdated(const sim::State& world) const {
    return generated_hash_ != generated_hash_of(world, level_);
}

void LevelView::calm() {
    effects_->clear();
    objects_->end_flashes();
}

} // namespace tactus::client
