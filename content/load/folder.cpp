#include "content/load/folder.h"

#include "content/text/paths.h"
#include "content/text/unicode.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace tactus::content {
namespace {

namespace fs = std::filesystem;

/// On Windows, `Scripts` is `scripts`.
fs::path subfolder_in_any_case(const fs::path& root, std::string_view name) {
    std::set<fs::path> matches;
    for (const fs::path& entry : entries_of(root)) {
        if (fold_case(entry.filename().string()) == name) {
            matches.insert(entry);
        }
    }
    return matches.empty() || matches.contains(root / name) ? root / name : *matches.begin();
}

} // namespace

void GameFolder::add_package(const std::string& name, const fs::path& root) {
    packages_.emplace_back(root, diagnostics_, edited_).package_name_ = name;
}

std::pair<const GameFolder&, std::string_view> GameFolder::owner_of(std::string_view reference) const {
    for (const GameFolder& package : packages_) {
        if (reference.starts_with(package.package_name_ + ':')) {
            return {package, reference.substr(package.package_name_.size() + 1)};
        }
    }
    return {*this, reference};
}

bool GameFolder::admit(const fs::path& file, const Location& where) const {
    if (is_inside(file, root_)) {
        admitted_.insert(name_of(file));
        return true;
    }
    diagnostics_.error(where, fmt::format("'{}' is outside '{}', so it cannot be part of the game; copy it in",
                                          file.string(), root_.string()));
    return false;
}

std::optional<fs::path> GameFolder::find(std::string_view reference, const Location& where) const {
    if (const auto [owner, path] = owner_of(reference); &owner != this) {
        return owner.find(path, where);
    }
    std::optional<fs::path> file = resolve_path(root_, reference, where, diagnostics_, root_);
    return file && admit(*file, where) ? file : std::nullopt;
}

std::string GameFolder::name_of(const fs::path& file) const {
    const std::string prefix = package_name_.empty() ? "" : package_name_ + ':';
    const fs::path name = file.lexically_normal().lexically_relative(root_.lexically_normal());
    if (!name.empty() && *name.begin() != "..") {
        return prefix + name.generic_string();
    }
    std::error_code error;
    return prefix + fs::relative(file, root_, error).generic_string();
}

std::vector<fs::path> GameFolder::list(std::string_view subfolder,
                                       std::initializer_list<std::string_view> extensions) const {
    const fs::path folder = subfolder_in_any_case(root_, subfolder);
    std::vector<fs::path> files;
    std::error_code error;
    if (!fs::exists(folder, error)) {
        return files;
    }
    for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
        const fs::path& path = entry->path();
        std::error_code unknown; // Reading the file will say what is wrong with it.
        if (path.filename().string().starts_with('.')) {
            entry.disable_recursion_pending();
        } else if (entry->is_directory(unknown) && entry->is_symlink(unknown)) {
            diagnostics_.warning({path.string()}, "this link to a folder is not followed; copy its files in");
        } else if (!entry->is_directory(unknown) &&
                   std::ranges::find(extensions, extension_of(path)) != extensions.end()) {
            files.push_back(path);
        }
    }
    if (error) {
        diagnostics_.error({folder.string()}, "cannot list this folder: " + error.message());
    }
    const auto name = [](const fs::path& file) { return file.generic_string(); };
    std::ranges::sort(files, {}, name);
    std::erase_if(files, [&](const fs::path& file) { return !admit(file, {file.string()}); });
    if (edited_ != nullptr) { // With the files that have never been saved.
        const fs::path real = fs::weakly_canonical(folder, error);
        for (const auto& [path, text] : edited_->texts) {
            if (std::ranges::find(extensions, extension_of(path)) != extensions.end() &&
                std::ranges::mismatch(real, path).in1 == real.end() && !fs::exists(path, error)) {
                files.insert(std::ranges::upper_bound(files, name(path), {}, name), path);
            }
        }
    }
    return files;
}

std::optional<SourceText> GameFolder::read(const fs::path& file, Diagnostics& diagnostics) const {
    if (edited_ != nullptr) {
        std::error_code error;
        if (const auto open = edited_->texts.find(fs::weakly_canonical(file, error)); open != edited_->texts.end()) {
            edited_->read.insert(open->first);
            return decode_text(file.string(), open->second, diagnostics);
        }
    }
    return read_text(file, diagnostics);
}

std::optional<TomlFile> GameFolder::read_toml(const fs::path& file, Diagnostics& diagnostics) const {
    std::optional<SourceText> source = read(file, diagnostics);
    return source ? TomlFile::parse(std::move(*source), diagnostics) : std::nullopt;
}

} // namespace tactus::content
