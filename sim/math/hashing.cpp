#include "sim/math/hashing.h"

#include "sim/bytes.h"

#include <array>
#include <bit>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace tactus::sim {

std::uint64_t hash_words(std::span<const std::int64_t> words, std::uint64_t seed) {
    if constexpr (std::endian::native == std::endian::little) {
        return XXH3_64bits_withSeed(words.data(), words.size_bytes(), seed);
    } else {
        std::vector<std::uint8_t> bytes;
        for (const std::int64_t word : words) {
            ByteWriter(bytes).u64(static_cast<std::uint64_t>(word));
        }
        return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
    }
}

std::uint64_t hash_text(std::string_view text, std::uint64_t seed) {
    return XXH3_64bits_withSeed(text.data(), text.size(), seed);
}

std::uint64_t hash_pair(std::uint64_t a, std::uint64_t b) {
    return hash_words(std::array{static_cast<std::int64_t>(a), static_cast<std::int64_t>(b)}, 0);
}

} // namespace tactus::sim
