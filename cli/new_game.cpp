#include "cli/new_game.h"

#include "cli/project_files.h"
#include "content/text/paths.h"
#include "content/text/suggest.h"
#include "os/files.h"
#include "os/folders.h"
#include "os/traits.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace tactus::cli {
namespace {

namespace fs = std::filesystem;

/// Paths from the game's folder, and contents.
using Files = std::map<fs::path, std::string>;

Result<fs::path> find_template(const std::string& name) {
    std::vector<std::string> names;
    for (const fs::path& folder : os::template_folders()) {
        for (const fs::path& game : content::entries_of(folder)) {
            if (std::error_code ignored; exists(game / "game.toml", ignored)) {
                if (game.filename() == name) {
                    return game;
                }
                names.push_back(game.filename().string());
            }
        }
    }
    if (names.empty()) {
        return Error{"there are no templates; they belong in share/tactus/templates, beside this program's bin folder"};
    }
    std::ranges::sort(names);
    return Error{fmt::format("no template '{}'{}", content::printable(name), content::did_you_mean(name, names))};
}

/// Without what made its art, or what testing it has left.
Result<Files> read_template(const fs::path& folder) {
    Files files;
    std::error_code error;
    fs::recursive_directory_iterator entry(folder, error);
    for (; !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
        const fs::path name = entry->path().lexically_relative(folder);
        if (name == "generator" || name == "out") {
            entry.disable_recursion_pending();
        } else if (entry->is_regular_file(error)) {
            Result<std::string> bytes = os::read_file_contents(entry->path(), 256 * os::mebibyte);
            if (!bytes) {
                return Error{entry->path().string() + ": " + bytes.error().message};
            }
            files[name] = std::move(*bytes);
        }
    }
    return error ? Result<Files>(Error{folder.string() + ": " + error.message()}) : files;
}

void replace_first(std::string& text, const std::string& old, const std::string& now) {
    if (const std::size_t at = text.find(old); at != std::string::npos) {
        text.replace(at, old.size(), now);
    }
}

/// A player's saves and bindings go by the game's name, and so do the saves that its tests start from.
void rename_game(Files& files, const std::string& old_name, const std::string& name) {
    const std::string before = Json(old_name).text(); // TOML reads a JSON string.
    const std::string after = Json(name).text();
    replace_first(files["game.toml"], "name = " + before, "name = " + after);
    for (auto& [path, text] : files) {
        if (*path.begin() == "tests") {
            replace_first(text, "\"game\": " + before, "\"game\": " + after);
        }
    }
}

Result<void> write_all(const Files& files, const fs::path& folder) {
    for (const auto& [name, bytes] : files) {
        std::error_code error;
        create_directories((folder / name).parent_path(), error);
        if (error) {
            return Error{(folder / name).parent_path().string() + ": " + error.message()};
        }
        if (Result<void> written = os::write_file(folder / name, bytes); !written) {
            return written;
        }
    }
    return {};
}

std::string for_shell(const std::string& word) {
    const auto is_plain = [](unsigned char letter) {
        return letter >= 0x80 || std::isalnum(letter) != 0 ||
               std::string_view(os::is_windows ? R"(_-./\:)" : "_-./").find(static_cast<char>(letter)) !=
                   std::string_view::npos;
    };
    if (std::ranges::all_of(word, is_plain)) {
        return word;
    }
    if (os::is_windows) {
        return '"' + word.substr(0, word.find_last_not_of('\\') + 1) + '"'; // No name there has a quote.
    }
    std::string quoted = "'";
    for (const char letter : word) {
        quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
    }
    return quoted + "'";
}

} // namespace

Result<Outcome> new_game(const NewOptions& options) {
    std::error_code error;
    const fs::path folder = (fs::absolute(options.folder, error) / "").lexically_normal().parent_path();
    const std::string shown = content::printable(options.folder);
    if (options.folder.empty() ||
        (exists(folder, error) && !(is_directory(folder, error) && is_empty(folder, error)))) {
        return Error{fmt::format("'{}' is in use; a new game needs a folder that is missing or empty", shown)};
    }
    const Result<fs::path> source = find_template(options.template_name);
    const Result<content::LoadedGame> game = source ? open_game(*source) : source.error();
    Result<Files> files = game ? read_template(*source) : game.error();
    if (!files) {
        return files.error();
    }
    const std::string name = content::printable(folder.filename().string());
    rename_game(*files, game->logic.name, name);
    for (const ProjectFile& file : project_files()) {
        files->try_emplace(file.path, file.text);
    }
    if (const Result<void> written = write_all(*files, folder); !written) {
        for (const auto& [file, bytes] : *files) {
            remove_all(folder / *file.begin(), error); // The folder was empty, so these are ours.
        }
        return written.error();
    }
    return Outcome{.text = fmt::format("made {0} from the {1} template\n\n"
                                       "  tactus-client {2} --watch   plays it, and reloads it when you save\n"
                                       "  tactus test {2}             runs its tests\n",
                                       shown, options.template_name, for_shell(shown)),
                   .json = Json::object().add("folder", folder.string()).add("name", name).add("files", files->size())};
}

} // namespace tactus::cli
