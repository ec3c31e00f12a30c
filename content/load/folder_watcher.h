#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace tactus::content {

/// Notices when a file that a game can be made of is saved, added or removed, in its folder or a package's.
class FolderWatcher {
public:
    /// `game` is a folder or a pack. `written` are files and folders that playing the game writes, which are ignored.
    /// So are their like for other rooms: "save-lobby.json" and "save-rooms" for "save.json".
    FolderWatcher(std::filesystem::path game, std::vector<std::filesystem::path> written);

    /// Whether anything has changed since the last time. Call it every frame: it looks 25 times a second.
    bool has_changed(float seconds);

    /// Loads the game until it has no errors, and tells `say` of them each time. False if that takes more than
    /// `seconds`, or a signal asks to stop. A game that does not exist is not waited for.
    bool wait_until_sound(const std::string& level, double seconds, const std::function<void(const std::string&)>& say);

private:
    using Stamps = std::map<std::filesystem::path, std::pair<std::filesystem::file_time_type, std::uintmax_t>>;

    bool is_written(const std::filesystem::path& path) const;
    Stamps look() const;
    void look_in(const std::filesystem::path& folder,
                 const std::function<void(const std::filesystem::path&)>& stamp) const;

    std::filesystem::path game_;
    std::vector<std::filesystem::path> written_;
    std::vector<std::filesystem::path> packages_;
    Stamps stamps_;
    float seconds_since_look_ = 0;
};

} // namespace tactus::content
