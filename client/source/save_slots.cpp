#include "client/source/save_slots.h"

#include "base/trim.h"
#include "content/save/dated_files.h"
#include "content/save/save_upgrade.h"
#include "content/text/decimal.h"
#include "os/files.h"
#include "os/folders.h"

#include <algorithm>

namespace tactus::client {
namespace {

/// Under the game's name; or if only that exists, under one that it once had.
std::filesystem::path file_of_game(const content::LoadedGame& game, const std::string& folder, const char* ending) {
    if (!game.logic.has_saved_variables || os::data_folder().empty()) {
        return {};
    }
    const auto path_for = [&](const std::string& name) {
        return os::data_folder() / (folder + os::file_name_for(name) + ending);
    };
    for (const std::string& name : content::names_of_game(game)) {
        if (std::error_code ignored; exists(path_for(name), ignored)) {
            return path_for(name);
        }
    }
    return path_for(game.logic.name);
}

} // namespace

std::filesystem::path save_slot_path(const content::LoadedGame& game, std::size_t slot) {
    return file_of_game(game, slot == 0 ? "saves/" : "saves/slot-" + std::to_string(slot + 1) + "/", ".json");
}

std::size_t chosen_save_slot(const content::LoadedGame& game) {
    const Result<std::string> text = os::read_file_contents(file_of_game(game, "saves/", ".slot"), 16);
    const std::int64_t number = text ? content::parse_integer(trimmed(*text)).value_or(1) : 1;
    return static_cast<std::size_t>(std::clamp<std::int64_t>(number, 1, save_slot_count) - 1);
}

Result<void> choose_save_slot(const content::LoadedGame& game, std::size_t slot) {
    return os::write_file(file_of_game(game, "saves/", ".slot"), std::to_string(slot + 1), {.makes_folders = true});
}

Result<void> erase_save_slot(const content::LoadedGame& game, std::size_t slot) {
    const std::filesystem::path save = save_slot_path(game, slot);
    const std::filesystem::path copy = content::new_dated_path(std::filesystem::path(save) += ".erased-");
    for (const char* ending : {"", ".journal", ".previous"}) {
        const std::filesystem::path file = std::filesystem::path(save) += ending;
        std::error_code error;
        if (exists(file, error)) {
            rename(file, std::filesystem::path(copy) += ending, error);
        }
        if (error) {
            return Error{file.string() + ": " + error.message()};
        }
    }
    return {};
}

} // namespace tactus::client
