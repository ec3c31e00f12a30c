#pragma once

#include "sim/world.h"

#include <memory>

namespace tactus::bench {

/// The crowd on Box2D, with the level and the walkers of a Tactus world.
class Box2dCrowd {
public:
    Box2dCrowd(const sim::World& world, const sim::Game& game);
    ~Box2dCrowd();

    /// Returns how many pairs of walkers overlap.
    int step();

private:
    class Scene;
    std::unique_ptr<Scene> scene_;
};

} // namespace tactus::bench
