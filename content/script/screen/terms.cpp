#include "content/script/screen/terms.h"

#include "content/script/screen/screen_checker.h"
#include "content/script/syntax/parser.h"

#include <fmt/format.h>

#include <algorithm>

namespace tactus::content::ui {
namespace {

using script::int_type;
using script::Type;
using script::Value;
using script::syntax::Expression;
using sim::ValueKind;

/// A value may be spread over lines, which mean nothing in it.
std::vector<script::Token> tokens_on_one_line(std::string_view text, std::uint32_t file) {
    std::vector<script::Token> tokens = script::tokenize(text, {file, 0});
    for (script::Token& token : tokens) {
        token.starts_line = token.kind == script::Token::Kind::end;
    }
    return tokens;
}

} // namespace

TermScope::TermScope(script::Symbols& symbols, bool scripts_compiled, Interface& interface)
    : terms(interface.terms),
      code_(std::make_unique<script::ScreenCode>(symbols, scripts_compiled, interface.code, has_used_viewer)),
      checker_(std::make_unique<script::ScreenChecker>(symbols, *code_, locals)) {}

TermScope::~TermScope() = default;

void TermScope::declare(const ClientValue& value) {
    checker_->declare(value);
}

std::uint8_t TermScope::add_local(const std::string& name, sim::ValueType type) {
    const auto slot = static_cast<std::uint8_t>(locals.size());
    locals.push_back(checker_->bind(name, checker_->slot(slot, checker_->type_of(type))));
    return slot;
}

Ref TermScope::add(const Term& term) {
    terms.push_back(term);
    return static_cast<Ref>(terms.size() - 1);
}

Ref TermScope::both(Ref first, Ref second) {
    return first == none || second == none ? std::min(first, second) : add(code_->both(terms[first], terms[second]));
}

Ref TermScope::focused() {
    focused_ = focused_ == none ? add(code_->term_of(code_->ask(Question::focused, script::bool_type))) : focused_;
    return focused_;
}

Ref TermScope::disabled() {
    disabled_ = disabled_ == none ? add(code_->term_of(code_->ask(Question::disabled, script::bool_type))) : disabled_;
    return disabled_;
}

void TermScope::finish() {
    code_->finish();
}

TermParser::TermParser(TermScope& scope, const TomlValue& value, std::string_view text)
    : scope_(scope), code_(*scope.code_), checker_(*scope.checker_), file_(code_.add_source(value, text)),
      tokens_(
          std::make_unique<script::TokenStream>(tokens_on_one_line(code_.text_of(file_), file_), code_.reporter())) {}

TermParser::~TermParser() = default;

Term TermParser::fail(const std::string& message) {
    if (!std::exchange(has_failed_, true)) {
        code_.blame(file_, message);
    }
    return {};
}

Term TermParser::fail_to_find(const std::string& message) {
    has_failed_ |= !code_.is_compiling();
    return fail(message);
}

std::string_view TermParser::peek() const {
    return has_failed_ ? std::string_view() : tokens_->peek().text;
}

bool TermParser::accept(std::string_view token) {
    return !has_failed_ && tokens_->accept(token);
}

void TermParser::expect(std::string_view token) {
    if (!accept(token)) {
        fail(peek().empty() ? fmt::format("'{}' is missing at the end", token)
                            : fmt::format("expected '{}' before '{}'", token, peek()));
    }
}

std::string TermParser::name() {
    if (has_failed_ || tokens_->peek().kind != script::Token::Kind::word) {
        fail(peek().empty() ? "a name is missing at the end" : fmt::format("expected a name before '{}'", peek()));
        return {};
    }
    return std::string(tokens_->next().text);
}

bool TermParser::finish() {
    if (tokens_->peek().kind == script::Token::Kind::invalid) {
        fail(script::explain_invalid(tokens_->peek()));
    } else if (!peek().empty()) {
        fail(fmt::format("'{}' makes no sense here{}", peek(), peek() == "=" ? "; compare with '=='" : ""));
    }
    return !has_failed_;
}

/// Parses an expression, and has `check` give it its meaning. After a mistake, the value is of the error type.
template <typename Check>
Value TermParser::read(Check check) {
    Expression source;
    if (has_failed_ || !script::TokenStream::attempt([&] { source = script::parse_expression(*tokens_); }) ||
        !code_.is_compiling()) {
        code_.report_errors();
        has_failed_ = true;
        return {};
    }
    written_ = code_.text_of(file_).substr(source.start.offset, source.end - source.start.offset);
    checker_.begin();
    Value value = check(source);
    if (!code_.settle(source.start) || value.type.is_error()) {
        has_failed_ = true;
        return {};
    }
    return value;
}

Term TermParser::term_of(Value value) {
    const Term term = has_failed_ ? Term{} : code_.term_of(std::move(value));
    has_failed_ |= code_.report_errors();
    return term;
}

Term TermParser::value() {
    Value value = read([&](const Expression& source) { return checker_.check(source); });
    if (const Type type = value.type; !has_failed_ && !script::is_single(type)) {
        const std::string remedy = type == script::vec_type ? "add '.x' or '.y'"
                                   : type.length != 0
                                       ? fmt::format("write '{0}[0]' to '{0}[{1}]'", written_, type.length - 1)
                                   : type.is(ValueKind::list) ? "index it, or go over it with 'each'"
                                                              : "name one of its fields";
        return fail(fmt::format("'{}' is {}; {}", written_, checker_.describe(type), remedy));
    }
    return term_of(std::move(value));
}

Term TermParser::condition() {
    return term_of(read([&](const Expression& source) { return checker_.condition(source); }));
}

Term TermParser::number() {
    Value value = read([&](const Expression& source) { return checker_.check(source); });
    if (!has_failed_ && !value.type.is_number()) {
        return fail(fmt::format("'{}' is {}; expected a number", written_, checker_.describe(value.type)));
    }
    is_int_division_ = value.division.has_value();
    return term_of(std::move(value));
}

Value TermParser::read_as(sim::ValueType type, std::string_view what) {
    return read([&](const Expression& source) { return checker_.require(source, checker_.type_of(type), what); });
}

Term TermParser::value_of(sim::ValueType type, std::string_view what) {
    return term_of(read_as(type, what));
}

std::vector<Term> TermParser::cells_of(sim::ValueType type, std::string_view what) {
    const Value whole = read_as(type, what);
    std::vector<Term> cells;
    for (std::uint32_t cell = 0; !has_failed_ && cell < whole.type.cells(); ++cell) {
        cells.push_back(term_of(checker_.cell_of(whole, cell)));
    }
    return cells;
}

Repeat TermParser::repeat() {
    if (scope_.locals.size() + 2 > limits::locals) {
        fail(fmt::format("a widget can be inside at most {} that have 'each'", limits::locals / 2));
    }
    std::string item_name = name();
    const std::string counter_name = accept(",") ? std::exchange(item_name, name()) : "";
    expect("in");

    Repeat repeat{.slot = static_cast<std::uint8_t>(scope_.locals.size())};
    script::ScreenRange range;
    read([&](const Expression& source) {
        range = checker_.range(source, repeat.slot, tokens_->at(".."));
        return range.item;
    });
    if (accept("..")) {
        repeat.from = scope_.add(term_of(std::move(range.from)));
        repeat.to = scope_.add(value_of({ValueKind::integer}, "the end of a range"));
    } else if (!range.is_over_players) {
        repeat.from = scope_.add({});
        repeat.to = scope_.add(term_of(std::move(range.length)));
    }
    // After a mistake the names are of the error type, so that their uses are not blamed too.
    const bool is_sound = finish();
    const auto counter_slot = static_cast<std::uint8_t>(repeat.slot + (range.is_indexed ? 0 : 1));
    scope_.locals.push_back(is_sound ? checker_.bind(item_name, range.item, range.path) : checker_.bind(item_name, {}));
    scope_.locals.push_back(checker_.bind(counter_name, checker_.slot(counter_slot, int_type)));
    return repeat;
}

Ref read_condition(TermScope& scope, const TomlValue& value) {
    if (value.is_boolean()) {
        return value.boolean().value_or(false) ? none : scope.add({.type = {ValueKind::boolean}});
    }
    const std::optional<std::string> text = value.string();
    if (!text) {
        return none;
    }
    TermParser parser(scope, value, *text);
    const Term term = parser.condition();
    parser.finish();
    return scope.add(term);
}

Ref read_quantity(TermScope& scope, const TomlValue& value) {
    if (value.is_integer()) {
        return scope.add({.value = value.integer().value_or(0)});
    }
    if (value.is_number()) {
        return scope.add({.type = {ValueKind::fixed}, .value = value.fixed().value_or(sim::Fixed{}).raw});
    }
    const std::optional<std::string> text = value.string();
    if (!text) {
        return none;
    }
    TermParser parser(scope, value, *text);
    const Ref term = scope.add(parser.number());
    if (parser.finish() && parser.is_int_division()) {
        scope.int_divisions.insert(term);
    }
    return term;
}

} // namespace tactus::content::ui
