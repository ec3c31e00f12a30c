#include "server/operate/allocations.h"

#include <algorithm>
#include <utility>

namespace tactus::server {

void Allocations::observe(const Observation& seen, net::Time now) {
    constexpr net::Time default_hold = std::chrono::seconds(60); // As long as a ticket lasts by default.
    const std::uint32_t count = seen.count.value_or(known_count_);
    const std::uint32_t added = seen.is_allocated && count > known_count_ ? count - known_count_ : 0;
    const std::uint32_t withdrawn = known_count_ - std::min(count, known_count_);
    const std::uint32_t arrived = seen.people - std::min(last_.people, seen.people);

    const net::Time until = now + (idle_limit_ > net::Time{} ? idle_limit_ : default_hold);
    reserved_until_.insert(reserved_until_.end(), std::min(added, seen.seats), until);
    std::size_t ended = std::size_t{arrived} + withdrawn;
    while (!reserved_until_.empty() && (ended > 0 || reserved_until_.front() <= now)) {
        reserved_until_.pop_front();
        ended -= std::min<std::size_t>(ended, 1);
    }

    const bool is_first = !std::exchange(has_observed_, true);
    if (is_first || !seen.is_allocated || seen.people > 0 || added > 0 || seen.last_allocated != last_.last_allocated) {
        wanted_at_ = now;
    }
    known_count_ = count;
    last_ = seen;
}

std::uint32_t Allocations::wanted_count() const {
    return static_cast<std::uint32_t>(std::min<std::size_t>(last_.people + reserved_until_.size(), last_.seats));
}

} // namespace tactus::server
