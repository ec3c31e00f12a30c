#include "client/settings/folders.h"

#include <cstdlib>

namespace tactus::client {
namespace {

namespace fs = std::filesystem;

/// XDG has relative paths ignored.
fs::path absolute_variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr && fs::path(value).is_absolute() ? value : "";
}

fs::path xdg_folder(const char* variable, const char* under_home) {
    if (const fs::path base = absolute_variable(variable); !base.empty()) {
        return base / "tactus";
    }
    const fs::path home = absolute_variable("HOME");
    return home.empty() ? home : home / under_home / "tactus";
}

} // namespace

Folders Folders::from_environment() {
    Folders folders{
        .config = xdg_folder("XDG_CONFIG_HOME", ".config"),
        .data = xdg_folder("XDG_DATA_HOME", ".local/share"),
        .games = {"games"},
    };
    if (!folders.data.empty()) {
        folders.games.push_back(folders.data / "games");
    }
    std::error_code error;
    const fs::path bin = fs::read_symlink("/proc/self/exe", error).parent_path();
    if (!error) {
        folders.games.push_back(bin / "../share/tactus/games");
        folders.games.push_back(bin / "../../../games"); // From build/PRESET/bin in a checkout.
    }
    return folders;
}

} // namespace tactus::client
