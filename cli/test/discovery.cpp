#include "cli/test/discovery.h"

#include "cli/command.h"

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

Result<ReplayTest> open_replay_test(const fs::path& file, const fs::path& given_game) {
    Result<record::Playback> replay = record::Playback::open(file);
    if (!replay) {
        return replay.error();
    }
    fs::path game_path = given_game.empty() ? enclosing_game(file) : given_game;
    if (game_path.empty()) {
        game_path = replay->contents().game_folder;
    }
    if (game_path.empty()) {
        return Error{file.string() + ": it names no game; put it in the game's folder, or give --game"};
    }
    content::Diagnostics diagnostics;
    std::optional<content::LoadedGame> game = content::load_game(game_path, {}, diagnostics);
    if (!game) {
        return Error{fmt::format("{}: its game does not load:\n{}", file.string(), to_error(diagnostics).message)};
    }
    return ReplayTest{std::move(*replay), std::move(game_path), std::move(*game)};
}

} // namespace tactus::cli
