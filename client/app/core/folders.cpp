#include "client/app/core/folders.h"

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
    for (fs::path& folder : net::template_folders()) {
        folders.games.push_back(std::move(folder));
    }
    return folders;
}

} // namespace tactus::client
