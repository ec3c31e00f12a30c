#include "sim/index/broad_phase.h"

#include <bit>
#include <span>

namespace tactus::sim {

void BroadPhase::clear() {
    for (Tier& tier : tiers_) {
        tier.added.clear();
    }
}

void BroadPhase::build() {
    for (Tier& tier : tiers_) {
        tier.entries.resize(tier.added.size());
        if (!tier.added.empty()) {
            tier.build();
        }
    }
}

bool BroadPhase::looks_at_fewer(std::uint16_t level, const Box& box, std::size_t most) const {
    const PixelBox probe = PixelBox::around(0, level, box);
    std::size_t count = 0;
    for (const Tier& tier : tiers_) {
        if (tier.entries.empty()) {
            continue;
        }
        const Block block = tier.block_of(probe);
        if (block.down == tier.rows && block.across == tier.columns) {
            count += tier.entries.size();
            continue;
        }
        tier.for_each_run(block, [&](std::uint32_t first, std::uint32_t end) {
            count += 1 + end - first;
            return count < most;
        });
    }
    return count < most;
}

void BroadPhase::Tier::build() {
    // At least four buckets each way, so that a bucket's neighbours are all different buckets.
    const std::uint32_t buckets = std::max(std::bit_ceil(static_cast<std::uint32_t>(added.size()) * 2), 16U);
    rows = 1U << static_cast<unsigned>(std::countr_zero(buckets) / 2);
    columns = buckets / rows;

    // Each entry's bucket is kept after the starts, between the two passes.
    starts.resize(std::size_t{buckets} + 1 + added.size());
    const std::span<std::uint32_t> counts = std::span(starts).first(buckets + 1);
    const std::span<std::uint32_t> bucket_of = std::span(starts).last(added.size());
    std::fill(counts.begin(), counts.end(), 0U);
    const Tier grid = {shift, columns, rows}; // A copy stays in registers, whatever the loop stores.
    for (std::size_t index = 0; const PixelBox& entry : added) {
        const std::uint32_t bucket = grid.row_of(entry.top, entry.level) * grid.columns + grid.column_of(entry.left);
        bucket_of[index++] = bucket;
        ++counts[bucket];
    }
    std::uint32_t total = 0;
#pragma GCC unroll 4
    for (std::uint32_t& count : counts) {
        count = total += count;
    }
    for (std::size_t index = 0; const PixelBox& entry : added) {
        entries[--counts[bucket_of[index++]]] = entry;
    }
}

} // namespace tactus::sim
