#include "cli/lsp/workspace.h"

#include "cli/common/discovery.h"
#include "content/load/draft.h"
#include "content/load/manifest/packages.h"
#include "content/script/compile.h"
#include "content/script/syntax/packages.h"
#include "content/script/syntax/parser.h"
#include "content/text/paths.h"

#include <algorithm>
#include <chrono>
#include <deque>
#include <utility>

namespace tactus::cli::lsp {
namespace {

namespace fs = std::filesystem;
using content::Diagnostic;
using content::Diagnostics;

/// The nearest game in or under `folders` that names this package.
fs::path find_user_of_package(const fs::path& package, std::deque<fs::path> folders) {
    constexpr int most_folders = 2000; // The workspace may be a whole home folder.
    std::error_code ignored;
    for (int looked = 0; looked < most_folders && !folders.empty(); ++looked, folders.pop_front()) {
        const fs::path folder = folders.front();
        if (!fs::exists(folder / "game.toml", ignored)) {
            for (const fs::path& entry : content::entries_of(folder)) {
                if (!entry.filename().string().starts_with('.') && fs::is_directory(entry, ignored)) {
                    folders.push_back(entry);
                }
            }
        } else if (std::ranges::count(content::package_folders_of(folder), package) != 0) {
            return real_path(folder);
        }
    }
    return {};
}

Index index_alone(const Document& script, content::EditedFiles& files) {
    Diagnostics ignored;
    const content::GameFolder reader({}, ignored, &files);
    Index index;
    content::ScriptSources sources;
    sources.files.push_back(
        {script.path().filename().string(), {script.path().string(), files.texts.at(script.path())}});
    sources.read_import = [&](const std::string& name, const content::Location&) {
        return reader.read(script.path().parent_path() / name, ignored);
    };
    sources.index = &index;
    sim::Game game;
    game.names = {""};
    content::compile_scripts(sources, game, ignored);
    return index;
}

std::vector<Diagnostic> problems_of_whole_load_alone(const fs::path& game, content::EditedFiles files) {
    content::Draft draft{std::move(files)};
    Diagnostics whole;
    content::load_draft(game, draft, whole);
    content::AssetCache cache;
    draft.cache = &cache;
    Diagnostics quick;
    content::load_draft(game, draft, quick);
    const auto known = static_cast<std::ptrdiff_t>(quick.all().size());
    quick.append(whole); // This drops repeats.
    return {quick.all().begin() + known, quick.all().end()};
}

} // namespace

Diagnostics syntax_errors(const Document& script) {
    const content::ScriptSources no_sources;
    const content::script::Packages packages(no_sources, content::script::Packages::Prefixes::any);
    content::script::Reporter reporter;
    reporter.packages = &packages;
    content::script::parse_file(reporter.add({script.path().filename().string(), script.source()}), reporter);
    Diagnostics problems;
    reporter.report(problems);
    return problems;
}

fs::path Workspace::find_game(const fs::path& file) const {
    if (!file.is_absolute()) {
        return {};
    }
    fs::path game = enclosing_game(file);
    std::error_code ignored;
    for (fs::path folder = file.parent_path(); folder != game && folder.has_relative_path();
         folder = folder.parent_path()) {
        if (fs::exists(folder / "package.toml", ignored)) {
            std::deque<fs::path> places{game.empty() ? folder : game};
            for (const auto& [open_game, project] : projects_) {
                places.push_back(open_game);
            }
            places.insert(places.end(), folders_.begin(), folders_.end());
            return find_user_of_package(folder, std::move(places));
        }
    }
    return game;
}

void Workspace::set(Document document) {
    const fs::path file = document.path();
    if (documents_.insert_or_assign(file, std::move(document)).second) {
        const fs::path& game = games_[file] = find_game(file);
        if (!game.empty()) {
            projects_.try_emplace(game, game);
        }
    }
    note_edit(file);
}

void Workspace::close(const fs::path& file) {
    note_edit(file);
    documents_.erase(file);
    games_.erase(file);
    drop_unused_projects();
}

void Workspace::note_edit(const fs::path& file) {
    has_changed_ = true;
    const auto own = games_.find(file);
    const bool is_outside = own == games_.end() || own->second.empty() || !content::is_inside(file, own->second);
    for (auto& [game, project] : projects_) {
        if (is_outside || game == own->second || project.open_parts.contains(file)) { // Games can share a package.
            project.analysis.reset();
            project.problems.reset();
            project.edited_since.insert(file);
        }
    }
}

void Workspace::drop_unused_projects() {
    std::erase_if(projects_, [&](const auto& project) {
        return std::ranges::none_of(games_, [&](const auto& entry) { return entry.second == project.first; });
    });
}

const Document* Workspace::find(const fs::path& file) const {
    const auto found = documents_.find(file);
    return found == documents_.end() ? nullptr : &found->second;
}

Document Workspace::read(const fs::path& file) const {
    if (const Document* open = find(file)) {
        return *open;
    }
    Diagnostics ignored;
    const std::optional<content::SourceText> text = content::read_text(file, ignored);
    return {uri_of_path(file), file, text ? text->text() : std::string()};
}

content::EditedFiles Workspace::edited_files() const {
    content::EditedFiles files;
    for (const auto& [file, document] : documents_) {
        files.texts[file] = document.text();
    }
    return files;
}

fs::path Workspace::game_of(const Document& document) const {
    return games_.at(document.path());
}

Analysis Workspace::analyse_with(const Document& document, content::EditedFiles files, Diagnostics& problems) {
    Index index;
    content::Draft draft{std::move(files)};
    draft.index = &index;
    if (const fs::path game = game_of(document); !game.empty()) {
        draft.cache = &projects_.at(game).cache;
        content::load_draft(game, draft, problems);
    }
    if (document.is_script() && !draft.files.read.contains(document.path())) {
        index = index_alone(document, draft.files);
    }
    return {std::move(index), draft.files};
}

std::shared_ptr<const Analysis> Workspace::analyse(const Document& document) {
    const auto project = projects_.find(game_of(document));
    if (project != projects_.end() && project->second.analysis && project->second.analysis->has_file(document.path())) {
        return project->second.analysis;
    }
    Diagnostics ignored;
    std::shared_ptr<const Analysis> analysis =
        std::make_shared<Analysis>(analyse_with(document, edited_files(), ignored));
    if (project != projects_.end() && project->second.open_parts.contains(document.path())) {
        project->second.analysis = analysis;
    }
    return analysis;
}

std::vector<std::shared_ptr<const Analysis>> Workspace::analyse_all() {
    std::vector<std::shared_ptr<const Analysis>> all;
    std::set<fs::path> seen;
    for (const auto& [file, game] : games_) {
        if (seen.insert(game.empty() ? file : game).second) {
            all.push_back(analyse(documents_.at(file)));
        }
    }
    return all;
}

Workspace::Problems Workspace::problems() {
    has_changed_ = false;
    Diagnostics all;
    std::set<fs::path> checked;
    for (auto& [game, project] : projects_) {
        if (!project.problems) {
            content::Draft draft{edited_files(), &project.cache};
            content::load_draft(game, draft, project.problems.emplace());
            project.open_parts = std::move(draft.files.read);
        }
        checked.insert(project.open_parts.begin(), project.open_parts.end());
        std::vector<Diagnostic> own = project.problems->all();
        for (const Diagnostic& problem : project.further_problems) {
            if (!project.edited_since.contains(real_path(problem.where.path))) {
                own.push_back(problem);
            }
        }
        for (Diagnostic& problem : own) {
            std::error_code ignored;
            if (const fs::path file = problem.where.path; !file.is_absolute() || fs::is_directory(file, ignored)) {
                problem.message.insert(0, file == game ? "" : to_string(problem.where) + ": ");
                problem.where = {content::in_any_case(game, "game.toml").string()};
            }
            all.add(std::move(problem));
        }
    }
    for (const auto& [file, document] : documents_) {
        // The compiler does not parse the parts of a package that the game leaves unused.
        if (document.is_script() &&
            (!checked.contains(file) || !content::is_inside(file, games_.at(file) / "scripts"))) {
            all.append(syntax_errors(document));
        }
    }
    Problems by_file;
    for (const Diagnostic& problem : all.all()) {
        by_file[real_path(problem.where.path)].push_back(problem);
    }
    return by_file;
}

void Workspace::look_at_disk() {
    for (auto& [game, project] : projects_) {
        if (project.watcher.has_changed(1)) {
            project.analysis.reset();
            project.problems.reset();
            project.needs_whole_check = true;
            has_changed_ = true;
        }
    }
    for (auto& [file, game] : games_) { // A game.toml may have come or gone.
        const bool is_current =
            game.empty() ? !file.is_absolute() || enclosing_game(file).empty() : is_game_folder(game);
        if (const fs::path found = is_current ? game : find_game(file); found != game) {
            game = found;
            has_changed_ = true;
            if (!game.empty()) {
                projects_.try_emplace(game, game).first->second.problems.reset();
            }
        }
    }
    drop_unused_projects();
}

void Workspace::check_in_background() {
    for (auto& [game, project] : projects_) {
        std::future<std::vector<Diagnostic>>& check = project.whole_check;
        if (check.valid() && check.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
            project.further_problems = check.get();
            has_changed_ = true;
        }
        if (!check.valid() && std::exchange(project.needs_whole_check, false)) {
            std::erase_if(project.further_problems, [&edited = project.edited_since](const Diagnostic& problem) {
                return edited.contains(real_path(problem.where.path));
            });
            project.edited_since.clear();
            check = std::async(std::launch::async, problems_of_whole_load_alone, game, edited_files());
        }
    }
}

} // namespace tactus::cli::lsp
