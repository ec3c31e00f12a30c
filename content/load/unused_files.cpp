#include "content/load/unused_files.h"

#include "content/text/paths.h"
#include "content/text/unicode.h"

#include <algorithm>
#include <fstream>

namespace tactus::content {
namespace {

namespace fs = std::filesystem;

/// Which of the folders that are searched this one is, or was meant to be, as texts/ and script/ were. Or else empty.
std::string_view role_of(const fs::path& subfolder) {
    const std::string name = fold_case(subfolder.filename().string());
    for (const std::string_view role : {"levels", "screens", "scripts", "text"}) {
        if (name == role || name + 's' == role || name == std::string(role) + 's') {
            return role;
        }
    }
    return "";
}

bool is_one_of(std::string_view text, std::initializer_list<std::string_view> all) {
    return std::ranges::find(all, text) != all.end();
}

/// Notes, backups, and what tools leave about.
bool is_clutter(const fs::path& file) {
    const std::string name = fold_case(file.filename().string());
    return name.starts_with('#') || name.ends_with('~') || is_one_of(name, {"thumbs.db", "desktop.ini"}) ||
           is_one_of(fold_case(file.stem().string()), {"readme", "license", "licence", "credits", "notes", "todo"}) ||
           is_one_of(extension_of(file), {".md", ".bak", ".orig", ".tmp", ".py", ".sh"});
}

/// By its start: Tiled sorts the keys, and a tileset or a sheet has none of these.
bool is_json_map(const fs::path& file) {
    std::string start(4096, '\0');
    if (std::error_code ignored; extension_of(file) == ".json" && fs::is_regular_file(file, ignored)) {
        std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
    }
    return start.find("\"infinite\"") != std::string::npos || start.find("\"layers\"") != std::string::npos;
}

/// What to do about an unused file under the subfolder `role`. Empty if nobody would expect it to be used.
std::string_view advice_for(const fs::path& file, std::string_view role) {
    const std::string extension = extension_of(file);
    if (extension == ".tac") {
        return "scripts are read from scripts/";
    }
    if (role == "levels") {
        const bool is_map = is_one_of(extension, {".tmx", ".tmj", ".ldtk", ".world"}) || is_json_map(file);
        return is_map ? "to make it a level, list it in 'levels' in game.toml" : "";
    }
    if (is_clutter(file) || is_one_of(extension, {".png", ".aseprite", ".ase", ".ttf", ".otf"})) {
        return "";
    }
    if (role == "text") {
        return "wording is read from a TOML file for each language, such as text/en.toml";
    }
    if (role == "screens") {
        return "screens are read from files in screens/ whose names end in .toml";
    }
    return role == "scripts" ? "scripts are read from files in scripts/ whose names end in .tac" : "";
}

void search_for_unused(const fs::path& subfolder, std::string_view role, const GameFolder& folder,
                       Diagnostics& diagnostics) {
    for (const fs::path& entry : entries_of(subfolder)) {
        std::error_code ignored;
        if (entry.filename().string().starts_with('.')) {
            continue;
        }
        if (!fs::is_directory(entry, ignored)) {
            const std::string_view advice = advice_for(entry, role);
            if (!advice.empty() && !folder.is_used(entry)) {
                diagnostics.warning({entry.string()}, "this file is ignored; " + std::string(advice));
            }
        } else if (!fs::is_symlink(entry, ignored) && !fs::exists(entry / "game.toml", ignored)) {
            if (subfolder == folder.root()) {
                search_for_unused(entry, role_of(entry), folder, diagnostics);
            } else if (!role.empty() && entry.filename() != "backups") { // LDtk's. Any other folder may be huge.
                search_for_unused(entry, role, folder, diagnostics);
            }
        }
    }
}

} // namespace

void warn_of_unused_files(const GameFolder& folder, Diagnostics& diagnostics) {
    search_for_unused(folder.root(), "", folder, diagnostics);
}

} // namespace tactus::content
