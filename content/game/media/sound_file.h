#pragma once

#include "base/result.h"

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace tactus::content {

inline constexpr std::size_t max_sound_bytes = std::size_t{64} << 20U;

/// The sound in a WAV or Ogg Vorbis file, as a file with nothing after its end. A WAV loses its metadata too.
Result<std::vector<std::uint8_t>> clean_sound(std::span<const std::uint8_t> bytes);

} // namespace tactus::content
