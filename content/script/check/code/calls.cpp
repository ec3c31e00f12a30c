#include "content/script/check/code/expression_checker.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

namespace tactus::content::script {
namespace {

using syntax::Expression;
using syntax::Word;

Signature signature_of(const sim::Builtin& builtin, bool takes_subject) {
    Signature signature{.result = {builtin.result}};
    if (takes_subject) {
        signature.parameters.push_back({"", object_type});
    }
    for (const sim::Parameter& parameter : builtin.used_parameters()) {
        Parameter& added = signature.parameters.emplace_back(Parameter{std::string(parameter.name), {parameter.kind}});
        if (parameter.fallback) {
            added.fallback = make_constant(added.type, *parameter.fallback, {});
        }
    }
    return signature;
}

/// Whether what it means depends on the parameter, and it is cheap to try against several.
bool needs_parameter(const Expression& source) {
    if (source.kind == Expression::Kind::list) {
        return std::ranges::all_of(source.operands,
                                   [](const Expression& e) { return e.kind == Expression::Kind::name; });
    }
    return source.kind == Expression::Kind::name || source.kind == Expression::Kind::string;
}

/// Whether its values mean something only to one type.
bool is_owned(Type type) {
    return type.kind == ValueKind::action || type.kind == ValueKind::state;
}

/// A binary search among ascending `types`, each of which has its outcome.
Value choose_by_type(const Value& type, std::span<const std::uint16_t> types, std::span<Value> outcomes) {
    if (types.size() == 1) {
        return std::move(outcomes[0]);
    }
    const std::size_t half = types.size() / 2;
    return make_choice(make_operation(sim::Op::less, bool_type, type, make_constant(int_type, types[half], type.at)),
                       choose_by_type(type, types.first(half), outcomes.first(half)),
                       choose_by_type(type, types.subspan(half), outcomes.subspan(half)));
}

bool is_within(const ObjectInfo& object, std::uint16_t state, std::uint16_t ancestor) {
    while (state != ancestor && state != no_index) {
        state = object.states[state].parent;
    }
    return state == ancestor;
}

} // namespace

std::vector<const sim::Builtin*> all_builtins() {
    std::vector<const sim::Builtin*> all;
    for (const sim::BuiltinGroup& group : sim::builtin_groups()) {
        for (const sim::Builtin& builtin : group.builtins) {
            all.push_back(&builtin);
        }
    }
    return all;
}

const sim::Builtin& core_builtin(std::string_view name) {
    const std::vector<const sim::Builtin*> all = all_builtins();
    const auto found = std::ranges::find(all, name, &sim::Builtin::name);
    TACTUS_ASSERT(found != all.end());
    return **found;
}

std::vector<ExpressionChecker::Argument> ExpressionChecker::arguments_of(const Expression& source,
                                                                         std::optional<Value> receiver) {
    std::vector<Argument> given;
    given.reserve(source.operands.size());
    for (const Expression& operand : source.operands) {
        given.push_back({&operand});
    }
    if (receiver) {
        given[0].value = std::move(receiver);
    }
    return given;
}

/// Variables do not hide what is called, so `let distance = distance(other)` works.
std::vector<ExpressionChecker::Callee> ExpressionChecker::callees(const Word& name, const Value* receiver) const {
    const auto accepts_receiver = [&](const Signature& signature) {
        return receiver == nullptr ||
               (!signature.parameters.empty() && converts(receiver->type, signature.parameters[0].type));
    };
    for (const Symbol* symbol : {find_symbol(name), symbols_.find_global(name), find(symbols_.standard, name.text)}) {
        if (symbol != nullptr && symbol->function != nullptr && accepts_receiver(symbol->function->signature)) {
            return {{.signature = symbol->function->signature, .function = symbol->function}};
        }
    }
    std::vector<Callee> found;
    for (const sim::Builtin* builtin : all_builtins()) {
        if (builtin->name == name.text) {
            const bool takes_subject =
                receiver != nullptr && builtin->has_subject && receiver->type.is(ValueKind::object);
            Signature signature = signature_of(*builtin, takes_subject);
            if (accepts_receiver(signature)) {
                found.push_back({std::move(signature), builtin, nullptr, takes_subject});
            }
        }
    }
    // `other.destroy()` concerns the other, even if `destroy(other)` is listed first.
    std::ranges::stable_partition(found, &Callee::takes_subject);
    return found;
}

Value ExpressionChecker::call(const Expression& source) {
    const Word& word = source.word;
    std::vector<Callee> candidates = callees(word, nullptr);
    if (candidates.empty() || candidates[0].function == nullptr) {
        const Symbol* symbol = symbols_.find_global(word);
        if (symbol != nullptr && symbol->structure != nullptr) {
            symbols_.mention(word, symbol->at);
            return construct(source, *symbol->structure);
        }
        if (symbol != nullptr && symbol->enumeration != no_index && candidates.empty()) {
            symbols_.mention(word, symbol->at);
            return member_at(source, symbol->enumeration);
        }
        if (std::optional<Value> drawn = chance_call(source)) {
            return std::move(*drawn);
        }
        if (word.text == "super") {
            return call_parent(source);
        }
        if (word.text == "in_state") {
            return in_state(self(word.at), word, source.operands);
        }
        if (word.text == "int" || word.text == "fixed" || word.text == "vec") {
            return conversion(source);
        }
        if (word.text == "text") {
            return text_call(source);
        }
    }
    if (!candidates.empty()) {
        return apply(source, std::move(candidates), arguments_of(source));
    }
    if (word.text == "log") {
        return fail(word.at, "'log' takes no brackets, as in: log \"x is {x}\"");
    }
    if (std::ranges::find(game_.messages, word.text) != game_.messages.end()) {
        return fail(word.at, fmt::format("'{0}' is a message; write 'send {0}(...) to target'", word.text));
    }
    if (is_known({.kind = Expression::Kind::name, .word = word}) || find_symbol(word) != nullptr) {
        return fail(word.at, fmt::format("'{}' is not a fn, so it takes no brackets", word.text));
    }
    return unknown_name(word, {});
}

Value ExpressionChecker::method_call(const Expression& source) {
    if (is_keyword(source.operands[0], "super")) {
        return call_parent(source);
    }
    Value receiver = check(source.operands[0]);
    return receiver.type.is_error() ? Value{} : call_on(std::move(receiver), source);
}

Value ExpressionChecker::call_on(Value receiver, const Expression& source) {
    const Word& word = source.word;
    const Symbol* own = receiver.is_self() ? find_symbol(word) : nullptr;
    if (own != nullptr && own->function != nullptr && own->function->owner != no_index) {
        std::vector<Argument> given = arguments_of(source);
        given.erase(given.begin());
        return apply(source, {{.signature = own->function->signature, .function = own->function}}, std::move(given));
    }
    if (receiver.type.is(ValueKind::object) && receiver.type.detail < Type::special) {
        const Symbol* member = find(symbols_.objects[receiver.type.detail].members, word.text);
        if (member != nullptr && member->function != nullptr) {
            return call_member(std::move(receiver), source, *member->function);
        }
    }
    std::vector<Callee> candidates = callees(word, &receiver);
    if (!candidates.empty()) {
        return apply(source, std::move(candidates), arguments_of(source, std::move(receiver)));
    }
    if (std::optional<Value> result = collection_method(receiver, source)) {
        return std::move(*result);
    }
    if (word.text == "in_state" && receiver.type.is(ValueKind::object)) {
        return in_state(std::move(receiver), word, std::span(source.operands).subspan(1));
    }
    if (receiver.type.is(ValueKind::tile) && source.kind == Expression::Kind::member) {
        const std::vector<std::string_view> known = *names_for_role("property");
        if (std::ranges::find(known, word.text) != known.end()) {
            const sim::Builtin& property = core_builtin("property");
            return invoke({signature_of(property, false), &property}, source,
                          list_of(std::move(receiver), string(word, {})));
        }
    }
    const Type type = receiver.type;
    if (stored_member(receiver, word) || part_named(receiver, word)) {
        return fail(word.at, fmt::format("'{}' is not a fn, so it takes no brackets", word.text));
    }
    return unknown_member(type, word);
}

Value ExpressionChecker::call_member(Value receiver, const Expression& source, const Definition& function) {
    const Word& word = source.word;
    const Signature& signature = function.signature;
    const std::uint16_t owner = receiver.type.detail;
    if (definition_ == nullptr) {
        return not_constant(word);
    }
    if (is_owned(signature.result) || std::ranges::any_of(signature.parameters, is_owned, &Parameter::type)) {
        return fail(word.at, fmt::format("only {}'s own code can call '{}', as it takes or gives a State or an Action",
                                         game_.types[owner].name, word.text));
    }
    std::vector<Argument> given = arguments_of(source);
    given.erase(given.begin());
    const Callee callee{.signature = signature, .function = &function};
    index_call(word, {&callee, 1}, given);
    std::optional<std::vector<Value>> operands = pass(callee, word, given);
    if (!operands) {
        return {};
    }
    Temporaries temporaries(routine_);
    operands->insert(operands->begin(), std::move(receiver));
    for (auto operand = operands->begin(); operand != operands->end(); ++operand) {
        const bool may_stay =
            operand->type.is_large() && std::none_of(operand + 1, operands->end(), may_change_variables);
        *operand = may_stay ? temporaries.pin(std::move(*operand)) : temporaries.hold(std::move(*operand));
    }
    const Value type =
        temporaries.hold(with_subject(make_field(sim::Field::type, int_type, word.at), operands->front()));
    std::vector<Value> calls;
    const std::vector<std::uint16_t> family = symbols_.family(owner);
    calls.reserve(family.size());
    for (const std::uint16_t member : family) {
        const Definition& version = *find(symbols_.objects[member].members, word.text)->function;
        if (waits(symbols_, version, member)) {
            return fail(word.at,
                        fmt::format("'{}' waits, which an object can only do for itself; send the object a message",
                                    word.text));
        }
        calls.push_back({.kind = Value::Kind::call,
                         .type = signature.result,
                         .at = word.at,
                         .operands = *operands,
                         .id = symbols_.instantiate(version, member),
                         .has_subject = true});
    }
    return temporaries.around(choose_by_type(type, family, calls));
}

bool ExpressionChecker::is_super_call(const Expression& source) const {
    return source.kind == Expression::Kind::call && source.word.text == "super" &&
           callees(source.word, nullptr).empty();
}

/// `super(...)`, `super.name` or `super.name(...)`.
Value ExpressionChecker::call_parent(const Expression& source) {
    const std::uint16_t parent = context_.scope == no_index ? no_index : game_.types[context_.scope].parent;
    if (parent == no_index || definition_ == nullptr) {
        return fail(source.start, "'super' is for the code of a type that has a parent");
    }
    const Definition* target = definition_->overridden;
    std::vector<Argument> given = arguments_of(source);
    if (source.kind != Expression::Kind::call) {
        const Scope& members = symbols_.objects[parent].members;
        const Symbol* symbol = find(members, source.word.text);
        if (symbol == nullptr || symbol->function == nullptr) {
            std::vector<std::string_view> known;
            for (const auto& [name, member] : members) {
                if (member.function != nullptr) {
                    known.emplace_back(name);
                }
            }
            return fail(source.word.at,
                        game_.types[parent].name + " has " + missing_name("fn", source.word.text, known));
        }
        target = symbol->function;
        given.erase(given.begin());
    } else if (target == nullptr) {
        return fail(source.start,
                    fmt::format("{} has no '{}' for this to call", game_.types[parent].name, definition_->name));
    } else if (definition_->is_run) {
        return fail(source.start, "in a 'run' block, 'super()' is a statement of its own, with no arguments");
    } else if (given.empty()) {
        for (std::size_t i = 0; i < definition_->signature.parameters.size(); ++i) {
            given.push_back({&source, locals_[i].value});
            given.back().value->at = source.start;
        }
    }
    return apply(source, {{.signature = target->signature, .function = target}}, std::move(given));
}

Value ExpressionChecker::conversion(const Expression& source) {
    const std::string& to = source.word.text;
    if (to == "vec" || source.operands.size() != 1) {
        return fail(source.start, to == "vec" ? "a vec is written (x, y)" : fmt::format("{}(...) takes one value", to));
    }
    Value value = check(source.operands[0]);
    if (value.type.is(ValueKind::boolean) || value.type.is(ValueKind::enumeration)) {
        value.type = int_type;
    }
    if (to == "int") {
        value.division.reset();
    }
    if (value.type == fixed_type && to == "int") {
        return make_operation(sim::Op::to_int, int_type, std::move(value));
    }
    return convert(std::move(value), to == "int" ? int_type : fixed_type, source.operands[0].start);
}

Value ExpressionChecker::in_state(Value subject, const Word& name, std::span<const Expression> given) {
    if (given.size() != 1 || given[0].kind != Expression::Kind::name) {
        return fail(name.at, "in_state takes the name of one state");
    }
    const bool is_own = subject.is_self();
    const Type type{ValueKind::state, is_own ? no_index : std::min(subject.type.detail, Type::special)};
    const std::optional<Value> wanted = game_name(given[0].word, type);
    if (!wanted) {
        return unknown_game_name(given[0].word, type);
    }
    Temporaries temporaries(routine_);
    const Value handle = is_own ? std::move(subject) : temporaries.hold(std::move(subject));
    const Value state = temporaries.hold(with_subject(make_field(sim::Field::state, type, name.at), handle));

    // The states that a child type adds count too, but their indices mean something else in its siblings.
    const std::uint16_t owner = is_own ? context_.instance : type.detail;
    std::vector<Value> tests;
    for (const std::uint16_t member : is_own ? std::vector{owner} : symbols_.family(owner)) {
        const ObjectInfo& object = symbols_.objects[member];
        const std::size_t first = member == owner ? 0 : symbols_.objects[game_.types[member].parent].states.size();
        const auto count = static_cast<std::uint16_t>(object.states.size());
        for (auto index = static_cast<std::uint16_t>(first); index < count; ++index) {
            if (is_within(object, index, static_cast<std::uint16_t>(wanted->cells[0]))) {
                Value test = make_operation(sim::Op::equal, bool_type, state, make_constant(type, index, name.at));
                tests.push_back(member == owner
                                    ? std::move(test)
                                    : make_logical(Value::Kind::all,
                                                   list_of(std::move(test), make_type_test(handle, member)), name.at));
            }
        }
    }
    return temporaries.around(make_logical(Value::Kind::any, std::move(tests), name.at));
}

/// The argument for each parameter, or null where it is left out.
std::optional<std::vector<ExpressionChecker::Argument*>>
ExpressionChecker::match(const Word& name, const Signature& signature, std::vector<Argument>& given) {
    const std::vector<Parameter>& parameters = signature.parameters;
    const auto reject = [&](Position at, const std::string& problem) {
        fail(at, fmt::format("{}; it is {}", problem, symbols_.usage(name.text, signature)));
        return std::nullopt;
    };
    std::vector<Argument*> matched(parameters.size());
    std::size_t next = 0;
    for (Argument& argument : given) {
        const Word& label = argument.source->label;
        if (label) {
            next = static_cast<std::size_t>(std::ranges::find(parameters, label.text, &Parameter::name) -
                                            parameters.begin());
        }
        if (next >= parameters.size()) {
            return label ? reject(label.at, fmt::format("'{}' has no parameter '{}'", name.text, label.text))
                         : reject(argument.source->start, fmt::format("too many arguments for '{}'", name.text));
        }
        if (matched[next] != nullptr) {
            return reject(argument.source->start, fmt::format("'{}' is given twice", parameters[next].name));
        }
        matched[next++] = &argument;
    }
    for (std::size_t i = 0; i < parameters.size(); ++i) {
        if (matched[i] == nullptr && !parameters[i].fallback) {
            return reject(name.at, fmt::format("'{}' needs its '{}'", name.text, parameters[i].name));
        }
    }
    return matched;
}

Expectation ExpressionChecker::expectation(const Callee& callee, std::size_t parameter,
                                           const std::vector<Argument>& given) const {
    const Parameter& wanted = callee.signature.parameters[parameter];
    Expectation expected{wanted.type, wanted.name};
    if (is_owned(wanted.type) && callee.takes_subject && !given[0].value->is_self()) {
        expected.type.detail = std::min(given[0].value->type.detail, Type::special);
    }
    // A maker's parameter may be called `effect` and mean something else.
    if (callee.builtin == nullptr &&
        !(callee.function != nullptr && callee.function->code->name.at.file == symbols_.standard_file)) {
        expected.role = {};
    }
    return expected;
}

/// How many arguments have the wrong type. Nothing if their number or names are wrong.
std::optional<int> ExpressionChecker::misfits(const Callee& callee, const Word& name, std::vector<Argument>& given) {
    std::optional<std::vector<Argument*>> matched;
    {
        const Reporter::Silence silence(symbols_.reporter);
        matched = match(name, callee.signature, given);
    }
    if (!matched) {
        return std::nullopt;
    }
    int count = 0;
    for (std::size_t i = 0; i < matched->size(); ++i) {
        Argument* argument = (*matched)[i];
        if (argument == nullptr) {
            continue;
        }
        const Expectation expected = expectation(callee, i, given);
        const ValueKind kind = expected.type.kind;
        if (!argument->value && !needs_parameter(*argument->source)) {
            argument->value = check(*argument->source, expected);
        }
        bool is_right = false;
        if (argument->value) {
            is_right = converts(argument->value->type, expected.type);
        } else if (argument->source->kind == Expression::Kind::string) {
            is_right = kind == ValueKind::action || kind == ValueKind::level || kind == ValueKind::name ||
                       kind == ValueKind::text;
        } else {
            const Reporter::Silence silence(symbols_.reporter);
            const Type type = check(*argument->source, expected).type;
            is_right = !type.is_error() && converts(type, expected.type);
        }
        count += is_right ? 0 : 1;
    }
    return count;
}

std::optional<std::vector<Value>> ExpressionChecker::pass(const Callee& callee, const Word& name,
                                                          std::vector<Argument>& given) {
    const std::optional<std::vector<Argument*>> matched = match(name, callee.signature, given);
    if (!matched) {
        index_arguments(callee, given);
        return std::nullopt;
    }
    std::vector<Expectation> expectations;
    expectations.reserve(matched->size());
    for (std::size_t i = 0; i < matched->size(); ++i) {
        expectations.push_back(expectation(callee, i, given));
    }
    std::vector<Value> values;
    for (std::size_t i = 0; i < matched->size(); ++i) {
        if (Argument* argument = (*matched)[i]) {
            Value value = argument->value ? std::move(*argument->value) : check(*argument->source, expectations[i]);
            values.push_back(convert(std::move(value), expectations[i].type, argument->source->start));
        } else {
            values.push_back(*callee.signature.parameters[i].fallback);
        }
    }
    if (std::ranges::any_of(values, [](const Value& value) { return value.type.is_error(); })) {
        return std::nullopt;
    }
    return values;
}

std::optional<std::vector<Value>> ExpressionChecker::arguments(const Expression& call, const Signature& signature) {
    std::vector<Argument> given = arguments_of(call);
    const Callee callee{signature};
    index_call(call.word, {&callee, 1}, given);
    return pass(callee, call.word, given);
}

Value ExpressionChecker::apply(const Expression& source, std::vector<Callee> candidates, std::vector<Argument> given) {
    const Word& word = source.word;
    index_call(word, candidates, given);
    if (definition_ == nullptr &&
        (candidates[0].builtin == nullptr || candidates[0].builtin->effect != sim::Effect::pure)) {
        return not_constant(word);
    }
    // If none fits, the nearest is blamed; of equals the last, which is the most general.
    const Callee* chosen = candidates.size() == 1 ? candidates.data() : nullptr;
    int fewest = chosen != nullptr ? 0 : std::numeric_limits<int>::max();
    for (const Callee& candidate : candidates) {
        if (const std::optional<int> count = fewest == 0 ? std::nullopt : misfits(candidate, word, given);
            count && *count <= fewest) {
            chosen = &candidate;
            fewest = *count;
        }
    }
    if (chosen == nullptr) {
        std::string forms;
        for (const Callee& callee : candidates) {
            index_arguments(callee, given);
            forms += (forms.empty() ? "" : " or ") + symbols_.usage(word.text, callee.signature);
        }
        return fail(word.at, fmt::format("these arguments do not fit '{}'; it is {}", word.text, forms));
    }
    index_callee(word, *chosen);
    std::optional<std::vector<Value>> values = pass(*chosen, word, given);
    return values ? invoke(*chosen, source, std::move(*values)) : Value{};
}

Value ExpressionChecker::invoke(const Callee& callee, const Expression& source, std::vector<Value> values) {
    Value value{.kind = Value::Kind::call,
                .type = callee.signature.result,
                .at = source.word.at,
                .operands = std::move(values)};
    if (callee.function != nullptr) {
        if (waits(symbols_, *callee.function, context_.instance) &&
            (waiting_call_.first != &source || waiting_call_.second != callee.function)) {
            const bool may_wait =
                definition_->is_run || (definition_->is_fn && waits(symbols_, *definition_, context_.instance));
            return fail(
                value.at,
                fmt::format(may_wait
                                ? fmt::runtime("'{0}' waits, so its call is a statement, or the whole value in one "
                                               "such as: let result = {0}(...)")
                                : fmt::runtime(
                                      "'{0}' waits, so only a state's 'run' block, or a fn that it calls, can call it"),
                            callee.function->name));
        }
        value.id = symbols_.instantiate(*callee.function, context_.instance);
        return value;
    }
    const sim::Builtin& builtin = *callee.builtin;
    if (builtin.is_sequence && &source != sequence_) {
        return fail(value.at, fmt::format("'{0}' gives many values; write 'for each in {0}(...)'", builtin.name));
    }
    value.kind = Value::Kind::builtin;
    value.builtin = &builtin;
    value.has_subject = callee.takes_subject && !value.operands[0].is_self();
    if (callee.takes_subject && !value.has_subject) {
        value.operands.erase(value.operands.begin());
    }
    for (const Value& operand : value.operands) {
        if (operand.type.is(ValueKind::type) && builtin.result == ValueKind::object) {
            value.type.detail = operand.type.detail;
        }
    }
    routine_.plays = routine_.plays || (builtin.name == "play" && !value.has_subject);
    std::optional<Value> folded = fold_builtin(value, symbols_.game.rules);
    if (!folded && !is_dead_) {
        return fail(value.at, fmt::format("the result of '{}' is {}too large to fit", builtin.name,
                                          builtin.name == "pow" || builtin.name == "log2" ? "undefined, or " : ""));
    }
    return folded ? std::move(*folded) : std::move(value);
}

} // namespace tactus::content::script
