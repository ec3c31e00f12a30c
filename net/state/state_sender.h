#pragma once

#include "net/protocol/packets.h"
#include "net/state/census.h"

namespace tactus::net {

/// Keeps one client's rows up to date, knowing only which packets it has acknowledged.
class StateSender {
public:
    explicit StateSender(const RowLayout& layout) : layout_(layout) {}

    void acknowledge(const Receipts& receipts);

    /// Of the newest snapshot that has been acknowledged.
    std::optional<std::uint64_t> seen_tick() const { return seen_tick_; }

    /// Sends what differs from `rows`, in about `budget_bytes` at most. Returns how many rows had to wait.
    std::size_t send(Link& link, PacketHeader header, std::span<const WantedRow> rows, std::size_t budget_bytes);

private:
    /// A null row is one that the client does not have, or should not.
    struct Entry {
        RowId id;
        RowPointer sent;
        std::uint64_t sent_since = 0; ///< The tick of the first packet to carry `sent`.
        RowPointer acknowledged;
        std::uint64_t acknowledged_tick = 0;
        std::uint64_t waiting_since = 0;

        const RowPointer* wanted = nullptr; ///< These two hold for one send().
        std::uint32_t weight = 0;
    };
    struct Flight {
        std::uint64_t sequence = 0;
        std::uint64_t tick = 0;
        std::vector<std::pair<RowId, RowPointer>> rows;
    };

    std::uint64_t merge(std::span<const WantedRow> rows, std::uint64_t tick);
    void choose(std::uint64_t tick, std::size_t budget_bytes);
    RowHeading write_row(BitWriter& out, const Entry& entry, const RowHeading& last, std::uint64_t tick) const;
    std::size_t write_rows(BitWriter& out, std::span<Entry* const> entries, std::size_t max_bytes,
                           std::uint64_t tick) const;
    void post(Link& link, BitWriter& out, std::span<Entry* const> entries, std::uint64_t tick,
              std::optional<std::uint64_t> view_hash);

    const RowLayout& layout_;
    std::vector<Entry> entries_; ///< By id.
    std::vector<Entry> merged_;
    std::vector<Entry*> pending_;
    std::deque<Flight> flights_;
    std::optional<std::uint64_t> seen_tick_;
};

} // namespace tactus::net
