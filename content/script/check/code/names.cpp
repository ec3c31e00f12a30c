#include "content/script/check/code/expression_checker.h"
#include "content/script/index.h"
#include "content/script/syntax/habits.h"
#include "content/script/syntax/packages.h"
#include "content/text/candidates.h"

#include <fmt/format.h>

#include <algorithm>

namespace tactus::content::script {
namespace {

using syntax::Expression;
using syntax::Word;

/// `owner` is the type whose states and actions the field would hold.
std::optional<Value> find_field(const Word& name, std::uint16_t owner) {
    if (name.text == "position" || name.text == "velocity") {
        return make_field(name.text == "position" ? sim::Field::x : sim::Field::vx, vec_type, name.at);
    }
    for (std::size_t i = 0; i < sim::field_count; ++i) {
        const sim::FieldInfo& info = sim::fields()[i];
        if (info.name == name.text && info.access != sim::Access::none) {
            const bool is_owned = info.kind == ValueKind::state || info.kind == ValueKind::action;
            return make_field(static_cast<sim::Field>(i), {info.kind, is_owned ? owner : no_index}, name.at);
        }
    }
    return std::nullopt;
}

void consider_fields(Suggester& suggester) {
    for (const sim::FieldInfo& info : sim::fields()) {
        if (info.access != sim::Access::none) {
            suggester.consider(info.name);
        }
    }
    suggester.consider("position");
    suggester.consider("velocity");
}

void note_at_cursor(const Reporter& reporter, const Word& written, const std::string& name, Position declaration) {
    if (reporter.index != nullptr && Candidates::is_cursor(written.text)) {
        reporter.index->at_cursor.emplace(name, declaration);
    }
}

void consider(Suggester& suggester, const Scope& scope, const Reporter& reporter, const Word& written) {
    for (const auto& entry : scope) {
        note_at_cursor(reporter, written, entry.first, entry.second.at);
        if (!suggester.consider(entry.first)) {
            break;
        }
    }
}

} // namespace

const ExpressionChecker::Local* ExpressionChecker::find_local(std::string_view name) const {
    const auto found = std::find_if(locals_.rbegin(), locals_.rend(), [&](const Local& l) { return l.name == name; });
    return found == locals_.rend() ? nullptr : &*found;
}

const Symbol* ExpressionChecker::find_symbol(const Word& name) const {
    if (context_.scope != no_index && find(symbols_.objects[context_.scope].members, name.text) != nullptr) {
        return find(symbols_.objects[context_.instance].members, name.text);
    }
    return symbols_.find_global(name);
}

bool ExpressionChecker::is_keyword(const Expression& source, std::string_view keyword) const {
    return source.is_name(keyword) && find_local(keyword) == nullptr && find_symbol(source.word) == nullptr;
}

bool ExpressionChecker::is_known(const Expression& source) const {
    if (source.kind != Expression::Kind::name) {
        return false;
    }
    const Symbol* symbol = find_symbol(source.word);
    return find_local(source.word.text) != nullptr || (symbol != nullptr && symbol->type == no_index) ||
           find_field(source.word, no_index) || source.is_name("self") || source.is_name("match") ||
           !callees(source.word, nullptr).empty();
}

bool ExpressionChecker::is_bot() const {
    return context_.scope != no_index && game_.types[context_.scope].role == sim::Role::bot;
}

Value ExpressionChecker::self(Position at) const {
    // A bot's `self` is its avatar, whose variables are not the bot's own.
    return {.kind = Value::Kind::operation,
            .type = {ValueKind::object, is_bot() ? no_index : context_.scope},
            .at = at,
            .op = sim::Op::self};
}

Value ExpressionChecker::not_constant(const Word& name) {
    return fail(name.at,
                fmt::format("'{}' is not a constant, and this value is needed before the game runs", name.text));
}

Value ExpressionChecker::name(const Expression& source, Expectation expected) {
    const Word& word = source.word;
    const Local* local = find_local(word.text);
    const Symbol* symbol = find_symbol(word);

    // In `pressed(jump)`, the button wins over anything else called jump, unless that is a button too.
    std::optional<Value> own;
    if (local != nullptr) {
        own = local->value;
        own->at = word.at;
    }
    if (std::optional<Value> listed = game_name(word, expected.type)) {
        const bool is_stored = symbol != nullptr &&
                               (symbol->constant != nullptr || (symbol->variable != nullptr && definition_ != nullptr));
        if (!own && is_stored) {
            own = value_of(*symbol, word);
        }
        if (!own || !own->type.is(expected.type.kind)) {
            index_game_name(word, expected.type);
            return std::move(*listed);
        }
    }
    if (own) {
        if (local != nullptr) {
            index_local(word, *local);
        }
        return std::move(*own);
    }
    if (symbol != nullptr && symbol->function == nullptr) {
        return value_of(*symbol, word);
    }
    if (symbol == nullptr) {
        if (word.text == "true" || word.text == "false") {
            return make_constant(bool_type, word.text == "true" ? 1 : 0, word.at);
        }
        if (word.text == "none") {
            return make_default(none_type, word.at);
        }
        if (word.text == "Object") {
            return make_default({ValueKind::type}, word.at);
        }
        if (word.text == "self") {
            return self(word.at);
        }
        if (word.text == "match") {
            return match_handle(word);
        }
        if (std::optional<Value> field = find_field(word, no_index)) {
            return definition_ == nullptr ? not_constant(word)
                                          : checked_field(std::move(*field), self(word.at).type.detail, word);
        }
    }
    std::vector<Callee> candidates = callees(word, nullptr);
    return candidates.empty() ? unknown_name(word, expected) : apply(source, std::move(candidates), {});
}

Value ExpressionChecker::checked_field(Value field, std::uint16_t owner, const Word& name) {
    index_field(name);
    const auto id = static_cast<sim::Field>(field.id);
    if ((id != sim::Field::z && id != sim::Field::vz) || owner == Type::special ||
        symbols_.may_have_stance(owner, sim::Stance::flat) || symbols_.may_have_stance(owner, sim::Stance::upright)) {
        return field;
    }
    const std::string whose = owner == no_index ? "no object has a" : game_.types[owner].name + " has no";
    return fail(
        name.at,
        fmt::format("{} '{}'; for that, a body needs a 'height' (seen from above) or a 'lane' (seen from the side)",
                    whose, name.text));
}

/// The first of `all(Match)`.
Value ExpressionChecker::match_handle(const Word& name) {
    if (game_.match_type == no_index) {
        return fail(name.at, "this game has no 'match { }'");
    }
    Temporaries temporaries(routine_);
    return temporaries.around(
        temporaries.hold({.kind = Value::Kind::builtin,
                          .type = {ValueKind::object, game_.match_type},
                          .at = name.at,
                          .operands = list_of(make_default(object_type, name.at),
                                              make_constant({ValueKind::type}, game_.match_type, name.at)),
                          .builtin = &core_builtin("all")}));
}

Value ExpressionChecker::value_of(const Symbol& symbol, const Word& name) {
    symbols_.mention(name, symbol.at);
    if (symbol.variable != nullptr) {
        return definition_ == nullptr ? not_constant(name) : make_variable(*symbol.variable, name.at);
    }
    if (symbol.constant != nullptr) {
        return constant_value(*symbol.constant, context_.instance, name);
    }
    if (symbol.type != no_index) {
        return symbols_.require_type(name) ? make_constant({ValueKind::type, symbol.type}, symbol.type, name.at)
                                           : Value{};
    }
    if (symbol.structure != nullptr) {
        return fail(name.at, fmt::format("'{0}' is a struct; make one with {0}(...)", name.text));
    }
    const sim::EnumDef& enumeration = game_.enums[symbol.enumeration];
    if (enumeration.members.empty()) {
        return {};
    }
    return fail(name.at, fmt::format("'{0}' is an enum; name one of its members, as in {0}.{1}", name.text,
                                     enumeration.members[0]));
}

Value ExpressionChecker::constant_value(Constant& constant, std::uint16_t instance, const Word& name) {
    instance = constant.owner == no_index ? no_index : instance;
    const auto [entry, is_new] = constant.values.try_emplace(instance);
    if (is_new) {
        std::optional<Type> type;
        if (constant.overridden != nullptr) {
            type = constant_value(*constant.overridden, constant.overridden->owner, name).type;
        }
        Value value = evaluate(symbols_, {constant.owner, instance}, *constant.binding, type);
        entry->second = type ? convert(std::move(value), *type, constant.binding->name.at) : std::move(value);
    }
    if (!entry->second) {
        return fail(name.at, fmt::format("the value of '{}' depends on itself", name.text));
    }
    Value value = *entry->second;
    value.at = name.at;
    return value;
}

Value ExpressionChecker::unknown_name(const Word& name, Expectation expected) {
    if (expected.type.is_error() || is_broken_enum(expected.type)) {
        return {};
    }
    if (find(symbols_.player_members, name.text) != nullptr) {
        return fail(name.at,
                    fmt::format("'{0}' is a player's variable; write player.{0}, or name the player", name.text));
    }
    if (find(symbols_.level_members, name.text) != nullptr) {
        return fail(name.at, fmt::format("'{0}' is a level's variable; write level.{0}, or name the level", name.text));
    }
    if (const std::string_view advice = advice_for_name(name.text); !advice.empty()) {
        return fail(name.at, fmt::format("unknown name '{}'; {}", name.text, advice));
    }
    Suggester suggester(name.text);
    const std::vector<std::string_view> listed = names_of(expected.type);
    if (!did_you_mean(name.text, listed).empty() || (listed.empty() && expected.type.is(ValueKind::state))) {
        return unknown_game_name(name, expected.type);
    }
    for (const Local& local : locals_) {
        suggester.consider(local.name);
        if (local.at) {
            note_at_cursor(symbols_.reporter, name, local.name, *local.at);
        }
    }
    if (context_.scope != no_index) {
        consider(suggester, symbols_.objects[context_.scope].members, symbols_.reporter, name);
    }
    consider(suggester, symbols_.globals, symbols_.reporter, name);
    consider(suggester, symbols_.standard, symbols_.reporter, name);
    if (!listed.empty() && suggester.best().empty() && !Candidates::is_cursor(name.text)) {
        return unknown_game_name(name, expected.type);
    }
    consider_fields(suggester);
    for (const sim::Builtin* builtin : all_builtins()) {
        suggester.consider(builtin->name);
    }
    for (const std::string_view keyword :
         {"true", "false", "none", "self", "match", "in_state", "text", "pick", "sample", "shuffle", "stream"}) {
        suggester.consider(keyword);
    }
    std::string hint = suggester.hint();
    const ValueKind kind = expected.type.kind;
    if (kind == ValueKind::action || kind == ValueKind::level || kind == ValueKind::name || kind == ValueKind::text) {
        hint = hint.empty() ? fmt::format("; did you mean \"{}\", in quotes?", name.text) : hint;
    } else if (std::ranges::find(symbols_.unimported, name.text) != symbols_.unimported.end()) {
        hint = "; the standard library has one, so add 'import std'";
    } else if (context_.scope != no_index && symbols_.objects[context_.scope].find_state(name.text)) {
        hint = fmt::format("; for the state, write 'goto {0}' or 'state == {0}'", name.text);
    }
    return fail(name.at, fmt::format("unknown name '{}'{}", name.text, hint));
}

/// `Mood.calm`, `Tile.hazard` or `Hero.SPEED`. Nothing if `owner` is not the name of a type.
std::optional<Value> ExpressionChecker::qualified_name(const Word& owner, const Word& name) {
    const Symbol* symbol = find_symbol(owner);
    std::optional<Type> type = symbol == nullptr ? find_basic_type(owner.text) : std::nullopt;
    if (symbol != nullptr) {
        symbols_.mention(owner, symbol->at);
    }
    if (symbol != nullptr && symbol->type != no_index) {
        const Scope& members = symbols_.objects[symbol->type].members;
        const Symbol* found = find(members, name.text);
        if (found != nullptr && found->constant != nullptr) {
            symbols_.mention(name, found->at);
            return constant_value(*found->constant, symbol->type, name);
        }
        Suggester suggester(name.text);
        for (const auto& [spelling, known] : members) {
            if (known.constant != nullptr) {
                note_at_cursor(symbols_.reporter, name, spelling, known.at);
                suggester.consider(spelling);
            }
        }
        return fail(name.at, fmt::format("the type {} has no constant '{}'{}", owner.text, name.text,
                                         found == nullptr ? suggester.hint() : "; this needs one of its objects"));
    }
    if (symbol != nullptr && symbol->enumeration != no_index) {
        type = Type{ValueKind::enumeration, symbol->enumeration};
    }
    if (!type) {
        return std::nullopt;
    }
    if (type->is(ValueKind::level)) {
        return string(name, {*type});
    }
    std::optional<Value> value = game_name(name, *type);
    if (!value && type->is(ValueKind::enumeration) && name.text == "length") {
        return make_constant(int_type, std::ssize(game_.enums[type->detail].members), name.at);
    }
    return value ? std::move(*value) : unknown_game_name(name, *type);
}

/// A variable or a field of an object, or a variable of a player or a level. It does not have its subject yet.
std::optional<Value> ExpressionChecker::stored_member(const Value& subject, const Word& name) {
    const Type type = subject.type;
    const bool is_typed = type.is(ValueKind::object) && type.detail < Type::special;
    if (is_typed || type.is(ValueKind::player)) {
        const Symbol* symbol = is_typed
                                   ? find(symbols_.objects[type.detail].members, name.text)
                                   : find(symbols_.player_members, full_name(symbols_.reporter, name.text, name.at));
        if (symbol != nullptr && symbol->variable != nullptr) {
            return value_of(*symbol, name);
        }
    }
    if (const Symbol* symbol = type.is(ValueKind::level)
                                   ? find(symbols_.level_members, full_name(symbols_.reporter, name.text, name.at))
                                   : nullptr) {
        return value_of(*symbol, name);
    }
    if (!type.is(ValueKind::object)) {
        return std::nullopt;
    }
    std::optional<Value> field = find_field(name, subject.is_self() ? no_index : std::min(type.detail, Type::special));
    return field ? std::optional(checked_field(std::move(*field), type.detail, name)) : std::nullopt;
}

Value ExpressionChecker::member(const Expression& source) {
    const Expression& owner = source.operands[0];
    const Word& word = source.word;
    if (is_keyword(owner, "super")) {
        return call_parent(source);
    }
    if (owner.kind == Expression::Kind::name && find_local(owner.word.text) == nullptr) {
        if (std::optional<Value> value = qualified_name(owner.word, word)) {
            return std::move(*value);
        }
    }
    Value subject = check(owner);
    if (subject.type.is_error()) {
        return {};
    }
    if (subject.type == vec_type && (word.text == "x" || word.text == "y")) {
        return component(std::move(subject), word.text == "x" ? 0 : 1, fixed_type);
    }
    if (std::optional<Value> part = part_named(subject, word)) {
        return std::move(*part);
    }
    if (std::optional<Value> place = stored_member(subject, word)) {
        return place->type.is_error() ? Value{} : with_subject(std::move(*place), std::move(subject));
    }
    return call_on(std::move(subject), source);
}

Value ExpressionChecker::unknown_member(Type type, const Word& name) {
    Suggester suggester(name.text);
    const std::string missing = fmt::format("{} has no '{}'", symbols_.describe(type), name.text);
    if (type.is(ValueKind::object) && type != none_type) {
        for (std::uint16_t index = 0; index < symbols_.type_count(); ++index) {
            const Symbol* symbol = find(symbols_.objects[index].members, name.text);
            const std::string& owner = game_.types[index].name;
            if (symbol == nullptr || !sim::derives_from(game_, index, type.detail) ||
                game_.types[index].role == sim::Role::bot) {
                continue;
            }
            if (symbol->constant != nullptr) {
                return fail(name.at,
                            fmt::format("'{0}' is a constant; write {1}.{0}, or make it a var", name.text, owner));
            }
            return fail(name.at, fmt::format("{0}, though {1} has; write (... as {1}).{2}", missing, owner, name.text));
        }
        if (type.detail != no_index) {
            consider(suggester, symbols_.objects[type.detail].members, symbols_.reporter, name);
        }
        consider_fields(suggester);
        Candidates::offer(name.text, "in_state");
    } else if (type.is(ValueKind::player)) {
        consider(suggester, symbols_.player_members, symbols_.reporter, name);
    } else if (type.is(ValueKind::level)) {
        consider(suggester, symbols_.level_members, symbols_.reporter, name);
        if (suggester.best().empty() && !Candidates::is_cursor(name.text)) {
            return fail(name.at, fmt::format("{0}; to read a map's property, declare it, as in 'level var {1} = 0'",
                                             missing, name.text));
        }
    } else if (type == vec_type) {
        Candidates::offer_all(name.text, {"x", "y"});
    } else if (type.is(ValueKind::string)) {
        Candidates::offer_all(name.text, {"length", "capacity"});
    } else if (type.length != 0) {
        Candidates::offer_all(name.text, {"length", "contains", "index_of", "sort", "pick", "sample", "shuffle"});
        return fail(name.at,
                    missing + "; an array has a 'length', and contains, index_of, sort, pick, sample and shuffle");
    } else if (type.is(ValueKind::list)) {
        for (const std::string_view method : {"length", "capacity", "push", "pop", "insert", "remove", "clear",
                                              "contains", "index_of", "sort", "pick", "sample", "shuffle"}) {
            suggester.consider(method);
        }
    } else if (type.is(ValueKind::structure)) {
        for (const Shape::Field& field : type.shape->fields) {
            suggester.consider(field.name);
        }
    } else if (type.is(ValueKind::enumeration)) {
        for (const syntax::Binding& column : symbols_.enums[type.detail].source->columns) {
            suggester.consider(column.name.text);
        }
    } else if (type.is(ValueKind::tile)) {
        for (const std::string_view property : names_for_role("property").value_or(std::vector<std::string_view>{})) {
            suggester.consider(property);
        }
    }
    for (const sim::Builtin* builtin : all_builtins()) {
        if (type.is(builtin->parameters[0].kind) || (builtin->has_subject && type.is(ValueKind::object))) {
            suggester.consider(builtin->name);
        }
    }
    if (Candidates::is_cursor(name.text)) { // A fn can be called on its first argument.
        for (const auto& [spelling, symbol] : symbols_.globals) {
            const Definition* function = symbol.function;
            if (function != nullptr && !function->signature.parameters.empty() &&
                converts(type, function->signature.parameters[0].type)) {
                note_at_cursor(symbols_.reporter, name, spelling, symbol.at);
                suggester.consider(spelling);
            }
        }
    }
    const bool is_declared = type.is(ValueKind::structure) || type.is(ValueKind::enumeration);
    if (const std::string spelled = is_declared ? symbols_.spell(type) : "";
        spelled.find('.') != std::string::npos && suggester.best().empty()) {
        return fail(name.at, fmt::format("{}; a package's fn has its name in front, as in {}.{}(...)", missing,
                                         spelled.substr(0, spelled.find('.')), name.text));
    }
    const bool has_length = type.is(ValueKind::list) || type.is(ValueKind::string);
    const std::string_view advice = has_length ? advice_for_member(name.text) : "";
    return fail(name.at, advice.empty() ? missing + suggester.hint() : fmt::format("{}; {}", missing, advice));
}

} // namespace tactus::content::script
