#include "net/prediction/event_ledger.h"

#include <algorithm>

namespace tactus::net {
namespace {

constexpr std::uint64_t id_mask = 0xFFFFFFFF;   // The state feed carries no more of an id.
constexpr std::uint64_t remembered_ticks = 600; // Longer than a server repeats an event.
constexpr std::uint64_t same_event_ticks = 8;
constexpr std::size_t max_waiting = 16384;

/// A correction can move an event by a few ticks, which changes its id. The state feed names no source that has
/// been destroyed.
bool is_same_but_moved(const TimedEvent& a, const TimedEvent& b) {
    return a.event.kind == b.event.kind && a.event.name == b.event.name &&
           (a.event.source == b.event.source || a.event.source == 0) &&
           std::max(a.tick, b.tick) - std::min(a.tick, b.tick) <= same_event_ticks;
}

} // namespace

void EventLedger::add(TimedEvent event, Status status) {
    event.event.id &= id_mask;
    const auto [entry, is_new] = entries_.try_emplace(event.event.id, Entry{event, status, event.event.id});
    if (is_new) {
        new_ids_.push_back(event.event.id);
    } else if (entry->second.status != Status::confirmed) {
        entry->second.status = status;
    }
}

void EventLedger::doubt_predictions() {
    for (auto& [id, entry] : entries_) {
        entry.status = entry.status == Status::predicted ? Status::doubted : entry.status;
    }
}

void EventLedger::settle(std::uint64_t confirmed_tick) {
    std::vector<Entry> wrong;
    for (auto& [id, entry] : entries_) {
        if (entry.status != Status::confirmed && entry.timed.tick < confirmed_tick) {
            wrong.push_back(entry);
            entry.status = Status::confirmed; // If it was only waiting for the budget, it must not play again.
        } else if (entry.status == Status::doubted) {
            wrong.push_back(entry);
        }
    }
    std::erase_if(entries_, [confirmed_tick](const auto& item) {
        return item.second.status == Status::doubted || item.second.timed.tick + remembered_ticks < confirmed_tick;
    });

    for (const std::uint64_t id : std::exchange(new_ids_, {})) {
        const auto found = entries_.find(id);
        if (found == entries_.end()) {
            continue;
        }
        Entry& entry = found->second;
        const auto twin = std::ranges::find_if(
            wrong, [&](const Entry& other) { return is_same_but_moved(entry.timed, other.timed); });
        if (twin != wrong.end()) {
            entry.started_as = twin->started_as;
            wrong.erase(twin);
        } else if (output_.started.size() < max_waiting) {
            output_.started.push_back(entry.timed.event);
        }
    }
    for (const Entry& entry : wrong) {
        if (output_.cancelled.size() < max_waiting) {
            output_.cancelled.push_back(entry.started_as);
        }
    }
}

} // namespace tactus::net
