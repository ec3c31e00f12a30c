#include "sim/index/broad_phase.h"

#include <bit>
#include <numeric>

namespace tactus::sim {

void BroadPhase::clear() {
    for (Tier& tier : tiers_) {
        tier.added.clear();
        tier.entries.clear();
    }
}

void BroadPhase::build() {
    for (Tier& tier : tiers_) {
        if (!tier.added.empty()) {
            tier.build();
        }
    }
}

void BroadPhase::Tier::build() {
    // At least four buckets each way, so that a bucket's neighbours are all different buckets.
    const std::uint32_t buckets = std::max(std::bit_ceil(static_cast<std::uint32_t>(added.size()) * 2), 16U);
    rows = 1U << static_cast<unsigned>(std::countr_zero(buckets) / 2);
    columns = buckets / rows;

    const auto bucket_of = [this](const PixelBox& entry) {
        return row_of(entry.top, entry.level) * columns + column_of(entry.left);
    };
    starts.assign(std::size_t{buckets} + 1, 0);
    for (const PixelBox& entry : added) {
        ++starts[bucket_of(entry)];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    entries.resize(added.size());
    for (const PixelBox& entry : added) {
        entries[--starts[bucket_of(entry)]] = entry;
    }
}

} // namespace tactus::sim
