#pragma once

#include "content/text/diagnostics.h"

#include <filesystem>
#include <initializer_list>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace tactus::content {

/// The files that a game may be made of. A server sends its game to strangers, so no path or link leads out of these.
class GameFolder {
public:
    GameFolder(std::filesystem::path root, Diagnostics& diagnostics)
        : root_(std::move(root)), diagnostics_(diagnostics) {}

    const std::filesystem::path& root() const { return root_; }

    /// Reports an error at `where` unless the file is in the folder.
    bool admit(const std::filesystem::path& file, const Location& where) const;

    /// Whether admit() has passed it. Every file that the game is made of goes through that.
    bool is_used(const std::filesystem::path& file) const { return admitted_.contains(name_of(file)); }

    /// The file that a maker means by a path from the root.
    std::optional<std::filesystem::path> find(std::string_view reference, const Location& where) const;

    /// A file's path from the root, with forward slashes.
    std::string name_of(const std::filesystem::path& file) const;

    /// The files under a subfolder that have one of these endings, less hidden ones, sorted by name_of().
    std::vector<std::filesystem::path> list(std::string_view subfolder,
                                            std::initializer_list<std::string_view> extensions) const;

private:
    std::filesystem::path root_;
    Diagnostics& diagnostics_;
    mutable std::set<std::string> admitted_;
};

} // namespace tactus::content
