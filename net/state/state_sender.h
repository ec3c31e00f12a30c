#pragma once

#include "net/protocol/packets.h"
#include "net/state/delta_cache.h"
#include "net/state/row_source.h"

namespace tactus::net {

/// Keeps one client's rows up to date, knowing only which packets it has acknowledged.
class StateSender {
public:
    /// `deltas` is the room's, and has begun the round of each send().
    explicit StateSender(DeltaCache& deltas) : deltas_(deltas) {}

    void acknowledge(const Receipts& receipts);

    /// Of the newest snapshot that has been acknowledged.
    std::optional<std::uint64_t> seen_tick() const { return seen_tick_; }

    /// Sends what differs from `rows`, in about `budget_bytes` at most. Returns how many rows had to wait.
    std::size_t send(Link& link, PacketHeader header, std::span<const WantedRow> rows, std::size_t budget_bytes);

    /// Straight after the send() of `tick`: calls `visit(id, row, acknowledged row or null, delta)` for each row in it.
    template <typename Visit>
    void visit_sent(std::uint64_t tick, Visit visit) const {
        for (const auto& [entry, delta] : pending_) {
            if (entry->sent && entry->sent == *entry->wanted && entry->waiting_since == tick) {
                visit(entry->id, *entry->sent.get(), entry->acknowledged.get(), delta);
            }
        }
    }

private:
    /// A null row is one that the client does not have, or should not.
    struct Entry {
        RowId id;
        std::uint32_t weight = 0; ///< These two hold for one send().
        const RowPointer* wanted = nullptr;

        RowPointer sent;
        std::uint64_t sent_since = 0; ///< The tick of the first packet to carry `sent`.
        RowPointer acknowledged;
        std::uint64_t acknowledged_tick = 0;
        std::uint64_t waiting_since = 0;

        bool is_settled() const { return sent == *wanted && acknowledged_tick >= sent_since; }
    };
    struct Pending {
        Entry* entry = nullptr;
        DeltaCache::Delta delta;
    };
    struct FlyingRow {
        RowId id;
        std::uint32_t place = 0; ///< Where its entry was, and usually still is.
        RowPointer row;
    };
    struct Flight {
        std::uint64_t sequence = 0;
        std::uint64_t tick = 0;
        std::vector<FlyingRow> rows;
    };

    void merge(std::span<const WantedRow> rows, std::uint64_t tick);
    std::uint64_t find_pending(std::uint64_t tick);
    void choose(std::uint64_t tick, std::size_t budget_bytes);
    std::size_t write_rows(BitWriter& out, std::span<const Pending> rows, std::size_t max_bytes) const;
    void post(Link& link, BitWriter& out, std::span<const Pending> rows, std::uint64_t tick,
              std::optional<std::uint64_t> view_hash);

    DeltaCache& deltas_;
    std::vector<Entry> entries_; ///< By id.
    std::vector<Entry> rest_;
    std::vector<Pending> pending_;
    std::size_t pending_bits_ = 0; ///< Without their headings.
    std::deque<Flight> flights_;
    std::vector<FlyingRow> spare_rows_; ///< An old flight's memory, for the next.
    std::optional<std::uint64_t> seen_tick_;
};

} // namespace tactus::net
