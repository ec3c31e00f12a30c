#include "cli/lsp/features.h"
#include "content/script/syntax/lexer.h"
#include "content/text/unicode.h"

#include <algorithm>
#include <functional>
#include <map>
#include <set>

namespace tactus::cli::lsp {
namespace {

namespace fs = std::filesystem;
using content::script::Token;

/// The protocol's SymbolKind.
int symbol_kind_of(Index::Sort sort) {
    switch (sort) {
    case Index::Sort::type:
        return 5;
    case Index::Sort::state:
        return 3;
    case Index::Sort::handler:
        return 6;
    case Index::Sort::function:
        return 12;
    case Index::Sort::message:
        return 24;
    case Index::Sort::constant:
        return 14;
    case Index::Sort::enumeration:
        return 10;
    case Index::Sort::member:
    case Index::Sort::layer:
        return 22;
    case Index::Sort::structure:
        return 23;
    case Index::Sort::field:
        return 8;
    default:
        return 13;
    }
}

/// Gives occurrences their protocol's Locations, and reads each file once for that.
class Locator {
public:
    Locator(const Workspace& workspace, const Analysis& analysis) : workspace_(workspace), analysis_(analysis) {}

    /// Nothing if it is in no file, or has been given already, as a value in a style that many widgets have may be.
    std::optional<Json> locate(const Occurrence& occurrence) {
        const fs::path& file = analysis_.path_of(occurrence.at);
        if (file.empty() || !given_.emplace(file, occurrence.span.start).second) {
            return std::nullopt;
        }
        if (!documents_.contains(file)) {
            documents_.emplace(file, workspace_.read(file));
        }
        return documents_.at(file).location(occurrence.span);
    }

private:
    const Workspace& workspace_;
    const Analysis& analysis_;
    std::map<fs::path, Document> documents_;
    std::set<std::pair<fs::path, std::size_t>> given_;
};

Json locate_same(const Cursor& cursor, const std::function<bool(const Occurrence&)>& is_wanted) {
    const auto analysis = cursor.workspace.analyse(cursor.document);
    const Occurrence* own = analysis->find(cursor.document.path(), cursor.offset);
    Json locations = Json::array();
    if (own == nullptr || !own->meaning) {
        return locations;
    }
    Locator locator(cursor.workspace, *analysis);
    for (const Occurrence& each : analysis->occurrences()) {
        if (const auto found = each.meaning == own->meaning && is_wanted(each) ? locator.locate(each) : std::nullopt) {
            locations.push(*found);
        }
    }
    return locations;
}

/// From a declaration's first keyword to its end, given the token of its name.
Span extent_of(const std::vector<Token>& tokens, std::size_t name) {
    std::size_t first = name;
    while (!tokens[first].starts_line && tokens[first - 1].kind == Token::Kind::word) {
        --first;
    }
    std::size_t last = name;
    for (int depth = 0; tokens[last + 1].kind != Token::Kind::end; ++last) {
        const Token& next = tokens[last + 1];
        const bool closes = next.text == ")" || next.text == "]" || next.text == "}";
        if (depth == 0 && (closes || next.text == "," || next.text == ";" || tokens[last].text == "}" ||
                           (next.starts_line && next.text != "{"))) {
            break;
        }
        depth += (next.text == "(" || next.text == "[" || next.text == "{" ? 1 : 0) - (closes ? 1 : 0);
    }
    return {tokens[first].at.offset, tokens[last].end()};
}

class Outliner {
public:
    Outliner(const Document& document, const Analysis& analysis)
        : document_(document), analysis_(analysis), tokens_(content::script::tokenize(document.text(), {})) {
        for (const auto& [at, declaration] : analysis.index().declarations) {
            if (declaration.sort < Index::Sort::parameter && analysis.path_of(at) == document.path()) {
                children_[declaration.parent].push_back(at);
            }
        }
    }

    Json symbols_in(const std::optional<Position>& parent) {
        Json symbols = Json::array();
        for (const Position at : children_[parent]) {
            const Index::Declaration& declaration = *analysis_.declaration_at(at);
            const auto name = std::ranges::lower_bound(tokens_, Position{0, at.offset}, {}, &Token::at);
            if (name == tokens_.end() || name->kind != Token::Kind::word) {
                continue;
            }
            const bool is_handler = declaration.sort == Index::Sort::handler;
            symbols.push(
                Json::object()
                    .add("name", is_handler ? std::string_view(declaration.heading) : name->text)
                    .add("detail", is_handler ? std::string() : declaration.heading)
                    .add("kind", symbol_kind_of(declaration.sort))
                    .add("range", document_.range(extent_of(tokens_, static_cast<std::size_t>(name - tokens_.begin()))))
                    .add("selectionRange", document_.range({at.offset, name->end()}))
                    .add("children", symbols_in(at)));
        }
        return symbols;
    }

private:
    const Document& document_;
    const Analysis& analysis_;
    std::vector<Token> tokens_;
    std::map<std::optional<Position>, std::vector<Position>> children_;
};

} // namespace

Json definition(const Cursor& cursor) {
    return locate_same(cursor, [](const Occurrence& each) { return each.is_declaration; });
}

Json references(const Cursor& cursor, bool includes_declarations) {
    return locate_same(cursor, [&](const Occurrence& each) { return includes_declarations || !each.is_declaration; });
}

Json highlights(const Cursor& cursor) {
    const auto analysis = cursor.workspace.analyse(cursor.document);
    const Occurrence* own = analysis->find(cursor.document.path(), cursor.offset);
    Json ranges = Json::array();
    for (const Occurrence& each : analysis->occurrences()) {
        if (own != nullptr && own->meaning && each.meaning == own->meaning &&
            analysis->path_of(each.at) == cursor.document.path()) {
            ranges.push(Json::object().add("range", cursor.document.range(each.span)));
        }
    }
    return ranges;
}

Json outline(Workspace& workspace, const Document& document) {
    if (!document.is_script()) {
        return Json::array();
    }
    const auto analysis = workspace.analyse(document);
    return Outliner(document, *analysis).symbols_in(std::nullopt);
}

Json find_symbols(Workspace& workspace, const std::string& query) {
    const std::string wanted = content::fold_case(query);
    Json symbols = Json::array();
    for (const auto& analysis : workspace.analyse_all()) {
        Locator locator(workspace, *analysis);
        for (const Occurrence& each : analysis->occurrences()) {
            const Index::Declaration* declaration = each.is_declaration ? analysis->declaration_at(each.at) : nullptr;
            if (declaration == nullptr || declaration->sort >= Index::Sort::parameter ||
                content::fold_case(declaration->name).find(wanted) == std::string::npos) {
                continue;
            }
            const Index::Declaration* parent = analysis->declaration_at(declaration->parent);
            if (const std::optional<Json> location = locator.locate(each)) {
                symbols.push(Json::object()
                                 .add("name", declaration->name)
                                 .add("kind", symbol_kind_of(declaration->sort))
                                 .add("containerName", parent != nullptr ? parent->name : std::string())
                                 .add("location", *location));
            }
        }
    }
    return symbols;
}

} // namespace tactus::cli::lsp
