#pragma once

#include "net/time.h"

#include <algorithm>

namespace tactus::server {

/// Allows a burst, and after it a steady rate.
class RateLimit {
public:
    RateLimit(std::int64_t per_second, std::int64_t burst)
        : interval_(net::Time(std::chrono::seconds(1)) / per_second), credit_(interval_ * burst) {}

    bool allows(net::Time now) {
        paid_until_ = std::max(paid_until_, now - credit_);
        if (paid_until_ + interval_ > now) {
            return false;
        }
        paid_until_ += interval_;
        return true;
    }

    /// Whether it has its whole burst again.
    bool is_rested(net::Time now) const { return paid_until_ <= now - credit_; }

private:
    net::Time interval_;
    net::Time credit_;
    net::Time paid_until_ = net::Time::min();
};

} // namespace tactus::server
