#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace tactus::sim {

/// XXH3 of the words as little-endian bytes.
std::uint64_t hash_words(std::span<const std::int64_t> words, std::uint64_t seed);

std::uint64_t hash_text(std::string_view text, std::uint64_t seed);

/// One well-mixed number from two.
std::uint64_t hash_pair(std::uint64_t a, std::uint64_t b);

} // namespace tactus::sim
