#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <vector>

namespace tactus::client {

/// Notices when a file that a game can be made of is saved, added or removed, in its folder or a package's.
class FolderWatcher {
public:
    /// `game` is a folder or a pack. `ignored` is a file that playing the game writes.
    FolderWatcher(std::filesystem::path game, std::filesystem::path ignored);

    /// Whether anything has changed since the last time. Call it every frame: it looks 25 times a second.
    bool has_changed(float seconds);

private:
    using Stamps = std::map<std::filesystem::path, std::pair<std::filesystem::file_time_type, std::uintmax_t>>;

    Stamps look() const;
    void look_in(const std::filesystem::path& folder,
                 const std::function<void(const std::filesystem::path&)>& stamp) const;

    std::filesystem::path game_;
    std::filesystem::path ignored_;
    std::vector<std::filesystem::path> packages_;
    Stamps stamps_;
    float seconds_since_look_ = 0;
};

} // namespace tactus::client
