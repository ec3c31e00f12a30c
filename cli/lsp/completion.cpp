#include "base/ascii.h"
#include "cli/lsp/cursor_text.h"
#include "cli/lsp/features.h"
#include "content/script/reference.h"
#include "content/text/candidates.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace tactus::cli::lsp {
namespace {

/// The protocol's CompletionItemKind.
enum class ItemKind : int {
    function = 3,
    field = 5,
    variable = 6,
    type = 7,
    property = 10,
    value = 12,
    enumeration = 13,
    keyword = 14,
    member = 20,
    constant = 21,
    structure = 22,
    event = 23,
};

ItemKind item_kind_of(Index::Sort sort) {
    switch (sort) {
    case Index::Sort::type:
        return ItemKind::type;
    case Index::Sort::function:
        return ItemKind::function;
    case Index::Sort::message:
        return ItemKind::event;
    case Index::Sort::constant:
        return ItemKind::constant;
    case Index::Sort::enumeration:
        return ItemKind::enumeration;
    case Index::Sort::structure:
        return ItemKind::structure;
    case Index::Sort::field:
        return ItemKind::field;
    case Index::Sort::state:
    case Index::Sort::member:
    case Index::Sort::layer:
        return ItemKind::member;
    default:
        return ItemKind::variable;
    }
}

/// Says what each candidate is.
class ItemDescriber {
public:
    explicit ItemDescriber(const Analysis& analysis) : analysis_(analysis) {
        for (const content::ReferenceEntry& entry : content::reference_entries()) {
            entries_.emplace(entry.name, &entry);
        }
        for (const auto& [at, declaration] : analysis.index().declarations) {
            if (declaration.sort < Index::Sort::parameter && declaration.sort != Index::Sort::handler) {
                const auto [entry, is_new] = declared_.emplace(declaration.name, at);
                if (!is_new && entry->second &&
                    analysis.declaration_at(entry->second)->heading != declaration.heading) {
                    entry->second.reset();
                }
            }
        }
    }

    void describe(const std::string& name, ItemKind otherwise, Json& item) const {
        const auto in_scope = analysis_.index().at_cursor.find(name);
        const auto entry = entries_.find(name);
        const auto declared = declared_.find(name);
        std::optional<Position> at;
        if (in_scope != analysis_.index().at_cursor.end()) {
            at = in_scope->second;
        } else if (entry == entries_.end() && declared != declared_.end()) {
            at = declared->second;
        }
        ItemKind kind = otherwise;
        if (const Index::Declaration* declaration = analysis_.declaration_at(at)) {
            kind = item_kind_of(declaration->sort);
            item.add("detail", declaration->heading);
            if (const std::string comment = analysis_.comment_of(*at); !comment.empty()) {
                item.add("documentation", markdown(comment));
            }
        } else if (entry != entries_.end()) {
            kind = entry->second->builtin != nullptr ? ItemKind::function : ItemKind::field;
            item.add("detail", entry->second->usage).add("documentation", markdown(entry->second->summary));
        }
        item.add("kind", static_cast<int>(kind));
    }

private:
    const Analysis& analysis_;
    std::map<std::string_view, const content::ReferenceEntry*> entries_;
    std::map<std::string, std::optional<Position>> declared_; ///< Nothing for a name with several meanings.
};

bool is_in_number(const Document& document, Span word) {
    const std::string& text = document.text();
    if (word.start > 1 && text[word.start - 1] == '.' && is_digit(text[document.word_around(word.start - 1).start])) {
        return true;
    }
    return word.start < word.end && is_digit(text[word.start]);
}

bool wants_boolean(const content::Diagnostics& problems) {
    return std::ranges::any_of(problems.all(), [](const content::Diagnostic& problem) {
        return problem.message.ends_with("expected true or false") &&
               content::Candidates::is_cursor(problem.source_line);
    });
}

} // namespace

Json complete(const Cursor& cursor) {
    const Document& document = cursor.document;
    const Span word = document.word_around(cursor.offset);
    CursorText probe = put_cursor_word(document, word);
    if (!probe.is_in_string && is_in_number(document, word)) {
        return Json::array();
    }
    content::EditedFiles files = cursor.workspace.edited_files();
    files.texts[document.path()] = std::move(probe.text);
    content::Candidates candidates; // Not const: the load adds to it.
    content::Diagnostics problems;
    const Analysis analysis = cursor.workspace.analyse_with(document, std::move(files), problems);

    std::vector<std::string> names = candidates.found();
    if (probe.needs_quotes && wants_boolean(problems)) {
        names = {"true", "false"};
        probe.needs_quotes = false;
    }
    // A list of names that has no value of the language in it is one of keys, sounds, buttons or the like.
    const bool is_code =
        !probe.is_key && (!analysis.index().at_cursor.empty() || (document.is_script() && !probe.is_in_string));
    const ItemDescriber describer(analysis);
    const Json range = document.range({word.start, cursor.offset});
    Json items = Json::array();
    std::set<std::string_view> seen;
    for (const std::string& name : names) {
        if (name.empty() || name.starts_with('$') || !seen.insert(name).second) {
            continue;
        }
        const std::string text = probe.needs_quotes ? Json(name).text() : name;
        Json item = Json::object();
        item.add("label", name)
            .add("sortText", fmt::format("{:06}", seen.size()))
            .add("textEdit", Json::object().add("range", range).add("newText", text));
        if (is_code) {
            describer.describe(name, name.ends_with(':') ? ItemKind::property : ItemKind::keyword, item);
        } else {
            item.add("kind", static_cast<int>(probe.is_key ? ItemKind::property : ItemKind::value));
        }
        items.push(item);
    }
    return items;
}

} // namespace tactus::cli::lsp
