#pragma once

#include "sim/world.h"

namespace tactus::net {

/// Hides the step in time between the interpolated past and the predicted present. An object that passes from one to
/// the other is drawn going on from where it was, a little fast or slow, until it has made up the difference.
class Handover {
public:
    /// Call once a tick, with the world as it would be drawn. `lag` is that step, in ticks.
    void apply(sim::State& shown, double lag);

private:
    struct Track {
        std::uint64_t key = 0;
        sim::Cell teleports = 0;
        std::uint16_t level = 0;
        bool is_passive = false;
        sim::Vec2 position; ///< Without the offset.
        sim::Vec2 step;     ///< Its last move.
        sim::Fixed z;
        sim::Vec2 offset;
        sim::Fixed z_offset;
        std::int64_t ticks_left = 0;
    };

    std::vector<Track> last_; ///< By key, since what is spawned in a prediction gets another slot from the server.
    std::vector<Track> next_;
};

} // namespace tactus::net
