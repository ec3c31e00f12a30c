#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace tactus::content {

struct Sound {
    std::string name;                ///< A ViewEvent gives it as an index in Game::names.
    std::vector<std::uint8_t> bytes; ///< A WAV or Ogg Vorbis file, whose container has been checked.
    std::uint32_t volume = 100;      ///< Percent, at most 100.
};

/// The sounds and music that a game uses.
struct Sounds {
    std::vector<Sound> sounds;      ///< Sorted by name.
    std::vector<std::string> music; ///< For each of Game::levels, the sound that loops in it, or "".
};

} // namespace tactus::content
