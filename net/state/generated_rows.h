#pragma once

#include "net/state/row_pointer.h"

#include <functional>
#include <map>

// A generated level goes to a client as its canonical bytes, cut into rows. They never change, so each is sent once.

namespace tactus::net {

namespace generated_cell {
enum : std::size_t { hash, byte_count, first_bytes, count = first_bytes + 64 };
}

/// A row's index is its level times this, plus its place among that level's.
inline constexpr std::uint32_t generated_rows_per_level = 1U << 14U;

/// A server's generated levels as rows, which all of its clients share.
class GeneratedRows {
public:
    /// Call before each round of rows_of().
    void take(const sim::State& world);

    /// None for a level that is not generated, or not live.
    std::span<const RowPointer> rows_of(std::uint16_t level) const;

private:
    std::map<std::uint16_t, std::vector<RowPointer>> levels_;
};

/// Puts them together again on a client.
class GeneratedLevels {
public:
    /// Gives `world` each of its live levels whose rows have all come. `newest` gives a row, or null.
    Result<void> put(sim::State& world, const sim::Game& game, const std::function<const Row*(RowId)>& newest);

private:
    std::map<std::uint16_t, sim::GeneratedLevel> levels_;
};

} // namespace tactus::net
