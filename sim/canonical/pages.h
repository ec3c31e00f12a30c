#pragma once

#include "sim/world.h"

// Large world variables are hashed in pages, and a step hashes again only the pages that it has changed.

namespace tactus::sim {

inline constexpr std::size_t cells_in_hash_page = 256;

/// No game in a pack of the first format has them, so its hashes stand.
inline bool has_hash_pages(const Game& game) {
    constexpr std::size_t most_without_composites = 4096;
    return game.world_cells.size() > (game.composites.empty() ? most_without_composites : cells_in_hash_page);
}

/// Call for any of the world's variables that are about to change.
inline void forget_page_hashes(State& world, std::size_t first_cell, std::size_t count = 1) {
    for (std::size_t page = first_cell / cells_in_hash_page;
         page < world.page_hashes.size() && page * cells_in_hash_page < first_cell + count; ++page) {
        world.page_hashes[page] = 0;
    }
}

std::uint64_t hash_page(const State& world, std::size_t page);

/// Works out those that are not known.
void update_page_hashes(State& world, const Game& game);

std::uint64_t sum_page_hashes(const State& world);

} // namespace tactus::sim
