#include "sim/canonical/pages.h"

#include "sim/math/hashing.h"

#include <algorithm>
#include <array>

// docs/state.md specifies this. Changing it breaks replays.

namespace tactus::sim {
namespace {

constexpr std::uint64_t page_key = 10;

std::size_t count_pages(const State& world) {
    return (world.world_cells.size() + cells_in_hash_page - 1) / cells_in_hash_page;
}

} // namespace

std::uint64_t hash_page(const State& world, std::size_t page) {
    const std::span<const Cell> rest = std::span(world.world_cells).subspan(page * cells_in_hash_page);
    return hash_words(rest.first(std::min(rest.size(), cells_in_hash_page)),
                      hash_words(std::array{static_cast<Cell>(page)}, page_key));
}

void update_page_hashes(State& world, const Game& game) {
    if (!has_hash_pages(game) || world.is_partial) {
        return;
    }
    world.page_hashes.resize(count_pages(world));
    for (std::size_t page = 0; page < world.page_hashes.size(); ++page) {
        if (world.page_hashes[page] == 0) {
            world.page_hashes[page] = hash_page(world, page);
        }
    }
}

std::uint64_t sum_page_hashes(const State& world) {
    std::uint64_t sum = 0;
    for (std::size_t page = 0, count = count_pages(world); page < count; ++page) {
        const std::uint64_t known = page < world.page_hashes.size() ? world.page_hashes[page] : 0;
        sum += known != 0 ? known : hash_page(world, page);
    }
    return sum;
}

} // namespace tactus::sim
