#include "cli/common/discovery.h"

#include "cli/common/command.h"
#include "content/text/paths.h"
#include "content/text/suggest.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace tactus::cli {

namespace fs = std::filesystem;

bool has_extension_among(const fs::path& file, std::initializer_list<std::string_view> extensions) {
    const fs::path meant = content::extension_of(file) == ".txt" ? file.stem() : file;
    return std::ranges::find(extensions, content::extension_of(meant)) != extensions.end();
}

namespace {

void warn_of_misspelling(const fs::path& file, std::initializer_list<std::string_view> extensions) {
    constexpr std::size_t shortest_telling = 7; // Many short endings are a letter away from .trp.
    const std::string extension = file.extension().string();
    if (extension.size() >= shortest_telling && !extension.ends_with('~') && !extension.ends_with('#')) {
        if (const std::string hint = content::did_you_mean(extension, extensions); !hint.empty()) {
            print_note(content::printable(file.string()) + ": warning: this file is ignored" + hint);
        }
    }
}

} // namespace

Result<std::vector<fs::path>> find_files(const std::vector<std::string>& paths,
                                         std::initializer_list<std::string_view> extensions) {
    std::vector<fs::path> files;
    std::set<fs::path> seen;
    std::error_code ignored;
    const auto is_new = [&](const fs::path& path) {
        const fs::path real = fs::weakly_canonical(path, ignored);
        return seen.insert(real.empty() ? path : real).second;
    };
    // Folders are searched in the order of their names, so that one with two names is always known by the same.
    for (std::set<fs::path> waiting(paths.begin(), paths.end()); !waiting.empty();) {
        const fs::path path = waiting.extract(waiting.begin()).value();
        std::error_code failure;
        if (!fs::is_directory(path, failure)) {
            files.push_back(path);
        } else if (is_new(path)) {
            for (fs::directory_iterator entry(path, failure), end; !failure && entry != end; entry.increment(failure)) {
                const fs::path& found = entry->path();
                if (found.filename().string().starts_with('.')) {
                    continue;
                }
                if (entry->is_directory(ignored)) {
                    waiting.insert(found);
                } else if (has_extension_among(found, extensions)) {
                    files.push_back(found.lexically_normal());
                } else {
                    warn_of_misspelling(found, extensions);
                }
            }
        }
        if (failure) {
            return Error{fmt::format("{}: cannot read: {}", content::printable(path.string()), failure.message())};
        }
    }
    std::ranges::sort(files);
    std::erase_if(files, [&](const fs::path& file) { return !is_new(file); });
    return files;
}

bool is_replay(const fs::path& file) {
    return has_extension_among(file, {replay_extension});
}

bool is_game_folder(const fs::path& folder) {
    std::error_code ignored;
    return fs::exists(content::in_any_case(folder, "game.toml"), ignored);
}

fs::path level_file_of(const std::string& level, const fs::path& game) {
    std::error_code ignored;
    for (const fs::path& file : {fs::path(level), game / level}) {
        if (fs::is_regular_file(file, ignored)) {
            return file;
        }
    }
    return {};
}

fs::path enclosing_game(const fs::path& file) {
    std::error_code ignored;
    for (fs::path folder = fs::weakly_canonical(fs::absolute(file, ignored), ignored); folder.has_relative_path();) {
        folder = folder.parent_path();
        if (is_game_folder(folder)) {
            return file.is_absolute() ? folder : fs::proximate(folder, ignored);
        }
    }
    return {};
}

bool is_archived(const fs::path& replay) {
    std::error_code ignored;
    return is_regular_file(replay.parent_path() / "ARCHIVE", ignored);
}

} // namespace tactus::cli
