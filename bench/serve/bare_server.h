#pragma once

#include "net/time.h"

#include <cstddef>

namespace tactus::bench {

/// Datagrams one way, to or from all clients together.
struct Flow {
    double per_tick = 0;
    std::size_t bytes = 0; ///< Of each.
};

struct BareLoad {
    std::size_t clients = 0;
    net::Time period{};
    int ticks_per_snapshot = 1; ///< It sends on these ticks alone.
    Flow received;
    Flow sent;
};

/// The baseline: a loop that sleeps until each tick, reads what has come on loopback with recvfrom(), answers with
/// sendto(), and does nothing else. Returns its CPU time for a tick, in microseconds.
double run_bare_server(const BareLoad& load, int ticks);

} // namespace tactus::bench
