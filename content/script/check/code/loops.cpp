#include "content/script/check/code/statement_checker.h"

#include <fmt/format.h>

namespace tactus::content::script {

using sim::Op;
using syntax::Expression;

Step StatementChecker::loop(Position at, Steps before_test, Value test, Steps body, Steps after_body) {
    return {Step::Kind::loop, at, list_of(std::move(test)),
            list_of(std::move(before_test), std::move(body), std::move(after_body))};
}

Steps StatementChecker::loop_body(const Statement& source, Value item) {
    add_local(read_only(source.word.text, std::move(item)), source.word.at);
    ++loops_;
    Steps body = block(source.blocks[0]);
    --loops_;
    values_.locals().pop_back();
    return body;
}

Value StatementChecker::plus(const Value& value, Cell amount) {
    return make_operation(Op::add, int_type, value, make_constant(int_type, amount, value.at));
}

Step StatementChecker::counting_loop(Position at, const Value& counter, const Value& end, Steps body) {
    return loop(at, {}, make_operation(Op::less, bool_type, counter, end), std::move(body),
                list_of(make_assignment(counter, plus(counter, 1))));
}

Step StatementChecker::range_loop(const Statement& source) {
    Steps steps;
    const bool is_kept = waits_in(source);
    Value start = values_.require(source.values[0], {int_type});
    Value end = values_.require(source.values[1], {int_type});
    if (source.values.size() > 2) {
        return stepping_loop(source, std::move(start), std::move(end));
    }
    const ExpressionChecker::DeadCode dead(values_,
                                           start.is_constant() && end.is_constant() && end.cells[0] <= start.cells[0]);
    if (source.is_backwards) {
        start = start.is_constant() ? std::move(start) : keep("start", std::move(start), is_kept, steps);
        const Value counter = keep(source.word.text, plus(end, -1), is_kept, steps);
        steps.push_back(loop(source.at, {}, make_operation(Op::less_equal, bool_type, start, counter),
                             loop_body(source, counter), list_of(make_assignment(counter, plus(counter, -1)))));
        return group(source.at, std::move(steps));
    }
    const Value counter = keep(source.word.text, std::move(start), is_kept, steps);
    if (!is_kept || !end.is_constant()) {
        end = keep("end", std::move(end), is_kept, steps);
    }
    steps.push_back(counting_loop(source.at, counter, end, loop_body(source, counter)));
    return group(source.at, std::move(steps));
}

Step StatementChecker::stepping_loop(const Statement& source, Value start, Value end) {
    Steps steps;
    const bool is_kept = waits_in(source);
    const Position at = source.values[2].start;
    const Value zero = make_default(int_type, at);
    Value step = values_.require(source.values[2], {int_type});
    if (step.is_always(false)) {
        values_.fail(at, "a loop's step cannot be 0");
    } else if (step.is_constant() && start.is_constant() && end.is_constant() && step.cells[0] < 0 &&
               start.cells[0] < end.cells[0] && source.values[0].kind == Expression::Kind::integer) {
        values_.fail(at, "this counts down from below its end; write the greater first, or 'backwards' for the step");
    }
    const Value counter = keep(source.word.text, std::move(start), is_kept, steps);
    end = end.is_constant() ? std::move(end) : keep("end", std::move(end), is_kept, steps);
    if (!step.is_constant()) {
        step = keep("step", std::move(step), is_kept, steps);
        steps.push_back(
            make_if(make_operation(Op::equal, bool_type, step, zero), list_of(failure(at, "this loop's step is 0"))));
    }
    const Value rises = make_operation(Op::less, bool_type, zero, step);
    const auto in_order = [&](Op order, const Value& earlier, const Value& later) {
        return make_choice(rises, make_operation(order, bool_type, earlier, later),
                           make_operation(order, bool_type, later, earlier));
    };
    const auto advance = [&](Op op) { return make_assignment(counter, make_operation(op, int_type, counter, step)); };
    if (!source.is_backwards) {
        steps.push_back(loop(source.at, {}, in_order(Op::less, counter, end), loop_body(source, counter),
                             list_of(advance(Op::add))));
        return group(source.at, std::move(steps));
    }
    const Value first = keep("start", counter, is_kept, steps);
    const Value farthest = make_choice(rises, plus(end, -1), plus(end, 1));
    const Value excess =
        make_operation(Op::remainder, int_type, make_operation(Op::subtract, int_type, farthest, first), step);
    steps.push_back(make_if(in_order(Op::less, first, end),
                            list_of(make_assignment(counter, make_operation(Op::subtract, int_type, farthest, excess)),
                                    loop(source.at, {}, in_order(Op::less_equal, first, counter),
                                         loop_body(source, counter), list_of(advance(Op::subtract))))));
    return group(source.at, std::move(steps));
}

Step StatementChecker::each_loop(const Statement& source) {
    Value items = values_.check_sequence(source.values[0]);
    if (items.kind == Value::Kind::builtin && items.builtin->is_sequence) {
        if (source.is_backwards) {
            values_.fail(source.values[0].start, "a sequence goes only forwards; push its values on a list first");
        }
        return sequence_loop(source, std::move(items));
    }
    if (items.type.length == 0 && !items.type.is(ValueKind::list)) {
        if (!items.type.is_error()) {
            values_.fail(source.values[0].start, fmt::format("'for' takes a range such as 0..n, an array, a list, or a "
                                                             "sequence such as all(Coin), not {}",
                                                             symbols_.describe(items.type)));
        }
        return group(source.at, loop_body(source, {}));
    }
    Steps steps;
    const bool is_kept = waits_in(source);
    Temporaries temporaries(routine_);
    const bool is_temporary = items.kind == Value::Kind::bind && root_of(items).storage == Storage::local;
    if (root_of(items).kind == Value::Kind::place && !(is_temporary && is_kept)) {
        items = temporaries.unwrap(std::move(items));
        temporaries.declare(steps);
        for (Value& subject : items.operands) {
            subject = keep("owner", std::move(subject), is_kept, steps);
        }
    } else if (!items.is_constant()) {
        items = keep("items", std::move(items), is_kept, steps);
    }
    // A list's length is read again at each turn, so the body may change it.
    const Value length = count_of(items);
    const Value zero = make_default(int_type, source.at);
    const Value counter = keep("index", source.is_backwards ? plus(length, -1) : zero, is_kept, steps);
    Steps body;
    Value item = keep(source.word.text, element_at(std::move(items), counter), is_kept, body);
    body.push_back(group(source.at, loop_body(source, std::move(item))));
    if (!source.is_backwards) {
        steps.push_back(counting_loop(source.at, counter, length, std::move(body)));
        return group(source.at, std::move(steps));
    }
    const Value below = make_choice(make_operation(Op::less, bool_type, counter, length), counter, length);
    steps.push_back(loop(source.at, {}, make_operation(Op::less_equal, bool_type, zero, counter), std::move(body),
                         list_of(make_assignment(counter, plus(below, -1)))));
    return group(source.at, std::move(steps));
}

Step StatementChecker::sequence_loop(const Statement& source, Value next) {
    Steps steps;
    const Value cursor = keep(source.word.text, make_constant(next.type, 0, source.at), waits_in(source), steps);
    for (Value& argument : next.operands) {
        argument = keep("argument", std::move(argument), waits_in(source), steps);
    }
    next.operands.insert(next.operands.begin() + (next.has_subject ? 1 : 0), cursor);
    Value has_more = make_operation(Op::not_equal, bool_type, cursor, make_default(int_type, source.at));
    steps.push_back(loop(source.at, list_of(make_assignment(cursor, std::move(next))), std::move(has_more),
                         loop_body(source, cursor), {}));
    return group(source.at, std::move(steps));
}

} // namespace tactus::content::script
