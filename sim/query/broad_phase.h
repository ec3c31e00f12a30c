#pragma once

#include "sim/math/box.h"
#include "sim/tick/effort.h"

#include <array>
#include <vector>

namespace tactus::sim {

/// Finds boxes that may overlap: it rounds them outward to whole pixels. Boxes are sorted by size into tiers, each a
/// grid whose cells are as large as its boxes and which wraps around, so that memory follows the number of boxes and
/// not the level's size. The order of results depends on that layout: sort them before it can matter.
class BroadPhase {
public:
    struct Bounds {
        std::int32_t left = 0;
        std::int32_t top = 0;
        std::int32_t right = 0;
        std::int32_t bottom = 0;

        static Bounds around(const Box& box) {
            return {static_cast<std::int32_t>(box.min.x.floor()), static_cast<std::int32_t>(box.min.y.floor()),
                    static_cast<std::int32_t>(box.max.x.ceil()), static_cast<std::int32_t>(box.max.y.ceil())};
        }
    };

    explicit BroadPhase(Effort& effort) : effort_(effort) {}

    void clear();

    /// `box` is within twice limits::coordinate, and under 2^17 pixels each way.
    void add(std::uint32_t id, std::uint16_t level, const Box& box) {
        const Bounds bounds = Bounds::around(box);
        const std::int32_t size = std::max(bounds.right - bounds.left, bounds.bottom - bounds.top);
        std::size_t tier = 0;
        while (size > 1 << tiers_[tier].shift && tier + 1 < tiers_.size()) {
            ++tier;
        }
        tiers_[tier].added.push_back({bounds, id, level});
    }

    /// Call after adding and before asking.
    void build();

    /// Calls `visit(id)` once for each box that overlaps `box`.
    template <typename Visit>
    void query(std::uint16_t level, const Box& box, Visit visit) const {
        const Entry probe = {Bounds::around(box), 0, level};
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

    struct Pair {
        std::uint32_t first = 0; ///< The lower id.
        std::uint32_t second = 0;
        friend auto operator<=>(Pair, Pair) = default;
    };

    /// Replaces `pairs` with each overlapping pair, once.
    void find_pairs(std::vector<Pair>& pairs) const;

private:
    struct Entry {
        Bounds bounds;
        std::uint32_t id = 0;
        std::uint32_t level = 0;

        bool overlaps(const Entry& other) const {
            // Few candidates overlap, and one branch is easier to predict than five.
            return static_cast<bool>(static_cast<unsigned>(bounds.left < other.bounds.right) &
                                     static_cast<unsigned>(other.bounds.left < bounds.right) &
                                     static_cast<unsigned>(bounds.top < other.bounds.bottom) &
                                     static_cast<unsigned>(other.bounds.top < bounds.bottom) &
                                     static_cast<unsigned>(level == other.level));
        }
    };

    /// An entry is in the cell of its top left corner.
    struct Tier {
        int shift = 0; ///< A cell is 2^shift pixels.
        std::uint32_t columns = 0;
        std::uint32_t rows = 0;
        std::vector<Entry> added;
        std::vector<Entry> entries;        ///< By cell.
        std::vector<std::uint32_t> starts; ///< Each cell's first entry, and one past the last.

        void build();
        void find_own_pairs(std::vector<Pair>& pairs, Effort& effort) const;

        std::uint32_t column_of(std::int32_t x) const { return static_cast<std::uint32_t>(x >> shift) & (columns - 1); }
        std::uint32_t row_of(std::int32_t y, std::uint32_t level) const {
            return (static_cast<std::uint32_t>(y >> shift) + level * 37) & (rows - 1);
        }

        /// Visits the entries that overlap `probe` among `count` cells of one row. This and the two after it return
        /// how many they looked at.
        template <typename Visit>
        std::uint32_t scan(std::uint32_t row, std::uint32_t column, std::uint32_t count, const Entry& probe,
                           Visit& visit) const {
            const std::uint32_t* row_starts = &starts[std::size_t{row & (rows - 1)} * columns];
            const std::uint32_t end = std::min(column + count, columns);
            std::uint32_t looked_at = scan_entries(row_starts[column], row_starts[end], probe, visit);
            if (column + count > columns) {
                looked_at += scan_entries(row_starts[0], row_starts[column + count - columns], probe, visit);
            }
            return looked_at;
        }

        template <typename Visit>
        std::uint32_t scan_entries(std::uint32_t first, std::uint32_t end, const Entry& probe, Visit& visit) const {
            for (std::uint32_t index = first; index < end; ++index) {
                if (entries[index].overlaps(probe)) {
                    visit(entries[index].id);
                }
            }
            return end - first;
        }

        template <typename Visit>
        std::uint32_t query(const Entry& probe, Visit& visit) const {
            if (entries.empty()) {
                return 0;
            }
            const auto cells = [this](std::int32_t low, std::int32_t high, std::uint32_t most) {
                return std::min(static_cast<std::uint32_t>((high >> shift) - (low >> shift) + 2), most);
            };
            const std::uint32_t across = cells(probe.bounds.left, probe.bounds.right, columns);
            const std::uint32_t down = cells(probe.bounds.top, probe.bounds.bottom, rows);
            const std::uint32_t column = (column_of(probe.bounds.left) - 1) & (columns - 1);
            const std::uint32_t row = row_of(probe.bounds.top, probe.level) - 1;
            std::uint32_t looked_at = down;
            for (std::uint32_t line = 0; line < down; ++line) {
                looked_at += scan(row + line, column, across, probe, visit);
            }
            return looked_at;
        }
    };

    Effort& effort_;
    std::array<Tier, 5> tiers_ = {{{5}, {8}, {11}, {14}, {17}}};
};

} // namespace tactus::sim
