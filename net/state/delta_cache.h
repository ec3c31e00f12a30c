#pragma once

#include "net/state/rows.h"

namespace tactus::net {

/// A round's deltas. Clients that have acknowledged the same snapshot need the same ones, so each is encoded once.
class DeltaCache {
public:
    /// All that follows a row's heading.
    struct Delta {
        std::uint32_t mode = RowHeading::removed;
        std::uint32_t first_word = 0;
        std::uint32_t bits = 0;
    };

    explicit DeltaCache(const RowLayout& layout) : layout_(layout) {}

    /// Forgets all. `tick` is that of the round's packets.
    void begin_round(std::uint64_t tick);

    /// `base` is the row that a client acknowledged `age` ticks ago, or null. The result lasts for the round.
    Delta find(RowId id, const Row& row, const Row* base, std::uint64_t age) {
        if (base == nullptr || age > max_baseline_age || id.kind == RowKind::event) {
            base = nullptr;
            age = 0;
        }
        for (std::uint32_t at = newest_of(row); at != none; at = known_[at].earlier) {
            if (known_[at].base == base && known_[at].age == age) {
                return known_[at].delta;
            }
        }
        return encode(id, row, base, static_cast<std::uint32_t>(age));
    }

    void write(BitWriter& out, const Delta& delta) const {
        out.append(std::span(words_).subspan(delta.first_word), delta.bits);
    }

private:
    static constexpr std::uint32_t none = 0xFFFFFFFF;
    struct Known {
        const Row* row = nullptr;
        const Row* base = nullptr;
        std::uint32_t age = 0;
        std::uint32_t earlier = none; ///< Of the same row.
        Delta delta;
    };

    std::uint32_t newest_of(const Row& row) const {
        return row.cached_at < known_.size() && known_[row.cached_at].row == &row ? row.cached_at : none;
    }
    Delta encode(RowId id, const Row& row, const Row* base, std::uint32_t age);

    const RowLayout& layout_;
    std::uint64_t tick_ = 0;
    std::vector<Known> known_;
    std::vector<std::uint64_t> words_;
    BitWriter scratch_;
};

} // namespace tactus::net
