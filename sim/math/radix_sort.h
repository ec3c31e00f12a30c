#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace tactus::sim {

/// Sorts numbers without comparing them, which for a random order would mispredict every other branch.
class RadixSorter {
public:
    /// By `width` of their bits, from bit `low` up. Ties keep their order.
    void sort(std::vector<std::uint64_t>& numbers, unsigned low, unsigned width) {
        // A digit has about as many values as there are numbers, while its table still fits the nearest cache.
        const unsigned widest = std::clamp(static_cast<unsigned>(std::bit_width(numbers.size())), 4U, 12U);
        for (unsigned passes = (width + widest - 1) / widest; passes > 0 && numbers.size() > 1; --passes) {
            const unsigned digit = width / passes;
            sort_by_digit(numbers, low, (std::uint32_t{1} << digit) - 1);
            low += digit;
            width -= digit;
        }
    }

private:
    void sort_by_digit(std::vector<std::uint64_t>& numbers, unsigned shift, std::uint32_t mask) {
        const auto digit_of = [=](std::uint64_t number) { return static_cast<std::uint32_t>(number >> shift) & mask; };
        places_.assign(std::size_t{mask} + 1, 0);
        for (const std::uint64_t number : numbers) {
            ++places_[digit_of(number)];
        }
        std::uint32_t before = 0;
        for (std::uint32_t& place : places_) {
            before += std::exchange(place, before);
        }
        // Both keep their own memory, so that a steady tick allocates nothing.
        unsorted_.assign(numbers.begin(), numbers.end());
        for (const std::uint64_t number : unsorted_) {
            numbers[places_[digit_of(number)]++] = number;
        }
    }

    std::vector<std::uint32_t> places_;
    std::vector<std::uint64_t> unsorted_;
};

} // namespace tactus::sim
