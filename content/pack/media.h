#pragma once

#include "base/result.h"
#include "content/game/loaded_game.h"

#include <cstdint>
#include <span>
#include <vector>

// A pack's art and sound sections. The decoders take bytes from anywhere, and a game that has its logic already.

namespace tactus::content {

std::vector<std::uint8_t> encode_art(const LoadedGame& game);
Result<void> decode_art(std::span<const std::uint8_t> bytes, LoadedGame& game);

std::vector<std::uint8_t> encode_sounds(const LoadedGame& game);
Result<void> decode_sounds(std::span<const std::uint8_t> bytes, LoadedGame& game);

} // namespace tactus::content
