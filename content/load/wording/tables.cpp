#include "content/load/wording/tables.h"

#include "content/game/client_values.h"
#include "content/game/name_index.h"
#include "content/game/wording/languages.h"
#include "content/load/toml_values.h"
#include "content/load/wording/menu_wording.h"
#include "content/load/wording/pattern.h"
#include "content/text/suggest.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace tactus::content::ui {

Tables::Tables(const GameFolder& folder, const TomlValue& settings, const sim::Game& game, Diagnostics& diagnostics)
    : game_(game), diagnostics_(diagnostics) {
    for (const std::filesystem::path& path : folder.list("text", {".toml"})) {
        const std::string code = path.stem().string();
        std::optional<TomlFile> file;
        if (!is_language_code(code)) {
            diagnostics.error({path.string()}, "name this file after its language, as in en.toml or pt-BR.toml");
        } else if (std::ranges::count(tables_, code, &Table::code) > 0) {
            diagnostics.error({path.string()}, fmt::format("the language '{}' has a file already", code));
        } else if (tables_.size() == max_languages) {
            diagnostics.error({path.string()}, fmt::format("a game can have at most {} languages", max_languages));
        } else {
            file = folder.read_toml(path, diagnostics);
        }
        has_unread_file_ |= !file;
        if (file) {
            Table& table = tables_.emplace_back(Table{code, own_name_of(code), folder.name_of(path), *file});
            read_entries(table.file.root(), "", table);
        }
    }

    const std::vector<std::string> all = codes();
    const auto find = [&](const TomlValue& value, const std::string& code) {
        const auto found = std::ranges::find(tables_, code, &Table::code);
        if (found == tables_.end() && value && !has_unread_file_) {
            value.error(fmt::format("text/ has no '{}.toml'{}", code, hint_for(names_of(all), code)));
        }
        return found;
    };
    for (const auto& [code, value] : settings["names"].entries()) {
        if (const auto table = find(value, code); table != tables_.end()) {
            assign(table->name, value.string());
        }
    }
    const auto first = find(settings["default"], settings["default"].string().value_or("en"));
    if (first != tables_.end()) {
        std::rotate(tables_.begin(), first, first + 1);
    }
}

void Tables::read_entries(const TomlValue& group, const std::string& prefix, Table& table) const {
    for (const auto& [name, value] : group.entries()) {
        const std::string key = prefix + name;
        if (value.is_table()) {
            read_entries(value, key + '.', table);
            continue;
        }
        const Words words = read_pattern(value, value.string().value_or(""), game_);
        const PluralForms forms = plural_forms(table.code);
        for (const Piece& piece : words) {
            const std::size_t given = piece.forms.size();
            if (piece.format == Piece::Format::plural && (given < forms.count || given > forms.most)) {
                value.warning(fmt::format("'{}' has {} plural {}, but '{}' is given {}; expected {}", table.code,
                                          forms.count, forms.count == 1 ? "form" : "forms", piece.text, given,
                                          forms.description));
            }
        }
        if (!table.entries.emplace(key, Entry{words, value}).second) {
            value.error(fmt::format("the key '{}' has wording already", key));
        }
    }
}

std::vector<std::string> Tables::codes() const {
    std::vector<std::string> codes(tables_.size());
    std::ranges::transform(tables_, codes.begin(), &Table::code);
    return codes;
}

void Tables::use(const sim::TextDef& text, const Location& where, std::string_view source_line) {
    uses_.push_back({text, where, std::string(source_line)});
    used_keys_.insert(text.key);
}

void Tables::check(const Use& use) const {
    const auto& [text, where, line] = use;
    if (is_menu_key(text.key)) {
        if (tables_.empty() || !tables_[0].entries.contains(text.key)) {
            check_placeholders(menus_->entries.at(text.key), text);
        }
    } else if (tables_.empty() && !has_unread_file_) {
        diagnostics_.error(where, fmt::format("the key '{}' has no wording; write it in text/en.toml", text.key), line);
    } else if (!has_unread_file_ && !tables_[0].entries.contains(text.key)) {
        diagnostics_.error(where,
                           fmt::format("{} has no key '{}'{}", tables_[0].path, text.key,
                                       did_you_mean(text.key, std::views::keys(tables_[0].entries))),
                           line);
    }
    for (const Table& table : tables_) {
        if (const auto entry = table.entries.find(text.key); entry != table.entries.end()) {
            check_placeholders(entry->second, text);
        }
    }
}

void Tables::check_placeholders(const Entry& entry, const sim::TextDef& text) const {
    for (const Piece& piece : entry.words) {
        if (piece.kind != Piece::Kind::argument) {
            continue;
        }
        const auto slot = std::ranges::find(text.arguments, piece.text, &sim::TextDef::Slot::name);
        if (slot == text.arguments.end()) {
            entry.value.error(
                fmt::format("'{}' is shown {} '{}'{}", text.key,
                            text.arguments.empty() ? "with no arguments, so it has no" : "with no argument", piece.text,
                            hint_for(names_of(text.arguments), piece.text)));
        } else if (const std::optional<std::string> problem = format_problem(piece, game_, slot->type)) {
            entry.value.error(*problem);
        }
    }
}

/// Wording for members and levels is found by their names, so a slip would otherwise go unseen.
void Tables::check_names(const Table& table) const {
    std::map<std::string, NameIndex> groups{{"level", NameIndex(names_of(game_.levels))}};
    for (const sim::EnumDef& enumeration : game_.enums) {
        groups.emplace(enumeration.name, names_of(enumeration.members));
    }
    for (const auto& [key, entry] : table.entries) {
        const std::size_t dot = key.find('.');
        if (dot == std::string::npos || used_keys_.contains(key)) {
            continue;
        }
        const std::string group = key.substr(0, dot);
        const std::string name = key.substr(dot + 1);
        const auto names = groups.find(group);
        if (names == groups.end()) {
            continue;
        }
        if (!names->second.exactly(name)) {
            entry.value.warning(
                fmt::format("no {} is called '{}'{}", group, name, hint_for(names->second.names(), name)));
        } else {
            check_placeholders(entry, {key});
        }
    }
}

void Tables::read_menu_wording() {
    const auto is_for_menus = [](const std::string& key) { return key.starts_with("menus."); };
    const auto rewords = [&](const Table& table) {
        return std::ranges::any_of(std::views::keys(table.entries), is_for_menus);
    };
    if (std::ranges::none_of(used_keys_, is_for_menus) && std::ranges::none_of(tables_, rewords)) {
        return;
    }
    const std::string path = "the menus' en.toml";
    if (const std::optional<TomlFile> file = TomlFile::parse({path, std::string(menu_wording())}, diagnostics_)) {
        menus_ = Table{"en", "", path, *file};
        read_entries(file->root(), "", *menus_);
    }
}

void Tables::check_rewording(const Table& table) const {
    for (const auto& [key, entry] : table.entries) {
        if (is_menu_key(key)) {
            sim::TextDef text{key};
            for (const Piece& piece : menus_->entries.at(key).words) {
                if (piece.kind == Piece::Kind::argument) {
                    text.arguments.push_back({piece.text, client_string});
                }
            }
            if (!used_keys_.contains(key)) {
                check_placeholders(entry, text);
            }
        } else if (key.starts_with("menus.") && menus_ && !used_keys_.contains(key) &&
                   !key.starts_with("menus.button.") && !key.starts_with("menus.option.") &&
                   !key.starts_with("menus.mark.")) {
            entry.value.warning(fmt::format("the client's menus have no key '{}'{}", key,
                                            did_you_mean(key, std::views::keys(menus_->entries))));
        }
    }
}

void Tables::compare_with_default(const Table& table) const {
    const Table& first = tables_[0];
    for (const auto& [key, entry] : first.entries) {
        if (!table.entries.contains(key) && !is_menu_key(key)) {
            entry.value.warning(
                fmt::format("{} lacks the key '{}', so this wording is shown instead", table.path, key));
        }
    }
    for (const auto& [key, entry] : table.entries) {
        if (!first.entries.contains(key) && !is_menu_key(key)) {
            entry.value.warning(fmt::format("{} has no key '{}'{}", first.path, key,
                                            did_you_mean(key, std::views::keys(first.entries))));
        }
    }
}

std::vector<Language> Tables::finish(bool scripts_compiled) {
    read_menu_wording();
    for (const Use& use : uses_) {
        check(use);
    }
    std::vector<Language> languages;
    for (const Table& table : tables_) {
        if (scripts_compiled) {
            check_names(table);
        }
        check_rewording(table);
        compare_with_default(table);
        Language& language = languages.emplace_back(Language{table.code, table.name});
        for (const auto& [key, entry] : table.entries) {
            language.entries.push_back({key, entry.words});
        }
    }
    return languages;
}

} // namespace tactus::content::ui
