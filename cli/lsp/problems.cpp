#include "cli/lsp/features.h"
#include "content/script/syntax/lexer.h"
#include "content/text/suggest.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

namespace tactus::cli::lsp {
namespace {

using content::Diagnostic;

struct Fix {
    std::string title;
    Span span;
    std::string replacement;
};

/// The token that a problem is at.
Span token_of(const Document& document, const Diagnostic& problem) {
    const std::size_t start = document.source().offset_of(problem.where.line, problem.where.column);
    const std::string_view rest = document.text_of({start, document.line_around(start).end});
    if (problem.where.line == 0) {
        return {start, start + rest.size()};
    }
    constexpr std::size_t longest = 256; // A minified map is one line.
    const content::script::Token first = content::script::tokenize(rest.substr(0, longest), {})[0];
    return {start, first.at.offset == 0 ? start + first.text.size() : start};
}

/// Where a name is on a problem's line. A TOML value is blamed as a whole, even for its key or one of its `{values}`.
std::optional<Span> find_blamed(const Document& document, Span token, std::string_view name) {
    const Span line = document.line_around(token.start);
    const std::string_view text = document.text_of(line);
    std::size_t found = find_word(text, name, token.start - line.start);
    for (std::size_t at = found; at != std::string_view::npos && line.start + at < token.end;
         at = find_word(text, name, at + 1)) {
        if (const std::size_t brace = text.find_last_of("{}\"", at); brace < at && text[brace] == '{') {
            found = at;
            break;
        }
    }
    found = found == std::string_view::npos ? find_word(text, name) : found;
    if (found == std::string_view::npos) {
        return std::nullopt;
    }
    return Span{line.start + found, line.start + found + name.size()};
}

std::optional<Fix> fix_spelling(const Document& document, const Diagnostic& problem) {
    constexpr std::string_view question = "; did you mean '";
    const std::string_view message = problem.message;
    const std::size_t asked = message.rfind(question);
    if (asked == std::string_view::npos) {
        return std::nullopt;
    }
    const std::size_t start = asked + question.size();
    const std::string meant(message.substr(start, message.find("'?", start) - start));
    const std::string title = fmt::format("Change to '{}'", meant);
    const Span token = token_of(document, problem);
    // What was written is in quotes too, among other things.
    for (std::size_t open = message.find('\''); open < asked; open = message.find('\'', open + 1)) {
        const std::string_view quoted = message.substr(open + 1, message.find('\'', open + 1) - open - 1);
        const bool is_token = document.is_script() && quoted == document.text_of(token);
        if (!quoted.empty() && quoted != meant && (is_token || !content::did_you_mean(quoted, {meant}).empty())) {
            if (const std::optional<Span> span = find_blamed(document, token, quoted)) {
                return Fix{title, *span, meant};
            }
        }
    }
    return std::nullopt;
}

std::optional<Fix> fix_of(const Document& document, const Diagnostic& problem) {
    const std::string_view message = problem.message;
    if (document.is_script() && message.ends_with(", in quotes?")) {
        const Span token = token_of(document, problem);
        return Fix{"Put it in quotes", token, fmt::format("\"{}\"", document.text_of(token))};
    }
    if (const std::size_t advice = message.rfind("add 'import ");
        document.is_script() && advice != std::string_view::npos && message.ends_with('\'')) {
        const std::size_t start = message.find('\'', advice) + 1;
        const std::string_view line = message.substr(start, message.size() - start - 1);
        const std::size_t first = content::script::tokenize(document.text(), {})[0].at.offset;
        const bool has_imports = document.text_of(document.word_around(first)) == "import";
        const std::size_t place = has_imports ? first : 0;
        return Fix{fmt::format("Add '{}'", line), {place, place}, fmt::format("{}\n{}", line, has_imports ? "" : "\n")};
    }
    return fix_spelling(document, problem);
}

Json diagnostic_of(const Document* open, const Diagnostic& problem) {
    const Place start{std::max(problem.where.line - 1, 0), std::max(problem.where.column - 1, 0)};
    Json range = range_between(start, start);
    if (open != nullptr) {
        const std::optional<Fix> fix = fix_spelling(*open, problem);
        range = open->range(fix ? fix->span : token_of(*open, problem));
    }
    return Json::object()
        .add("range", range)
        .add("severity", problem.severity == content::Severity::error ? 1 : 2)
        .add("source", "tactus")
        .add("message", problem.message);
}

} // namespace

Json diagnostics_of(const Document* open, std::span<const Diagnostic> problems) {
    Json list = Json::array();
    for (const Diagnostic& problem : problems) {
        list.push(diagnostic_of(open, problem));
    }
    return list;
}

Json quick_fixes(const Document& document, std::span<const Diagnostic> problems, Span selection) {
    const Span lines{document.line_around(selection.start).start, document.line_around(selection.end).end};
    Json actions = Json::array();
    for (const Diagnostic& problem : problems) {
        const auto fix = lines.touches(token_of(document, problem).start) ? fix_of(document, problem) : std::nullopt;
        if (fix) {
            const Json edits = Json::array().push(document.edit(fix->span, fix->replacement));
            actions.push(Json::object()
                             .add("title", fix->title)
                             .add("kind", "quickfix")
                             .add("isPreferred", true)
                             .add("diagnostics", Json::array().push(diagnostic_of(&document, problem)))
                             .add("edit", Json::object().add("changes", Json::object().add(document.uri(), edits))));
        }
    }
    return actions;
}

} // namespace tactus::cli::lsp
