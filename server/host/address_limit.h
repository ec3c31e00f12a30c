#pragma once

#include "net/time.h"

#include <map>
#include <string>
#include <vector>

namespace tactus::server {

/// Allows each IPv4 address or IPv6 /64 a burst, and after it one for each `interval`. One customer can have a whole
/// /48, so that is allowed 16 times as much.
class AddressLimit {
public:
    AddressLimit(net::Time interval, int burst) : interval_(interval), credit_(interval * burst) {}

    bool take(const std::string& host, net::Time now);

    /// Undoes a take() that succeeded.
    void give_back(const std::string& host);

private:
    struct Charge {
        std::string prefix;
        net::Time cost;
    };
    std::vector<Charge> charges_of(const std::string& host) const;

    net::Time interval_;
    net::Time credit_;
    net::Time next_sweep_{};
    std::map<std::string, net::Time> owed_until_; ///< By prefix.
};

} // namespace tactus::server
