#include "content/script/typed/build.h"

#include "sim/fixed.h"

#include <algorithm>

namespace tactus::content::script {
namespace {

using sim::Fixed;
using sim::Op;

/// What the machine would compute.
Cell fold(Op op, Cell a, Cell b) {
    switch (op) {
    case Op::add:
        return sim::wrapping_add(a, b);
    case Op::subtract:
        return sim::wrapping_subtract(a, b);
    case Op::multiply:
        return sim::wrapping_multiply(a, b);
    case Op::divide:
        return sim::total_divide(a, b);
    case Op::remainder:
        return sim::total_remainder(a, b);
    case Op::multiply_fixed:
        return (Fixed{a} * Fixed{b}).raw;
    case Op::divide_fixed:
        return (Fixed{a} / Fixed{b}).raw;
    case Op::negate:
        return sim::wrapping_subtract(0, a);
    case Op::to_fixed:
        return Fixed::from_int(a).raw;
    case Op::to_int:
        return Fixed{a}.truncate();
    case Op::logical_not:
        return a == 0 ? 1 : 0;
    case Op::bit_and:
        return a & b;
    case Op::bit_or:
        return a | b;
    case Op::bit_xor:
        return a ^ b;
    case Op::shift_left:
        return a << (b & 63);
    case Op::shift_right:
        return a >> (b & 63);
    case Op::equal:
        return a == b ? 1 : 0;
    case Op::not_equal:
        return a != b ? 1 : 0;
    case Op::less:
        return a < b ? 1 : 0;
    default:
        TACTUS_ASSERT(op == Op::less_equal);
        return a <= b ? 1 : 0;
    }
}

/// The value of `type` that is `index` such values after cell `first` of a constant or a place.
Value indexed(Value whole, std::uint32_t first, Type type, Value index) {
    if (index.is_constant()) {
        return part_of(std::move(whole), first + static_cast<std::uint32_t>(index.cells[0]) * type.cells(), type);
    }
    if (type.cells() > 1) {
        index =
            make_operation(Op::multiply, int_type, std::move(index), make_constant(int_type, type.cells(), whole.at));
    }
    if (whole.is_constant()) {
        whole = {
            .kind = Value::Kind::place, .at = whole.at, .cells = std::move(whole.cells), .storage = Storage::table};
    }
    if (whole.storage == Storage::table) {
        whole.id = whole.has_index || first != 0 ? 0 : type.cells();
    }
    if (whole.has_index) {
        whole.operands.back() = make_operation(Op::add, int_type, std::move(whole.operands.back()), std::move(index));
    } else {
        whole.operands.push_back(std::move(index));
    }
    whole.has_index = true;
    whole.offset += first;
    whole.type = type;
    return whole;
}

} // namespace

Value make_constant(Type type, Cell cell, Position at) {
    return {.type = type, .at = at, .cells = std::vector<Cell>(type.cells(), cell)};
}

Value make_default(Type type, Position at) {
    if (type.shape != nullptr && !type.shape->initial.empty()) {
        Value value{.type = type, .at = at};
        for (std::uint32_t i = 0; i < std::max(type.length, 1U); ++i) {
            value.cells.insert(value.cells.end(), type.shape->initial.begin(), type.shape->initial.end());
        }
        return value;
    }
    const bool is_index =
        type.kind == ValueKind::type || type.kind == ValueKind::state || type.kind == ValueKind::action;
    return make_constant(type, is_index ? no_index : 0, at);
}

Value make_local(std::uint32_t id, Type type, Position at) {
    return {.kind = Value::Kind::place, .type = type, .at = at, .id = id};
}

Value make_variable(const Variable& variable, Position at) {
    return {.kind = Value::Kind::place,
            .type = variable.type,
            .at = at,
            .storage = variable.storage,
            .variable = &variable,
            .is_writable = variable.storage != Storage::level};
}

Value make_field(sim::Field field, Type type, Position at) {
    const auto index = static_cast<std::uint32_t>(field);
    return {.kind = Value::Kind::place,
            .type = type,
            .at = at,
            .id = index,
            .storage = Storage::field,
            .is_writable = sim::fields()[index].access == sim::Access::write};
}

Value with_subject(Value place, Value subject) {
    if (!subject.is_self()) {
        place.storage = place.storage == Storage::own ? Storage::object : place.storage;
        place.has_subject = true;
        place.operands.push_back(std::move(subject));
    }
    return place;
}

Value make_operation(Op op, Type type, Value operand) {
    const Position at = operand.at;
    if (operand.is_constant()) {
        return make_constant(type, fold(op, operand.cells[0], 0), at);
    }
    return {.kind = Value::Kind::operation, .type = type, .at = at, .operands = list_of(std::move(operand)), .op = op};
}

Value make_operation(Op op, Type type, Value left, Value right, bool is_swapped) {
    const Position at = left.at;
    if (left.is_constant() && right.is_constant()) {
        const Cell a = left.cells[0];
        const Cell b = right.cells[0];
        return make_constant(type, is_swapped ? fold(op, b, a) : fold(op, a, b), at);
    }
    return {.kind = Value::Kind::operation,
            .type = type,
            .at = at,
            .operands = list_of(std::move(left), std::move(right)),
            .op = op,
            .is_swapped = is_swapped};
}

Value make_type_test(Value handle, std::uint16_t type) {
    const Position at = handle.at;
    return {.kind = Value::Kind::operation,
            .type = bool_type,
            .at = at,
            .operands = list_of(std::move(handle)),
            .id = type,
            .op = Op::is_type};
}

Value make_not(Value condition) {
    return make_operation(Op::logical_not, bool_type, std::move(condition));
}

Value make_logical(Value::Kind kind, std::vector<Value> conditions, Position at) {
    const Cell neutral = kind == Value::Kind::all ? 1 : 0;
    std::erase_if(conditions, [&](const Value& value) { return value.is_constant() && value.cells[0] == neutral; });
    if (conditions.empty()) {
        return make_constant(bool_type, neutral, at);
    }
    if (conditions.size() == 1 || conditions[0].is_constant()) {
        return std::move(conditions[0]);
    }
    return {.kind = kind, .type = bool_type, .at = at, .operands = std::move(conditions)};
}

Value make_choice(Value condition, Value if_true, Value if_false) {
    if (condition.is_constant()) {
        return condition.cells[0] != 0 ? std::move(if_true) : std::move(if_false);
    }
    Value choice{.kind = Value::Kind::choice, .type = if_true.type, .at = condition.at};
    choice.division = if_true.division ? if_true.division : if_false.division;
    choice.operands = list_of(std::move(condition), std::move(if_true), std::move(if_false));
    return choice;
}

Value make_composite(Type type, std::vector<Value> parts, Position at) {
    Value folded{.type = type, .at = at};
    for (const Value& part : parts) {
        if (!part.is_constant()) {
            return {.kind = Value::Kind::compose, .type = type, .at = at, .operands = std::move(parts)};
        }
        folded.cells.insert(folded.cells.end(), part.cells.begin(), part.cells.end());
    }
    return folded;
}

Value make_array(Type type, std::vector<Value> elements, Position at) {
    if (!type.is_packed()) {
        return make_composite(type, std::move(elements), at);
    }
    std::vector<Value> cells(type.cells(), make_constant(int_type, 0, at));
    for (std::size_t i = 0; i < elements.size(); ++i) {
        Value& cell = cells[i / sim::bits_in_cell];
        const auto place = static_cast<Cell>(i % sim::bits_in_cell);
        Value bit =
            make_operation(Op::shift_left, int_type, std::move(elements[i]), make_constant(int_type, place, at));
        cell = make_operation(Op::bit_or, int_type, std::move(cell), std::move(bit));
    }
    return make_composite(type, std::move(cells), at);
}

Value make_checked_index(Value index, Value count, Position at) {
    Value checked{
        .kind = Value::Kind::checked_index, .type = int_type, .at = at, .operands = list_of(std::move(index))};
    if (count.is_constant()) {
        checked.id = static_cast<std::uint32_t>(count.cells[0]);
    } else {
        checked.operands.push_back(std::move(count));
    }
    return checked;
}

Value make_lookup(Type type, std::vector<Cell> cells, Value index) {
    Value table{.type = int_type, .at = index.at, .cells = std::move(cells)};
    return indexed(std::move(table), 0, type, std::move(index));
}

Value make_reference(Value value, bool is_changed, std::uint32_t offset) {
    const Position at = value.at;
    return {.kind = Value::Kind::reference,
            .type = int_type,
            .at = at,
            .operands = list_of(std::move(value)),
            .offset = offset,
            .is_writable = is_changed};
}

Value make_intrinsic(Op op, Type type, std::uint32_t immediate, std::vector<Value> operands, Position at) {
    return {.kind = Value::Kind::intrinsic,
            .type = type,
            .at = at,
            .operands = std::move(operands),
            .id = immediate,
            .op = op};
}

bool may_change_variables(const Value& value) {
    return value.kind == Value::Kind::call || (value.kind == Value::Kind::reference && value.is_writable) ||
           std::ranges::any_of(value.operands, may_change_variables);
}

Type element_type(Type items) {
    return items.length != 0 ? items.element() : items.shape->element;
}

std::uint32_t capacity_of(Type items) {
    return items.length != 0 ? items.length : items.shape->capacity;
}

Value count_of(const Value& items) {
    if (items.type.length != 0) {
        return make_constant(int_type, items.type.length, items.at);
    }
    Value length = part_of(items, 0, int_type);
    length.is_writable = false;
    return length;
}

Value element_at(Value items, Value index) {
    if (!items.type.is_packed()) {
        const Type type = items.type;
        return indexed(std::move(items), type.length == 0 ? 1 : 0, element_type(type), std::move(index));
    }
    if (items.is_constant() && index.is_constant()) {
        const auto bit = static_cast<std::size_t>(index.cells[0]);
        return make_constant(bool_type, items.cells[bit / sim::bits_in_cell] >> bit % sim::bits_in_cell & 1, items.at);
    }
    Value bit{.kind = Value::Kind::bit, .type = bool_type, .at = items.at, .is_writable = items.is_writable};
    bit.operands = list_of(std::move(items), std::move(index));
    return bit;
}

Value part_of(Value whole, std::uint32_t offset, Type type) {
    if (whole.is_constant()) {
        const auto first = whole.cells.begin() + offset;
        return {.type = type, .at = whole.at, .cells = {first, first + type.cells()}};
    }
    TACTUS_ASSERT(whole.kind == Value::Kind::place);
    whole.is_part = whole.is_part || whole.type.shape != nullptr || whole.type.length != 0;
    whole.offset += offset;
    whole.type = type;
    return whole;
}

Step make_assignment(Value place, Value value) {
    const Position at = place.at;
    return {Step::Kind::assign, at, list_of(std::move(place), std::move(value))};
}

Step make_if(Value condition, Steps then) {
    const Position at = condition.at;
    return {Step::Kind::branch, at, list_of(std::move(condition)), list_of(std::move(then))};
}

Value Temporaries::hold(Value value) {
    const bool is_steady = !value.is_part && value.type.shape == nullptr && value.type.length == 0;
    if (value.is_constant() || (value.is_local() && is_steady)) {
        return value;
    }
    Value local = make_local(routine_.locals++, value.type, value.at);
    held_.emplace_back(local.id, std::move(value));
    return local;
}

Value Temporaries::unwrap(Value value) {
    while (value.kind == Value::Kind::bind) {
        held_.emplace_back(value.id, std::move(value.operands[0]));
        Value body = std::move(value.operands[1]);
        body.type = value.type;
        value = std::move(body);
    }
    return value;
}

Value Temporaries::locate(Value value) {
    value = unwrap(std::move(value));
    return value.kind == Value::Kind::place ? std::move(value) : hold(std::move(value));
}

Value Temporaries::pin(Value value) {
    value = locate(std::move(value));
    for (Value& operand : value.operands) {
        operand = hold(std::move(operand));
    }
    return value;
}

void Temporaries::declare(Steps& steps) {
    for (auto& [id, value] : held_) {
        const Position at = value.at;
        steps.push_back({.kind = Step::Kind::declare, .at = at, .values = list_of(std::move(value)), .id = id});
    }
    held_.clear();
}

Value Temporaries::around(Value body) {
    for (; !held_.empty(); held_.pop_back()) {
        Value outer{.kind = Value::Kind::bind, .type = body.type, .at = body.at, .id = held_.back().first};
        outer.operands = list_of(std::move(held_.back().second), std::move(body));
        body = std::move(outer);
    }
    return body;
}

Step Temporaries::around(Step step) {
    if (held_.empty()) {
        return step;
    }
    const Position at = step.at;
    Steps steps;
    declare(steps);
    for (Step& declaration : steps) {
        declaration.at = at;
    }
    steps.push_back(std::move(step));
    return {.kind = Step::Kind::block, .at = at, .blocks = list_of(std::move(steps))};
}

} // namespace tactus::content::script
