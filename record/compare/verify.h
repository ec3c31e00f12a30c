#pragma once

#include "content/compare/comparer.h"
#include "record/playback.h"

namespace tactus::record {

using content::Difference;

struct Verdict {
    enum class Cause : std::uint8_t {
        engine, ///< The replay's own game no longer gives the recorded hashes.
        game,   ///< The other game plays differently.
    };

    std::optional<Difference> difference;
    Cause cause = Cause::engine;
    std::uint64_t tick = 0;               ///< As far as it got.
    std::uint64_t hash = 0;               ///< Of the replay's own world there.
    std::optional<sim::Note> first_fault; ///< Of a script in the replay. Playing a fault exactly is no difference.
    std::optional<sim::Note> other_fault; ///< The first of a script in the other game, if one was given.
};

/// Plays a replay from its start, against every hash and keyframe, and beside `other` if that is given. An Error is
/// damage, or a replay that cannot be started on `other`.
Result<Verdict> verify(Playback& replay, const sim::Game* other = nullptr);

struct ReplayDifferences {
    std::uint64_t first_tick = 0; ///< Of the ticks that both have.
    std::uint64_t last_tick = 0;
    std::optional<Difference> controls; ///< The first in what the players did, up to that of `worlds`.
    std::optional<Difference> worlds;
};

/// Plays two replays side by side. `expected` and `actual` in the differences are those of `a` and `b`.
Result<ReplayDifferences> compare_replays(Playback& a, Playback& b);

} // namespace tactus::record
