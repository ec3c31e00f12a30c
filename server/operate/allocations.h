#pragma once

#include "net/time.h"

#include <cstdint>
#include <deque>
#include <optional>
#include <string>

namespace tactus::server {

/// What a server owes to Agones' allocations: time for their players to come, and the seats that they reserved.
class Allocations {
public:
    /// With an `idle_limit` of 0, the server is never idle.
    explicit Allocations(net::Time idle_limit) : idle_limit_(idle_limit) {}

    struct Observation {
        bool is_allocated = false;
        std::string last_allocated;         ///< The annotation, which each allocation changes.
        std::optional<std::uint32_t> count; ///< The counter's, which an allocation may add to.
        std::uint32_t people = 0;           ///< On the server, with those who are loading.
        std::uint32_t seats = 0;
    };
    void observe(const Observation& seen, net::Time now);

    /// What the counter should be: the people, and the seats that wait for others.
    std::uint32_t wanted_count() const;
    std::uint32_t capacity() const { return last_.seats; }

    /// Call it once the counter has taken wanted_count().
    void note_count_written() { known_count_ = wanted_count(); }

    /// Allocated, and with neither a player nor a new allocation for the limit.
    bool is_idle(net::Time now) const { return idle_limit_ > net::Time{} && now - wanted_at_ >= idle_limit_; }

private:
    net::Time idle_limit_;
    Observation last_;
    net::Time wanted_at_{};
    bool has_observed_ = false;
    std::uint32_t known_count_ = 0;        ///< Any change from this is somebody else's.
    std::deque<net::Time> reserved_until_; ///< One for each seat, the oldest first.
};

} // namespace tactus::server
