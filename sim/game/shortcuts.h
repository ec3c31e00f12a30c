#pragma once

#include "sim/physics/stop_map.h"
#include "sim/script/routine.h"

namespace tactus::sim {

/// A game in the forms that step() runs fastest on. prepare() makes them, and they change no result.
struct Shortcuts {
    std::vector<StopMap> stop_maps; ///< By level.
    Routines routines;
};

} // namespace tactus::sim
