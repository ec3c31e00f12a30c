#pragma once

#include "cli/lsp/analysis.h"
#include "content/load/asset_cache.h"
#include "content/load/folder_watcher.h"

#include <filesystem>
#include <future>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <vector>

namespace tactus::cli::lsp {

/// The documents that an editor has open, the games that they are parts of, and what is known of those.
class Workspace {
public:
    using Problems = std::map<std::filesystem::path, std::vector<content::Diagnostic>>;

    /// Where to look for the games that use a package.
    void add_folder(const std::filesystem::path& folder) { folders_.push_back(folder); }

    /// Opens a document, or gives it a new text.
    void set(Document document);
    void close(const std::filesystem::path& file);
    /// Null unless it is open.
    const Document* find(const std::filesystem::path& file) const;
    /// The open document, or else the file on the disk.
    Document read(const std::filesystem::path& file) const;
    content::EditedFiles edited_files() const;

    /// Empty for a document that is no part of a game.
    std::filesystem::path game_of(const Document& document) const;
    std::shared_ptr<const Analysis> analyse(const Document& document);
    /// The same with other texts, and with nothing kept.
    Analysis analyse_with(const Document& document, content::EditedFiles files, content::Diagnostics& problems);
    /// One for each game that has an open document.
    std::vector<std::shared_ptr<const Analysis>> analyse_all();

    /// Whether problems() may have changed since it was last called.
    bool has_changed() const { return has_changed_; }
    Problems problems();
    /// Notices files that have changed on the disk.
    void look_at_disk();
    /// Starts the whole checks that are due, each on a thread, and takes in those that have ended.
    void check_in_background();

private:
    struct Project {
        explicit Project(const std::filesystem::path& folder) : watcher(folder, {}) {}

        content::FolderWatcher watcher;
        content::AssetCache cache;
        std::shared_ptr<const Analysis> analysis;
        std::optional<content::Diagnostics> problems; ///< Of a quick load.
        std::set<std::filesystem::path> open_parts;   ///< The open documents that it read.

        bool needs_whole_check = true;
        std::future<std::vector<content::Diagnostic>> whole_check;
        std::vector<content::Diagnostic> further_problems; ///< Those that only a whole load finds.
        std::set<std::filesystem::path> edited_since;      ///< Where the places of those no longer hold.
    };

    std::filesystem::path find_game(const std::filesystem::path& file) const;
    void note_edit(const std::filesystem::path& file);
    void drop_unused_projects();

    std::vector<std::filesystem::path> folders_;
    std::map<std::filesystem::path, Document> documents_;
    std::map<std::filesystem::path, std::filesystem::path> games_; ///< Of each document.
    std::map<std::filesystem::path, Project> projects_;
    bool has_changed_ = false;
};

/// What is wrong with a script on its own, where its game's buttons, sheets and other scripts are not known.
content::Diagnostics syntax_errors(const Document& script);

} // namespace tactus::cli::lsp
