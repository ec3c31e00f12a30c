#include "content/load/level/color_tiles.h"

#include "content/import/map/limits.h"

#include <algorithm>

namespace tactus::content {
namespace {

constexpr auto first_color_tile = static_cast<std::uint32_t>(map::max_tile_id) + 1;

} // namespace

std::map<std::uint32_t, std::uint32_t> ColorTiles::tiles_by_value(const map::Layer& layer) {
    std::map<std::uint32_t, std::uint32_t> tiles;
    for (const auto& [value, color] : layer.value_colors) {
        const auto next = static_cast<std::uint32_t>(indices_.size());
        tiles[value] = first_color_tile +
                       indices_.try_emplace({layer.cell_width, {color.r, color.g, color.b}}, next).first->second;
    }
    return tiles;
}

LayerGrid ColorTiles::tiles_for(const map::Layer& layer) {
    const std::map<std::uint32_t, std::uint32_t> tiles = tiles_by_value(layer);
    LayerGrid grid;
    layer.cells.for_each([&](std::int32_t x, std::int32_t y, std::uint32_t value) {
        if (const auto tile = tiles.find(value); tile != tiles.end()) {
            grid.set(x, y, tile->second);
        }
    });
    return grid;
}

void ColorTiles::add_to_last_tileset(ArtBuilder& builder) const {
    if (indices_.empty()) {
        return;
    }
    // A pixel for each. Importing limits the values to fewer than an image of this width can hold.
    constexpr std::int32_t widest = 4096;
    const auto count = static_cast<std::int32_t>(indices_.size());
    Pixels pixels{std::min(count, widest), (count + widest - 1) / widest};
    pixels.rgba.assign(static_cast<std::size_t>(pixels.width) * static_cast<std::size_t>(pixels.height) * 4, 255);
    for (const auto& [look, index] : indices_) {
        std::ranges::copy(look.second, &pixels.rgba[std::size_t{index} * 4]);
    }
    const Result<Image> image = embed(pixels);
    TACTUS_ASSERT(image);

    const std::uint32_t image_index = builder.add_image(*image, nullptr);
    std::vector<TileArt>& tiles = builder.art().tilesets.back().tiles;
    const std::size_t first = tiles.size();
    tiles.resize(first + indices_.size());
    for (const auto& [look, index] : indices_) {
        const auto place = static_cast<std::int32_t>(index);
        tiles[first + index] = {first_color_tile + index,
                                image_index,
                                {place % widest, place / widest, 1, 1},
                                {0, 0, look.first, look.first}};
    }
}

} // namespace tactus::content
