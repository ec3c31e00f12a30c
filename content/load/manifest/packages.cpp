#include "content/load/manifest/packages.h"

#include "content/text/paths.h"

#include <fmt/format.h>

#include <algorithm>

namespace tactus::content {
namespace {

namespace fs = std::filesystem;

fs::path folder_named(std::string reference, const fs::path& game) {
    std::ranges::replace(reference, '\\', '/');
    return game / reference;
}

/// One letter would be a drive, in a path such as `c:sprites/door.json`.
bool is_package_name(std::string_view name) {
    return name.size() > 1 && name != "std" && name.find_first_of("0123456789") != 0 &&
           name.find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_") ==
               std::string::npos;
}

} // namespace

std::vector<Package> read_packages(const TomlValue& root, const fs::path& game) {
    std::vector<Package> packages;
    for (const auto& [name, value] : root["packages"].entries()) {
        const std::optional<std::string> reference = value.string();
        if (!reference) {
            continue;
        }
        const fs::path folder = folder_named(*reference, game);
        std::error_code error;
        if (!is_package_name(name)) {
            value.error(fmt::format(
                "'{}' cannot name a package; use two or more of a to z, digits and '_', and not 'std'", name));
        } else if (!fs::is_directory(folder, error)) {
            value.error(fmt::format("there is no folder '{}'", folder.string()));
        } else if (!fs::is_regular_file(in_any_case(folder, "package.toml"), error)) {
            value.error(
                fmt::format("'{}' is not a package, as it has no package.toml; an empty one will do. Players are "
                            "sent what the game uses of that folder",
                            folder.string()));
        } else {
            packages.push_back({name, fs::weakly_canonical(folder, error)});
        }
    }
    return packages;
}

std::vector<fs::path> package_folders_of(const fs::path& game) {
    Diagnostics ignored;
    std::vector<fs::path> folders;
    if (const std::optional<TomlFile> manifest = TomlFile::read(in_any_case(game, "game.toml"), ignored)) {
        for (const Package& package : read_packages(manifest->root(), game)) {
            folders.push_back(package.folder);
        }
    }
    return folders;
}

} // namespace tactus::content
