#include "client/present/level/effect_layer.h"

#include "client/source/world_view.h"

namespace tactus::client {
namespace {

constexpr std::size_t most_bursts = 256;

render::Range to_range(const content::EffectDef::Range& range) {
    return {to_float(range.min), to_float(range.max)};
}

render::ParticleStyle style_of(const content::EffectDef& effect, const LoadedArt& loaded_art) {
    return {
        .animation = loaded_art.centered(effect.sprite),
        .max_particles = effect.count,
        .life = to_range(effect.life),
        .speed = to_range(effect.speed),
        .angle = to_range(effect.angle),
        .spin = to_range(effect.spin),
        .spread = to_float(effect.spread),
        .gravity = to_float(effect.gravity),
        .drag = -std::log(std::max(1 - to_float(effect.drag), 0.001F)),
        .start_scale = to_float(effect.start_size),
        .end_scale = to_float(effect.end_size),
        .start_color = from_rgba(effect.start_color),
        .end_color = from_rgba(effect.end_color),
        .blend = effect.glows ? render::blend_add : render::blend_normal,
    };
}

} // namespace

void EffectLayer::start(const sim::ViewEvent& event, std::string_view name) {
    const std::vector<content::EffectDef>& effects = loaded_art_->art().presentation.effects;
    const auto effect = std::ranges::find(effects, name, &content::EffectDef::name);
    if (effect == effects.end() || bursts_->children().size() >= most_bursts) {
        return;
    }
    const auto burst =
        bursts_->add<render::Particles>(style_of(*effect, *loaded_art_), static_cast<std::uint32_t>(event.id));
    burst->set_position(to_float(event.position));
    burst->set_scale({event.facing < 0 ? -1.0F : 1.0F, 1});
    burst->user_data() = event.id;
    burst->remove_when_done = true;
    burst->burst(static_cast<int>(effect->count));
}

void EffectLayer::cancel(std::uint64_t id) {
    const auto bursts = bursts_->children();
    const auto found = std::ranges::find(
        bursts, id, [](const render::NodePtr& burst) { return std::any_cast<std::uint64_t>(burst->user_data()); });
    if (found != bursts.end()) {
        bursts_->remove_child(**found);
    }
}

} // namespace tactus::client
