#include "bench/tiles/workload.h"

namespace tactus::bench {

using namespace render;

namespace {

std::uint32_t hash(int a, int b, int c) {
    std::uint32_t mixed = 1;
    for (const int part : {a, b, c}) {
        mixed = (mixed ^ static_cast<std::uint32_t>(part)) * 0x9E3779B1U;
        mixed ^= mixed >> 15;
    }
    return mixed;
}

int below(int limit, std::uint32_t random) {
    return static_cast<int>(random % static_cast<std::uint32_t>(limit));
}

int there_and_back(int distance, int limit) {
    return limit - std::abs(distance % (2 * limit) - limit);
}

/// Square cells of noise. From `first_round_row` down, each is a disc on a clear ground.
Image sheet(int side, int rows, int first_round_row) {
    Image image({side * sheet_columns, side * rows});
    for (int y = 0; y < image.size().y; ++y) {
        for (int x = 0; x < image.size().x; ++x) {
            const Vec2 from_middle = to_float(IVec2{2 * (x % side) + 1 - side, 2 * (y % side) + 1 - side});
            if (y / side < first_round_row || length(from_middle) <= static_cast<float>(side)) {
                image.at(x, y) = Color::rgb(hash(x, y, rows));
            }
        }
    }
    return image;
}

} // namespace

Image Workload::tile_sheet() const {
    return sheet(tile_side, 16, 8);
}

Image Workload::sprite_sheet() {
    return sheet(sprite_side, 1, 0);
}

std::optional<int> Workload::tile_at(int layer, IVec2 cell) const {
    const IVec2 block = fill == Fill::quarter_clumped ? IVec2{cell.x / 6, cell.y / 4} : cell;
    if (fill != Fill::full && below(4, hash(block.x, block.y, layer + 10)) != 0) {
        return std::nullopt;
    }
    return below(128, hash(cell.x, cell.y, layer)) + (layer == 0 ? 0 : 128);
}

IVec2 Workload::camera(int frame) {
    return {there_and_back(frame * 3, 700), there_and_back(frame * 2, 1100)};
}

IVec2 Workload::sprite_position(int sprite, int frame) {
    return {(below(view_size.x, hash(sprite, 0, 0)) + frame) % (view_size.x - sprite_side),
            below(view_size.y - sprite_side, hash(sprite, 1, 0))};
}

} // namespace tactus::bench
