#include "client/settings/folders.h"

#include "net/user_folders.h"

namespace tactus::client {

namespace fs = std::filesystem;

Folders Folders::from_environment() {
    Folders folders{
        .config = net::user_folder("XDG_CONFIG_HOME", ".config"),
        .data = net::user_folder("XDG_DATA_HOME", ".local/share"),
        .games = {"games"},
    };
    if (!folders.data.empty()) {
        folders.games.push_back(folders.data / "games");
    }
    std::error_code error;
    const fs::path bin = fs::read_symlink("/proc/self/exe", error).parent_path();
    if (!error) {
        folders.games.push_back(bin / "../share/tactus/templates");
        folders.games.push_back(bin / "../../../games"); // From build/PRESET/bin in a checkout.
    }
    return folders;
}

} // namespace tactus::client
