#pragma once

#include "render/draw/blend.h"
#include "render/nodes/animation.h"
#include "render/scene/node.h"

namespace tactus::render {

/// Each particle gets a value between the two.
struct Range {
    float min = 0;
    float max = 0;
};

struct ParticleStyle {
    Animation animation; ///< Stretched over each particle's life. With no frames, a particle is a square of side 1.
    float rate = 0;      ///< Particles a second. At 0 there are only bursts.
    std::size_t max_particles = 1000;
    Range life{0.5F, 0.5F}; ///< Seconds.
    Range speed;            ///< Units a second.
    Range angle{0, 360};    ///< 0 is right, and -90 up.
    Range spin;             ///< Degrees a second.
    Vec2 spread;            ///< Particles start up to this far from the emitter, each way.
    Vec2 gravity;           ///< Units a second squared.
    float drag = 0;         ///< Speed falls by a factor of e every 1 / drag seconds.
    float start_scale = 1;
    float end_scale = 1;
    Color start_color = white;
    Color end_color = white;
    Blend blend;
};

/// Particles live in the node's own space. To leave a trail, keep the node still and move its emitter.
class Particles : public Node {
public:
    explicit Particles(ParticleStyle particle_style, std::uint32_t seed = 1);

    ParticleStyle style;
    Vec2 emitter;
    /// Leaves its parent once no particle is left and the rate is 0.
    bool remove_when_done = false;

    void burst(int count);
    std::size_t count() const { return particles_.size(); }

protected:
    void update(float seconds) override;
    void draw(Renderer& renderer) override;

private:
    struct Particle {
        Vec2 position;
        Vec2 velocity;
        float spin = 0;
        float age = 0;
        float life = 0;
    };

    float pick(Range range);

    std::vector<Particle> particles_;
    std::uint32_t random_;
    float owed_ = 0; ///< The part of a particle that the rate has earned so far.
};

} // namespace tactus::render
