// A rename edits scripts, enums' tables and screens' values. It is refused where the name is known to anything else,
// and where the game, loaded with the edits, is not the same game.
#include "cli/common/discovery.h"
#include "cli/lsp/features.h"
#include "content/load/draft.h"
#include "content/script/syntax/lexer.h"
#include "content/text/paths.h"
#include "content/text/unicode.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

namespace tactus::cli::lsp {
namespace {

namespace fs = std::filesystem;
using content::Diagnostic;
using content::Diagnostics;
using Sort = Index::Sort;

struct RenameTarget {
    std::shared_ptr<const Analysis> analysis;
    const Occurrence* occurrence = nullptr;
    const Index::Declaration* declaration = nullptr;
    fs::path game;
};

std::string cite_in_game(const fs::path& game, const fs::path& file, int line) {
    return fmt::format("{}:{}", file.lexically_relative(game).generic_string(), std::max(line, 1));
}

Result<RenameTarget> find_rename_target(const Cursor& cursor) {
    cursor.workspace.look_at_disk();
    RenameTarget target{cursor.workspace.analyse(cursor.document)};
    target.occurrence = target.analysis->find(cursor.document.path(), cursor.offset);
    target.declaration = target.occurrence ? target.analysis->declaration_at(target.occurrence->meaning) : nullptr;
    target.game = cursor.workspace.game_of(cursor.document);
    if (target.declaration == nullptr || target.declaration->heading == "match") {
        return Error{"only a name that a script declares can be renamed"};
    }
    const Index::Declaration& declaration = *target.declaration;
    if (target.game.empty()) {
        return Error{"this script is in no game, so there is no telling what else uses its names"};
    }
    if (declaration.sort != Sort::local && target.analysis->index().borrowed_files.contains(declaration.first.file)) {
        return Error{fmt::format("'{}' belongs to a package or the standard library, which other games may use",
                                 declaration.name)};
    }
    if (declaration.is_in_saves) {
        return Error{fmt::format("players' saves know '{0}' by its name; rename it by hand, and add {0} = \"NEW_NAME\" "
                                 "under [save.renamed] in game.toml",
                                 declaration.name)};
    }
    return target;
}

/// Whether a file of this kind can mean such a declaration by its name, and be wrong with no error once that is gone.
bool can_name(const fs::path& game, const fs::path& file, const Index::Declaration& declaration) {
    const Sort sort = declaration.sort;
    const std::string extension = content::extension_of(file);
    if (extension == ".scenario") {
        return sort != Sort::local;
    }
    if (extension == ".toml") {
        const bool is_wording = content::fold_case(file.lexically_relative(game).begin()->string()) == "text";
        return is_wording && (sort == Sort::enumeration || sort == Sort::state || sort == Sort::member ||
                              sort == Sort::type || sort == Sort::option);
    }
    if (sort == Sort::variable) {
        return declaration.parent || declaration.heading.starts_with("level ");
    }
    return sort == Sort::type || sort == Sort::state || sort == Sort::member || sort == Sort::field ||
           sort == Sort::layer;
}

/// The first place in a map, a scenario or a language's wording that has the name. Maps may spell it in any case.
Result<void> check_other_files(const Workspace& workspace, const RenameTarget& target) {
    if (target.declaration->sort == Sort::local) {
        return {};
    }
    const Result<std::vector<fs::path>> files =
        find_files({target.game.string()}, {".scenario", ".toml", ".tmx", ".tmj", ".tsx", ".tsj", ".tx", ".tj", ".ldtk",
                                            ".ldtkl", ".tiled-project", ".json", ".xml"});
    if (!files) {
        return files.error();
    }
    for (const fs::path& file : *files) {
        if (!can_name(target.game, file, *target.declaration)) {
            continue;
        }
        const std::string extension = content::extension_of(file);
        const Document document = workspace.read(real_path(file));
        const bool is_map = extension != ".scenario" && extension != ".toml";
        const bool may_be_sheet = extension == ".json" || extension == ".xml";
        if (may_be_sheet && find_word(document.text(), "tilewidth") == std::string::npos &&
            find_word(document.text(), "template") == std::string::npos) {
            continue;
        }
        const std::string& name = target.declaration->name;
        const std::string text = is_map ? content::fold_case(document.text()) : document.text();
        const std::string word = is_map ? content::fold_case(name) : name;
        for (std::size_t at = find_word(text, word); at != std::string::npos; at = find_word(text, word, at + 1)) {
            const std::string_view after = std::string_view(text).substr(at + word.size());
            if (!is_map || !(after.starts_with("=\"") || after.starts_with("\":"))) { // Not a key of the format's own.
                const auto line = std::ranges::count(std::string_view(text).substr(0, at), '\n') + 1;
                return Error{fmt::format("'{}' is also in {}, which a rename does not edit; rename it by hand in both",
                                         name, cite_in_game(target.game, file, static_cast<int>(line)))};
            }
        }
    }
    return {};
}

/// For each occurrence, the number of the one that declares it.
std::vector<std::ptrdiff_t> bindings_of(const Analysis& analysis) {
    const std::vector<Occurrence>& all = analysis.occurrences();
    std::vector<std::ptrdiff_t> bindings;
    bindings.reserve(all.size());
    for (const Occurrence& each : all) {
        bindings.push_back(
            each.meaning ? std::ranges::lower_bound(all, *each.meaning, {}, &Occurrence::at) - all.begin() : -1);
    }
    return bindings;
}

std::string tell_problem(const fs::path& game, const Diagnostic& problem) {
    return fmt::format("{}: {}", cite_in_game(game, problem.where.path, problem.where.line), problem.message);
}

Result<void> check_same_game(const Cursor& cursor, const RenameTarget& target, const content::EditedFiles& renamed) {
    Diagnostics before;
    content::Draft old_draft{cursor.workspace.edited_files()};
    const std::optional<content::LoadedGame> old_game = content::load_draft(target.game, old_draft, before);
    if (!old_game) {
        const auto error = std::ranges::find(before.all(), content::Severity::error, &Diagnostic::severity);
        return Error{"mend the game's errors first, as they can hide uses of the name; " +
                     tell_problem(target.game, *error)};
    }
    if (!old_draft.files.read.contains(cursor.document.path())) {
        return Error{"the game does not use this script, so there is no telling what else uses its names"};
    }
    Diagnostics after;
    content::Draft new_draft{renamed};
    const std::optional<content::LoadedGame> new_game = content::load_draft(target.game, new_draft, after);
    for (const Diagnostic& problem : after.all()) {
        const bool is_old = std::ranges::any_of(before.all(), [&](const Diagnostic& old) {
            return old.where.path == problem.where.path && old.where.line == problem.where.line &&
                   old.severity == problem.severity;
        });
        if (!is_old) {
            return Error{"that would break the game; " + tell_problem(target.game, problem)};
        }
    }
    TACTUS_ASSERT(new_game.has_value());
    if (bindings_of(cursor.workspace.analyse_with(cursor.document, renamed, after)) != bindings_of(*target.analysis)) {
        return Error{"the new name is in use, so some code would come to mean something else"};
    }
    const auto plays_same = [](const sim::ObjectType& a, const sim::ObjectType& b) {
        return std::ranges::equal(a.states, b.states, {}, &sim::StateDef::action, &sim::StateDef::action);
    };
    if (!std::ranges::equal(old_game->logic.types, new_game->logic.types, plays_same)) {
        return Error{"a state plays the action that has its name, so this would change what is played; give the state "
                     "a 'play' first"};
    }
    return {};
}

} // namespace

Result<Json> prepare_rename(const Cursor& cursor) {
    const Result<RenameTarget> target = find_rename_target(cursor);
    if (!target) {
        return target.error();
    }
    return cursor.document.range(target->occurrence->span);
}

Result<Json> rename(const Cursor& cursor, const std::string& new_name) {
    const Result<RenameTarget> target = find_rename_target(cursor);
    if (!target) {
        return target.error();
    }
    if (const content::script::Token first = content::script::tokenize(new_name, {})[0];
        first.kind != content::script::Token::Kind::word || first.text != new_name) {
        return Error{
            fmt::format("'{}' is not a name; a name is letters, digits and '_', and starts with no digit", new_name)};
    }
    if (const Result<void> unknown_elsewhere = check_other_files(cursor.workspace, *target); !unknown_elsewhere) {
        return unknown_elsewhere.error();
    }
    std::map<fs::path, std::map<std::size_t, std::size_t>> spans;
    for (const Occurrence& each : target->analysis->occurrences()) {
        if (const fs::path& file = target->analysis->path_of(each.at);
            each.meaning == target->occurrence->meaning && !file.empty()) {
            spans[file][each.span.start] = each.span.end;
        }
    }
    content::EditedFiles renamed = cursor.workspace.edited_files();
    Json changes = Json::object();
    for (const auto& [file, ends] : spans) {
        const Document document = cursor.workspace.read(file);
        std::string text;
        std::size_t copied = 0;
        Json edits = Json::array();
        for (const auto& [start, end] : ends) {
            edits.push(document.edit({start, end}, new_name));
            text.append(document.text_of({copied, start})).append(new_name);
            copied = end;
        }
        renamed.texts[file] = text + document.text().substr(copied);
        changes.add(document.uri(), edits);
    }
    if (const Result<void> same = check_same_game(cursor, *target, renamed); !same) {
        return same.error();
    }
    return Json::object().add("changes", changes);
}

} // namespace tactus::cli::lsp
