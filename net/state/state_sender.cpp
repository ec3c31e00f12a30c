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

} // namespace

void StateSender::acknowledge(const Receipts& receipts) {
    while (!flights_.empty() && flights_.front().sequence <= receipts.newest) {
        Flight& flight = flights_.front();
        if (receipts.has(flight.sequence)) {
            seen_tick_ = flight.tick;
            for (auto& [id, row] : flight.rows) {
                const auto entry = std::ranges::lower_bound(entries_, id, {}, &Entry::id);
                if (entry != entries_.end() && entry->id == id && flight.tick > entry->acknowledged_tick) {
                    entry->acknowledged = std::move(row);
                    entry->acknowledged_tick = flight.tick;
                }
            }
        }
        flights_.pop_front();
    }
}

/// Lists in `pending_` the rows that the client may not have right, and returns the hash of the whole view.
std::uint64_t StateSender::merge(std::span<const WantedRow> rows, std::uint64_t tick) {
    const auto is_settled = [](const Entry& entry) {
        return entry.sent == *entry.wanted && entry.acknowledged_tick >= entry.sent_since;
    };
    merged_.clear();
    std::uint64_t view_hash = 0;
    auto old = entries_.begin();
    const auto retire = [&](Entry& entry) {
        entry.wanted = &no_row;
        entry.weight = entry.id.kind == RowKind::level ? WantedRow::essential : removal_weight;
        if (entry.id.kind != RowKind::event && !is_settled(entry)) {
            merged_.push_back(std::move(entry));
        }
    };
    for (const WantedRow& row : rows) {
        for (; old != entries_.end() && old->id < row.id; ++old) {
            retire(*old);
        }
        if (old != entries_.end() && old->id == row.id) {
            merged_.push_back(std::move(*old++));
        } else {
            // Packets from an earlier life of this id must not count as acknowledgements.
            merged_.push_back({.id = row.id, .acknowledged_tick = tick - 1, .waiting_since = tick});
        }
        merged_.back().wanted = row.row;
        merged_.back().weight = row.weight;
        view_hash += row.id.kind == RowKind::event ? 0 : (*row.row)->hash;
    }
    std::for_each(old, entries_.end(), retire);
    entries_.swap(merged_);

    pending_.clear();
    for (Entry& entry : entries_) {
        if (is_settled(entry)) {
            entry.waiting_since = tick;
        } else {
            pending_.push_back(&entry);
        }
    }
    return view_hash;
}

/// Cuts `pending_` down to the essential rows, and then those that have waited longest for their weight.
void StateSender::choose(std::uint64_t tick, std::size_t budget_bytes) {
    const auto is_essential = [](const Entry* entry) { return entry->weight == WantedRow::essential; };
    std::ranges::stable_sort(pending_, std::greater{}, [&](const Entry* entry) {
        const std::uint64_t waited = tick - entry->waiting_since + 1;
        return std::pair(is_essential(entry), is_essential(entry) ? waited : waited * entry->weight);
    });

    // A quarter of the budget is kept from the essential rows, so that the rest never starve.
    const std::size_t budget_bits = 8 * budget_bytes;
    constexpr std::size_t most_essential_bits = 8 * max_packet_bytes * max_packets_per_snapshot / 2;
    std::size_t essential_bits = 0;
    std::size_t other_bits = 0;
    std::vector<Entry*> chosen;
    BitWriter trial;
    for (Entry* entry : pending_) {
        if (is_essential(entry) && essential_bits > most_essential_bits) {
            continue;
        }
        trial.truncate(0);
        write_row(trial, *entry, {entry->id}, tick);
        const std::size_t row_bits = trial.size() + heading_bits;
        const std::size_t bits = row_bits + row_bits * framing_bytes / max_packet_bytes;
        const std::size_t left = budget_bits - std::min(essential_bits, budget_bits * 3 / 4);
        if (!is_essential(entry) && other_bits > 0 && other_bits + bits + 8 * framing_bytes > left) {
            break;
        }
        (is_essential(entry) ? essential_bits : other_bits) += bits;
        chosen.push_back(entry);
    }
    std::ranges::sort(chosen, {}, [&](const Entry* entry) { return std::pair(!is_essential(entry), entry->id); });
    pending_ = std::move(chosen);
}

RowHeading StateSender::write_row(BitWriter& out, const Entry& entry, const RowHeading& last,
                                  std::uint64_t tick) const {
    const RowPointer& row = *entry.wanted;
    const std::uint64_t age = tick - entry.acknowledged_tick;
    const bool has_baseline = row && entry.acknowledged && entry.acknowledged->shape == row->shape &&
                              age <= max_baseline_age && entry.id.kind != RowKind::event;
    RowHeading heading{entry.id, row ? RowHeading::fresh : RowHeading::removed};
    heading.mode += has_baseline ? static_cast<std::uint32_t>(age) : 0;
    write_heading(out, heading, last);
    if (has_baseline) {
        write_delta(out, layout_.game(), entry.id, *row, {entry.acknowledged->cells, heading.mode - 1}, tick);
    } else if (row) {
        out.count(row->shape);
        write_delta(out, layout_.game(), entry.id, *row, {layout_.initial(entry.id, row->shape).value()}, tick);
    }
    return heading;
}

/// Returns how many fitted.
std::size_t StateSender::write_rows(BitWriter& out, std::span<Entry* const> entries, std::size_t max_bytes,
                                    std::uint64_t tick) const {
    RowHeading last;
    for (std::size_t written = 0; written < entries.size(); ++written) {
        const std::size_t before = out.size();
        last = write_row(out, *entries[written], last, tick);
        if (out.size() + 8 * trailer_bytes > 8 * max_bytes) {
            out.truncate(before);
            return written;
        }
    }
    return entries.size();
}

/// With `view_hash`, the packet says that it brings the whole view up to date.
void StateSender::post(Link& link, BitWriter& out, std::span<Entry* const> entries, std::uint64_t tick,
                       std::optional<std::uint64_t> view_hash) {
    Flight flight{.tick = tick};
    flight.rows.reserve(entries.size());
    std::uint64_t check = view_hash.value_or(0) * 2;
    for (Entry* entry : entries) {
        if (entry->sent != *entry->wanted) {
            entry->sent = *entry->wanted;
            entry->sent_since = tick;
        }
        entry->waiting_since = tick;
        check += entry->sent ? entry->sent->hash : 0;
        flight.rows.emplace_back(entry->id, entry->sent);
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
    const std::uint64_t view_hash = merge(rows, header.tick);
    const std::size_t wanted = pending_.size();
    BitWriter out;
    const auto begin_packet = [&](bool is_first) {
        out.truncate(0);
        write_header(out, header);
        out.flag(is_first);
    };

    begin_packet(true);
    if (write_rows(out, pending_, std::min(max_packet_bytes, budget_bytes), header.tick) == wanted) {
        post(link, out, pending_, header.tick, view_hash);
        return 0;
    }

    choose(header.tick, budget_bytes);
    std::size_t sent = 0;
    for (std::size_t packet = 0; packet < max_packets_per_snapshot && sent < pending_.size(); ++packet) {
        begin_packet(packet == 0);
        const std::span<Entry* const> rest = std::span(pending_).subspan(sent);
        const std::size_t count = write_rows(out, rest, max_packet_bytes, header.tick);
        TACTUS_ASSERT(count > 0);
        post(link, out, rest.first(count), header.tick, count == wanted ? std::optional(view_hash) : std::nullopt);
        header.arrival.reset();
        sent += count;
    }
    return wanted - sent;
}

} // namespace tactus::net
