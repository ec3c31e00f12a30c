#pragma once

#include "sim/world.h"

namespace tactus::net {

/// Hides corrections: an object that a rollback has moved is drawn where it was, and eased to where it is.
class Smoother {
public:
    /// Call these two with the same tick, as it was predicted before a rollback and after.
    void before_rollback(const sim::State& predicted);
    void after_rollback(const sim::State& predicted);

    /// Call once a tick, with a copy of the predicted world.
    void apply(sim::State& shown);

private:
    struct Track {
        std::uint64_t key = 0;
        sim::Cell teleports = 0;
        std::uint16_t level = 0;
        sim::Vec2 position;
        sim::Fixed z;
        sim::Vec2 offset;
        sim::Fixed z_offset;
    };

    static bool follows(const Track& track, const sim::State& world, const sim::Object& object);
    void follow_slots(const sim::State& predicted);

    std::vector<Track> tracks_; ///< By slot.
};

} // namespace tactus::net
