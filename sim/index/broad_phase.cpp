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
        const auto [row, column, down, across] = tier.block_of(probe);
        if (down == tier.rows && across == tier.columns) {
            count += tier.entries.size();
            continue;
        }
        const std::uint32_t end = std::min(column + across, tier.columns);
        for (std::uint32_t line = 0; line < down && count < most; ++line) {
            const std::uint32_t* starts = &tier.starts[std::size_t{(row + line) & (tier.rows - 1)} * tier.columns];
            count += 1 + (starts[end] - starts[column]) + (starts[column + across - end] - starts[0]);
        }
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
