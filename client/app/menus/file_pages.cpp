#include "client/app/menus/file_pages.h"

#include "content/text/paths.h"

namespace tactus::client {
namespace {

namespace fs = std::filesystem;
using Choose = std::function<void(const fs::path&)>;

constexpr std::size_t most_listed = 400;
constexpr std::size_t longest_file_name = 40;
constexpr float file_page_width = 260;

bool is_a(FileKind kind, const fs::path& path) {
    std::error_code error;
    if (kind == FileKind::game && fs::is_regular_file(content::in_any_case(path, "game.toml"), error)) {
        return true;
    }
    return content::extension_of(path) == (kind == FileKind::game ? ".tpk" : ".trp") &&
           fs::is_regular_file(path, error);
}

/// By name, without hidden ones. A folder that cannot be read has none.
std::vector<fs::path> children_of(const fs::path& folder) {
    std::vector<fs::path> children = folder.empty() ? std::vector<fs::path>() : content::entries_of(folder);
    std::erase_if(children, [](const fs::path& child) { return child.filename().string().starts_with('.'); });
    return children;
}

void open_folder_page(PageStack& pages, FileKind kind, const fs::path& folder, const Choose& choose) {
    Page& page = pages.open(style::shortened(content::printable(folder.string()), longest_file_name), file_page_width);
    const auto add_folder = [&](const std::string& label, const fs::path& path) {
        page.add_button(label,
                        [&pages, kind, path, choose] {
                            pages.close_top();
                            open_folder_page(pages, kind, path, choose);
                        })
            ->set_value("folder");
    };
    page.add_back();
    if (folder.has_relative_path()) {
        add_folder("..", folder.parent_path());
    }
    for (const fs::path& path : children_of(folder)) {
        std::error_code error;
        if (page.menu().items().size() == most_listed) {
            page.set_text("Only the first " + std::to_string(most_listed) + " are listed.");
        } else if (is_a(kind, path)) {
            page.add_button(name_of_file(path),
                            [&pages, path, choose] {
                                pages.close_top();
                                choose(path);
                            })
                ->set_value(kind == FileKind::game ? "GAME" : "REPLAY");
        } else if (fs::is_directory(path, error)) {
            add_folder(name_of_file(path), path);
        }
    }
    page.menu().select(1);
}

} // namespace

std::vector<fs::path> find_files(const App& app, FileKind kind) {
    const bool wants_games = kind == FileKind::game;
    const std::vector<std::string>& recent = wants_games ? app.settings.recent_games : app.settings.recent_replays;
    std::vector<fs::path> candidates(recent.begin(), recent.end());
    candidates.emplace_back(".");
    std::vector<fs::path> folders = app.folders().games;
    if (!wants_games) {
        folders = {app.folders().data.empty() ? "" : app.folders().data / "replays", "out", "replays"};
        std::ranges::copy(children_of("replays"), std::back_inserter(folders));
    }
    folders.emplace_back(".");
    for (const fs::path& folder : folders) {
        std::vector<fs::path> children = children_of(folder);
        if (!wants_games) {
            std::ranges::reverse(children); // Recordings are named by date.
        }
        candidates.insert(candidates.end(), children.begin(), children.end());
    }

    std::vector<fs::path> found;
    for (const fs::path& candidate : candidates) {
        std::error_code error;
        const fs::path path = fs::canonical(candidate, error);
        if (found.size() < most_listed && !error && is_a(kind, path) && std::ranges::count(found, path) == 0) {
            found.push_back(path);
        }
    }
    return found;
}

std::string name_of_file(const fs::path& path) {
    return style::shortened(content::printable(path.filename().string()), longest_file_name - 10);
}

void open_file_page(const App& app, PageStack& pages, FileKind kind, const Choose& choose) {
    Page& page = pages.open(kind == FileKind::game ? "Choose a game" : "Choose a replay", file_page_width);
    const Choose finish = [&pages, choose](const fs::path& path) {
        pages.close_top();
        choose(path);
    };
    const std::vector<fs::path> files = find_files(app, kind);
    if (files.empty()) {
        page.set_text(kind == FileKind::game
                          ? "None were found here. A game is a folder with a game.toml, or a .tpk file."
                          : "None were found here. To make one, turn Record on before you play.");
    }
    for (const fs::path& path : files) {
        page.add_button(name_of_file(path), [finish, path] { finish(path); })
            ->set_value(style::shortened(name_of_file(path.parent_path()), 12));
    }
    page.add_button("Look elsewhere...", [&pages, kind, finish] {
        std::error_code error;
        const fs::path here = fs::current_path(error);
        open_folder_page(pages, kind, error ? "/" : here, finish);
    });
    page.add_back();
}

} // namespace tactus::client
