#pragma once

#include "base/result.h"
#include "client/input/scheme.h"
#include "content/text/diagnostics.h"
#include "render/geometry.h"

#include <filesystem>

namespace tactus::client {

enum class Scaling : std::uint8_t { integer, fit };
enum class TouchMode : std::uint8_t { automatic, on, off };

/// What the player has chosen, and what the client remembers for them.
struct UserSettings {
    static constexpr std::size_t max_recent = 6;
    static constexpr std::size_t max_local_players = 4;
    static constexpr int least_window = 64; ///< Points a side.

    std::string name = "Player";
    bool asked_name = false; ///< The player has been asked for one, or has given one.
    std::string language;    ///< A code such as "zh"; empty for the system's.
    int sound_volume = 80;   ///< Percent.
    int music_volume = 50;
    int input_delay = -1; ///< Ticks, up to 10, on a server's inputs feed. With -1, the game chooses.
    bool fullscreen = false;
    bool vsync = true;
    bool screen_shake = true;
    Scaling scaling = Scaling::fit;
    TouchMode touch_controls = TouchMode::automatic;
    render::IVec2 window_size; ///< Points. Zero until the player resizes the window.

    // The latest comes first.
    std::vector<std::string> recent_games;
    std::vector<std::string> recent_replays;
    std::vector<std::string> recent_servers;

    Rebindings bindings;
};

/// Puts `item` at the front of a list of recent things.
void remember(std::vector<std::string>& recent, const std::string& item);

/// Whatever is missing or unreadable keeps its default. A file that does not exist is no problem.
UserSettings read_settings(const std::filesystem::path& path, content::Diagnostics& diagnostics);

/// Whether the file is missing or is TOML, though it may have mistakes.
bool can_edit_settings(const std::filesystem::path& path);

/// Writes what differs between `before` and `after`, and leaves the rest of the file: what another client or the player
/// has changed meanwhile, and keys that are unknown. One that cannot be edited is first copied to `<path>.old`, or
/// `.old2` and so on.
Result<void> write_settings(const std::filesystem::path& path, const UserSettings& before, const UserSettings& after);

} // namespace tactus::client
