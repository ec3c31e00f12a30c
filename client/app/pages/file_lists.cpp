#include "client/app/pages/file_lists.h"

#include "client/ui/style.h"
#include "content/game/identity.h"
#include "content/text/paths.h"
#include "content/text/toml.h"
#include "os/files.h"
#include "record/reader.h"

#include <algorithm>

namespace tactus::client {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_listed = 400;
constexpr std::size_t longest_shown_name = 40;

/// By name, without hidden ones. A folder that cannot be read has none.
std::vector<fs::path> children_of(const fs::path& folder) {
    std::vector<fs::path> children = folder.empty() ? std::vector<fs::path>() : content::entries_of(folder);
    std::erase_if(children, [](const fs::path& child) { return child.filename().string().starts_with('.'); });
    return children;
}

std::string shown_name(const std::string& name) {
    return style::shortened(printable(name), longest_shown_name);
}

} // namespace

FileLists::FileLists(Pages& pages) : pages_(pages) {
    constexpr ClientValues::Trust own_games = ClientValues::Trust::own_games;
    ClientValues& values = pages.values;
    for (const auto& [list, kind] : {std::pair<std::string, Kind>("games", Kind::game), {"replays", Kind::replay}}) {
        values.provide(list, [this, listed = kind] { return kind_ == listed ? listed_.size() : 0; });
        values.provide_column(list + ".title", [this](std::size_t row) { return listed_[row]->title; });
        values.handle_row(
            kind == Kind::game ? "pick_game" : "pick_replay", list,
            [this](std::size_t row, std::int64_t /*value*/) { pick(listed_[row]->path); }, own_games);
    }
    values.provide_column("games.place", [this](std::size_t row) {
        const fs::path& path = listed_[row]->path;
        return shown_name((path.parent_path().filename() / path.filename()).string());
    });
    values.provide_column("games.picture", [this](std::size_t row) { return listed_[row]->picture; });
    values.provide_column("replays.name",
                          [this](std::size_t row) { return shown_name(listed_[row]->path.stem().string()); });
    values.provide_column("replays.duration", [this](std::size_t row) { return listed_[row]->duration; });
    values.provide_column("replays.date", [this](std::size_t row) { return listed_[row]->date; });
    values.handle(
        "choose_replay",
        [this] {
            open_list(Kind::replay,
                      [this](const fs::path& path) { pages_.start({.kind = Request::Kind::replay, .path = path}); });
        },
        own_games);

    values.provide("folder", [this] { return shown_name(folder_.string()); });
    values.provide("files", [this] { return files_.size(); });
    values.provide_column("files.name", [this](std::size_t row) {
        return files_[row].first == folder_.parent_path() ? ".." : shown_name(files_[row].first.filename().string());
    });
    values.provide_column("files.is_folder", [this](std::size_t row) { return files_[row].second; });
    values.handle(
        "browse",
        [this] {
            std::error_code error;
            const fs::path here = fs::current_path(error);
            list_folder(error ? "/" : here);
        },
        own_games);
    values.handle_row(
        "pick_file", "files",
        [this](std::size_t row, std::int64_t /*value*/) {
            const auto [path, leads_on] = files_[row];
            pages_.close_top();
            if (leads_on) {
                list_folder(path);
            } else {
                pick(path);
            }
        },
        own_games);
}

bool FileLists::is_a(Kind kind, const fs::path& path) {
    std::error_code error;
    if (kind == Kind::game && fs::is_regular_file(content::in_any_case(path, "game.toml"), error)) {
        return true;
    }
    return content::extension_of(path) == (kind == Kind::game ? ".tpk" : ".trp") && fs::is_regular_file(path, error);
}

std::vector<fs::path> FileLists::find_files(Kind kind) const {
    const App& app = pages_.app;
    const bool wants_games = kind == Kind::game;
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

fs::path FileLists::likeliest_game() const {
    const std::vector<fs::path> games = find_files(Kind::game);
    return games.empty() ? fs::path() : games.front();
}

FileLists::Entry& FileLists::entry_at(const fs::path& path) {
    return entries_.try_emplace(path, Entry{.path = path, .title = shown_name(path.filename().string())}).first->second;
}

const FileLists::Entry& FileLists::game_at(const fs::path& path) {
    Entry& entry = entry_at(path);
    if (!entry.is_read) {
        read_game(entry);
    }
    return entry;
}

void FileLists::choose_game(Choose choose) {
    if (!pages_.app.own_game()) {
        open_list(Kind::game, std::move(choose));
    }
}

void FileLists::open_list(Kind kind, Choose choose) {
    kind_ = kind;
    choose_ = std::move(choose);
    listed_.clear();
    for (const fs::path& path : find_files(kind)) {
        listed_.push_back(&entry_at(path));
    }
    read_on();
    pages_.open(kind == Kind::game ? "games" : "replays", [this] {
        choose_ = nullptr;
        listed_.clear();
    });
}

void FileLists::list_folder(const fs::path& folder) {
    folder_ = folder;
    files_.clear();
    if (folder.has_relative_path()) {
        files_.emplace_back(folder.parent_path(), true);
    }
    for (const fs::path& path : children_of(folder)) {
        std::error_code error;
        const bool is_wanted = is_a(kind_, path);
        if (files_.size() < ui::limits::repeats && (is_wanted || fs::is_directory(path, error))) {
            files_.emplace_back(path, !is_wanted);
        }
    }
    pages_.open("folder");
}

void FileLists::pick(const fs::path& path) {
    if (const Choose choose = choose_) {
        pages_.close_top();
        choose(path);
    }
}

void FileLists::read_on() {
    constexpr int files_a_frame = 2;
    int files_read = 0;
    for (Entry* entry : listed_) {
        if (entry->is_read || files_read++ >= files_a_frame) {
            continue;
        }
        if (kind_ == Kind::game) {
            read_game(*entry);
        } else {
            read_replay(*entry);
        }
    }
}

void FileLists::read_game(Entry& entry) {
    constexpr std::size_t largest_icon_bytes = std::size_t{16} << 20U;
    entry.is_read = true;
    std::string title;
    std::vector<std::uint8_t> icon;
    if (std::error_code error; fs::is_directory(entry.path, error)) {
        content::Diagnostics ignored; // Starting the game says what is wrong with it.
        if (const auto file = content::TomlFile::read(content::in_any_case(entry.path, "game.toml"), ignored)) {
            title = file->root()["name"].string().value_or("");
            const fs::path picture = entry.path / file->root()["icon"].string().value_or("");
            if (const Result<std::string> bytes = os::read_file_contents(picture, largest_icon_bytes)) {
                icon.assign(bytes->begin(), bytes->end());
            }
        }
    } else if (const Result<GamePtr> game = pages_.app.options().loader.load({.path = entry.path}); game && *game) {
        title = (*game)->logic.name;
        icon = content::identity_of(**game).icon;
    }
    entry.title = title.empty() ? entry.title : shown_name(title);
    if (Result<render::Image> image = render::decode_png(icon)) {
        entry.picture = pages_.values.add_picture(render::make_texture(std::move(*image)));
    }
}

void FileLists::read_replay(Entry& entry) {
    entry.is_read = true;
    entry.date = date_of(entry.path);
    Result<record::Reader> reader = record::Reader::open(entry.path);
    if (const Result<content::LoadedGame> game = reader ? reader->read_game() : reader.error()) {
        const record::Contents& contents = reader->contents();
        entry.title = shown_name(game->logic.name);
        entry.duration =
            clock_text(static_cast<std::int64_t>((contents.last_tick - contents.first_tick) / game->logic.tick_rate));
    }
}

} // namespace tactus::client
