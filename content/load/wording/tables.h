#pragma once

#include "content/game/wording/wording.h"
#include "content/load/folder.h"
#include "content/text/toml.h"
#include "sim/game.h"

#include <map>
#include <set>

namespace tactus::content::ui {

/// The files in a game's text/, and the check that they suit all who use them.
class Tables {
public:
    static constexpr std::size_t max_languages = 256;

    /// `settings` is game.toml's [text].
    Tables(const GameFolder& folder, const TomlValue& settings, const sim::Game& game, Diagnostics& diagnostics);

    std::vector<std::string> codes() const;

    /// Something at `where` shows a key with these arguments.
    void use(const sim::TextDef& text, const Location& where, std::string_view source_line = {});

    /// Reports what the languages lack, or have to no purpose, and gives them with the default one first.
    std::vector<Language> finish(bool scripts_compiled);

private:
    struct Entry {
        Words words;
        TomlValue value;
    };
    struct Table {
        std::string code;
        std::string name;
        std::string path; ///< From the game's folder.
        TomlFile file;
        std::map<std::string, Entry> entries;
    };

    struct Use {
        sim::TextDef text;
        Location where;
        std::string source_line;
    };

    void read_entries(const TomlValue& group, const std::string& prefix, Table& table) const;
    void check(const Use& use) const;
    void check_placeholders(const Entry& entry, const sim::TextDef& text) const;
    void check_names(const Table& table) const;
    /// Reads the English of the client's menus, if the game has any use for it.
    void read_menu_wording();
    bool is_menu_key(const std::string& key) const { return menus_ && menus_->entries.contains(key); }
    void check_rewording(const Table& table) const;
    void compare_with_default(const Table& table) const;

    const sim::Game& game_;
    Diagnostics& diagnostics_;
    std::vector<Table> tables_; ///< The default comes first.
    std::optional<Table> menus_;
    std::vector<Use> uses_;
    std::set<std::string> used_keys_;
    bool has_unread_file_ = false;
};

} // namespace tactus::content::ui
