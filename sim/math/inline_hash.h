#pragma once

#include "sim/math/hashing.h"

#include <bit>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace tactus::sim {

/// hash_words(), for a hot loop: where the number of words is known, XXH3 comes down to a few multiplications.
inline std::uint64_t hash_words_inline(std::span<const std::int64_t> words, std::uint64_t seed) {
    if constexpr (std::endian::native == std::endian::little) {
        return XXH3_64bits_withSeed(words.data(), words.size_bytes(), seed);
    } else {
        return hash_words(words, seed);
    }
}

} // namespace tactus::sim
