#pragma once

#include "net/transport/transport.h"

#include <memory>

namespace tactus::net {

/// A bad network. Times are for the round trip, half each way; chances apply each way.
struct Impairment {
    struct Blackout {
        Time start{};
        Time end{};
    };

    Time delay{};
    Time jitter{};          ///< A round trip takes up to this much more or less, so messages overtake each other.
    double loss = 0;        ///< From 0 to 1. A reliable message that is lost arrives a round trip later.
    double duplication = 0; ///< From 0 to 1.
    std::vector<Blackout> blackouts;
    std::uint64_t seed = 1;
};

/// `transport` behind a bad network, or itself if the impairment does nothing.
std::unique_ptr<Transport> impair(std::unique_ptr<Transport> transport, const Impairment& impairment);

} // namespace tactus::net
