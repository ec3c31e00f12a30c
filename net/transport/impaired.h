#pragma once

#include "net/transport/transport.h"

#include <memory>

namespace tactus::net {

class DatagramPort;

/// A bad network. Times are for the round trip, half each way; chances apply each way.
struct Impairment {
    struct Blackout {
        Time start{};
        Time end{};
    };

    Time delay{};
    Time jitter{};          ///< A round trip takes up to this much more or less, so messages overtake each other.
    double loss = 0;        ///< From 0 to 1.
    double duplication = 0; ///< From 0 to 1.
    std::vector<Blackout> blackouts;
    std::uint64_t seed = 1;
};

bool is_perfect(const Impairment& impairment);

/// `port` behind a bad network, or itself if that is perfect. What runs over it meets each loss as it would a real one.
std::unique_ptr<DatagramPort> impair(std::unique_ptr<DatagramPort> port, const Impairment& impairment);

/// The same for whole messages, with no ENet beneath: a reliable one that is lost arrives a round trip later.
std::unique_ptr<Transport> impair(std::unique_ptr<Transport> transport, const Impairment& impairment);

} // namespace tactus::net
