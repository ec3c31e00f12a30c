#pragma once

#include <cstdint>

namespace tactus::sim {

/// Bounds the engine's own work in a tick, as the budgets bound a script's, so that no pack can make one endless. Any
/// work that grows faster than the number of objects asks here first, and is left undone once the limit has passed.
/// A unit is about one cell or box looked at. The limit is far above what a game can do in real time.
class Effort {
public:
    static constexpr std::uint64_t limit = 1U << 27U;
    static constexpr const char* complaint = "this tick is too much work, so the rest of it is left undone; are "
                                             "thousands of objects in one place, or huge bodies on tiny tiles?";

    /// Whether the work may be done.
    bool spend(std::uint64_t units) {
        spent_ += units;
        return spent_ <= limit;
    }

    /// For inserting into, or erasing from, a sorted list.
    bool spend_on_moving(std::uint64_t bytes) { return spend(bytes / 256); }

    bool is_spent() const { return spent_ > limit; }

private:
    std::uint64_t spent_ = 0;
};

} // namespace tactus::sim
