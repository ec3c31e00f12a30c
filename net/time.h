#pragma once

#include <chrono>
#include <cstdint>

namespace tactus::net {

/// A span, or a moment counted from any start that the caller keeps to. Sessions and rooms read no clock themselves.
using Time = std::chrono::microseconds;

/// The machine's monotonic clock, for callers that run in real time.
inline Time steady_now() {
    return std::chrono::duration_cast<Time>(std::chrono::steady_clock::now().time_since_epoch());
}

inline double to_seconds(Time time) {
    return std::chrono::duration<double>(time).count();
}

inline Time from_seconds(double seconds) {
    return std::chrono::duration_cast<Time>(std::chrono::duration<double>(seconds));
}

} // namespace tactus::net
