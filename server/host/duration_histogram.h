#pragma once

#include "net/time.h"

#include <algorithm>
#include <bit>
#include <map>

namespace tactus::server {

/// A distribution to within 2%, in memory that does not grow with the length of a match.
class DurationHistogram {
public:
    void add(net::Time duration) {
        constexpr unsigned kept_bits = 7;
        const auto microseconds = static_cast<std::uint64_t>(duration.count());
        const unsigned dropped = std::max(static_cast<unsigned>(std::bit_width(microseconds)), kept_bits) - kept_bits;
        ++counts_[microseconds >> dropped << dropped];
        ++count_;
        sum_ += duration;
    }

    std::uint64_t percentile_us(std::uint64_t percent) const {
        std::uint64_t seen = 0;
        for (const auto& [microseconds, count] : counts_) {
            seen += count;
            if (seen * 100 >= count_ * percent) {
                return microseconds;
            }
        }
        return 0;
    }

    std::uint64_t count_within_us(std::uint64_t most) const {
        std::uint64_t seen = 0;
        for (const auto& [microseconds, count] : counts_) {
            seen += microseconds <= most ? count : 0;
        }
        return seen;
    }

    std::uint64_t count() const { return count_; }
    net::Time sum() const { return sum_; }

private:
    std::map<std::uint64_t, std::uint64_t> counts_;
    std::uint64_t count_ = 0;
    net::Time sum_{};
};

} // namespace tactus::server
