#pragma once

#include <cstdint>

namespace tactus::sim {

/// Bounds the engine's own work in a tick, as the budgets bound a script's, so that no pack can make one endless. Any
/// work that grows faster than the number of objects asks here first, and is left undone once the limit has passed.
/// A unit is about one square or box looked at. The limit is far above what a game can do in real time.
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

    /// For a record that the tick has to keep, which bounds its memory too. A `sizeof` would differ between machines.
    static constexpr std::uint64_t record = 64;

    /// For inserting into, or erasing from, a sorted list, before so many items.
    bool spend_on_moving(std::uint64_t items) { return spend(items / 16); }

    std::uint64_t spent() const { return spent_; }
    bool is_spent() const { return spent_ > limit; }

private:
    std::uint64_t spent_ = 0;
};

} // namespace tactus::sim
