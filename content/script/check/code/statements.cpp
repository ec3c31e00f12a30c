#include "content/script/check/code/statements.h"

#include "content/script/check/code/log_values.h"
#include "content/script/check/code/statement_checker.h"
#include "content/script/index.h"
#include "content/script/syntax/packages.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace tactus::content::script {
namespace {

using sim::Op;
using syntax::Expression;

bool breaks(const Steps& steps) {
    return std::ranges::any_of(steps, [](const Step& step) {
        return step.kind == Step::Kind::break_loop ||
               (step.kind != Step::Kind::loop && std::ranges::any_of(step.blocks, breaks));
    });
}

/// Whether running these can reach their end.
bool can_complete(const Steps& steps) {
    return std::ranges::all_of(steps, [](const Step& step) {
        switch (step.kind) {
        case Step::Kind::block:
        case Step::Kind::branch:
            return step.blocks.size() == step.values.size() || std::ranges::any_of(step.blocks, can_complete);
        case Step::Kind::loop:
            return !step.values[0].is_constant() || step.values[0].cells[0] == 0 || breaks(step.blocks[1]);
        default:
            return step.kind != Step::Kind::finish && step.kind != Step::Kind::leave &&
                   step.kind != Step::Kind::go_to && step.kind != Step::Kind::fail;
        }
    });
}

/// Whether it is such as `if COUNT == 0 { return }`, where that holds.
bool always_leaves(const Step& step) {
    if (step.kind != Step::Kind::branch || !step.values[0].is_always(true)) {
        return false;
    }
    const Steps& steps = step.blocks[0];
    return !can_complete(steps) || breaks(steps) ||
           std::ranges::count(steps, Step::Kind::continue_loop, &Step::kind) != 0;
}

/// Whether it is worth evaluating for what it does. A call on another object is a choice among calls.
bool acts(const Value& value) {
    if (value.kind == Value::Kind::bind || value.kind == Value::Kind::choice) {
        return std::ranges::all_of(std::span(value.operands).subspan(1), acts);
    }
    if (value.kind == Value::Kind::intrinsic) {
        return std::ranges::any_of(value.operands,
                                   [](const Value& it) { return it.kind == Value::Kind::reference && it.is_writable; });
    }
    return value.kind == Value::Kind::call ||
           (value.kind == Value::Kind::builtin && value.builtin->effect >= sim::Effect::draws_random);
}

bool is_in_list(const Value& place) {
    return (place.kind == Value::Kind::checked_index && place.operands.size() > 1) ||
           std::ranges::any_of(place.operands, is_in_list);
}

/// Whether a `send` has too few arguments for a command, as one written for a bot has.
bool lacks_player(const Expression& call, const Signature& signature) {
    return std::ssize(call.operands) <
           std::ranges::count_if(signature.parameters, [](const Parameter& parameter) { return !parameter.fallback; });
}

} // namespace

StatementChecker::StatementChecker(Symbols& symbols, const Definition& definition, Routine& routine,
                                   StatementChecker* caller)
    : symbols_(symbols), definition_(definition), routine_(routine),
      values_(symbols, {definition.owner, definition.owner == no_index ? no_index : routine.type}, routine,
              &definition),
      caller_(caller), run_(definition.is_run ? &definition : nullptr),
      is_only_checking_(caller == nullptr && waits(symbols, definition, routine.type)), counts_(&own_counts_) {
    if (caller != nullptr) {
        run_ = caller->run_;
        counts_ = caller->counts_;
    }
}

void StatementChecker::check() {
    const syntax::Function& code = *definition_.code;
    for (const Parameter& parameter : definition_.signature.parameters) {
        const bool is_named = routine_.parameters.size() < code.parameters.size();
        Value local = make_local(routine_.locals++, parameter.type, code.name.at);
        local.is_writable = true;
        add_local({is_named ? parameter.name : "", std::move(local)},
                  is_named ? code.parameters[routine_.parameters.size()].name.at : code.name.at);
        routine_.parameters.push_back(parameter.type);
    }
    if (code.is_broken) {
        return;
    }
    Steps body = block(code.body);
    if (routine_.resume_points > 0) {
        body.insert(body.begin(), Step{Step::Kind::resume, code.name.at, list_of(position(code.name.at))});
    }
    if (routine_.result != Type{} && !routine_.result.is_error() && can_complete(body)) {
        values_.fail(code.end, fmt::format("'{}' can get here without returning {}", code.name.text,
                                           symbols_.describe(routine_.result)));
    }
    if (is_only_checking_) {
        routine_.resume_points = 0;
    } else {
        routine_.body = std::move(body);
    }
}

Steps StatementChecker::block(const syntax::Block& source) {
    const std::size_t outer = values_.locals().size();
    auto waits_ahead = std::ranges::count_if(source, [&](const Statement& each) { return waits_in(each); });
    Steps steps;
    bool is_dead = false;
    for (const Statement& each : source) {
        const ExpressionChecker::DeadCode dead(values_, is_dead);
        waits_ahead -= waits_in(each) ? 1 : 0;
        if (symbols_.sources.notes_statements) {
            steps.push_back(note_statement(each.at));
        }
        if (!add_waiting_call(each, steps)) {
            continue;
        }
        if (each.kind == Statement::Kind::let || each.kind == Statement::Kind::var) {
            local(each, outer, waits_ahead > 0, steps);
        } else {
            steps.push_back(statement(each));
            is_dead = is_dead || always_leaves(steps.back());
        }
    }
    values_.locals().resize(outer);
    return steps;
}

Step StatementChecker::note_statement(Position at) {
    StatementScope scope{.at = at, .function = definition_.name, .parameters = routine_.parameters.size()};
    for (const ExpressionChecker::Local& each : values_.locals()) {
        std::erase_if(scope.locals, [&](const auto& outer) { return outer.first == each.name; });
        if (!each.name.empty()) {
            scope.locals.emplace_back(each.name, each.value);
        }
    }
    routine_.scopes.push_back(std::move(scope));
    return {.kind = Step::Kind::statement, .at = at, .id = static_cast<std::uint32_t>(routine_.scopes.size() - 1)};
}

Step StatementChecker::statement(const Statement& source) {
    switch (source.kind) {
    case Statement::Kind::assign:
        return assignment(source);
    case Statement::Kind::evaluate:
        return evaluation(source);
    case Statement::Kind::branch:
        return branch(source);
    case Statement::Kind::switch_on:
        return switch_on(source);
    case Statement::Kind::while_loop: {
        Value test = values_.condition(source.values[0]);
        return loop(source.at, {}, std::move(test), loop_body(source, {}), {});
    }
    case Statement::Kind::for_range:
        return range_loop(source);
    case Statement::Kind::for_each:
        return each_loop(source);
    case Statement::Kind::break_loop:
    case Statement::Kind::continue_loop:
        if (loops_ == 0) {
            values_.fail(source.at, "this is not inside a loop");
        }
        return {source.kind == Statement::Kind::break_loop ? Step::Kind::break_loop : Step::Kind::continue_loop,
                source.at};
    case Statement::Kind::finish:
        return finish(source);
    case Statement::Kind::go_to:
        return {.kind = Step::Kind::go_to, .at = source.at, .id = values_.require_state(source.word).value_or(0)};
    case Statement::Kind::wait:
    case Statement::Kind::wait_until: {
        Step step = wait(source);
        step.quotes = {{source.values[0].start, source.values[0].end, source.kind == Statement::Kind::wait}};
        return step;
    }
    case Statement::Kind::send:
        return send(source);
    case Statement::Kind::log:
        return report(Step::Kind::log, source);
    default: {
        TACTUS_ASSERT(source.kind == Statement::Kind::assertion);
        Value failed = make_not(values_.condition(source.values[0]));
        Step reported = report(Step::Kind::fail, source);
        return failed.is_constant() && failed.cells[0] != 0 ? std::move(reported)
                                                            : make_if(std::move(failed), list_of(std::move(reported)));
    }
    }
}

Step StatementChecker::group(Position at, Steps steps) {
    return {.kind = Step::Kind::block, .at = at, .blocks = list_of(std::move(steps))};
}

Value StatementChecker::keep(const std::string& name, Value value, bool outlives_wait, Steps& steps) {
    const Position at = value.at;
    if (outlives_wait && run_ != nullptr) {
        Value place = hidden(fmt::format(".{}.{}", counts_->kept++, name), value.type, at);
        steps.push_back(make_assignment(place, std::move(value)));
        return place;
    }
    Value place = make_local(routine_.locals++, value.type, at);
    place.is_writable = true;
    steps.push_back({.kind = Step::Kind::declare, .at = at, .values = list_of(std::move(value)), .id = place.id});
    return place;
}

ExpressionChecker::Local StatementChecker::read_only(const std::string& name, Value value) {
    value.is_writable = false;
    return {name, std::move(value)};
}

void StatementChecker::local(const Statement& source, std::size_t block_start, bool outlives_wait, Steps& steps) {
    const syntax::Word& name = source.binding.name;
    Value value = values_.initial_value(source.binding);
    std::vector<ExpressionChecker::Local>& locals = values_.locals();
    if (std::ranges::count(std::span(locals).subspan(block_start), name.text, &ExpressionChecker::Local::name) != 0) {
        values_.fail(name.at, fmt::format("there is already a '{}' in this block", name.text));
    }
    value.type = source.kind == Statement::Kind::var ? value.type.widened() : value.type;
    if (source.kind == Statement::Kind::var || !value.is_constant()) {
        value = keep(name.text, std::move(value), outlives_wait, steps);
    }
    add_local(source.kind == Statement::Kind::var ? ExpressionChecker::Local{name.text, std::move(value), true}
                                                  : read_only(name.text, std::move(value)),
              name.at);
}

Step StatementChecker::assignment(const Statement& source) {
    Temporaries temporaries(routine_);
    Value target = values_.check(source.values[0]);
    const bool is_writable = values_.require_writable(target, source.values[0]);
    target = temporaries.unwrap(std::move(target));
    const std::string_view op = std::string_view(source.word.text).substr(0, source.word.text.size() - 1);
    Value value = values_.check(source.values[1], {is_writable ? target.type : error_type});
    if (is_in_list(target) && may_change_variables(value)) { // The index is checked against the length that it leaves.
        value = temporaries.hold(std::move(value));
    }
    if (!op.empty() && is_writable) {
        for (Value& part : target.operands) {
            part = temporaries.hold(std::move(part));
        }
        value = op.find_first_of("&|^<>") == 0 ? values_.bit_operation(op, target, std::move(value), source.word.at)
                                               : values_.arithmetic(op[0], target, std::move(value), source.word.at);
    }
    if (is_writable && target.type == int_type && value.type == fixed_type &&
        source.values[0].kind == Expression::Kind::name && target.storage != Storage::field) {
        values_.fail(source.values[1].start,
                     fmt::format("'{0}' is an int, and this is a fixed; declare '{0}: fixed', or drop the fraction "
                                 "with int(...)",
                                 source.values[0].word.text));
    }
    value = values_.convert(std::move(value), is_writable ? target.type : error_type, source.values[1].start);
    values_.check_palettes(target, value);
    return temporaries.around(make_assignment(std::move(target), std::move(value)));
}

Step StatementChecker::evaluation(const Statement& source) {
    const Expression& expression = source.values[0];
    if (definition_.is_run && definition_.overridden != nullptr && expression.operands.empty() &&
        values_.is_super_call(expression)) {
        return inherited_run(source);
    }
    Value value = values_.check_statement(expression);
    if (!acts(value) && !value.type.is_error() && value.type != Type{}) {
        const bool compares = expression.kind == Expression::Kind::binary && expression.word.text == "==";
        values_.fail(source.at, compares ? "this compares and does nothing; to set a variable, write '='"
                                         : "this gives a value, and nothing uses it");
    }
    return {Step::Kind::evaluate, source.at, list_of(std::move(value))};
}

Step StatementChecker::branch(const Statement& source) {
    Step step{Step::Kind::branch, source.at};
    const std::size_t outer = values_.locals().size();
    bool is_decided = false;
    for (std::size_t i = 0; i < source.blocks.size(); ++i) {
        const ExpressionChecker::DeadCode passed_over(values_, is_decided);
        bool is_ruled_out = false;
        if (i < source.values.size()) {
            step.values.push_back(values_.condition(source.values[i]));
            step.quotes.push_back({source.values[i].start, source.values[i].end});
            values_.narrow(source.values[i]);
            is_decided = is_decided || step.values.back().is_always(true);
            is_ruled_out = step.values.back().is_always(false);
        }
        const ExpressionChecker::DeadCode ruled_out(values_, is_ruled_out);
        step.blocks.push_back(block(source.blocks[i]));
        values_.locals().resize(outer);
    }
    return step;
}

Step StatementChecker::finish(const Statement& source) {
    Step step{caller_ != nullptr ? Step::Kind::leave : Step::Kind::finish, source.at};
    const Type result = definition_.signature.result;
    if (source.values.empty()) {
        if (result != Type{} && !result.is_error()) {
            values_.fail(source.at, fmt::format("this must return {}", symbols_.describe(result)));
        }
    } else if (result == Type{}) {
        values_.fail(
            source.values[0].start,
            fmt::format("'{}' returns nothing; a fn declares its result with '-> type'", definition_.code->name.text));
    } else {
        step.values.push_back(result == bool_type ? values_.condition(source.values[0])
                                                  : values_.require(source.values[0], {result}));
        if (caller_ != nullptr) {
            Step store = make_assignment(result_, std::move(step.values[0]));
            return group(source.at, list_of(std::move(store), Step{Step::Kind::leave, source.at}));
        }
    }
    return step;
}

Step StatementChecker::send(const Statement& source) {
    const Expression& call = source.values[0];
    const std::vector<std::string>& known = symbols_.game.messages;
    Step step{Step::Kind::send, source.at};
    step.id = static_cast<std::uint32_t>(
        std::ranges::find(known, full_name(symbols_.reporter, call.word.text, call.word.at)) - known.begin());
    if (step.id < known.size()) {
        symbols_.mention(call.word, symbols_.messages[step.id].code->name.at);
    }
    const bool is_command = step.id < known.size() && symbols_.messages[step.id].code->is_command;
    if (is_command && routine_.type != no_index && symbols_.game.types[routine_.type].role == sim::Role::bot) {
        return command(source, step.id);
    }
    step.values.push_back(source.values.size() > 1 ? values_.require(source.values[1], {object_type})
                                                   : values_.self(source.at));
    if (step.id == known.size()) {
        values_.fail(call.word.at, missing_name("message", call.word.text, {known.begin(), known.end()}));
    } else if (is_command && lacks_player(call, symbols_.messages[step.id].signature)) {
        values_.fail(call.word.at, fmt::format("outside a bot, a command names its player first; it is {}",
                                               symbols_.usage(call.word.text, symbols_.messages[step.id].signature)));
    } else if (std::optional<std::vector<Value>> arguments =
                   values_.arguments(call, symbols_.messages[step.id].signature)) {
        std::ranges::move(*arguments, std::back_inserter(step.values));
    }
    return step;
}

Step StatementChecker::command(const Statement& source, std::uint32_t message) {
    if (source.values.size() > 1) {
        values_.fail(source.values[1].start, "a command goes to the player's avatar or else the match; leave out 'to'");
    }
    Signature signature = symbols_.messages[message].signature;
    signature.parameters.erase(signature.parameters.begin());
    Step step{.kind = Step::Kind::command,
              .at = source.at,
              .values = list_of(make_default(object_type, source.at)),
              .id = message};
    std::optional<std::vector<Value>> arguments = values_.arguments(source.values[0], signature);
    const auto declared = std::ranges::find(symbols_.game.commands, message, &sim::Command::message);
    for (std::size_t i = 0; arguments && declared != symbols_.game.commands.end() && i < arguments->size(); ++i) {
        Value& value = (*arguments)[i];
        check_range(symbols_, declared->arguments[i], value, value.at);
        step.values.push_back(std::move(value));
    }
    return step;
}

Step StatementChecker::report(Step::Kind kind, const Statement& source) {
    Step step{kind, source.at};
    sim::Format format{.pieces = source.text.pieces};
    for (const Expression& hole : source.text.values) {
        Value value = loggable(symbols_, routine_, values_.check(hole));
        format.values.push_back(symbols_.stored(value.type, hole.start));
        step.values.push_back(sim::is_composite(format.values.back().kind) ? make_reference(std::move(value))
                                                                           : std::move(value));
    }
    return with_format(std::move(step), std::move(format));
}

Step StatementChecker::with_format(Step step, sim::Format format) {
    std::vector<sim::Format>& formats = symbols_.game.program.formats;
    step.id = static_cast<std::uint32_t>(formats.size());
    formats.push_back(std::move(format));
    return step;
}

Step StatementChecker::failure(Position at, std::string message) {
    return with_format({Step::Kind::fail, at}, {.pieces = {std::move(message)}});
}

void StatementChecker::add_local(ExpressionChecker::Local local, Position at) {
    if (const Value& place = local.value; place.kind == Value::Kind::place && !local.name.empty()) {
        routine_.names.push_back({local.name, at, place.type, place.id, place.variable});
    }
    if (Index* index = symbols_.reporter.index; index != nullptr && !local.name.empty()) {
        const Type type = local.value.type;
        const std::string heading = local.name + (type.is_error() ? "" : ": " + symbols_.spell(type));
        index->declarations.emplace(at, Index::Declaration{Index::Sort::local, local.name, heading, at});
        local.at = at;
    }
    values_.locals().push_back(std::move(local));
}

void check_routines(Symbols& symbols) {
    for (; !symbols.unchecked.empty(); symbols.unchecked.pop_front()) {
        const Symbols::Instance instance = symbols.unchecked.front();
        StatementChecker(symbols, *instance.definition, symbols.routines[instance.routine]).check();
    }
}

const Variable& wait_position(Symbols& symbols, const Definition& run, std::uint16_t type) {
    return symbols.hidden_variable(type, run.name, int_type);
}

} // namespace tactus::content::script
