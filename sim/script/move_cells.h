#pragma once

#include "sim/game/value.h"

#include <cstring>
#include <span>

namespace tactus::sim {

/// The two runs may overlap.
inline void move_cells(Cell* to, const Cell* from, std::size_t count) {
    if (count != 0) {
        std::memmove(to, from, std::span(from, count).size_bytes());
    }
}

} // namespace tactus::sim
