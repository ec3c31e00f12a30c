#pragma once

#include "net/prediction/view_events.h"

#include <map>

namespace tactus::net {

struct TimedEvent {
    sim::ViewEvent event;
    std::uint64_t tick = 0; ///< Whose input the step that raised it was given.
};

/// Lets each view event through once, whether it is predicted first, predicted again or confirmed, and takes back the
/// ones that never happened.
class EventLedger {
public:
    void confirm(const TimedEvent& event) { add(event, Status::confirmed); }
    void predict(const TimedEvent& event) { add(event, Status::predicted); }

    /// Call before a rollback: what is not predicted again, or confirmed, was wrong.
    void doubt_predictions();

    /// Call once the prediction is up to date. Ticks before `confirmed_tick` have had all their events confirmed.
    void settle(std::uint64_t confirmed_tick);

    /// The ticks from this one on are to be played anew.
    void forget_from(std::uint64_t tick) {
        std::erase_if(entries_, [tick](const auto& item) { return item.second.timed.tick >= tick; });
    }

    ViewEvents take() { return std::exchange(output_, {}); }

private:
    enum class Status : std::uint8_t { predicted, doubted, confirmed };
    struct Entry {
        TimedEvent timed;
        Status status = Status::predicted;
        std::uint64_t started_as = 0;
    };

    void add(TimedEvent event, Status status);

    std::map<std::uint64_t, Entry> entries_; ///< By id.
    std::vector<std::uint64_t> new_ids_;
    ViewEvents output_;
};

} // namespace tactus::net
