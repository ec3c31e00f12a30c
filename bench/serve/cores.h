#pragma once

#include "base/assert.h"
#include "net/time.h"

#include <sched.h>

#include <ctime>

namespace tactus::bench {

/// Keeps this thread, and whatever it starts meanwhile, on the last of its cores. Afterwards it keeps to the others, if
/// there are any.
class ServersCore {
public:
    ServersCore() {
        static const cpu_set_t all = [] {
            cpu_set_t cores;
            sched_getaffinity(0, sizeof(cores), &cores);
            return cores;
        }();
        std::size_t last = CPU_SETSIZE - 1;
        while (!CPU_ISSET(last, &all)) {
            --last;
        }
        others_ = all;
        CPU_CLR(last, &others_);
        cpu_set_t one;
        CPU_XOR(&one, &all, &others_);
        sched_setaffinity(0, sizeof(one), &one);
    }
    ServersCore(const ServersCore&) = delete;
    ServersCore& operator=(const ServersCore&) = delete;
    ~ServersCore() { sched_setaffinity(0, sizeof(others_), &others_); }

private:
    cpu_set_t others_{};
};

/// User and system time together.
inline net::Time cpu_time(clockid_t clock) {
    timespec time{};
    const int failed = clock_gettime(clock, &time);
    TACTUS_ASSERT(failed == 0);
    return std::chrono::seconds(time.tv_sec) + net::Time(time.tv_nsec / 1000);
}

} // namespace tactus::bench
