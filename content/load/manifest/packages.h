#pragma once

#include "content/text/toml.h"

#include <filesystem>
#include <string>
#include <vector>

namespace tactus::content {

/// A folder of scripts, sheets and sounds that several games can use.
struct Package {
    std::string name;
    std::filesystem::path folder;
};

/// What [packages] names. One whose folder is no package is an error, and is left out.
std::vector<Package> read_packages(const TomlValue& root, const std::filesystem::path& game);

/// The same from a game's folder, for a watcher. It reports nothing.
std::vector<std::filesystem::path> package_folders_of(const std::filesystem::path& game);

} // namespace tactus::content
