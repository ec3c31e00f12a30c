#include "sim/index/changed_tiles.h"

#include <bit>

namespace tactus::sim {

void ChangedTiles::assume_worst(const State& world) {
    is_empty_ = world.tiles.empty();
    words_.assign(1, is_empty_ ? 0 : 0xFFFF);
}

void ChangedTiles::rebuild(const State& world) {
    // Listing far more squares than there are objects would cost more than it saves.
    if (world.tiles.empty() || world.tiles.size() > 4 * world.objects.size()) {
        return assume_worst(world);
    }
    words_.assign(std::bit_ceil(world.tiles.size() * 16), 0);
    for (const TileChange& square : world.tiles) {
        add(square);
    }
}

void ChangedTiles::add(const TileChange& square) {
    constexpr std::uint32_t band = StopMap::band_rows;
    const auto y = static_cast<std::uint32_t>(square.y);
    words_[place_of(square.level, square.x, y)] |= static_cast<std::uint16_t>(1U << y % band);
    words_[place_of(square.level, square.x, y - band)] |= static_cast<std::uint16_t>(1U << (y % band + band));
    is_empty_ = false;
}

} // namespace tactus::sim
