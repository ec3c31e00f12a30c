#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace tactus::sim {

/// Advances a stream and returns its next 64 bits (SplitMix64).
constexpr std::uint64_t draw(std::uint64_t& stream) {
    std::uint64_t bits = stream += 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 30U) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27U) * 0x94D049BB133111EB;
    return bits ^ bits >> 31U;
}

/// From `low` to `high`, both included; `low` if `high` is below it.
constexpr std::int64_t draw_between(std::uint64_t& stream, std::int64_t low, std::int64_t high) {
    const std::uint64_t bits = draw(stream);
    const std::uint64_t count = high < low ? 1 : static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low) + 1;
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(low) + (count == 0 ? bits : bits % count));
}

/// SipHash-2-4 of one little-endian word.
constexpr std::uint64_t siphash(std::uint64_t key0, std::uint64_t key1, std::uint64_t word) {
    std::array<std::uint64_t, 4> v = {key0 ^ 0x736F6D6570736575, key1 ^ 0x646F72616E646F6D, key0 ^ 0x6C7967656E657261,
                                      key1 ^ 0x7465646279746573};
    const auto rounds = [&v](int count) {
        for (; count > 0; --count) {
            v[0] += v[1];
            v[2] += v[3];
            v[1] = std::rotl(v[1], 13) ^ v[0];
            v[3] = std::rotl(v[3], 16) ^ v[2];
            v[0] = std::rotl(v[0], 32) + v[3];
            v[2] += v[1];
            v[1] = std::rotl(v[1], 17) ^ v[2];
            v[3] = std::rotl(v[3], 21) ^ v[0];
            v[2] = std::rotl(v[2], 32);
        }
    };
    for (const std::uint64_t block : {word, std::uint64_t{8} << 56U}) {
        v[3] ^= block;
        rounds(2);
        v[0] ^= block;
    }
    v[2] ^= 0xFFU;
    rounds(4);
    return v[0] ^ v[1] ^ v[2] ^ v[3];
}

/// Where an object's stream starts. A client that holds its own stream cannot work back to the seed.
constexpr std::uint64_t random_stream(std::uint64_t seed, std::uint64_t key) {
    return siphash(seed, 0, key);
}

} // namespace tactus::sim
