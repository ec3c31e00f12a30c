#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace tactus::net {

/// Holds the lag that a client claims to what the server has measured of it.
class LagMeter {
public:
    /// A packet has come on `server_tick` with the inputs before `end_tick`. The newest snapshot that it acknowledges
    /// is of `seen_tick`.
    void note(std::uint32_t claim, std::uint64_t server_tick, std::uint64_t end_tick, std::uint64_t seen_tick) {
        constexpr std::uint64_t longest_lead = 6;
        constexpr double longest_sample = 64; // So that a blackout is soon forgotten.
        const std::uint64_t made = std::clamp(end_tick, server_tick, server_tick + longest_lead);
        measured_ += (std::min(static_cast<double>(made - seen_tick), longest_sample) - measured_) / 16;
        claim_ = claim;
    }

    /// A client draws between two snapshots and may have lost one, which adds to its latency.
    std::uint32_t lag(double ticks_per_snapshot) {
        const double most = measured_ + 2 * ticks_per_snapshot + 1;
        if (std::abs(most - most_) >= 1) { // Each change is a recorded input.
            most_ = static_cast<std::uint32_t>(std::lround(most));
        }
        return std::min(claim_, most_);
    }

private:
    double measured_ = 0; ///< Ticks from a snapshot to the input that was made on seeing it.
    std::uint32_t most_ = 0;
    std::uint32_t claim_ = 0;
};

} // namespace tactus::net
