#pragma once

#include "sim/world.h"

#include <optional>
#include <vector>

namespace tactus::server {

/// Saved values that come from elsewhere than the room's save, until they are part of a tick's inputs.
struct BroughtCells {
    std::vector<sim::SavedCell> players;              ///< Over whatever the save or the world has of them.
    std::optional<std::vector<sim::SavedCell>> world; ///< With its objects. The match starts again from them.
    bool restarts = false;                            ///< It starts again anyway, with saved variables as they are.

    bool empty() const { return players.empty() && !world && !restarts; }

    /// Call it once the save has added its own inputs.
    void add_to(std::vector<sim::Input>& inputs, const sim::State& state, const sim::Game& game) const;
};

} // namespace tactus::server
