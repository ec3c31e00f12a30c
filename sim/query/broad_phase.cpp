#include "sim/query/broad_phase.h"

#include <bit>
#include <numeric>

namespace tactus::sim {
namespace {

/// A pair is kept, sorted and handled, so it costs far more than a look.
constexpr std::uint64_t effort_of_pair = 32;

BroadPhase::Pair ordered(std::uint32_t a, std::uint32_t b) {
    return {std::min(a, b), std::max(a, b)};
}

} // namespace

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

    const auto cell_of = [this](const Entry& entry) {
        return row_of(entry.bounds.top, entry.level) * columns + column_of(entry.bounds.left);
    };
    starts.assign(std::size_t{cells} + 1, 0);
    for (const Entry& entry : added) {
        ++starts[cell_of(entry)];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    entries.resize(added.size());
    for (const Entry& entry : added) {
        entries[--starts[cell_of(entry)]] = entry;
    }
}

[[gnu::flatten]] void BroadPhase::Tier::find_own_pairs(std::vector<Pair>& pairs, Effort& effort) const {
    // Each entry looks only forward: through the rest of its cell, the next, and the three below.
    for (std::uint32_t index = 0; index < entries.size(); ++index) {
        const Entry& entry = entries[index];
        auto found = [&](std::uint32_t other) { pairs.push_back(ordered(entry.id, other)); };
        const std::uint32_t column = column_of(entry.bounds.left);
        const std::uint32_t row = row_of(entry.bounds.top, entry.level);
        const std::size_t before = pairs.size();
        std::uint32_t looked_at =
            scan_entries(index + 1, starts[row * columns + std::min(column + 2, columns)], entry, found);
        if (column + 1 == columns) {
            looked_at += scan(row, 0, 1, entry, found);
        }
        if (row_of(entry.bounds.bottom - 1, entry.level) != row) {
            looked_at += scan(row + 1, (column - 1) & (columns - 1), 3, entry, found);
        }
        if (!effort.spend(looked_at + (pairs.size() - before) * effort_of_pair)) {
            return;
        }
    }
}

void BroadPhase::find_pairs(std::vector<Pair>& pairs) const {
    pairs.clear();
    for (std::size_t small = 0; small < tiers_.size(); ++small) {
        tiers_[small].find_own_pairs(pairs, effort_);
        for (std::size_t large = small + 1; large < tiers_.size(); ++large) {
            if (tiers_[large].entries.empty()) {
                continue;
            }
            for (const Entry& entry : tiers_[small].entries) {
                auto found = [&](std::uint32_t other) { pairs.push_back(ordered(entry.id, other)); };
                const std::size_t before = pairs.size();
                const std::uint32_t looked_at = tiers_[large].query(entry, found);
                if (!effort_.spend(looked_at + (pairs.size() - before) * effort_of_pair)) {
                    return;
                }
            }
        }
    }
}

} // namespace tactus::sim
