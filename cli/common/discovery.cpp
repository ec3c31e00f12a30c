#include "cli/common/discovery.h"

#include "cli/common/command.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace tactus::cli {

namespace fs = std::filesystem;

Result<std::vector<fs::path>> find_files(const std::vector<std::string>& paths,
                                         std::initializer_list<std::string_view> extensions, const fs::path& skipped) {
    std::vector<fs::path> files;
    std::error_code ignored;
    for (const std::string& path : paths) {
        std::error_code failure;
        if (!fs::is_directory(path, failure)) {
            files.emplace_back(path);
        } else {
            for (fs::recursive_directory_iterator entry(path, failure), end; !failure && entry != end;
                 entry.increment(failure)) {
                const fs::path& found = entry->path();
                if (found.filename().string().starts_with('.') || fs::equivalent(found, skipped, ignored)) {
                    entry.disable_recursion_pending();
                } else if (std::ranges::find(extensions, found.extension().string()) != extensions.end()) {
                    files.push_back(found.lexically_normal());
                }
            }
        }
        if (failure) {
            return Error{fmt::format("{}: cannot read: {}", path, failure.message())};
        }
    }
    std::ranges::sort(files);
    std::set<fs::path> seen;
    std::erase_if(files,
                  [&](const fs::path& file) { return !seen.insert(fs::weakly_canonical(file, ignored)).second; });
    return files;
}

fs::path enclosing_game(const fs::path& file) {
    std::error_code ignored;
    for (fs::path folder = fs::weakly_canonical(fs::absolute(file, ignored), ignored); folder.has_relative_path();) {
        folder = folder.parent_path();
        if (fs::exists(folder / "game.toml", ignored)) {
            return file.is_absolute() ? folder : fs::proximate(folder, ignored);
        }
    }
    return {};
}

} // namespace tactus::cli
