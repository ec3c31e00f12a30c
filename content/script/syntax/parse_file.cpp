#include "content/script/syntax/parser.h"
#include "content/text/suggest.h"

#include <fmt/format.h>

namespace tactus::content::script {
namespace {

/// Reports a brace without a partner, which would otherwise make errors of all that follows it. Where the
/// indentation shows which one it is, that one is blamed.
bool braces_match(const std::vector<Token>& tokens, Reporter& reporter) {
    struct Open {
        Position at;
        int indent = 0;
    };
    std::vector<Open> open;
    std::optional<Position> unclosed;
    std::optional<Position> stray;
    int indent = 0;
    for (const Token& token : tokens) {
        if (token.starts_line) {
            indent = reporter.locate(token.at).column;
        }
        if (token.text == "{") {
            open.push_back({token.at, indent});
        } else if (token.text == "}") {
            if (open.empty()) {
                reporter.error(stray.value_or(token.at), "this '}' has no '{'");
                return false;
            }
            if (token.starts_line && indent < open.back().indent && !unclosed) {
                unclosed = open.back().at;
            }
            if (indent > open.back().indent && !stray) {
                stray = token.at;
            }
            open.pop_back();
        }
    }
    if (!open.empty()) {
        reporter.error(unclosed.value_or(open.back().at), "this '{' has no '}'");
    }
    return open.empty();
}

/// Adds the closing braces that the indentation calls for, and drops those that it does not.
std::vector<Token> balance_braces(const std::vector<Token>& tokens, const Reporter& reporter) {
    std::vector<Token> balanced;
    std::vector<int> open; // The indent of each one's line.
    int indent = 0;
    for (const Token& token : tokens) {
        const bool is_end = token.kind == Token::Kind::end;
        const bool continues = token.text == "and" || token.text == "or" || token.text == "{" ||
                               (!balanced.empty() && balanced.back().text == "," && token.text != "}");
        if (is_end || (token.starts_line && !continues)) {
            indent = is_end ? 0 : reporter.locate(token.at).column;
            for (; !open.empty() && open.back() >= indent + (token.text == "}" ? 1 : 0); open.pop_back()) {
                balanced.push_back({Token::Kind::symbol, "}", token.at, true});
            }
        }
        if (token.text == "{") {
            open.push_back(indent);
        } else if (token.text == "}") {
            if (open.empty() || open.back() < indent) {
                continue;
            }
            open.pop_back();
        }
        balanced.push_back(token);
    }
    return balanced;
}

class FileParser {
public:
    explicit FileParser(TokenStream& tokens) : tokens_(tokens) {}

    syntax::File file() {
        note(tokens_.items([&] { declaration(); }));
        return std::move(file_);
    }

private:
    void note(bool is_whole) { file_.is_incomplete = file_.is_incomplete || !is_whole; }

    [[noreturn]] void reject(std::string_view place, std::initializer_list<std::string_view> keywords) {
        const Token& token = tokens_.peek();
        std::string hint = did_you_mean(token.text, keywords);
        if (hint.empty()) {
            for (const std::string_view keyword : keywords) {
                hint += fmt::format("{} {}", hint.empty() ? "; expected one of:" : ",", keyword);
            }
        }
        tokens_.fail(token.at, fmt::format("unexpected '{}' {}{}", token.text, place, hint));
    }

    void declaration() {
        if (tokens_.accept("import")) {
            if (tokens_.accept("std")) {
                file_.imports_standard = true;
            } else if (tokens_.continues() && tokens_.peek().kind == Token::Kind::word) {
                tokens_.next(); // A package, which Packages::load() finds.
            } else {
                file_.imports.push_back(tokens_.string("'std', a package, or a file's path"));
            }
        } else if (tokens_.accept("layers")) {
            do {
                file_.layers.push_back(tokens_.word("a layer's name"));
            } while (tokens_.accept(","));
        } else if (tokens_.accept("const")) {
            file_.constants.push_back(constant());
        } else if (tokens_.accept("enum")) {
            file_.enums.push_back(enumeration());
        } else if (tokens_.accept("struct")) {
            syntax::Struct& declared = file_.structs.emplace_back(syntax::Struct{tokens_.word("the struct's name")});
            note(tokens_.braced_items([&] { declared.fields.push_back(field()); }, true));
        } else if (tokens_.accept("message")) {
            file_.messages.push_back({tokens_.word("the message's name"), parameters()});
        } else if (tokens_.accept("command")) {
            file_.messages.push_back(
                {.name = tokens_.word("the command's name"), .parameters = parameters(true), .is_command = true});
        } else if (tokens_.accept("option")) {
            file_.world_variables.push_back(typed_binding(true));
            file_.world_variables.back().is_option = true;
        } else if (tokens_.accept("fn")) {
            file_.functions.push_back(function());
        } else if (tokens_.at("object") || tokens_.at("bot") || tokens_.at("match")) {
            file_.objects.push_back(object());
        } else if (tokens_.at("world") || tokens_.at("player") || tokens_.at("level") || at_variable()) {
            global_variable();
        } else {
            reject("at the top level", {"object", "match", "bot", "fn", "const", "enum", "struct", "message", "command",
                                        "option", "world", "player", "level", "saved", "private", "layers", "import"});
        }
    }

    syntax::Binding field() {
        const Token& first = tokens_.peek();
        const bool word_follows = tokens_.peek(1).kind == Token::Kind::word && !tokens_.peek(1).starts_line;
        if (word_follows && tokens_.at("fn")) {
            tokens_.fail(first.at, "a struct's fn goes outside it, and takes the struct as its first parameter");
        }
        if (word_follows && (tokens_.at("var") || tokens_.at("let"))) {
            tokens_.fail(first.at, fmt::format("a field needs no '{}', as in: count: int = 1", first.text));
        }
        return typed_binding(false);
    }

    syntax::Enum enumeration() {
        syntax::Enum declared{.name = tokens_.word("the enum's name"), .columns = parameters()};
        if (tokens_.accept("from")) {
            declared.table = tokens_.string("a CSV file's path");
            return declared;
        }
        const auto read = [&] {
            syntax::Expression member{.kind = syntax::Expression::Kind::call,
                                      .start = tokens_.peek().at,
                                      .word = tokens_.word("a member's name")};
            if (tokens_.accept_on_line("(")) {
                parse_bracketed_arguments(tokens_, member);
            }
            if (tokens_.at("=")) {
                tokens_.fail(tokens_.peek().at,
                             "a member's values go in columns, as in: enum Coin(worth: int) { gold(10), iron(1) }");
            }
            declared.members.push_back(std::move(member));
        };
        note(tokens_.braced_items(read, true));
        return declared;
    }

    struct Qualifiers {
        bool is_private = false;
        bool is_saved = false;
    };

    bool at_variable() const { return tokens_.at("var") || tokens_.at("private") || tokens_.at("saved"); }

    Qualifiers qualifiers(Qualifiers given) {
        while (tokens_.at("private") || tokens_.at("saved")) {
            (tokens_.next().text == "saved" ? given.is_saved : given.is_private) = true;
        }
        return given;
    }

    void global_variable() {
        const Qualifiers given = qualifiers({});
        if (tokens_.at("option")) {
            tokens_.fail(tokens_.previous().at, fmt::format("an option cannot be {}; copy it to a 'world var' that is",
                                                            tokens_.previous().text));
        }
        if (tokens_.accept("level")) {
            file_.level_variables.push_back(variable(given));
            return;
        }
        const bool of_world = tokens_.accept("world");
        if (!of_world && !tokens_.accept("player")) {
            tokens_.fail(tokens_.peek().at, "a variable outside an object is a 'world var' or a 'player var'");
        }
        (of_world ? file_.world_variables : file_.player_variables).push_back(variable(given));
    }

    syntax::Binding variable(Qualifiers given) {
        given = qualifiers(given);
        tokens_.expect("var");
        syntax::Binding binding = typed_binding(false);
        binding.is_private = given.is_private;
        binding.is_saved = given.is_saved;
        return binding;
    }

    syntax::Binding typed_binding(bool may_have_range) {
        syntax::Binding binding = parse_binding(tokens_, may_have_range);
        if (!binding.type && !binding.value) {
            tokens_.fail_expecting("': type' or '= value'");
        }
        return binding;
    }

    syntax::Binding constant() {
        syntax::Binding binding = parse_binding(tokens_);
        if (!binding.value) {
            tokens_.fail_expecting("'='");
        }
        return binding;
    }

    std::vector<syntax::Binding> parameters(bool may_have_ranges = false) {
        std::vector<syntax::Binding> list;
        if (tokens_.accept_on_line("(")) {
            const TokenStream::Nesting nesting(tokens_, true);
            while (!tokens_.at(")")) {
                list.push_back(parse_binding(tokens_, may_have_ranges));
                if (!tokens_.accept(",")) {
                    break;
                }
            }
            tokens_.expect(")");
        }
        return list;
    }

    syntax::Function function() {
        syntax::Function declared{tokens_.word("the fn's name"), parameters()};
        if (tokens_.accept("->")) {
            declared.result = parse_type(tokens_);
        }
        parse_body(tokens_, declared);
        return declared;
    }

    syntax::Object object() {
        const Token& keyword = tokens_.next();
        syntax::Object declared;
        if (keyword.text == "match") {
            declared.role = sim::Role::match;
            declared.name = {"Match", keyword.at};
        } else {
            declared.role = keyword.text == "bot" ? sim::Role::bot : sim::Role::object;
            declared.name = tokens_.word("a name");
            if (tokens_.accept(":")) {
                declared.parent = tokens_.word("the parent's name");
            }
        }
        note(tokens_.braced_items([&] { member(declared); }));
        return declared;
    }

    void reject_second(bool has_one) {
        const Token& keyword = tokens_.previous();
        if (has_one) {
            tokens_.fail(keyword.at, fmt::format("there is already a '{}' here", keyword.text));
        }
    }

    void member(syntax::Object& object) {
        if (tokens_.accept("sheet")) {
            reject_second(static_cast<bool>(object.sheet));
            object.sheet = tokens_.string("the sheet's path");
        } else if (tokens_.accept("start")) {
            reject_second(static_cast<bool>(object.start));
            object.start = tokens_.word("a state");
        } else if (object.role == sim::Role::bot && tokens_.accept("difficulty")) {
            reject_second(static_cast<bool>(object.difficulty));
            object.difficulty = tokens_.word("a word, such as 'easy'");
        } else if (tokens_.accept("body")) {
            reject_second(object.body.has_value());
            object.body = {tokens_.previous().at, options()};
        } else if (at_variable()) {
            object.variables.push_back(variable({}));
        } else if (tokens_.accept("const")) {
            object.constants.push_back(constant());
        } else if (tokens_.accept("fn")) {
            object.functions.push_back(function());
        } else if (tokens_.accept("state")) {
            object.states.push_back(state());
        } else if (tokens_.at("command") || tokens_.at("option") || tokens_.at("message")) {
            tokens_.fail(tokens_.peek().at,
                         fmt::format("'{}' belongs at the top level, outside every object", tokens_.peek().text));
        } else if (at_block()) {
            tokens_.fail(tokens_.peek().at,
                         fmt::format("'{0}' belongs in a state: state Main {{ {0} {{ ... }} }}", tokens_.peek().text));
        } else if (!reaction(object)) {
            reject("in an object", {"state", "on", "var", "saved", "private", "const", "fn", "sheet", "body", "attack",
                                    "allow", "invariant", "start"});
        }
    }

    bool at_block() const {
        return tokens_.at("enter") || tokens_.at("tick") || tokens_.at("exit") || tokens_.at("run");
    }

    syntax::State state() {
        syntax::State declared;
        declared.name = tokens_.word("the state's name");
        if (tokens_.accept(":")) {
            declared.parent = tokens_.word("the parent state's name");
        }
        note(tokens_.braced_items([&] {
            if (at_block()) {
                syntax::Function block{tokens_.word("a block")};
                parse_body(tokens_, block);
                declared.blocks.push_back(std::move(block));
            } else if (tokens_.at("pauses")) {
                declared.pauses = tokens_.word("pauses");
                for (bool has_more = tokens_.accept("except"); has_more; has_more = tokens_.accept(",")) {
                    declared.unpaused.push_back(tokens_.word("an object type"));
                }
            } else if (!reaction(declared)) {
                reject("in a state", {"enter", "tick", "exit", "run", "on", "allow", "attack", "invariant", "pauses"});
            }
        }));
        return declared;
    }

    bool reaction(syntax::Reactions& owner) {
        if (tokens_.at("on") || tokens_.at("allow")) {
            owner.handlers.push_back(handler());
        } else if (tokens_.at("invariant")) {
            syntax::Handler invariant{.kind = syntax::Handler::Kind::invariant,
                                      .function = {tokens_.word("invariant")}};
            invariant.function.body.push_back(parse_assertion(tokens_, "invariant broken"));
            invariant.function.end = invariant.function.name.at;
            owner.handlers.push_back(std::move(invariant));
        } else if (tokens_.accept("attack")) {
            syntax::Attack attack{.box = {.at = tokens_.previous().at}, .is_body = tokens_.accept("body")};
            if (!attack.is_body && !tokens_.at("{")) {
                attack.box = tokens_.string("'{', 'body', or a box's name");
            }
            attack.options = options();
            owner.attacks.push_back(std::move(attack));
        } else {
            return false;
        }
        return true;
    }

    syntax::Handler handler() {
        syntax::Handler declared{tokens_.next().text == "on" ? syntax::Handler::Kind::on
                                                             : syntax::Handler::Kind::allow};
        declared.function.name = tokens_.word("an event");
        if (tokens_.peek().kind == Token::Kind::string) {
            declared.filter = tokens_.string("a name");
        } else if (tokens_.continues() && tokens_.peek().kind == Token::Kind::word) {
            declared.filter = tokens_.word("a name");
        }
        declared.function.parameters = parameters();
        parse_body(tokens_, declared.function);
        return declared;
    }

    std::vector<syntax::Option> options() {
        std::vector<syntax::Option> list;
        const auto read = [&] {
            syntax::Option option{tokens_.word("an option")};
            if (tokens_.at("=") || tokens_.at(":")) {
                tokens_.fail(tokens_.peek().at, fmt::format("the value follows '{}' with no '{}' between them",
                                                            option.name.text, tokens_.peek().text));
            }
            if (!tokens_.at_statement_end() && !tokens_.at(",")) {
                option.value = parse_expression(tokens_);
            }
            list.push_back(std::move(option));
        };
        tokens_.braced_items(read, true);
        return list;
    }

    TokenStream& tokens_;
    syntax::File file_;
};

} // namespace

syntax::File parse_file(std::uint32_t file, Reporter& reporter) {
    std::vector<Token> all = tokenize(reporter.files()[file].text.text(), {file, 0});
    const bool is_balanced = braces_match(all, reporter);
    const Reporter::Silence silence(reporter, !is_balanced);
    if (!is_balanced && reporter.index != nullptr) {
        all = balance_braces(all, reporter);
    }
    TokenStream tokens(std::move(all), reporter);
    syntax::File parsed = FileParser(tokens).file();
    parsed.is_incomplete = parsed.is_incomplete || !is_balanced;
    return parsed;
}

} // namespace tactus::content::script
