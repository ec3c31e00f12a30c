#include "server/host/default_saves.h"

#include "content/save/save_upgrade.h"
#include "os/folders.h"

#include <fmt/format.h>

namespace tactus::server {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view anonymous_server = "any-port";

Error no_default_save(const std::string& reason) {
    return {"the game has saved variables, but " + reason + "; give --save FILE, or --no-save to throw them away"};
}

} // namespace

DefaultSaves::DefaultSaves(std::uint16_t port, const std::string& name, Log log)
    : server_(anonymous_server), log_(std::move(log)) {
    if (port != 0) {
        server_ = "port-" + std::to_string(port);
    } else if (!name.empty()) {
        server_ = "name-" + os::file_name_for(name);
    }
}

Result<fs::path> DefaultSaves::take_folder(const fs::path& game_folder) {
    for (int number = 1;; ++number) {
        fs::path folder = game_folder / (number == 1 ? server_ : fmt::format("{}-{}", server_, number));
        Result<std::optional<os::FileLock>> lock = os::FileLock::take(os::lock_file_for(folder));
        if (!lock) {
            return no_default_save(folder.string() + " cannot be written: " + lock.error().message);
        }
        if (std::optional<os::FileLock>& taken = *lock) {
            locks_.push_back(std::move(*taken));
            return folder;
        }
        if (server_ != anonymous_server) {
            return no_default_save("another server is using " + folder.string());
        }
    }
}

Result<void> DefaultSaves::move_from_old_names(const content::LoadedGame& game, const fs::path& folder) const {
    for (const std::string& name : content::names_of_game(game)) {
        const fs::path old = folder.parent_path().parent_path() / os::file_name_for(name) / folder.filename();
        std::error_code failure;
        if (!exists(old, failure)) {
            continue;
        }
        if (old == folder) {
            break;
        }
        const Result<std::optional<os::FileLock>> lock = os::FileLock::take(os::lock_file_for(old));
        if (!lock || !*lock) {
            return no_default_save("another server is using " + old.string() + ", which has the game's old name");
        }
        if (rename(old, folder, failure); failure) {
            return no_default_save("cannot move " + old.string() + " to " + folder.string() + ": " + failure.message());
        }
        log_(LogLevel::info, "the game has been renamed, so its saves have moved from " + old.string());
        break;
    }
    return {};
}

/// An operator who has only changed the port must not think that the progress is gone.
void DefaultSaves::mention_others(const fs::path& folder) const {
    std::error_code failure;
    if (exists(folder, failure)) {
        return;
    }
    for (fs::directory_iterator entry(folder.parent_path(), failure), end; !failure && entry != end;
         entry.increment(failure)) {
        if (std::error_code ignored; entry->is_directory(ignored)) {
            log_(LogLevel::warning, "this server starts a new save; to go on from " + entry->path().string() +
                                        " instead, stop it, and put that folder in the place of " + folder.string());
            return;
        }
    }
}

Result<fs::path> DefaultSaves::file_for(const content::LoadedGame& game) {
    if (const auto known = files_.find(game.logic.name); known != files_.end()) {
        return known->second;
    }
    const fs::path root = os::state_path("saves");
    if (root.empty()) {
        return no_default_save("there is no home folder to keep them in");
    }
    const Result<fs::path> folder = take_folder(root / os::file_name_for(game.logic.name));
    if (const Result<void> moved = folder ? move_from_old_names(game, *folder) : folder.error(); !moved) {
        return moved.error();
    }
    mention_others(*folder);
    log_(LogLevel::info, "saved variables are kept in " + folder->string());
    return files_[game.logic.name] = *folder / "save.json";
}

} // namespace tactus::server
