#include "cli/lsp/cursor_text.h"

#include "content/text/candidates.h"
#include "content/text/toml.h"

#include <algorithm>
#include <utility>

namespace tactus::cli::lsp {
namespace {

/// What is open at a place in TOML, or in one line of a script, whose strings, brackets and comments are alike.
struct OpenParts {
    std::string quote;
    std::string closers; ///< Of the brackets, the innermost last.
    bool has_hole = false;
    bool is_value = false;
    bool is_comment = false;

    void pass(std::string_view text) {
        for (std::size_t at = 0; at < text.size(); ++at) {
            const char c = text[at];
            if (c == '\n' && quote.size() < 3) {
                quote.clear();
                is_comment = false;
                is_value = is_value && !closers.empty();
            } else if (!quote.empty()) {
                at += pass_in_string(text.substr(at));
            } else if (!is_comment && (c == '"' || c == '\'')) {
                quote.assign(text.substr(at, 3) == std::string(3, c) ? 3 : 1, c);
                at += quote.size() - 1;
                has_hole = false;
            } else if (!is_comment) {
                pass_sign(c);
            }
        }
    }

    /// Returns how many more bytes belong with the first.
    std::size_t pass_in_string(std::string_view rest) {
        if (rest.starts_with(quote)) {
            return std::exchange(quote, {}).size() - 1;
        }
        has_hole = rest[0] == '{' || (has_hole && rest[0] != '}');
        return rest[0] == '\\' && quote[0] == '"' ? 1 : 0;
    }

    void pass_sign(char c) {
        is_comment = c == '#';
        if (c == '[' || c == '{') {
            closers += c == '[' ? ']' : '}';
        } else if ((c == ']' || c == '}') && !closers.empty()) {
            closers.pop_back();
        }
        if (c == '=' || c == '}') {
            is_value = true;
        } else if (c == '{' || (c == ',' && closers.ends_with('}'))) {
            is_value = false;
        }
    }
};

bool is_toml(const std::string& text) {
    content::Diagnostics ignored;
    return content::TomlFile::parse({"", text}, ignored).has_value();
}

} // namespace

CursorText put_cursor_word(const Document& document, Span word) {
    const Span line = document.line_around(word.start);
    const std::string_view tail = document.text_of({word.end, line.end});
    OpenParts before_line;
    before_line.pass(document.text_of({0, document.is_script() ? 0 : line.start}));
    OpenParts open = before_line;
    open.pass(document.text_of({line.start, word.start}));

    CursorText made{.is_in_string = !open.quote.empty()};
    std::string written(content::Candidates::cursor_word);
    if (made.is_in_string) {
        written +=
            open.has_hole && tail.substr(0, tail.find(open.quote)).find('}') == std::string_view::npos ? "}" : "";
        written += open.quote.size() == 1 && tail.find(open.quote) == std::string_view::npos ? open.quote : "";
    }
    if (!document.is_script() && !open.is_comment) {
        made.is_key = !open.is_value;
        made.needs_quotes = open.is_value && !made.is_in_string;
        const std::size_t next = tail.find_first_of("=,}#");
        const bool has_value = next != std::string_view::npos && tail[next] == '=';
        if (made.needs_quotes) {
            written = '"' + written + '"';
        } else if (made.is_key && !made.is_in_string && !open.closers.ends_with(']') && !has_value) {
            written += " = 0";
        }
    }
    written += tail;
    const std::string start = std::string(document.text_of({0, word.start})) + written;
    const std::string rest = document.text().substr(line.end);
    made.text = start + rest;
    if (!document.is_script() && !is_toml(made.text)) {
        open.pass(written);
        std::string closers = open.closers.substr(std::min(before_line.closers.size(), open.closers.size()));
        std::ranges::reverse(closers);
        made.text = start + closers + (before_line.closers.empty() || written.ends_with(',') ? "" : ",") + rest;
    }
    return made;
}

} // namespace tactus::cli::lsp
