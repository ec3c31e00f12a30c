#include "content/script/syntax/format.h"

#include "base/count_bytes.h"
#include "content/script/syntax/packages.h"
#include "content/script/syntax/parser.h"
#include "content/script/syntax/spacing.h"

#include <algorithm>

namespace tactus::content::script {
namespace {

constexpr std::size_t indent_columns = 4;
constexpr std::size_t columns_before_comment = 2;

bool is_among(const Token& token, std::initializer_list<std::string_view> texts) {
    return std::ranges::find(texts, token.text) != texts.end();
}

struct Comment {
    std::string_view text;
    int column = 0;         ///< Where it was.
    bool ends_code = false; ///< It is on the line of the token before it.
    bool follows_blank = false;
};

/// What lies before a token.
struct Gap {
    std::vector<Comment> comments;
    bool ends_in_blank = false; ///< There is an empty line after the last comment.
};

Gap read_gap(const SourceText& source, std::size_t begin, std::size_t end) {
    const std::string_view text = std::string_view(source.text()).substr(0, end);
    Gap gap;
    int line_ends = 0;
    for (std::size_t at = begin; at < end; ++at) {
        line_ends += text[at] == '\n' ? 1 : 0;
        if (text[at] == '#') {
            const std::string_view line = text.substr(at, text.find('\n', at) - at);
            gap.comments.push_back({.text = line.substr(0, line.find_last_not_of(" \t") + 1),
                                    .column = source.locate(at).column,
                                    .ends_code = begin > 0 && line_ends == 0,
                                    .follows_blank = line_ends > 1});
            line_ends = 0;
            at += line.size() - 1;
        }
    }
    gap.ends_in_blank = line_ends > 1;
    return gap;
}

/// A script that has no syntax error.
struct ParsedScript {
    std::vector<Token> tokens;
    std::vector<Gap> gaps; ///< One for each token.
    Spacing spacing;
};

/// The result points into `source`.
std::optional<ParsedScript> parse_alone(const SourceText& source, Diagnostics& diagnostics) {
    const ScriptSources no_sources;
    const Packages packages(no_sources, Packages::Prefixes::any);
    Reporter reporter;
    reporter.packages = &packages;
    const syntax::File file = parse_file(reporter.add({source.path(), source}), reporter);
    std::vector<Token> tokens = tokenize(source.text(), {});
    reporter.report(diagnostics);
    if (reporter.has_failed()) {
        return std::nullopt;
    }
    std::vector<Gap> gaps;
    gaps.reserve(tokens.size());
    for (std::size_t index = 0; index < tokens.size(); ++index) {
        gaps.push_back(read_gap(source, index == 0 ? 0 : tokens[index - 1].end(), tokens[index].at.offset));
    }
    return ParsedScript{std::move(tokens), std::move(gaps), Spacing(file)};
}

/// Whether the token is the dot of `name.name` with a space in it. That is never a package's name, so the space stays.
bool is_spaced_dot(const std::vector<Token>& tokens, std::size_t index) {
    return index > 0 && tokens[index].text == "." && tokens[index - 1].kind == Token::Kind::word &&
           tokens[index + 1].at.offset != tokens[index - 1].end() + 1;
}

/// Which tokens start a line. That is the author's choice, except beside braces, where the parser does not mind: a `{`
/// ends the line before it, and a block of several lines has its braces apart from them.
std::vector<bool> choose_line_starts(const ParsedScript& script) {
    struct Block {
        std::size_t open = 0;
        bool has_lines = false;
    };
    const std::vector<Token>& tokens = script.tokens;
    std::vector<bool> starts(tokens.size(), true);
    std::vector<Block> blocks(1);
    for (std::size_t index = 1; index + 1 < tokens.size(); ++index) {
        const Token& token = tokens[index];
        const bool is_joined = token.text == "{" || (token.text == "}" && tokens[index - 1].text == "{");
        starts[index] = token.starts_line && !(is_joined && script.gaps[index].comments.empty());
        blocks.back().has_lines = blocks.back().has_lines || starts[index];
        if (token.text == "{") {
            blocks.push_back({index});
        } else if (token.text == "}") {
            const Block closed = blocks.back();
            blocks.pop_back();
            if (closed.has_lines) {
                starts[closed.open + 1] = true;
                starts[index] = true;
                blocks.back().has_lines = true;
            }
        }
    }
    return starts;
}

/// Puts a script's tokens and comments on lines.
class ScriptLayout {
public:
    explicit ScriptLayout(const ParsedScript& script)
        : script_(script), tokens_(script.tokens), starts_(choose_line_starts(script)) {}

    std::string text() {
        for (std::size_t index = 0; index < tokens_.size(); ++index) {
            place(index);
        }
        return join_lines();
    }

private:
    struct Line {
        std::string code; ///< Indented. A comment that stands alone counts as code.
        const Comment* comment = nullptr;
    };

    /// An open bracket or brace, or the file.
    struct Scope {
        enum class Kind : std::uint8_t { brackets, statements, list, cases };

        Kind kind = Kind::statements;
        std::size_t indent = 0; ///< Of the lines in it, in levels.
        std::size_t item = 0;   ///< The first token of its latest statement or declaration.
    };

    /// Whether a token that starts a line, outside brackets, goes on with the statement before it.
    bool continues_item(std::size_t index) const {
        const Token& token = tokens_[index];
        if (index == 0 || is_among(tokens_[index - 1], {"{", "}", ";"}) || token.kind == Token::Kind::end) {
            return false;
        }
        const Token& before = tokens_[index - 1];
        if (before.text == ",") {
            return scopes_.back().kind == Scope::Kind::statements;
        }
        return (before.kind == Token::Kind::symbol && !is_among(before, {")", "]"})) ||
               (token.kind == Token::Kind::symbol && !is_among(token, {"(", "[", "-", "~", "{", "}"})) ||
               is_among(before, {"and", "or", "then", "else"}) || is_among(token, {"and", "or", "then", "else"});
    }

    /// The `else` of an `if` follows a `}` that starts a line.
    bool joins_else(std::size_t index) const {
        return index > 0 && tokens_[index].text == "else" && tokens_[index - 1].text == "}" && starts_[index - 1] &&
               is_among(tokens_[index + 1], {"{", "if"}) && scopes_.back().kind != Scope::Kind::cases &&
               script_.gaps[index].comments.empty();
    }

    void place(std::size_t index) {
        const Token& token = tokens_[index];
        Scope& scope = scopes_.back();
        const bool closes = is_among(token, {")", "]", "}"});
        if (starts_[index] && !joins_else(index)) {
            const bool continues = scope.kind != Scope::Kind::brackets && continues_item(index);
            const std::size_t inside = scope.indent + (continues ? 1 : 0);
            const bool wants_blank = place_comments(index, inside);
            if (token.kind == Token::Kind::end) {
                return;
            }
            indent_ = closes ? scope.indent - 1 : inside;
            add_line(indent_, token.text, wants_blank && !closes);
            scope.item = continues || token.text == "{" ? scope.item : index;
        } else {
            const Token& before = tokens_[index - 1];
            const bool has_space = (is_spaced_dot(tokens_, index) && !starts_[index + 1]) ||
                                   script_.spacing.has_space(before, token, tokens_[index + 1]);
            lines_.back().code.append(has_space ? " " : "").append(token.text);
            scope.item = is_among(before, {"{", "}", ";"}) ? index : scope.item;
        }
        is_after_opening_ = is_among(token, {"(", "[", "{"});
        if (closes) {
            scopes_.pop_back();
        } else if (is_after_opening_) {
            scopes_.push_back(token.text == "{" ? Scope{kind_of_block(scope), scope.indent + 1, index + 1}
                                                : Scope{Scope::Kind::brackets, indent_ + 1, index + 1});
        }
    }

    Scope::Kind kind_of_block(const Scope& outer) const {
        const Token& keyword = tokens_[outer.item];
        if (outer.kind == Scope::Kind::cases) {
            return Scope::Kind::statements;
        }
        if (is_among(keyword, {"enum", "struct", "body", "attack"})) {
            return Scope::Kind::list;
        }
        return keyword.text == "switch" ? Scope::Kind::cases : Scope::Kind::statements;
    }

    /// Those before a token. Returns whether an empty line follows them.
    bool place_comments(std::size_t index, std::size_t indent) {
        for (const Comment& comment : script_.gaps[index].comments) {
            if (comment.ends_code) {
                lines_.back().comment = &comment;
            } else {
                add_line(indent, comment.text, comment.follows_blank);
                is_after_opening_ = false;
            }
        }
        return script_.gaps[index].ends_in_blank;
    }

    void add_line(std::size_t indent, std::string_view text, bool follows_blank) {
        if (follows_blank && !is_after_opening_) {
            lines_.emplace_back();
        }
        lines_.push_back({std::string(indent * indent_columns, ' ').append(text)});
    }

    /// Comments that end lines in a row stay in one column, if they were in one.
    std::string join_lines() const {
        const auto width = [&](std::size_t line) -> std::size_t {
            return count_bytes(lines_[line].code,
                               [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; });
        };
        std::string text;
        for (std::size_t first = 0, end = 0; first < lines_.size(); first = end) {
            const Comment* comment = lines_[first].comment;
            std::size_t widest = width(first);
            for (end = first + 1; comment != nullptr && end < lines_.size() && lines_[end].comment != nullptr &&
                                  lines_[end].comment->column == comment->column;
                 ++end) {
                widest = std::max(widest, width(end));
            }
            for (std::size_t line = first; line < end; ++line) {
                text += lines_[line].code;
                if (comment != nullptr) {
                    text.append(widest - width(line) + columns_before_comment, ' ').append(lines_[line].comment->text);
                }
                text += '\n';
            }
        }
        return text;
    }

    const ParsedScript& script_;
    const std::vector<Token>& tokens_;
    std::vector<bool> starts_;
    std::vector<Scope> scopes_{Scope{}};
    std::vector<Line> lines_;
    std::size_t indent_ = 0;       ///< Of the last line of code.
    bool is_after_opening_ = true; ///< Of the file or a scope. No empty line goes there.
};

/// The parser looks at nothing but tokens, the starts of lines, and the two kinds of gap that these cover.
bool means_the_same(const ParsedScript& before, const ParsedScript& after) {
    if (before.tokens.size() != after.tokens.size()) {
        return false;
    }
    for (std::size_t index = 0; index < before.tokens.size(); ++index) {
        const Token& old = before.tokens[index];
        const Token& now = after.tokens[index];
        const bool is_by_brace =
            is_among(old, {"{", "}"}) || (index > 0 && is_among(before.tokens[index - 1], {"{", "}"}));
        if (old.text != now.text || (old.starts_line != now.starts_line && !is_by_brace) ||
            before.spacing.roles_of(old) != after.spacing.roles_of(now) ||
            is_spaced_dot(before.tokens, index) != is_spaced_dot(after.tokens, index) ||
            !std::ranges::equal(before.gaps[index].comments, after.gaps[index].comments, {}, &Comment::text,
                                &Comment::text)) {
            return false;
        }
    }
    return true;
}

} // namespace

Result<std::string> format_script(const std::filesystem::path& path, std::string_view text) {
    Diagnostics diagnostics;
    const std::optional<SourceText> source = decode_text(path.string(), std::string(text), diagnostics);
    const std::optional<ParsedScript> script = source ? parse_alone(*source, diagnostics) : std::nullopt;
    if (!script) {
        const std::string problems = diagnostics.text();
        return Error{problems.substr(0, problems.size() - 1)};
    }
    const SourceText formatted(path.string(), ScriptLayout(*script).text());
    if (formatted.text() != source->text()) {
        const std::optional<ParsedScript> again = parse_alone(formatted, diagnostics);
        if (!again || !means_the_same(*script, *again)) {
            return Error{printable(path.string()) +
                         ": formatting would change its meaning, which is a fault in Tactus"};
        }
    }
    return formatted.text();
}

} // namespace tactus::content::script
