#pragma once

#include "net/time.h"
#include "net/transport/prefix.h"

#include <algorithm>
#include <map>

namespace tactus::server {

/// Allows each IPv4 address or IPv6 /64 a burst, and after it one for each `interval`.
class AddressLimit {
public:
    AddressLimit(net::Time interval, int burst) : interval_(interval), credit_(interval * burst) {}

    bool take(const std::string& host, net::Time now) {
        if (now >= next_sweep_) {
            next_sweep_ = now + interval_;
            std::erase_if(owed_until_, [now](const auto& entry) { return entry.second <= now; });
        }
        net::Time& until = owed_until_.try_emplace(net::prefix_text(host), now).first->second;
        const net::Time next = std::max(until, now) + interval_;
        until = next <= now + credit_ ? next : until;
        return until == next;
    }

    /// Undoes a take() that succeeded.
    void give_back(const std::string& host) {
        if (const auto found = owed_until_.find(net::prefix_text(host)); found != owed_until_.end()) {
            found->second -= interval_;
        }
    }

private:
    net::Time interval_;
    net::Time credit_;
    net::Time next_sweep_{};
    std::map<std::string, net::Time> owed_until_;
};

} // namespace tactus::server
