#pragma once

#include "sim/script/watcher.h"

namespace tactus::sim {

enum class Detail : std::uint8_t { calls, instructions };

/// A copy of a prepared game that plays exactly as it does, and tells `watcher`, which must outlast it.
Game watched(const Game& game, Watcher& watcher, Detail detail);

/// "solids"
std::string_view name_of(Stage stage);

} // namespace tactus::sim
