#pragma once

#include "base/result.h"
#include "content/game/loaded_game.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace tactus::content {

/// No pack is larger, as stored. Check a size that a peer or a file declares against this before taking the bytes.
inline constexpr std::size_t max_pack_bytes = std::size_t{256} << 20U;
/// Nor are its sections together, once uncompressed.
inline constexpr std::size_t max_unpacked_bytes = std::size_t{512} << 20U;

/// BLAKE2b-256.
using Digest = std::array<std::uint8_t, 32>;

Digest digest_of(std::span<const std::uint8_t> bytes);

/// 64 hex digits.
std::string to_hex(const Digest& digest);

/// Two games play alike if this is equal. Art, sound, settings, the level to start on, and the files and lines
/// that faults name have no part in it.
Digest logic_digest(const sim::Game& logic);

/// The logic_digest() of a pack of this game that has no private values. Nothing about them can be learnt from it.
Digest public_logic_digest(const sim::Game& logic);

struct PackOptions {
    bool with_art = true; ///< And sound.
    bool compressed = true;
    /// Those that maps give to private variables. A pack without them serves only a client on the state feed.
    bool with_private_values = true;
};

/// The same game always gives the same bytes. It fails only for a game that is past a pack's limits.
Result<std::vector<std::uint8_t>> encode_pack(const LoadedGame& game, const PackOptions& options = {});

/// Takes bytes from anywhere, at any alignment, and verifies all that it returns. Errors name no file.
Result<LoadedGame> decode_pack(std::span<const std::uint8_t> bytes);

/// Whether bytes start as a pack does. Eight are enough.
bool looks_like_pack(std::span<const std::uint8_t> bytes);

struct PackSummary {
    struct Section {
        std::string name; ///< "logic", "settings", "art" or "sound".
        std::size_t stored_bytes = 0;
        std::size_t bytes = 0;
        Digest digest{}; ///< Of the uncompressed bytes.
    };

    std::vector<std::string> features;
    std::vector<Section> sections;
};

/// Lists a pack without unpacking it.
Result<PackSummary> summarize_pack(std::span<const std::uint8_t> bytes);

/// The features that a reader of this game must have, sorted.
std::vector<std::string> needed_features(const sim::Game& logic);

/// Refuses, by name, any feature that this build lacks.
Result<void> check_features(std::span<const std::string> features);

} // namespace tactus::content
