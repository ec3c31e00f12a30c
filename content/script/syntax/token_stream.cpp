#include "content/script/syntax/token_stream.h"

#include "content/script/syntax/habits.h"
#include "content/script/syntax/packages.h"

#include <fmt/format.h>

#include <algorithm>

namespace tactus::content::script {
namespace {

/// Unwinds the parser to the list of items that it is in.
struct Abandoned : std::exception {};

} // namespace

TokenStream::Nesting::Nesting(TokenStream& tokens, bool is_bracket)
    : tokens_(tokens), was_in_brackets_(tokens.in_brackets_) {
    if (tokens.depth_ >= max_depth) {
        tokens.fail(tokens.peek().at, "this is nested too deeply; move a part of it into a fn");
    }
    ++tokens.depth_;
    tokens.in_brackets_ = was_in_brackets_ || is_bracket;
}

TokenStream::Nesting::~Nesting() {
    --tokens_.depth_;
    tokens_.in_brackets_ = was_in_brackets_;
}

TokenStream::TokenStream(std::vector<Token> tokens, Reporter& reporter, int depth)
    : tokens_(std::move(tokens)), reporter_(reporter), depth_(depth) {
    if (reporter.packages != nullptr) {
        reporter.packages->rewrite(tokens_);
    }
}

const Token& TokenStream::peek(std::size_t ahead) const {
    return tokens_[std::min(index_ + ahead, tokens_.size() - 1)];
}

const Token& TokenStream::previous() const {
    return tokens_[index_ == 0 ? 0 : index_ - 1];
}

const Token& TokenStream::next() {
    const Token& token = peek();
    index_ = std::min(index_ + 1, tokens_.size() - 1);
    return token;
}

bool TokenStream::accept(std::string_view text) {
    if (!at(text)) {
        return false;
    }
    next();
    return true;
}

void TokenStream::expect(std::string_view text) {
    const bool may_be_missing = is_forgiving() && (text == ")" || text == "]" || text == "then" || text == "else");
    if (!accept(text) && !may_be_missing) {
        fail_expecting(fmt::format("'{}'", text));
    }
}

syntax::Word TokenStream::word(std::string_view what) {
    if (peek().kind != Token::Kind::word) {
        fail_expecting(what);
    }
    const Token& token = next();
    return {std::string(token.text), token.at};
}

syntax::Word TokenStream::string(std::string_view what) {
    if (peek().kind != Token::Kind::string) {
        fail_expecting(fmt::format("{} in double quotes", what));
    }
    const Token& token = next();
    syntax::Word word{.at = token.at};
    for (std::size_t i = 1; i + 1 < token.text.size(); ++i) {
        const std::optional<char> escaped = token.text[i] == '\\' ? unescape(token.text[i + 1]) : std::nullopt;
        word.text += escaped.value_or(token.text[i]);
        i += escaped ? 1U : 0U;
    }
    return word;
}

void TokenStream::fail(Position at, std::string message) {
    const Token& first = tokens_[item_.value_or(0)];
    const std::string_view advice = item_ ? advice_for_item(first, tokens_[*item_ + 1]) : "";
    if (const Token* sign = dangling_operator()) {
        reporter_.error({sign->at.file, sign->end()}, fmt::format("expected a value after '{}'", sign->text));
    } else if (!advice.empty()) {
        reporter_.error(first.at, fmt::format("unexpected '{}'; {}", first.text, advice));
    } else {
        reporter_.error(at, std::move(message));
    }
    abandon();
}

const Token* TokenStream::dangling_operator() const {
    const auto line_start = [&](std::size_t index) {
        while (index > 0 && !tokens_[index].starts_line) {
            --index;
        }
        return index;
    };
    const std::size_t start = line_start(index_ == 0 ? 0 : index_ - 1);
    if (!item_ || in_brackets_ || start <= *item_) {
        return nullptr;
    }
    const Token& last = tokens_[start - 1];
    const bool is_operator = last.kind == Token::Kind::symbol ? last.text.find_first_of("(){}[],;") != 0
                                                              : last.text == "and" || last.text == "or";
    const auto indent = [&](std::size_t index) { return reporter_.locate(tokens_[index].at).column; };
    return is_operator && indent(start) <= indent(line_start(*item_)) ? &last : nullptr;
}

void TokenStream::fail_expecting(std::string_view what) {
    const Token& token = peek();
    if (token.kind == Token::Kind::invalid) {
        fail(token.at, explain_invalid(token));
    }
    if (what == "'{'" && (at(":") || at("then") || at("do") || at("extends"))) {
        fail(token.at,
             fmt::format("expected '{{', not '{}'; {}", token.text,
                         at("extends") ? advice_for_item(token, peek(1)) : "a block goes between '{' and '}'"));
    }
    if (at("in") && !token.starts_line) {
        fail(token.at, fmt::format("expected {}, not 'in'; to look in a list, write 'items.contains(item)'", what));
    }
    const Token& last = previous();
    if (at("{") && last.kind == Token::Kind::word && peek(1).kind == Token::Kind::word && peek(2).text == ":") {
        fail(token.at, fmt::format("expected {}, not '{{'; a struct is made with round brackets, as in {}({}: ...)",
                                   what, last.text, peek(1).text));
    }
    const bool starts_item = index_ == 0 || last.text == "{" || last.text == "}" || last.text == ";";
    if (token.starts_line && !starts_item) {
        fail({last.at.file, last.end()}, fmt::format("expected {} after '{}'", what, last.text));
    }
    fail(token.at, token.kind == Token::Kind::end ? fmt::format("expected {}", what)
                                                  : fmt::format("expected {}, not '{}'", what, token.text));
}

void TokenStream::abandon() {
    throw Abandoned();
}

bool TokenStream::items(const std::function<void()>& read, bool allows_commas) {
    const std::optional<std::size_t> outer = item_;
    bool is_whole = true;
    while (!at("}") && peek().kind != Token::Kind::end) {
        if (accept(";") || (allows_commas && accept(","))) {
            continue;
        }
        const std::size_t first = index_;
        item_ = first;
        try {
            if (peek().kind == Token::Kind::invalid) {
                fail(peek().at, explain_invalid(peek()));
            }
            read();
            if (index_ == first && is_forgiving()) {
                fail_expecting("a value");
            }
            if (!at_statement_end() && previous().text != "}" && !(allows_commas && at(","))) {
                fail_expecting(allows_commas ? "',' or a new line" : "';' or a new line");
            }
        } catch (const Abandoned&) {
            is_whole = false;
            skip_item(first);
        }
    }
    item_ = outer;
    return is_whole;
}

bool TokenStream::attempt(const std::function<void()>& read) {
    try {
        read();
        return true;
    } catch (const Abandoned&) {
        return false;
    }
}

bool TokenStream::braced_items(const std::function<void()>& read, bool allows_commas) {
    const Nesting nesting(*this);
    if (is_forgiving() && !at("{") && at_statement_end()) {
        return true;
    }
    expect("{");
    const bool is_whole = items(read, allows_commas);
    expect("}");
    return is_whole;
}

void TokenStream::skip_item(std::size_t first) {
    int braces = 0;
    while (peek().kind != Token::Kind::end) {
        const bool starts_another = index_ > first && peek().starts_line && !at("else") && !at("{") && !at(")") &&
                                    !at("]") && previous().text != ",";
        if (braces == 0 && (at("}") || at(";") || starts_another)) {
            return;
        }
        braces += (at("{") ? 1 : 0) - (at("}") ? 1 : 0);
        next();
    }
}

std::optional<char> unescape(char c) {
    return c == '"' || c == '\\' || c == '{' || c == '}' ? std::optional(c) : std::nullopt;
}

} // namespace tactus::content::script
