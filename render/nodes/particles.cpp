#include "render/nodes/particles.h"

#include "render/draw/renderer.h"
#include "render/nodes/sprite.h"

namespace tactus::render {

Particles::Particles(ParticleStyle particle_style, std::uint32_t seed)
    : style(std::move(particle_style)), random_(seed * 0x9E3779B1U) {}

float Particles::pick(Range range) {
    random_ = random_ * 1664525U + 1013904223U;
    return std::lerp(range.min, range.max, static_cast<float>(random_ >> 8) / (1 << 24));
}

void Particles::burst(int count) {
    for (; count > 0 && particles_.size() < style.max_particles; --count) {
        const Vec2 scatter = style.spread * Vec2{pick({-1, 1}), pick({-1, 1})};
        const Vec2 heading = direction(pick(style.angle));
        particles_.push_back({.position = emitter + scatter,
                              .velocity = heading * pick(style.speed),
                              .spin = pick(style.spin),
                              .life = std::max(pick(style.life), 0.001F)});
    }
}

void Particles::update(float seconds) {
    const float kept_speed = std::exp(-style.drag * seconds);
    for (Particle& particle : particles_) {
        const Vec2 velocity = (particle.velocity + style.gravity * seconds) * kept_speed;
        particle.position += (particle.velocity + velocity) * (seconds / 2); // The same arc at any frame rate.
        particle.velocity = velocity;
        particle.age += seconds;
    }
    std::erase_if(particles_, [](const Particle& particle) { return particle.age >= particle.life; });

    owed_ = std::clamp(owed_ + style.rate * seconds, 0.0F, 1e6F);
    burst(static_cast<int>(owed_));
    owed_ -= std::floor(owed_);
    if (remove_when_done && style.rate <= 0 && particles_.empty()) {
        remove_from_parent();
    }
}

void Particles::draw(Renderer& renderer) {
    const Transform outer = renderer.state().transform;
    const Animation& animation = style.animation;
    for (const Particle& particle : particles_) {
        const float t = particle.age / particle.life;
        const float scale = std::lerp(style.start_scale, style.end_scale, t);
        const Color color = lerp(style.start_color, style.end_color, t);
        renderer.state().transform = outer * Transform::translation(particle.position) *
                                     Transform::rotation(particle.spin * particle.age) *
                                     Transform::scaling({scale, scale});
        if (animation.frames.empty()) {
            renderer.draw({.destination = {-0.5F, -0.5F, 1, 1}, .color = color, .blend = style.blend});
        } else {
            const SpriteFrame& frame = animation.frames[animation.index_at(t * animation.seconds(), false)];
            draw_frame(renderer, frame, -frame.size / 2, false, false, color, style.blend);
        }
    }
    renderer.state().transform = outer;
}

} // namespace tactus::render
