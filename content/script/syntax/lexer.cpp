#include "content/script/syntax/lexer.h"

#include "content/script/syntax/habits.h"
#include "content/text/unicode.h"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>

namespace tactus::content::script {
namespace {

bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

bool is_letter(std::int32_t code) {
    const utf8proc_category_t category = utf8proc_category(code);
    return code == '_' || (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO);
}

bool continues_word(std::int32_t code) {
    constexpr std::int32_t non_joiner = 0x200C; // Persian and Indic spelling needs these two.
    constexpr std::int32_t joiner = 0x200D;
    const utf8proc_category_t category = utf8proc_category(code);
    return is_letter(code) || (category >= UTF8PROC_CATEGORY_MN && category <= UTF8PROC_CATEGORY_NL) ||
           code == non_joiner || code == joiner;
}

bool is_space(std::int32_t code) {
    constexpr std::int32_t byte_order_mark = 0xFEFF;
    return code == '\t' || code == '\r' || code == '\f' || code == byte_order_mark ||
           utf8proc_category(code) == UTF8PROC_CATEGORY_ZS;
}

std::size_t word_size(std::string_view text) {
    std::size_t size = 0;
    while (size < text.size() && continues_word(first_character(text.substr(size)).code)) {
        size += first_character(text.substr(size)).size;
    }
    return size;
}

/// Takes in any letters that follow, so that `3px` is one bad number.
std::size_t number_size(std::string_view text) {
    const std::size_t whole = word_size(text);
    const bool has_fraction = whole + 1 < text.size() && text[whole] == '.' && is_digit(text[whole + 1]);
    return has_fraction ? whole + 1 + word_size(text.substr(whole + 1)) : whole;
}

Token string_token(std::string_view text) {
    std::size_t size = 1;
    for (bool is_escaped = false; size < text.size() && text[size] != '\n'; ++size) {
        if (text[size] == '"' && !is_escaped) {
            return {Token::Kind::string, text.substr(0, size + 1)};
        }
        if (text[size] == '{' && !is_escaped) {
            size += std::max<std::size_t>(hole_size(text.substr(size)), 1) - 1;
        }
        is_escaped = text[size] == '\\' && !is_escaped;
    }
    // The braces that end the line most likely close blocks.
    return {Token::Kind::invalid, text.substr(0, text.substr(0, size).find_last_not_of(" }") + 1)};
}

Token first_token(std::string_view text) {
    constexpr std::array<std::string_view, 16> pairs{
        "==", "!=", "<=", ">=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<", ">>", "->", ".."};
    constexpr std::string_view singles = "(){}[],;:.=<>+-*/%&|^~";

    const Character first = first_character(text);
    const std::string_view two = text.substr(0, 2);
    if (is_digit(text[0])) {
        return {Token::Kind::number, text.substr(0, number_size(text))};
    }
    if (is_letter(first.code)) {
        return {Token::Kind::word, text.substr(0, word_size(text))};
    }
    if (text[0] == '"') {
        return string_token(text);
    }
    if (const std::size_t size = foreign_sign_size(text); size != 0) {
        return {Token::Kind::invalid, text.substr(0, size)};
    }
    if (text.starts_with("<<=") || text.starts_with(">>=")) {
        return {Token::Kind::symbol, text.substr(0, 3)};
    }
    if (std::ranges::find(pairs, two) != pairs.end()) {
        return {Token::Kind::symbol, two};
    }
    const bool is_symbol = singles.find(text[0]) != std::string_view::npos;
    return {is_symbol ? Token::Kind::symbol : Token::Kind::invalid, text.substr(0, first.size)};
}

} // namespace

std::vector<Token> tokenize(std::string_view text, Position start) {
    std::vector<Token> tokens;
    bool starts_line = true;
    std::size_t offset = 0;
    const auto here = [&] { return Position{start.file, start.offset + static_cast<std::uint32_t>(offset)}; };
    while (offset < text.size()) {
        const std::string_view rest = text.substr(offset);
        const Character first = first_character(rest);
        if (first.code == '#') {
            offset += std::min(rest.find('\n'), rest.size());
        } else if (first.code == '\n' || is_space(first.code)) {
            starts_line = starts_line || first.code == '\n';
            offset += first.size;
        } else {
            Token token = first_token(rest);
            token.at = here();
            token.starts_line = std::exchange(starts_line, false);
            offset += token.text.size();
            tokens.push_back(token);
        }
    }
    tokens.push_back({Token::Kind::end, {}, here(), true});
    return tokens;
}

std::size_t hole_size(std::string_view text) {
    constexpr std::size_t max_bytes = 1024; // So that a line full of open braces is not read over and over.
    bool is_quoted = false;
    for (std::size_t i = 1; i < std::min(text.size(), max_bytes) && text[i] != '\n'; ++i) {
        is_quoted = is_quoted != (text[i] == '"');
        if (!is_quoted && (text[i] == '}' || text[i] == '{')) {
            return text[i] == '}' ? i + 1 : 0;
        }
    }
    return 0;
}

std::string explain_invalid(const Token& token) {
    if (token.text.starts_with('"')) {
        return "this text has no closing quote on its line";
    }
    if (const std::string_view advice = advice_for_sign(token.text); !advice.empty()) {
        return fmt::format("unexpected '{}'; {}", token.text, advice);
    }
    const std::int32_t code = first_character(token.text).code;
    return code > ' ' && code <= '~' ? fmt::format("unexpected '{}'", token.text)
                                     : fmt::format("unexpected character U+{:04X}", code);
}

} // namespace tactus::content::script
