#pragma once

#include "sim/index/effort.h"
#include "sim/index/pixel_box.h"
#include "sim/math/radix_sort.h"

namespace tactus::sim {

struct Pair {
    std::uint32_t first = 0;
    std::uint32_t second = 0;
    friend auto operator<=>(Pair, Pair) = default;
};

/// Finds every pair among boxes that overlap. It cuts the levels into horizontal bands a few boxes high, and sweeps
/// each from left to right. Bands repeat down the level, so memory follows the number of boxes and not the level's
/// size.
class PairFinder {
public:
    explicit PairFinder(Effort& effort) : effort_(effort) {}

    /// Replaces `pairs` with the ids of each such pair, in the order of `boxes`, of which there are at most 2^20. If
    /// that is too much effort, there are none.
    void find(std::span<const PixelBox> boxes, std::vector<Pair>& pairs);

private:
    struct Layout;

    void list_spans(std::span<const PixelBox> boxes, const Layout& layout);
    void sweep(std::span<const PixelBox> boxes, const Layout& layout);

    Effort& effort_;
    RadixSorter sorter_;
    std::vector<std::uint64_t> spans_; ///< One for each band that each box is in.
    std::vector<std::uint32_t> open_;  ///< The spans that may still meet one further on.
    std::vector<std::uint64_t> found_;
};

} // namespace tactus::sim
