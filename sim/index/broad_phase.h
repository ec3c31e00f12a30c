#pragma once

#include "sim/index/effort.h"
#include "sim/index/pixel_box.h"

#include <array>
#include <vector>

namespace tactus::sim {

/// Finds the boxes that may overlap another: it rounds them outward to whole pixels. Boxes are sorted by size into
/// tiers, each a grid whose buckets are as large as its boxes and which wraps around, so that memory follows the number
/// of boxes and not the level's size. The order of results depends on that layout: sort them before it can matter.
class BroadPhase {
public:
    explicit BroadPhase(Effort& effort) : effort_(effort) {}

    void clear();

    void add(const PixelBox& bounds) {
        const std::int32_t size = std::max(bounds.right - bounds.left, bounds.bottom - bounds.top);
        std::size_t tier = 0;
        while (size > 1 << tiers_[tier].shift && tier + 1 < tiers_.size()) {
            ++tier;
        }
        // push_back() would have g++ build the box in memory, and then stall reading it back in wider pieces.
        PixelBox& added = tiers_[tier].added.emplace_back();
        added = {bounds.left, bounds.top, bounds.right, bounds.bottom, bounds.id, bounds.level};
    }

    /// Call after adding and before asking.
    void build();

    std::size_t size() const {
        std::size_t count = 0;
        for (const Tier& tier : tiers_) {
            count += tier.added.size();
        }
        return count;
    }

    void for_each(auto visit) const {
        for (const Tier& tier : tiers_) {
            std::ranges::for_each(tier.added, visit);
        }
    }

    /// Calls `visit(id)` once for each box that overlaps `box`.
    template <typename Visit>
    void query(std::uint16_t level, const Box& box, Visit visit) const {
        const PixelBox probe = PixelBox::around(0, level, box);
        if (effort_.is_spent()) {
            return;
        }
        std::uint64_t units = 0;
        auto found = [&](std::uint32_t id) {
            units += 4;
            visit(id);
        };
        for (const Tier& tier : tiers_) {
            const std::uint64_t looked_at = tier.query(probe, found);
            units += looked_at;
        }
        effort_.spend(units);
    }

    /// Whether query() would look at fewer than `most` boxes. This looks at none.
    bool looks_at_fewer(std::uint16_t level, const Box& box, std::size_t most) const;

private:
    /// Rows and columns of buckets, which may go past the last and round to the first.
    struct Block {
        std::uint32_t row = 0;
        std::uint32_t column = 0;
        std::uint32_t down = 0;
        std::uint32_t across = 0;
    };

    /// An entry is in the bucket of its top left corner.
    struct Tier {
        int shift = 0; ///< A bucket is 2^shift pixels.
        std::uint32_t columns = 0;
        std::uint32_t rows = 0;
        std::vector<PixelBox> added;
        std::vector<PixelBox> entries;     ///< By bucket.
        std::vector<std::uint32_t> starts; ///< Each bucket's first entry, and one past the last.

        void build();

        std::uint32_t column_of(std::int32_t x) const { return static_cast<std::uint32_t>(x >> shift) & (columns - 1); }
        std::uint32_t row_of(std::int32_t y, std::uint32_t level) const {
            return (static_cast<std::uint32_t>(y >> shift) + level * 37) & (rows - 1);
        }

        /// Where the entries that may overlap `probe` are.
        Block block_of(const PixelBox& probe) const {
            const auto buckets = [this](std::int32_t low, std::int32_t high, std::uint32_t most) {
                return std::min(static_cast<std::uint32_t>((high >> shift) - (low >> shift) + 2), most);
            };
            return {row_of(probe.top, probe.level) - 1, (column_of(probe.left) - 1) & (columns - 1),
                    buckets(probe.top, probe.bottom, rows), buckets(probe.left, probe.right, columns)};
        }

        /// Calls `visit(first, end)` for each run of entries in a block, until that returns false.
        template <typename Visit>
        void for_each_run(const Block& block, Visit visit) const {
            const std::uint32_t end = std::min(block.column + block.across, columns);
            const std::uint32_t past = block.column + block.across - end;
            for (std::uint32_t line = 0; line < block.down; ++line) {
                const std::uint32_t* row = &starts[std::size_t{(block.row + line) & (rows - 1)} * columns];
                if (!visit(row[block.column], row[end]) || (past != 0 && !visit(row[0], row[past]))) {
                    return;
                }
            }
        }

        /// Visits the entries that overlap `probe`, and returns how many rows and entries it looked at.
        template <typename Visit>
        std::uint32_t query(const PixelBox& probe, Visit& visit) const {
            if (entries.empty()) {
                return 0;
            }
            const Block block = block_of(probe);
            std::uint32_t looked_at = block.down;
            for_each_run(block, [&](std::uint32_t first, std::uint32_t end) {
                for (std::uint32_t index = first; index < end; ++index) {
                    if (entries[index].overlaps(probe)) {
                        visit(entries[index].id);
                    }
                }
                looked_at += end - first;
                return true;
            });
            return looked_at;
        }
    };

    Effort& effort_;
    std::array<Tier, 5> tiers_ = {{{5}, {8}, {11}, {14}, {17}}};
};

} // namespace tactus::sim
