#include "content/script/syntax/parser.h"
#include "content/script/syntax/spacing.h"
#include "content/text/candidates.h"
#include "content/text/suggest.h"

#include <fmt/format.h>

namespace tactus::content::script {
namespace {

using syntax::Expression;
using syntax::Statement;
bool is_assignment(std::string_view op) {
    return op == "=" || op == "+=" || op == "-=" || op == "*=" || op == "/=" || op == "%=" || op == "&=" ||
           op == "|=" || op == "^=" || op == "<<=" || op == ">>=";
}

/// Whether `wanted` comes, outside any further brackets, before the statement or the present bracket ends.
bool comes_before_close(const TokenStream& tokens, std::size_t ahead, std::string_view wanted) {
    constexpr std::size_t farthest = 1024;
    for (int depth = 0; ahead < farthest; ++ahead) {
        const Token& token = tokens.peek(ahead);
        if (depth == 0 && token.text == wanted) {
            return true;
        }
        depth += (token.text == "(" || token.text == "[" ? 1 : 0) - (token.text == ")" || token.text == "]" ? 1 : 0);
        if (depth < 0 || (depth == 0 && token.starts_line) || token.text == ";" || token.text == "}") {
            break;
        }
    }
    return false;
}

class StatementParser {
public:
    explicit StatementParser(TokenStream& tokens) : tokens_(tokens) {}

    bool is_broken() const { return is_broken_; }

    syntax::Block block() {
        syntax::Block statements;
        if (!tokens_.braced_items([&] { statements.push_back(statement()); })) {
            is_broken_ = true;
        }
        return statements;
    }

private:
    /// A maker may name a variable or a fn `wait` or `log`. What follows the word tells which is meant.
    bool starts_with_keyword() const {
        const Token& next = tokens_.peek(1);
        const bool is_adjacent = next.at.offset == tokens_.peek().end();
        return !is_assignment(next.text) && next.text != "." && !(next.text == "[" && is_adjacent) &&
               !(next.text == "(" && tokens_.peek(2).text == ")");
    }

    Statement statement() {
        const Position at = tokens_.peek().at;
        Candidates::offer_all(tokens_.peek().text, {"let", "var", "if", "else", "switch", "while", "for", "break",
                                                    "continue", "return", "goto", "wait", "send", "log", "assert"});
        std::optional<Statement> result = starts_with_keyword() ? keyword_statement() : std::nullopt;
        if (!result) {
            result = plain_statement();
        }
        result->at = at;
        return std::move(*result);
    }

    std::optional<Statement> keyword_statement() {
        const Token& next = tokens_.peek(1);
        const bool word_follows = next.kind == Token::Kind::word && !next.starts_line;
        if (word_follows && (tokens_.at("let") || tokens_.at("var") || tokens_.at("const"))) {
            return local();
        }
        if (tokens_.accept("if")) {
            return branch();
        }
        if (tokens_.at("switch") && comes_before_close(tokens_, 1, "{")) {
            return switch_on();
        }
        if (tokens_.accept("while")) {
            return while_loop();
        }
        if (word_follows && tokens_.accept("for")) {
            return for_loop();
        }
        if (word_follows && tokens_.accept("send")) {
            return send();
        }
        if (tokens_.accept("wait")) {
            return wait();
        }
        if (tokens_.accept("assert")) {
            return parse_assertion(tokens_, "assertion failed");
        }
        if (next.kind == Token::Kind::string && tokens_.accept("log")) {
            return Statement{.kind = Statement::Kind::log, .text = parse_text(tokens_)};
        }
        return jump();
    }

    std::optional<Statement> jump() {
        Statement statement;
        if (tokens_.accept("break")) {
            statement.kind = Statement::Kind::break_loop;
        } else if (tokens_.accept("continue")) {
            statement.kind = Statement::Kind::continue_loop;
        } else if (tokens_.accept("goto")) {
            statement.kind = Statement::Kind::go_to;
            statement.word = tokens_.word("a state");
        } else if (tokens_.accept("return")) {
            statement.kind = Statement::Kind::finish;
            if (!tokens_.at_statement_end()) {
                statement.values.push_back(parse_expression(tokens_));
            }
        } else {
            return std::nullopt;
        }
        return statement;
    }

    Statement local() {
        const Statement::Kind kind = tokens_.next().text == "var" ? Statement::Kind::var : Statement::Kind::let;
        Statement statement{.kind = kind, .binding = parse_binding(tokens_)};
        if (!statement.binding.value && (kind == Statement::Kind::let || !statement.binding.type)) {
            tokens_.fail_expecting("'='");
        }
        return statement;
    }

    Expression condition() {
        Expression value = parse_expression(tokens_);
        if (tokens_.at("=")) {
            tokens_.fail(tokens_.peek().at, "'=' sets a variable; to compare, write '=='");
        }
        return value;
    }

    Statement branch() {
        Statement statement{.kind = Statement::Kind::branch};
        do {
            statement.values.push_back(condition());
            statement.blocks.push_back(block());
            if (is_assignment(tokens_.peek(1).text) || !tokens_.accept("else")) {
                return statement;
            }
        } while (tokens_.accept("if"));
        statement.blocks.push_back(block());
        return statement;
    }

    Statement switch_on() {
        tokens_.next();
        Statement statement{.kind = Statement::Kind::switch_on};
        statement.values.push_back(parse_expression(tokens_));
        bool has_else = false;
        const auto read = [&] {
            if (has_else) {
                tokens_.fail(tokens_.peek().at, "'else' is the last case of a switch");
            }
            has_else = tokens_.accept("else");
            std::optional<Expression> cases = has_else ? std::nullopt : std::optional(labels());
            statement.blocks.push_back(block()); // First, so that no labels are left without a block.
            if (cases) {
                statement.values.push_back(std::move(*cases));
            }
        };
        if (!tokens_.braced_items(read, true)) {
            is_broken_ = true;
        }
        return statement;
    }

    Expression labels() {
        Expression list{.kind = Expression::Kind::list, .start = tokens_.peek().at};
        if ((tokens_.peek().text == "case" && tokens_.peek(1).text != "{" && tokens_.peek(1).text != ",") ||
            (tokens_.peek().text == "default" && tokens_.peek(1).text == ":")) {
            tokens_.fail(list.start, "a case is written 'wand, axe { ... }', and the last can be 'else { ... }'");
        }
        do {
            list.operands.push_back(parse_expression(tokens_));
        } while (tokens_.accept(","));
        list.end = tokens_.previous().end();
        return list;
    }

    Statement while_loop() {
        Statement statement{.kind = Statement::Kind::while_loop};
        statement.values.push_back(condition());
        statement.blocks.push_back(block());
        return statement;
    }

    Statement for_loop() {
        Statement statement{.kind = Statement::Kind::for_each, .word = tokens_.word("a name")};
        if (tokens_.at(",")) {
            tokens_.fail(tokens_.peek().at, "a loop has one name; for the index, write 'for i in 0..items.length'");
        }
        tokens_.expect("in");
        statement.values.push_back(parse_expression(tokens_));
        if (tokens_.accept("..")) {
            statement.kind = Statement::Kind::for_range;
            statement.values.push_back(parse_expression(tokens_));
        }
        if (statement.kind == Statement::Kind::for_range && tokens_.accept("step")) {
            statement.values.push_back(parse_expression(tokens_));
        }
        statement.is_backwards = tokens_.accept("backwards");
        statement.blocks.push_back(block());
        return statement;
    }

    Statement wait() {
        if (tokens_.at_statement_end()) {
            tokens_.fail_expecting("a number of ticks, or 'until'");
        }
        Candidates::offer(tokens_.peek().text, "until");
        const bool is_until =
            starts_expression(tokens_.peek(1)) && !tokens_.peek(1).starts_line && tokens_.accept("until");
        Statement statement{.kind = is_until ? Statement::Kind::wait_until : Statement::Kind::wait};
        statement.values.push_back(condition());
        return statement;
    }

    Statement send() {
        Expression message{
            .kind = Expression::Kind::call, .start = tokens_.peek().at, .word = tokens_.word("a message")};
        if (tokens_.accept_on_line("(")) {
            parse_bracketed_arguments(tokens_, message);
        }
        Statement statement{.kind = Statement::Kind::send};
        statement.values.push_back(std::move(message));
        if (tokens_.accept_on_line("to")) {
            statement.values.push_back(parse_expression(tokens_));
        }
        return statement;
    }

    Statement plain_statement() {
        Statement statement;
        Expression& first = statement.values.emplace_back(parse_expression(tokens_));
        const Token& next = tokens_.peek();
        const bool is_name = first.kind == Expression::Kind::name;
        if (tokens_.at_statement_end()) {
            return statement;
        }
        if (is_assignment(next.text)) {
            statement.kind = Statement::Kind::assign;
            statement.word = {std::string(next.text), tokens_.next().at};
            statement.values.push_back(parse_expression(tokens_));
        } else if (next.kind == Token::Kind::string && (is_name || first.kind == Expression::Kind::member)) {
            first.kind = is_name ? Expression::Kind::call : Expression::Kind::method_call;
            parse_arguments(tokens_, first);
        } else if (is_name && (next.kind == Token::Kind::word || next.kind == Token::Kind::number)) {
            reject_command(first.word);
        }
        return statement;
    }

    /// For `word operand`, where the word is no keyword.
    [[noreturn]] void reject_command(const syntax::Word& word) {
        if (word.text == "log") {
            tokens_.fail(word.at, "'log' takes text, as in: log \"x is {x}\"");
        }
        if (word.text == "match") {
            tokens_.fail(word.at, "to choose by a value, write 'switch'");
        }
        if (word.text == "saved" || word.text == "private") {
            tokens_.fail(word.at,
                         fmt::format("only a variable of an object, a player or the world can be {}", word.text));
        }
        const std::string hint =
            did_you_mean(word.text, {"let", "var", "if", "while", "for", "return", "goto", "wait", "send", "assert"});
        tokens_.fail(word.at, fmt::format("no statement '{}'{}", word.text,
                                          hint.empty() ? fmt::format("; a call is written {}(...)", word.text) : hint));
    }

    TokenStream& tokens_;
    bool is_broken_ = false;
};

/// It is not spelled as a loop's range is, since that one leaves out its end.
syntax::Range parse_range(TokenStream& tokens) {
    const Token& keyword = tokens.next();
    syntax::Range range{keyword.at, parse_expression(tokens)};
    if (keyword.text != "from" || !tokens.accept("to")) {
        tokens.fail(keyword.at, "write a range as 'from 1 to 9'; it includes both ends");
    }
    range.high = parse_expression(tokens);
    return range;
}

} // namespace

syntax::TypeName parse_type(TokenStream& tokens) {
    const TokenStream::Nesting nesting(tokens);
    syntax::TypeName type{tokens.word("a type")};
    if (tokens.at("<")) {
        tokens.fail(tokens.peek().at, "a list's type is written list[int, 8], and an array's int[8]");
    }
    if (type.name.text == "list" && tokens.at("[") && comes_before_close(tokens, 1, ",")) {
        tokens.next();
        type.element.push_back(parse_type(tokens));
        tokens.expect(",");
        type.lengths.push_back(parse_expression(tokens));
        tokens.expect("]");
    }
    while (tokens.accept_on_line("[")) {
        type.lengths.push_back(parse_expression(tokens));
        tokens.expect("]");
    }
    return type;
}

syntax::Binding parse_binding(TokenStream& tokens, bool may_have_range) {
    syntax::Binding binding{tokens.word("a name")};
    if (tokens.accept(":")) {
        binding.type = parse_type(tokens);
    }
    if (tokens.continues() && (tokens.at("from") || tokens.at("in"))) {
        if (!may_have_range) {
            tokens.fail(tokens.peek().at, "only an option or a command's parameter has a range");
        }
        if (!binding.type) {
            tokens.fail(tokens.peek().at,
                        fmt::format("a range follows the type, as in '{}: int from 1 to 9'", binding.name.text));
        }
        binding.range = parse_range(tokens);
    }
    if (tokens.accept("=")) {
        binding.value = parse_expression(tokens);
    }
    return binding;
}

Statement parse_assertion(TokenStream& tokens, std::string_view failure) {
    const Position start = tokens.peek().at;
    Statement statement{.kind = Statement::Kind::assertion, .at = start};
    statement.values.push_back(parse_expression(tokens));
    if (tokens.accept_on_line(",")) {
        statement.text = parse_text(tokens);
    } else {
        const std::string& source = tokens.reporter().files()[start.file].text.text();
        statement.text.pieces.push_back(quote_expression(statement.values[0], source, tokens.previous().end()));
    }
    statement.text.pieces[0].insert(0, fmt::format("{}: ", failure));
    return statement;
}

void parse_body(TokenStream& tokens, syntax::Function& function) {
    StatementParser parser(tokens);
    function.body = parser.block();
    function.end = tokens.previous().at;
    function.is_broken = parser.is_broken() && !tokens.is_forgiving();
}

} // namespace tactus::content::script
