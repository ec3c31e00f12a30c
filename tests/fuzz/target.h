#pragma once

#include "content/game/loaded_game.h"
#include "sim/world.h"

#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tactus::fuzz {

using Bytes = std::vector<std::uint8_t>;
using ByteSpan = std::span<const std::uint8_t>;
using GamePointer = std::shared_ptr<const content::LoadedGame>;

struct Target {
    std::string_view name;
    /// True if the input got all the way in: the game ran, the client played.
    bool (*run)(ByteSpan input);
    /// Starting inputs in a binary format, made by today's engine. Each must get all the way in. Null for text.
    std::vector<Bytes> (*seeds)() = nullptr;
    /// Out of 8, how many mutations are those of mutations.h. Formats with sizes and offsets refuse nearly all others.
    unsigned gentleness = 5;
    bool takes_packs = false; ///< Then each small game that `--game` names is a seed too.
};

std::span<const Target> file_targets();
std::span<const Target> binary_targets();
std::span<const Target> packet_targets();
std::span<const Target> client_targets();
std::span<const Target> browser_targets();

/// A game in the checkout, which must load.
GamePointer load(const std::filesystem::path& folder, const std::string& level = "");

/// Whether more ticks would be slow without being new.
bool is_heavy(const sim::World& world);

/// Plays a few ticks with two bots, and stops the program unless each world survives being saved and read back.
/// `watch` is called after each of them.
void play(sim::Game game, std::uint16_t level, const std::function<void(const sim::World&)>& watch = nullptr);

/// The same from its first level, while the client draws it. False if its pictures cannot be decoded.
bool play_and_draw(content::LoadedGame game);

/// Reads all of a world, as `replay dump` does.
void describe(const sim::State& world, const sim::Game& game);

/// Stops the program with the error of something that should not have failed.
[[noreturn]] void fail(std::string_view what, std::string_view error);

/// Makes libsodium's random bytes start again, so that an input does the same each time.
void restart_randomness();

/// Inputs of several parts have this between them, and no lengths, so that a mutation leaves the other parts whole.
inline constexpr std::string_view separator = "\n--- ";
std::vector<ByteSpan> split(ByteSpan input);
void append_part(Bytes& input, ByteSpan part);

inline std::string_view text_of(ByteSpan bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

} // namespace tactus::fuzz
