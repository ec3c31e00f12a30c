#include "client/maker/folder_watcher.h"

#include "content/load/manifest/packages.h"
#include "content/text/paths.h"
#include "os/files.h"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

namespace tactus::client {
namespace {

namespace fs = std::filesystem;

/// Editors' backups and lock files, replays and pictures of failed tests are none of these.
bool is_game_file(const fs::path& file) {
    constexpr std::array endings = {
        ".tac",   ".toml",  ".json", ".tmx",      ".tmj",           ".tsx", ".tsj", ".tx",  ".tj",  ".xml",
        ".png",   ".jpg",   ".jpeg", ".gif",      ".bmp",           ".ase", ".wav", ".ogg", ".ttf", ".ldtk",
        ".ldtkl", ".world", ".otf",  ".aseprite", ".tiled-project", ".csv", ".po",  ".mp3", ".flac"};
    return std::ranges::find(endings, content::extension_of(file)) != endings.end();
}

} // namespace

FolderWatcher::FolderWatcher(fs::path game, fs::path ignored)
    : game_(std::move(game)), ignored_(std::move(ignored)), packages_(content::package_folders_of(game_)),
      stamps_(look()) {}

FolderWatcher::Stamps FolderWatcher::look() const {
    Stamps stamps;
    std::error_code vanished; // A file may go at any moment, which the next look sees.
    const auto stamp = [&](const fs::path& file) { stamps[file] = {os::write_time(file), file_size(file, vanished)}; };
    if (!is_directory(game_, vanished)) {
        stamp(game_);
        return stamps;
    }
    look_in(game_, stamp);
    for (const fs::path& package : packages_) {
        look_in(package, stamp);
    }
    return stamps;
}

void FolderWatcher::look_in(const fs::path& folder, const std::function<void(const fs::path&)>& stamp) const {
    std::error_code vanished;
    std::error_code error;
    fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error);
    for (; !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
        const fs::path& path = entry->path();
        const std::string name = path.filename().string();
        if (name.starts_with('.') || (entry.depth() == 0 && (name == "tests" || name == "out"))) {
            entry.disable_recursion_pending();
        } else if (is_game_file(path) && !(name == ignored_.filename() && equivalent(path, ignored_, vanished))) {
            stamp(path);
        }
    }
}

bool FolderWatcher::has_changed(float seconds) {
    constexpr float seconds_between_looks = 0.04F;
    seconds_since_look_ += seconds;
    if (seconds_since_look_ < seconds_between_looks) {
        return false;
    }
    seconds_since_look_ = 0;
    const Stamps before = std::exchange(stamps_, look());
    if (before == stamps_) {
        return false;
    }
    packages_ = content::package_folders_of(game_);
    stamps_ = look();
    return true;
}

} // namespace tactus::client
