#include "content/script/debug/kept_scripts.h"

#include "content/script/check/code/expression_checker.h"
#include "content/script/check/code/statements.h"
#include "content/script/check/passes.h"
#include "content/script/compile.h"
#include "content/script/emit/generate.h"
#include "content/script/syntax/parser.h"

#include <algorithm>

namespace tactus::content {
namespace {

using namespace script;

sim::Variable as_variable(Symbols& symbols, const std::string& name, Type type) {
    if (type.shape != nullptr || type.is_packed()) {
        return {.name = name, .type = symbols.stored(type), .composite_cells = type.cells()};
    }
    return {.name = name, .type = type.stored(), .length = type.length, .index_enum = type.index_enum};
}

std::uint32_t utf16_column(const SourceText& text, std::uint32_t offset) {
    std::uint32_t column = 1;
    for (; offset > 0 && text.text()[offset - 1] != '\n'; --offset) {
        const auto byte = static_cast<unsigned char>(text.text()[offset - 1]);
        column += ((byte & 0xC0U) != 0x80 ? 1U : 0U) + (byte >= 0xF0 ? 1U : 0U);
    }
    return column;
}

SourceMap map_of(Symbols& symbols) {
    SourceMap map;
    sim::Program program;
    generate(symbols.routines, program, symbols.reporter, &map);
    for (std::size_t function = 0; function < map.functions.size(); ++function) {
        for (MappedStatement& statement : map.functions[function].statements) {
            const StatementScope& scope = symbols.routines[function].scopes[statement.scope];
            statement.function = scope.function;
            statement.line = {scope.at.file, static_cast<std::uint32_t>(symbols.reporter.locate(scope.at).line)};
            statement.column = utf16_column(symbols.reporter.files()[scope.at.file].text, scope.at.offset);
            for (std::size_t index = 0; index < scope.locals.size(); ++index) {
                const auto& [name, value] = scope.locals[index];
                statement.locals[index].variable = as_variable(symbols, name, value.type);
            }
        }
    }
    for (const ScriptFile& file : symbols.reporter.files()) {
        map.files.push_back({file.text.path(), file.text.text()});
    }
    map.composites = symbols.game.composites;
    return map;
}

Error first_error(Reporter& reporter) {
    const std::map<Position, std::string> errors = reporter.take_errors();
    std::string message = errors.empty() ? "this is not an expression" : errors.begin()->second;
    if (const std::size_t at = message.find("a screen can only look"); at != std::string::npos) {
        message.replace(at, std::string::npos, "the debugger can only look");
    }
    return {message};
}

std::optional<syntax::Expression> parse_alone(const std::string& text, Reporter& reporter) {
    const std::uint32_t file = reporter.add({"expression", {"", text}});
    std::vector<Token> list = tokenize(reporter.files()[file].text.text(), {file, 0});
    for (Token& token : list) {
        token.starts_line = token.kind == Token::Kind::end;
    }
    TokenStream tokens(std::move(list), reporter);
    syntax::Expression expression;
    const bool is_read = TokenStream::attempt([&] {
        expression = parse_expression(tokens);
        if (tokens.at("=")) {
            tokens.fail(tokens.peek().at, "the debugger can only look; compare with '=='");
        }
        if (tokens.peek().kind != Token::Kind::end) {
            tokens.fail_expecting("the end of the expression");
        }
    });
    return is_read ? std::optional(std::move(expression)) : std::nullopt;
}

bool needs_object(const Value& whole) {
    bool needs = false;
    for_each_value(whole, [&](const Value& value) {
        const bool has_own_form = value.kind == Value::Kind::builtin
                                      ? value.builtin->has_subject
                                      : value.kind == Value::Kind::place && value.storage == Storage::field;
        needs = needs || value.is_self() || (has_own_form && !value.has_subject);
    });
    return needs;
}

Result<CompiledExpression> compile_expression(Symbols& symbols, const ExpressionSource& source) {
    Reporter& reporter = symbols.reporter;
    const std::optional<syntax::Expression> expression = parse_alone(source.text, reporter);
    if (!expression) {
        return first_error(reporter);
    }
    const Position at = expression->start;
    const syntax::Function nothing;
    const Definition definition{.code = &nothing, .owner = source.type, .purpose = Purpose::screen};
    Routine routine{.name = "expression", .at = at, .type = source.type, .purpose = Purpose::screen, .is_packed = true};
    ExpressionChecker checker(symbols, {source.type, source.type}, routine, &definition);
    const auto add_parameter = [&](const std::string& name, Type type) {
        checker.locals().push_back({name, make_local(routine.locals++, type, at)});
        routine.parameters.push_back(type);
    };
    for (const std::uint32_t index : source.locals) {
        const auto& [name, value] = symbols.routines[source.function].scopes[source.scope].locals[index];
        add_parameter(name, value.type);
    }
    for (const ExpressionSource::Handle& handle : source.handles) {
        add_parameter(handle.name, {ValueKind::object, handle.type});
    }

    Value value = source.is_condition ? checker.condition(*expression) : checker.check(*expression);
    check_routines(symbols);
    if (reporter.has_failed() || value.type.is_error()) {
        return first_error(reporter);
    }
    if (source.type == no_index && needs_object(value)) {
        return Error{"no object is running here; name one by its label, as in Hero#1f3a09c2.x"};
    }
    const bool is_owned = value.type.kind == ValueKind::state || value.type.kind == ValueKind::action;
    CompiledExpression compiled{.function = static_cast<std::uint32_t>(symbols.routines.size()),
                                .result = as_variable(symbols, source.text, value.type),
                                .owner =
                                    is_owned && value.type.detail < Type::special ? value.type.detail : source.type};
    routine.result = value.type;
    routine.body = list_of(Step{Step::Kind::finish, at, list_of(std::move(value))});
    symbols.routines.push_back(std::move(routine));
    redirect_calls(symbols);
    check_effects(symbols);
    if (!reporter.has_failed()) {
        generate(symbols.routines, symbols.game.program, reporter);
    }
    if (reporter.has_failed()) {
        return first_error(reporter);
    }
    compiled.program = std::move(symbols.game.program);
    compiled.program.files.resize(reporter.files().size());
    compiled.composites = symbols.game.composites;
    return compiled;
}

/// Gives what was read under that name, as if it were read again.
template <typename Read>
Read read_again(const std::map<std::string, Read>& kept, const std::string& name) {
    const auto found = kept.find(name);
    return found == kept.end() ? Read() : found->second;
}

} // namespace

void KeptScripts::keep(ScriptSources& sources, const sim::Game& game) {
    has_scripts_ = true;
    blank_ = game;
    sources_ = {.files = sources.files,
                .packages = sources.packages,
                .other_texts = sources.other_texts,
                .sounds = sources.sounds,
                .effects = sources.effects,
                .palettes = sources.palettes,
                .notes_statements = true};
    sources.read_import = [this, read = sources.read_import](const std::string& name, const Location& where) {
        return imports_[name] = read(name, where);
    };
    sources.load_sheet = [this, load = sources.load_sheet](const std::string& name, const Location& where) {
        return sheets_[name] = load(name, where);
    };
    if (sources.read_package) {
        sources.read_package = [this, read = sources.read_package](const std::string& name) {
            return packages_[name] = read(name);
        };
    }
}

void KeptScripts::complete(const sim::Game& game) {
    // With these in place from the start, each name and sheet gets the number that it got before.
    blank_.names = game.names;
    blank_.animations = game.animations;
}

Result<void> KeptScripts::compile_again(const std::function<void(Symbols&)>& use) const {
    ScriptSources sources = sources_;
    sources.read_import = [&](const std::string& name, const Location&) { return read_again(imports_, name); };
    sources.load_sheet = [&](const std::string& name, const Location&) { return read_again(sheets_, name); };
    sources.read_package = [&](const std::string& name) { return read_again(packages_, name); };
    sources.compile_screens = [&](Symbols& symbols, bool has_compiled) {
        if (has_compiled) {
            use(symbols);
        }
    };
    sim::Game game = blank_;
    Diagnostics diagnostics;
    return compile_scripts(sources, game, diagnostics) ? Result<void>() : Error{diagnostics.text()};
}

Result<SourceMap> KeptScripts::map() const {
    SourceMap found;
    if (const Result<void> done = compile_again([&](Symbols& symbols) { found = map_of(symbols); }); !done) {
        return done.error();
    }
    return found;
}

Result<CompiledExpression> KeptScripts::compile(const ExpressionSource& source) const {
    Result<CompiledExpression> compiled = Error{};
    if (const Result<void> done =
            compile_again([&](Symbols& symbols) { compiled = compile_expression(symbols, source); });
        !done) {
        return done.error();
    }
    return compiled;
}

} // namespace tactus::content
