#include "content/script/syntax/parser.h"
#include "content/text/decimal.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace tactus::content::script {
namespace {

using syntax::Expression;
/// Loosest first.
enum class Precedence : std::uint8_t {
    none,
    either,
    both,
    negation,
    comparison,
    bit_or,
    bit_xor,
    bit_and,
    shift,
    sum,
    product,
    cast,
    sign
};

Precedence precedence_of(std::string_view op) {
    if (op == "or") {
        return Precedence::either;
    }
    if (op == "and") {
        return Precedence::both;
    }
    if (op == "==" || op == "!=" || op == "<" || op == "<=" || op == ">" || op == ">=" || op == "is") {
        return Precedence::comparison;
    }
    if (op == "|" || op == "^") {
        return op == "|" ? Precedence::bit_or : Precedence::bit_xor;
    }
    if (op == "&" || op == "<<" || op == ">>") {
        return op == "&" ? Precedence::bit_and : Precedence::shift;
    }
    if (op == "+" || op == "-") {
        return Precedence::sum;
    }
    if (op == "*" || op == "/" || op == "%") {
        return Precedence::product;
    }
    return op == "as" ? Precedence::cast : Precedence::none;
}

syntax::Word word_of(const Token& token) {
    return {std::string(token.text), token.at};
}

void add_operand(TokenStream& tokens, Expression& parent, Expression operand) {
    parent.height = std::max(parent.height, operand.height + 1);
    if (parent.height > TokenStream::max_depth) {
        tokens.fail(operand.start, "this expression is too long; give its parts names with 'let'");
    }
    parent.operands.push_back(std::move(operand));
}

/// Makes `inner` the first operand of a new expression, which takes its place.
void wrap(TokenStream& tokens, Expression& inner, Expression::Kind kind, syntax::Word word) {
    Expression outer{.kind = kind, .start = inner.start, .word = std::move(word)};
    add_operand(tokens, outer, std::move(inner));
    inner = std::move(outer);
}

Expression parse_number(TokenStream& tokens) {
    const Token& token = tokens.next();
    std::string digits(token.text);
    std::erase(digits, '_');
    if (digits.starts_with("0x") || digits.starts_with("0b")) {
        std::uint64_t bits = 0;
        const char* const end = digits.data() + digits.size();
        const std::from_chars_result read = std::from_chars(digits.data() + 2, end, bits, digits[1] == 'x' ? 16 : 2);
        if (read.ptr != end || read.ec != std::errc()) {
            tokens.fail(token.at,
                        fmt::format("'{}' is not a number of up to 64 bits, such as 0xFF or 0b101", token.text));
        }
        return {.kind = Expression::Kind::integer, .start = token.at, .number = static_cast<sim::Cell>(bits)};
    }
    if (digits.find_first_not_of("0123456789.") != std::string::npos) {
        tokens.fail(token.at, fmt::format("'{}' is not a number; write digits alone, as in 12 or 0.35", token.text));
    }
    if (digits.find('.') == std::string::npos) {
        if (const std::optional<std::int64_t> whole = parse_integer(digits)) {
            return {.kind = Expression::Kind::integer, .start = token.at, .number = *whole};
        }
    } else if (const std::optional<sim::Fixed> value = parse_fixed(digits)) {
        if (value->raw == 0 && digits.find_first_not_of("0.") != std::string::npos) {
            tokens.fail(token.at,
                        "this number is too small, and would be 0: a fixed has steps of 1/65536, or 0.000015");
        }
        return {.kind = Expression::Kind::decimal, .start = token.at, .number = value->raw};
    }
    tokens.fail(token.at, "this number is too large");
}

Expression parse_parenthesis(TokenStream& tokens) {
    const TokenStream::Nesting nesting(tokens, true);
    const Position start = tokens.next().at;
    Expression inner = parse_expression(tokens);
    if (tokens.accept(",")) {
        wrap(tokens, inner, Expression::Kind::vector, {});
        add_operand(tokens, inner, parse_expression(tokens));
    }
    tokens.expect(")");
    inner.start = start;
    return inner;
}

Expression parse_list(TokenStream& tokens) {
    const TokenStream::Nesting nesting(tokens, true);
    Expression list{.kind = Expression::Kind::list, .start = tokens.next().at};
    while (!tokens.at("]")) {
        add_operand(tokens, list, parse_expression(tokens));
        if (!tokens.accept(",")) {
            break;
        }
    }
    tokens.expect("]");
    return list;
}

Expression parse_conditional(TokenStream& tokens) {
    Expression choice{.kind = Expression::Kind::conditional, .start = tokens.next().at};
    add_operand(tokens, choice, parse_expression(tokens));
    tokens.expect("then");
    add_operand(tokens, choice, parse_expression(tokens));
    tokens.expect("else");
    add_operand(tokens, choice, parse_expression(tokens));
    return choice;
}

/// A word is only a keyword where an operand follows it.
bool at_prefix(const TokenStream& tokens, std::string_view keyword) {
    return tokens.at(keyword) && starts_expression(tokens.peek(1)) && !tokens.peek(1).starts_line;
}

/// Only a `string` has values in it, and the checker knows whether one is wanted. So a bad hole is no error yet.
Expression parse_string(TokenStream& tokens) {
    const Token& token = tokens.peek();
    Expression string{.kind = Expression::Kind::string, .start = token.at, .word = tokens.string("text")};
    if (token.text.find('{') != std::string_view::npos) {
        const Reporter::Silence silence(tokens.reporter());
        TokenStream inner({token, {Token::Kind::end, {}, token.at, true}}, tokens.reporter(), tokens.depth());
        syntax::Text text;
        string.has_bad_hole = !inner.items([&] { text = parse_text(inner); });
        string.pieces = std::move(text.pieces);
        for (Expression& value : text.values) {
            string.height = std::max(string.height, value.height + 1);
            string.operands.push_back(std::move(value));
        }
    }
    return string;
}

Expression parse_primary(TokenStream& tokens) {
    const Token& token = tokens.peek();
    if (token.kind == Token::Kind::number) {
        return parse_number(tokens);
    }
    if (token.kind == Token::Kind::string) {
        return parse_string(tokens);
    }
    if (tokens.at("(")) {
        return parse_parenthesis(tokens);
    }
    if (tokens.at("[")) {
        return parse_list(tokens);
    }
    if (at_prefix(tokens, "if")) {
        return parse_conditional(tokens);
    }
    if (tokens.at(".") && tokens.peek(1).kind == Token::Kind::number) {
        tokens.fail(token.at, fmt::format("a number starts with a digit; write 0.{}", tokens.peek(1).text));
    }
    if (tokens.is_forgiving() && !starts_expression(token)) {
        return {.kind = Expression::Kind::name, .start = token.at, .word = {"", token.at}};
    }
    Expression name{.kind = Expression::Kind::name, .start = token.at, .word = tokens.word("a value")};
    if (tokens.accept_on_line("(")) {
        name.kind = Expression::Kind::call;
        parse_bracketed_arguments(tokens, name);
    }
    return name;
}

Expression parse_postfix(TokenStream& tokens) {
    Expression value = parse_primary(tokens);
    while (true) {
        if (tokens.accept_on_line(".")) {
            if (tokens.is_forgiving() && (tokens.peek().starts_line || tokens.peek().kind != Token::Kind::word)) {
                return value;
            }
            wrap(tokens, value, Expression::Kind::member, tokens.word("a name"));
            if (tokens.accept_on_line("(")) {
                value.kind = Expression::Kind::method_call;
                parse_bracketed_arguments(tokens, value);
            }
        } else if (tokens.accept_on_line("[")) {
            const TokenStream::Nesting nesting(tokens, true);
            wrap(tokens, value, Expression::Kind::index, word_of(tokens.previous()));
            add_operand(tokens, value, parse_expression(tokens));
            if (tokens.at(",")) {
                tokens.fail(tokens.peek().at, "each index has its own brackets, as in grid[row][column]");
            }
            tokens.expect("]");
        } else {
            return value;
        }
    }
}

/// Reads operators that bind more tightly than `floor`.
Expression parse_operators(TokenStream& tokens, Precedence floor) {
    const TokenStream::Nesting nesting(tokens);
    Expression left;
    if (tokens.at("-") || tokens.at("~") || at_prefix(tokens, "not")) {
        const Token& op = tokens.next();
        left = {.kind = Expression::Kind::unary, .start = op.at, .word = word_of(op)};
        add_operand(tokens, left, parse_operators(tokens, op.text == "not" ? Precedence::negation : Precedence::sign));
    } else {
        left = parse_postfix(tokens);
    }
    for (Precedence last = Precedence::none;;) {
        const Token& op = tokens.peek();
        const Precedence precedence = precedence_of(op.text);
        if (precedence <= floor || !(tokens.continues() || at_prefix(tokens, "and") || at_prefix(tokens, "or"))) {
            return left;
        }
        if (precedence == Precedence::comparison && last == precedence) {
            tokens.fail(op.at, "comparisons do not chain; write 'a < b and b < c'");
        }
        last = precedence;
        tokens.next();
        if (op.text == "is" || op.text == "as") {
            wrap(tokens, left, op.text == "is" ? Expression::Kind::type_test : Expression::Kind::cast,
                 tokens.word("a type"));
        } else {
            wrap(tokens, left, Expression::Kind::binary, word_of(op));
            add_operand(tokens, left, parse_operators(tokens, precedence));
            left.operands.back().end = tokens.previous().end();
        }
    }
}

/// The expression between a pair of braces in a string.
Expression parse_hole(TokenStream& outer, std::string_view text, Position at) {
    TokenStream tokens(tokenize(text, at), outer.reporter(), outer.depth());
    Expression value = parse_expression(tokens);
    if (tokens.peek().kind != Token::Kind::end) {
        tokens.fail_expecting("'}'");
    }
    return value;
}

} // namespace

bool starts_expression(const Token& token) {
    return token.kind == Token::Kind::word || token.kind == Token::Kind::number || token.kind == Token::Kind::string ||
           token.kind == Token::Kind::invalid || token.text == "(" || token.text == "[" || token.text == "-" ||
           token.text == "~";
}

Expression parse_expression(TokenStream& tokens) {
    Expression whole = parse_operators(tokens, Precedence::none);
    whole.end = tokens.previous().end();
    return whole;
}

void parse_arguments(TokenStream& tokens, Expression& call) {
    do {
        syntax::Word label;
        if (tokens.peek().kind == Token::Kind::word && tokens.peek(1).text == ":") {
            label = word_of(tokens.next());
            tokens.next();
        }
        add_operand(tokens, call, parse_expression(tokens));
        call.operands.back().label = std::move(label);
    } while (tokens.accept_on_line(",") && !tokens.at(")"));
}

void parse_bracketed_arguments(TokenStream& tokens, Expression& call) {
    const TokenStream::Nesting nesting(tokens, true);
    if (!tokens.at(")")) {
        parse_arguments(tokens, call);
    }
    tokens.expect(")");
}

syntax::Text parse_text(TokenStream& tokens) {
    const Token& token = tokens.peek();
    tokens.string("text");
    syntax::Text text{.pieces = {""}};
    const std::string_view source = token.text;
    for (std::uint32_t i = 1; i + 1 < source.size(); ++i) {
        const Position here{token.at.file, token.at.offset + i};
        if (source[i] == '\\' && unescape(source[i + 1])) {
            text.pieces.back() += source[++i];
        } else if (source[i] == '{') {
            const auto size = static_cast<std::uint32_t>(hole_size(source.substr(i)));
            if (size == 0) {
                tokens.fail(here, "this '{' has no '}'; for the brace itself, write \\{");
            }
            text.values.push_back(parse_hole(tokens, source.substr(i + 1, size - 2), {here.file, here.offset + 1}));
            text.pieces.emplace_back();
            i += size - 1;
        } else {
            text.pieces.back() += source[i];
        }
    }
    return text;
}

} // namespace tactus::content::script
