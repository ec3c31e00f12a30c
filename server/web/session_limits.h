#pragma once

#include "os/ip_address.h"
#include "server/room/rate_limit.h"

#include <map>

namespace tactus::server {

/// A browser's session ends when it has carried no datagram for this long.
inline constexpr net::Time session_idle_limit = std::chrono::seconds(30);

/// How many sessions one transport may have, and how often an address may begin one. IPv6 addresses count by /64.
class SessionLimits {
public:
    /// With 0 for `most_per_host`, an address has no limit of either kind.
    SessionLimits(std::size_t most, std::size_t most_per_host) : most_(most), most_per_host_(most_per_host) {}

    /// Counts the session, if it may begin.
    bool enter(const os::IpAddress& host, net::Time now);
    void leave(const os::IpAddress& host);

    /// Call now and then.
    void forget_idle_hosts(net::Time now);

private:
    struct Host {
        RateLimit beginnings;
        std::size_t sessions = 0;
    };

    std::size_t most_;
    std::size_t most_per_host_;
    std::size_t sessions_ = 0;
    std::map<os::IpAddress, Host> hosts_;
};

} // namespace tactus::server
