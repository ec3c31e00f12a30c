#pragma once

#include "sim/world.h"

#include <cstdint>
#include <vector>

namespace tactus::net {

struct ViewEvents {
    std::vector<sim::ViewEvent> started;  ///< Each comes once, however often its tick is simulated.
    std::vector<std::uint64_t> cancelled; ///< Ids that were started on a prediction that proved wrong.
};

} // namespace tactus::net
