#pragma once

#include "content/text/diagnostics.h"
#include "content/text/toml.h"

#include <filesystem>
#include <initializer_list>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace tactus::content {

/// Text files that an editor has open, by canonical path.
struct EditedFiles {
    std::map<std::filesystem::path, std::string> texts; ///< In place of what the disk has, if it has them at all.
    std::set<std::filesystem::path> read;               ///< Gets those of `texts` that the game is made of.
};

/// The files that a game may be made of. A server sends its game to strangers, so no path or link leads out of these.
class GameFolder {
public:
    GameFolder(std::filesystem::path root, Diagnostics& diagnostics, EditedFiles* edited = nullptr)
        : root_(std::move(root)), diagnostics_(diagnostics), edited_(edited) {}

    const std::filesystem::path& root() const { return root_; }

    /// From now on, a path such as `name:sprites/door.json` is in that folder, and leads no more out of it than the
    /// game's paths do out of the game's.
    void add_package(const std::string& name, const std::filesystem::path& root);
    const std::vector<GameFolder>& packages() const { return packages_; }
    /// Empty for the game's own folder.
    const std::string& package_name() const { return package_name_; }
    /// The folder that a path is in, and the path from there.
    std::pair<const GameFolder&, std::string_view> owner_of(std::string_view reference) const;

    /// Reports an error at `where` unless the file is in the folder.
    bool admit(const std::filesystem::path& file, const Location& where) const;

    /// Whether admit() has passed it. Every file that the game is made of goes through that.
    bool is_used(const std::filesystem::path& file) const { return admitted_.contains(name_of(file)); }

    /// The file that a maker means by a path from the root.
    std::optional<std::filesystem::path> find(std::string_view reference, const Location& where) const;

    /// A file's path from the root, with forward slashes, and after any package's name.
    std::string name_of(const std::filesystem::path& file) const;

    /// The files under a subfolder that have one of these endings, less hidden ones, sorted by name_of().
    std::vector<std::filesystem::path> list(std::string_view subfolder,
                                            std::initializer_list<std::string_view> extensions) const;

    /// As read_text() and TomlFile::read(), but an editor's text comes before the disk's.
    std::optional<SourceText> read(const std::filesystem::path& file, Diagnostics& diagnostics) const;
    std::optional<TomlFile> read_toml(const std::filesystem::path& file, Diagnostics& diagnostics) const;

private:
    std::filesystem::path root_;
    Diagnostics& diagnostics_;
    EditedFiles* edited_;
    mutable std::set<std::string> admitted_;
    std::string package_name_;
    std::vector<GameFolder> packages_;
};

} // namespace tactus::content
