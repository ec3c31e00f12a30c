#include "content/load/folder_watcher.h"

#include "content/load/manifest/packages.h"
#include "content/load/open.h"
#include "content/text/paths.h"
#include "os/files.h"
#include "os/process.h"
#include "os/signals.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <string>
#include <utility>

namespace tactus::content {
namespace {

namespace fs = std::filesystem;

constexpr float seconds_between_looks = 0.04F;

/// Editors' backups and lock files, replays and pictures of failed tests are none of these.
bool is_game_file(const fs::path& file) {
    constexpr std::array endings = {
        ".tac",   ".toml",  ".json", ".tmx",      ".tmj",           ".tsx", ".tsj", ".tx",  ".tj",  ".xml",
        ".png",   ".jpg",   ".jpeg", ".gif",      ".bmp",           ".ase", ".wav", ".ogg", ".ttf", ".ldtk",
        ".ldtkl", ".world", ".otf",  ".aseprite", ".tiled-project", ".csv", ".po",  ".mp3", ".flac"};
    return std::ranges::find(endings, extension_of(file)) != endings.end();
}

} // namespace

FolderWatcher::FolderWatcher(fs::path game, std::vector<fs::path> written)
    : game_(std::move(game)), written_(std::move(written)), packages_(package_folders_of(game_)), stamps_(look()) {}

bool FolderWatcher::is_written(const fs::path& path) const {
    const std::string name = path.filename().string();
    return std::ranges::any_of(written_, [&](const fs::path& each) {
        const fs::path own = each.has_filename() ? each : each.parent_path();
        const std::string stem = own.stem().string();
        const bool is_alike =
            name == own.filename().string() || name == stem + "-rooms" ||
            (own.has_extension() && name.starts_with(stem + "-") && path.extension() == own.extension());
        std::error_code vanished;
        return is_alike && equivalent(path.parent_path(), absolute(own, vanished).parent_path(), vanished);
    });
}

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
    std::error_code error;
    fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error);
    for (; !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
        const fs::path& path = entry->path();
        const std::string name = path.filename().string();
        if (name.starts_with('.') || (entry.depth() == 0 && (name == "tests" || name == "out")) || is_written(path)) {
            entry.disable_recursion_pending();
        } else if (is_game_file(path)) {
            stamp(path);
        }
    }
}

bool FolderWatcher::has_changed(float seconds) {
    seconds_since_look_ += seconds;
    if (seconds_since_look_ < seconds_between_looks) {
        return false;
    }
    seconds_since_look_ = 0;
    const Stamps before = std::exchange(stamps_, look());
    if (before == stamps_) {
        return false;
    }
    packages_ = package_folders_of(game_);
    stamps_ = look();
    return true;
}

bool FolderWatcher::wait_until_sound(const std::string& level, double seconds,
                                     const std::function<void(const std::string&)>& say) {
    for (std::error_code ignored; exists(game_, ignored);) {
        Diagnostics diagnostics;
        if (load_game(game_, {.level = level}, diagnostics)) {
            break;
        }
        say(to_error(diagnostics).message + "\nWaiting for the game to be mended.");
        do {
            seconds -= static_cast<double>(seconds_between_looks);
            if (seconds < 0 || os::is_stop_requested()) {
                return false;
            }
            os::sleep_for(std::chrono::milliseconds(40));
        } while (!has_changed(seconds_between_looks));
    }
    return true;
}

} // namespace tactus::content
