#pragma once

#include "base/result.h"
#include "sim/game.h"

#include <cstdint>
#include <span>
#include <vector>

// A pack's logic section. This and container.h need only sim/ and FlatBuffers' headers, so that they cross-compile.

namespace tactus::content {

std::vector<std::uint8_t> encode_logic(const sim::Game& game);

/// Takes bytes from anywhere, and gives a prepared game.
Result<sim::Game> decode_logic(std::span<const std::uint8_t> bytes);

/// For code that is kept outside the logic. What is decoded is still to be verified.
std::vector<std::uint8_t> encode_program(const sim::Program& program, const std::vector<sim::Composite>& composites);
bool decode_program(std::span<const std::uint8_t> bytes, sim::Program& program,
                    std::vector<sim::Composite>& composites);

} // namespace tactus::content
