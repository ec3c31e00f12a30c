#include "server/web/session_limits.h"

#include "net/transport/prefix.h"

namespace tactus::server {

bool SessionLimits::enter(const os::IpAddress& host, net::Time now) {
    constexpr std::int64_t beginnings_per_second = 4;
    if (sessions_ >= most_) {
        return false;
    }
    if (most_per_host_ != 0) {
        const Host fresh{{beginnings_per_second, static_cast<std::int64_t>(most_per_host_)}};
        Host& counts = hosts_.try_emplace(net::prefix_of(host).first, fresh).first->second;
        if (counts.sessions >= most_per_host_ || !counts.beginnings.allows(now)) {
            return false;
        }
        ++counts.sessions;
    }
    ++sessions_;
    return true;
}

void SessionLimits::leave(const os::IpAddress& host) {
    --sessions_;
    if (most_per_host_ != 0) {
        --hosts_.at(net::prefix_of(host).first).sessions;
    }
}

void SessionLimits::forget_idle_hosts(net::Time now) {
    std::erase_if(hosts_, [now](const auto& entry) {
        return entry.second.sessions == 0 && entry.second.beginnings.is_rested(now);
    });
}

} // namespace tactus::server
