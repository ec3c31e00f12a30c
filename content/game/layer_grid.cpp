#include "content/game/layer_grid.h"

#include <algorithm>
#include <limits>

namespace tactus::content {
namespace {

std::size_t index_in_chunk(std::int32_t x, std::int32_t y) {
    constexpr std::size_t mask = LayerGrid::side - 1;
    return (static_cast<std::size_t>(y) & mask) * LayerGrid::side + (static_cast<std::size_t>(x) & mask);
}

} // namespace

std::uint32_t LayerGrid::at(std::int32_t x, std::int32_t y) const {
    const auto found = chunks_.find({y >> shift, x >> shift});
    return found == chunks_.end() ? 0 : found->second[index_in_chunk(x, y)];
}

void LayerGrid::set_row(std::int32_t x, std::int32_t y, std::span<const std::uint32_t> values) {
    auto next = chunks_.lower_bound({y >> shift, x >> shift}); // A row's chunks are neighbours in the map.
    while (!values.empty()) {
        const Key key{y >> shift, x >> shift};
        const auto run = values.first(std::min(values.size(), static_cast<std::size_t>(side - (x & (side - 1)))));
        const bool exists = next != chunks_.end() && next->first == key;
        if (exists || std::ranges::any_of(run, [](std::uint32_t value) { return value != 0; })) {
            next = exists ? next : chunks_.try_emplace(next, key);
            std::ranges::copy(run, &next->second[index_in_chunk(x, y)]);
            ++next;
        }
        x += static_cast<std::int32_t>(run.size());
        values = values.subspan(run.size());
    }
}

Rect LayerGrid::bounds() const {
    std::int32_t left = std::numeric_limits<std::int32_t>::max();
    std::int32_t top = left;
    std::int32_t right = -left;
    std::int32_t bottom = -left;
    for_each([&](std::int32_t x, std::int32_t y, std::uint32_t) {
        left = std::min(left, x);
        top = std::min(top, y);
        right = std::max(right, x + 1);
        bottom = std::max(bottom, y + 1);
    });
    const auto length = [](std::int64_t from, std::int64_t to) { // A pack's cells can be 2^31 apart.
        return static_cast<std::int32_t>(std::min<std::int64_t>(to - from, std::numeric_limits<std::int32_t>::max()));
    };
    return left < right ? Rect{left, top, length(left, right), length(top, bottom)} : Rect{};
}

} // namespace tactus::content
