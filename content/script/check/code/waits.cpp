#include "content/script/check/code/statement_checker.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace tactus::content::script {
namespace {

using sim::Op;
using syntax::Expression;
using syntax::Statement;

/// What a statement may call that waits: all of it, or the whole of the value that it stores or returns.
const Expression* call_in(const Statement& source) {
    const Expression* value = source.binding.value ? &*source.binding.value : nullptr;
    const bool stands_alone = source.kind == Statement::Kind::evaluate;
    if ((stands_alone || source.kind == Statement::Kind::assign || source.kind == Statement::Kind::finish) &&
        !source.values.empty()) {
        value = &source.values.back();
    }
    if (value == nullptr) {
        return nullptr;
    }
    const bool has_brackets = value->kind == Expression::Kind::call || value->kind == Expression::Kind::method_call;
    const bool is_bare = value->kind == Expression::Kind::name || value->kind == Expression::Kind::member;
    return has_brackets || (stands_alone && is_bare) ? value : nullptr;
}

/// The fn that a call names. It goes by the name alone, as this is needed before the code around it is checked.
const Definition* called_fn(const Symbols& symbols, const Definition& caller, std::uint16_t instance,
                            const Expression& call) {
    const std::string& name = call.word.text;
    const bool has_receiver = call.kind == Expression::Kind::method_call || call.kind == Expression::Kind::member;
    if (caller.owner != no_index) {
        const std::uint16_t parent = symbols.game.types[caller.owner].parent;
        if (has_receiver && call.operands[0].is_name("super") && parent != no_index) {
            const Symbol* inherited = find(symbols.objects[parent].members, name);
            return inherited != nullptr ? inherited->function : nullptr;
        }
        if (name == "super" && !has_receiver) {
            return caller.overridden;
        }
        const Symbol* member = find(symbols.objects[caller.owner].members, name);
        if (member != nullptr && member->function != nullptr) {
            return find(symbols.objects[instance].members, name)->function;
        }
    }
    const Symbol* global = symbols.find_global(call.word);
    return global != nullptr ? global->function : nullptr;
}

bool statement_waits(Symbols& symbols, const Definition& caller, std::uint16_t instance, const Statement& source) {
    if (source.kind == Statement::Kind::wait || source.kind == Statement::Kind::wait_until) {
        return true;
    }
    const Expression* call = call_in(source);
    if (const Definition* function = call != nullptr ? called_fn(symbols, caller, instance, *call) : nullptr) {
        return function->is_run || waits(symbols, *function, instance);
    }
    return std::ranges::any_of(source.blocks, [&](const syntax::Block& inner) {
        return std::ranges::any_of(
            inner, [&](const Statement& each) { return statement_waits(symbols, caller, instance, each); });
    });
}

} // namespace

bool waits(Symbols& symbols, const Definition& function, std::uint16_t instance) {
    if (!function.is_fn || symbols.depth >= Symbols::max_depth) {
        return false;
    }
    instance = function.owner == no_index ? no_index : instance;
    const auto [entry, is_new] = symbols.waiting.try_emplace({&function, instance}, false);
    if (is_new) {
        ++symbols.depth;
        entry->second = std::ranges::any_of(function.code->body, [&](const Statement& each) {
            return statement_waits(symbols, function, instance, each);
        });
        --symbols.depth;
    }
    return entry->second;
}

Step StatementChecker::inherited_run(const Statement& source) {
    if (std::exchange(has_inherited_run_, true)) {
        values_.fail(source.at, "a 'run' block has 'super()' in one place; to repeat it, use a loop");
        return group(source.at, {});
    }
    StatementChecker parent(symbols_, *definition_.overridden, routine_, this);
    const syntax::Function& code = *definition_.overridden->code;
    Steps steps = code.is_broken ? Steps{} : parent.block(code.body);
    return {.kind = Step::Kind::inlined, .at = source.at, .blocks = list_of(std::move(steps))};
}

Value StatementChecker::position(Position at) {
    return hidden("", int_type, at);
}

Steps StatementChecker::suspend(Position at, Steps first_tick, Steps each_tick, Value is_waiting) {
    const std::uint32_t number = ++routine_.resume_points;
    Steps steps =
        list_of(make_assignment(position(at), make_constant(int_type, number, at)), group(at, std::move(first_tick)),
                Step{.kind = Step::Kind::resume_point, .at = at, .id = number}, group(at, std::move(each_tick)));
    steps.push_back(make_if(std::move(is_waiting), list_of(Step{Step::Kind::finish, at})));
    // With no position, a fault further on ends the sequence, and does not repeat a part of it every tick.
    steps.push_back(make_assignment(position(at), make_default(int_type, at)));
    return steps;
}

Step StatementChecker::wait(const Statement& source) {
    const Position at = source.at;
    if (!may_wait()) {
        values_.fail(at, "'wait' only works in a state's 'run' block, or in a fn that one calls");
        return group(at, {});
    }
    if (source.kind == Statement::Kind::wait_until) {
        return group(at, suspend(at, {}, {}, make_not(values_.condition(source.values[0]))));
    }
    const Value timer = hidden(".ticks", int_type, at);
    const Value is_waiting = make_operation(Op::less, bool_type, make_default(int_type, at), timer);
    Steps steps = list_of(make_assignment(timer, values_.require(source.values[0], {int_type})));
    steps.push_back(make_if(is_waiting, suspend(at, list_of(Step{Step::Kind::finish, at}),
                                                list_of(make_assignment(timer, plus(timer, -1))), is_waiting)));
    return group(at, std::move(steps));
}

bool StatementChecker::may_wait() const {
    return run_ != nullptr || is_only_checking_;
}

bool StatementChecker::waits_in(const Statement& source) const {
    return may_wait() && statement_waits(symbols_, definition_, routine_.type, source);
}

Value StatementChecker::hidden(const std::string& suffix, Type type, Position at) {
    if (run_ != nullptr) {
        return make_variable(symbols_.hidden_variable(routine_.type, run_->name + suffix, type), at);
    }
    Value place = make_local(routine_.locals++, type, at);
    place.is_writable = true;
    return place;
}

bool StatementChecker::add_waiting_call(const Statement& source, Steps& steps) {
    const Expression* call = may_wait() ? call_in(source) : nullptr;
    const Definition* function = call != nullptr ? called_fn(symbols_, definition_, routine_.type, *call) : nullptr;
    if (function == nullptr || !waits(symbols_, *function, routine_.type)) {
        return true;
    }
    Value value = values_.check_waiting(*call, *function);
    if (value.kind == Value::Kind::call && value.id == symbols_.instantiate(*function, routine_.type)) {
        value = inline_call(*function, std::move(value), steps);
        if (source.kind == Statement::Kind::evaluate) {
            return false;
        }
    }
    values_.substitute(*call, std::move(value));
    return true;
}

Value StatementChecker::inline_call(const Definition& function, Value call, Steps& steps) {
    constexpr int most_calls = 1024;
    constexpr std::size_t deepest = 16;
    const Position at = call.at;
    if (is_only_checking_ || function.code->is_broken) {
        return hidden(".result", call.type, at);
    }
    std::size_t depth = 0;
    for (const StatementChecker* outer = this; outer != nullptr; outer = outer->caller_, ++depth) {
        if (&outer->definition_ == &function) {
            return values_.fail(at, fmt::format("'{}' waits, so it cannot call itself; use a loop", function.name));
        }
    }
    if (depth > deepest || ++counts_->calls > most_calls) {
        return values_.fail(at, fmt::format("a 'run' block can have {} calls of fns that wait, {} inside each other",
                                            most_calls, deepest));
    }
    StatementChecker callee(symbols_, function, routine_, this);
    for (std::size_t i = 0; i < call.operands.size(); ++i) {
        const Parameter& parameter = function.signature.parameters[i];
        call.operands[i].type = parameter.type;
        callee.add_local({parameter.name, keep(parameter.name, std::move(call.operands[i]), true, steps)},
                         function.code->parameters[i].name.at);
    }
    callee.result_ =
        call.type == Type{} ? Value{.type = {}} : hidden(fmt::format(".{}.result", counts_->kept++), call.type, at);
    const bool plays = routine_.plays; // As with any other fn, its `play` leaves the state's own action be.
    steps.push_back({.kind = Step::Kind::inlined,
                     .at = at,
                     .blocks = list_of(callee.block(function.code->body)),
                     .id = call.id + 1});
    routine_.plays = plays;
    return std::move(callee.result_);
}

} // namespace tactus::content::script
