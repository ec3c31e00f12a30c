#include "net/state/state_sender.h"

namespace tactus::net {
namespace {

constexpr std::size_t max_flights = 256;
constexpr std::size_t max_packets_per_snapshot = 16;
constexpr std::size_t trailer_bytes = 3;  // The end of the rows, a flag and the check.
constexpr std::size_t framing_bytes = 38; // Those, the header, encryption and ENet.
constexpr std::size_t heading_bits = 12;  // About, for rows that are picked here and there.
constexpr std::uint32_t removal_weight = 8;

const RowPointer no_row;

/// What rows take of the budget.
std::size_t cost_in_bits(std::size_t rows, std::size_t delta_bits) {
    const std::size_t bits = delta_bits + rows * heading_bits;
    return bits + bits * framing_bytes / max_packet_bytes;
}

} // namespace

void StateSender::acknowledge(const Receipts& receipts) {
    while (!flights_.empty() && flights_.front().sequence <= receipts.newest) {
        Flight& flight = flights_.front();
        if (receipts.has(flight.sequence)) {
            seen_tick_ = flight.tick;
            for (auto& [id, place, row] : flight.rows) {
                const auto entry = place < entries_.size() && entries_[place].id == id
                                       ? entries_.begin() + static_cast<std::ptrdiff_t>(place)
                                       : std::ranges::lower_bound(entries_, id, {}, &Entry::id);
                if (entry != entries_.end() && entry->id == id && flight.tick > entry->acknowledged_tick) {
                    entry->acknowledged = std::move(row);
                    entry->acknowledged_tick = flight.tick;
                }
            }
        }
        flight.rows.clear();
        spare_rows_ = std::move(flight.rows);
        flights_.pop_front();
    }
}

/// Gives each of `rows` an entry, and keeps the other entries only until the client is known to have removed them.
void StateSender::merge(std::span<const WantedRow> rows, std::uint64_t tick) {
    const auto want = [](Entry& entry, const WantedRow& row) {
        entry.wanted = row.row;
        // A client shows nothing until it has all of the world's variables.
        entry.weight = row.id.kind == RowKind::globals && !entry.acknowledged ? WantedRow::essential : row.weight;
    };
    std::size_t same = 0;
    for (; same < std::min(rows.size(), entries_.size()) && entries_[same].id == rows[same].id; ++same) {
        want(entries_[same], rows[same]);
    }
    const auto first_other = entries_.begin() + static_cast<std::ptrdiff_t>(same);
    rest_.assign(std::make_move_iterator(first_other), std::make_move_iterator(entries_.end()));
    entries_.resize(same);

    auto old = rest_.begin();
    const auto retire = [&](Entry& entry) {
        entry.wanted = &no_row;
        entry.weight = entry.id.kind == RowKind::level ? WantedRow::essential : removal_weight;
        if (entry.id.kind != RowKind::event && !entry.is_settled()) {
            entries_.push_back(std::move(entry));
        }
    };
    for (const WantedRow& row : rows.subspan(same)) {
        for (; old != rest_.end() && old->id < row.id; ++old) {
            retire(*old);
        }
        if (old != rest_.end() && old->id == row.id) {
            entries_.push_back(std::move(*old++));
        } else {
            // Packets from an earlier life of this id must not count as acknowledgements.
            entries_.push_back({.id = row.id, .acknowledged_tick = tick - 1, .waiting_since = tick});
        }
        want(entries_.back(), row);
    }
    std::for_each(old, rest_.end(), retire);
    rest_.clear();
}

/// Lists the rows that the client may not have right, and returns the hash of the whole view.
std::uint64_t StateSender::find_pending(std::uint64_t tick) {
    pending_.clear();
    pending_bits_ = 0;
    std::uint64_t view_hash = 0;
    for (Entry& entry : entries_) {
        const Row* row = entry.wanted->get();
        view_hash += row == nullptr || entry.id.kind == RowKind::event ? 0 : row->hash;
        if (entry.is_settled()) {
            entry.waiting_since = tick;
            if (row != nullptr && (entry.id.page > 0 || entry.id.kind == RowKind::globals)) {
                entry.acknowledged_tick =
                    tick; // It is still what the client has, so it never grows too old a baseline.
            }
            continue;
        }
        pending_.push_back({&entry, row == nullptr ? DeltaCache::Delta{}
                                                   : deltas_.find(entry.id, *row, entry.acknowledged.get(),
                                                                  tick - entry.acknowledged_tick)});
        pending_bits_ += pending_.back().delta.bits;
    }
    return view_hash;
}

/// Cuts `pending_` down to the essential rows, and then those that have waited longest for their weight.
void StateSender::choose(std::uint64_t tick, std::size_t budget_bytes) {
    constexpr std::size_t most_essential_bits = 8 * max_packet_bytes * max_packets_per_snapshot / 2;
    const std::size_t budget_bits = 8 * budget_bytes;
    const auto is_essential = [](const Pending& row) { return row.entry->weight == WantedRow::essential; };
    if (cost_in_bits(pending_.size(), pending_bits_) + 8 * framing_bytes <=
        std::min(budget_bits, most_essential_bits)) {
        std::ranges::stable_partition(pending_, is_essential);
        return;
    }
    std::ranges::stable_sort(pending_, std::greater{}, [&](const Pending& row) {
        const std::uint64_t waited = tick - row.entry->waiting_since + 1;
        return std::pair(is_essential(row), is_essential(row) ? waited : waited * row.entry->weight);
    });

    // A quarter of the budget is kept from the essential rows, so that the rest never starve.
    std::size_t essential_bits = 0;
    std::size_t other_bits = 0;
    std::size_t chosen = 0;
    for (const Pending& row : pending_) {
        if (is_essential(row) && essential_bits > most_essential_bits) {
            continue;
        }
        const std::size_t bits = cost_in_bits(1, row.delta.bits);
        const std::size_t left = budget_bits - std::min(essential_bits, budget_bits * 3 / 4);
        if (!is_essential(row) && other_bits > 0 && other_bits + bits + 8 * framing_bytes > left) {
            break;
        }
        (is_essential(row) ? essential_bits : other_bits) += bits;
        pending_[chosen++] = row;
    }
    pending_.resize(chosen);
    std::ranges::sort(pending_, {}, [&](const Pending& row) { return std::pair(!is_essential(row), row.entry->id); });
}

/// Returns how many fitted.
[[gnu::flatten]] std::size_t StateSender::write_rows(BitWriter& out, std::span<const Pending> rows,
                                                     std::size_t max_bytes) const {
    RowHeading last;
    for (std::size_t written = 0; written < rows.size(); ++written) {
        const std::size_t before = out.size();
        const RowHeading heading{rows[written].entry->id, rows[written].delta.mode};
        write_heading(out, heading, last);
        deltas_.write(out, rows[written].delta);
        if (out.size() + 8 * trailer_bytes > 8 * max_bytes) {
            out.truncate(before);
            return written;
        }
        last = heading;
    }
    return rows.size();
}

/// With `view_hash`, the packet says that it brings the whole view up to date.
void StateSender::post(Link& link, BitWriter& out, std::span<const Pending> rows, std::uint64_t tick,
                       std::optional<std::uint64_t> view_hash) {
    Flight flight{.tick = tick, .rows = std::exchange(spare_rows_, {})};
    flight.rows.reserve(rows.size());
    std::uint64_t check = view_hash.value_or(0) * 2;
    for (const Pending& row : rows) {
        Entry& entry = *row.entry;
        if (entry.sent != *entry.wanted) {
            entry.sent = *entry.wanted;
            entry.sent_since = tick;
        }
        entry.waiting_since = tick;
        check += entry.sent ? entry.sent->hash : 0;
        flight.rows.push_back({entry.id, static_cast<std::uint32_t>(&entry - entries_.data()), entry.sent});
    }
    write_end_of_rows(out);
    out.flag(view_hash.has_value());
    out.bits(check, 16);
    flight.sequence = link.send_packet(out.bytes());
    flights_.push_back(std::move(flight));
    if (flights_.size() > max_flights) {
        flights_.pop_front();
    }
}

std::size_t StateSender::send(Link& link, PacketHeader header, std::span<const WantedRow> rows,
                              std::size_t budget_bytes) {
    merge(rows, header.tick);
    const std::uint64_t view_hash = find_pending(header.tick);
    const std::size_t wanted = pending_.size();
    BitWriter out(max_packet_bytes / 2);
    const auto begin_packet = [&](bool is_first) {
        out.truncate(0);
        write_header(out, header);
        out.flag(is_first);
    };

    begin_packet(true);
    const std::size_t one_packet = std::min(max_packet_bytes, budget_bytes);
    if (pending_bits_ <= 8 * one_packet && write_rows(out, pending_, one_packet) == wanted) {
        post(link, out, pending_, header.tick, view_hash);
        return 0;
    }

    choose(header.tick, budget_bytes);
    std::size_t sent = 0;
    for (std::size_t packet = 0; packet < max_packets_per_snapshot && sent < pending_.size(); ++packet) {
        begin_packet(packet == 0);
        const std::span<const Pending> rest = std::span(pending_).subspan(sent);
        const std::size_t count = write_rows(out, rest, max_packet_bytes);
        TACTUS_ASSERT(count > 0);
        post(link, out, rest.first(count), header.tick, count == wanted ? std::optional(view_hash) : std::nullopt);
        header.timing.reset();
        sent += count;
    }
    return wanted - sent;
}

} // namespace tactus::net
