#include "cli/match/sync_test.h"

#include "content/compare/comparer.h"
#include "sim/canonical/canonical.h"
#include "sim/step.h"

#include <fmt/format.h>

#include <algorithm>

namespace tactus::cli {

std::optional<std::string> step_with_sync_test(sim::World& world, const sim::Game& game,
                                               std::span<const sim::Input> inputs) {
    sim::Snapshot snapshot;
    sim::save(world, snapshot);
    sim::step(world, game, inputs);

    sim::World restored;
    sim::restore(restored, snapshot);
    Result<sim::World> decoded = sim::from_canonical(sim::to_canonical(snapshot, game), game);
    if (!decoded) {
        return fmt::format("the state at tick {} cannot be read back: {}", snapshot.tick, decoded.error().message);
    }
    const std::uint64_t hash = sim::hash(world, game);
    for (const auto& [twin, source] : {std::pair{&restored, "a snapshot"}, std::pair{&*decoded, "a keyframe"}}) {
        sim::step(*twin, game, inputs);
        if (sim::hash(*twin, game) != hash) {
            return fmt::format("a world restored from {} differs at {}", source,
                               to_string(content::explain_hashes(game, world, *twin)));
        }
        if (!std::ranges::equal(world.report.events, twin->report.events, {}, &sim::ViewEvent::id,
                                &sim::ViewEvent::id)) {
            return fmt::format("a world restored from {} makes other sounds or effects at tick {}", source, world.tick);
        }
    }
    return std::nullopt;
}

} // namespace tactus::cli
