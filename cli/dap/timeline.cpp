#include "cli/dap/timeline.h"

#include "sim/step.h"

namespace tactus::cli::dap {
namespace {

constexpr std::size_t most_snapshot_bytes = std::size_t{256} << 20U;

std::size_t rough_bytes(const sim::State& world) {
    const auto of = [](const auto& list) { return std::span(list).size_bytes(); };
    std::size_t bytes = sizeof(world) + of(world.objects) + of(world.cells) + of(world.extras) + of(world.players) +
                        of(world.player_cells) + of(world.world_cells) + of(world.tiles) + of(world.memories) +
                        of(world.past_boxes);
    for (const sim::GeneratedLevel& level : world.generated) {
        bytes += of(level.squares);
    }
    return bytes;
}

} // namespace

Timeline::Timeline(Debuggee& debuggee) : debuggee_(debuggee), held_(debuggee.first) {}

void Timeline::seek(sim::World& world, std::uint64_t tick) {
    if (world.tick == tick) {
        return;
    }
    const auto after = snapshots_.upper_bound(tick);
    const sim::State* nearest = after == snapshots_.begin() ? &debuggee_.first : &std::prev(after)->second;
    nearest = held_.tick <= tick && held_.tick > nearest->tick ? &held_ : nearest;
    if (world.tick > tick || world.tick < nearest->tick) {
        sim::restore(world, *nearest);
    }
    debuggee_.source->skip(world, tick);
    while (world.tick < tick && debuggee_.source->inputs(world, inputs_) == InputSource::Supply::ready) {
        sim::step(world, debuggee_.game, inputs_);
        pass(world);
    }
}

void Timeline::pass(const sim::World& world) {
    if (world.tick % interval_ != 0 || !snapshots_.try_emplace(world.tick, world).second) {
        return;
    }
    for (bytes_ += rough_bytes(world); bytes_ > most_snapshot_bytes && snapshots_.size() > 1;) {
        interval_ *= 2;
        std::erase_if(snapshots_, [&](const auto& entry) {
            const bool goes = entry.first % interval_ != 0;
            bytes_ -= goes ? rough_bytes(entry.second) : 0;
            return goes;
        });
    }
}

} // namespace tactus::cli::dap
