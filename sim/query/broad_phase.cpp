#include "sim/query/broad_phase.h"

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
    // At least four cells each way, so that a cell's neighbours are all different cells.
    const std::uint32_t cells = std::max(std::bit_ceil(static_cast<std::uint32_t>(added.size()) * 2), 16U);
    rows = 1U << static_cast<unsigned>(std::countr_zero(cells) / 2);
    columns = cells / rows;

    const auto cell_of = [this](const PixelBox& entry) {
        return row_of(entry.top, entry.level) * columns + column_of(entry.left);
    };
    starts.assign(std::size_t{cells} + 1, 0);
    for (const PixelBox& entry : added) {
        ++starts[cell_of(entry)];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    entries.resize(added.size());
    for (const PixelBox& entry : added) {
        entries[--starts[cell_of(entry)]] = entry;
    }
}

} // namespace tactus::sim
