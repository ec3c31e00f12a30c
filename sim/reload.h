#pragma once

#include "sim/world.h"

#include <optional>

namespace tactus::sim {

/// A world of the edited game `to` that is as like `world` as names allow, for reloading in mid-play.
///
/// Objects keep their handles, states and variables. A variable that still has its first value takes the new one. An
/// object that a map has gained or changed is placed afresh, and one whose type, level or placement is gone goes. One
/// whose state is gone, or whose waiting `run` block has other steps now, enters a state again. If the home level or
/// the match is gone or new, the match starts again on `first_level`.
///
/// `save` has the saved cells of `to` that are to come from the host's save, and not from `world`.
World carry_over(const State& world, const Game& from, const Game& to, std::uint16_t first_level,
                 std::span<const SavedCell> save = {});

/// The same saved values in another version of the game, as far as that has a place for them. A variable's cells must
/// be together.
std::vector<SavedCell> renumber_saved(const Game& from, const Game& to, std::span<const SavedCell> cells);

} // namespace tactus::sim
