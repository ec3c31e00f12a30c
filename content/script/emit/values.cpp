#include "content/script/emit/values.h"

#include "content/script/typed/build.h"

#include <utility>

namespace tactus::content::script {
namespace {

using sim::Op;
bool is_zero(const Value& value) {
    return value.is_constant() && value.cells[0] == 0;
}

bool is_small_constant(const Value& value) {
    return value.is_constant() && std::in_range<std::int32_t>(value.cells[0]) &&
           std::in_range<std::int32_t>(-value.cells[0]);
}

bool is_comparison(Op op) {
    return op == Op::equal || op == Op::not_equal || op == Op::less || op == Op::less_equal;
}

} // namespace

Register ValueEmitter::push(const Value& value) {
    const Register first = out_.top();
    const std::uint32_t cells = value.type.cells();
    if (value.kind == Value::Kind::call || value.kind == Value::Kind::builtin) {
        out_.move(first, call(value), cells);
    } else if (value.kind == Value::Kind::compose) {
        for (const Value& part : value.operands) {
            push(part);
        }
    } else {
        out_.set_top(cells == 1 ? first : first + cells);
        compute(first, value);
    }
    out_.set_top(first + cells);
    return first;
}

Register ValueEmitter::read(const Value& value) {
    return is_in_registers(value) && !locals_[value.id].is_volatile ? locals_[value.id].first + value.offset
                                                                    : push(value);
}

bool ValueEmitter::is_in_registers(const Value& value) const {
    return value.is_local() && locals_[value.id].kind == Home::Kind::registers;
}

void ValueEmitter::replace(Register target, const Value& value) {
    const Register mark = out_.top();
    out_.reserve(target + value.type.cells());
    if (value.type.cells() == 1 || value.is_constant()) {
        compute(target, value);
    } else {
        out_.move(target, read(value), value.type.cells());
    }
    out_.set_top(mark);
}

void ValueEmitter::compute(Register target, const Value& value) {
    const Register mark = out_.top();
    const std::uint32_t cells = value.type.cells();
    out_.reserve(target + cells);
    switch (value.kind) {
    case Value::Kind::constant:
        for (std::uint32_t i = 0; i < cells; ++i) {
            out_.constant(target + i, value.cells[i]);
        }
        break;
    case Value::Kind::place: {
        const Address address = address_of(value);
        for (std::uint32_t i = 0; i < cells; ++i) {
            access(false, target + i, value, address, i);
        }
        break;
    }
    case Value::Kind::operation:
        operation(target, value);
        break;
    case Value::Kind::all:
    case Value::Kind::any:
        choose(target, value, make_constant(bool_type, 1, value.at), make_constant(bool_type, 0, value.at));
        break;
    case Value::Kind::choice:
        choose(target, value.operands[0], value.operands[1], value.operands[2]);
        break;
    case Value::Kind::compose:
        for (const Value& part : value.operands) {
            compute(target, part);
            target += part.type.cells();
        }
        break;
    case Value::Kind::bind:
        declare(value.id, value.operands[0]);
        compute(target, value.operands[1]);
        break;
    case Value::Kind::checked_index: {
        const Register index = read(value.operands[0]);
        const bool is_in_list = value.operands.size() > 1;
        const Register count = is_in_list ? read(value.operands[1]) : 0;
        out_.locate(value.at);
        out_.emit(is_in_list ? Op::check_below : Op::check_index, index, count, 0, value.id);
        out_.move(target, index);
        break;
    }
    case Value::Kind::bit:
        access_bit(Op::load_bit, target, value);
        break;
    case Value::Kind::intrinsic:
        out_.move(target, intrinsic(value), cells);
        break;
    case Value::Kind::reference:
    case Value::Kind::map:
        TACTUS_ASSERT(false); // They are only ever operands in a row.
        break;
    case Value::Kind::call:
    case Value::Kind::builtin:
        out_.move(target, call(value), cells);
        break;
    }
    out_.set_top(mark);
}

void ValueEmitter::operation(Register target, const Value& value) {
    const std::vector<Value>& operands = value.operands;
    if (operands.size() < 2) {
        out_.emit(value.op, target, operands.empty() ? 0 : read(operands[0]), 0, value.id);
    } else if ((value.op == Op::add || value.op == Op::subtract) && is_small_constant(operands[1])) {
        const Cell amount = value.op == Op::add ? operands[1].cells[0] : -operands[1].cells[0];
        out_.emit(Op::add_constant, target, read(operands[0]), 0, static_cast<std::uint32_t>(amount));
    } else if (value.op == Op::add && is_small_constant(operands[0])) {
        out_.emit(Op::add_constant, target, read(operands[1]), 0, static_cast<std::uint32_t>(operands[0].cells[0]));
    } else {
        const Register left = read(operands[0]);
        const Register right = read(operands[1]);
        out_.emit(value.op, target, value.is_swapped ? right : left, value.is_swapped ? left : right, value.id);
    }
}

void ValueEmitter::choose(Register target, const Value& condition, const Value& if_true, const Value& if_false) {
    const Label otherwise = out_.label();
    const Label end = out_.label();
    branch(condition, false, otherwise);
    compute(target, if_true);
    out_.jump(end);
    out_.place(otherwise);
    compute(target, if_false);
    out_.place(end);
}

/// Returns where the results start.
Register ValueEmitter::call(const Value& value, std::optional<Register> result) {
    const Register subject = value.has_subject ? read(value.operands[0]) : sim::no_register;
    const Register first = out_.top();
    const std::span<const Value> arguments = std::span(value.operands).subspan(value.has_subject ? 1 : 0);
    const bool is_packed = value.kind == Value::Kind::call && routines_[value.id].is_packed;
    if (is_packed) {
        push_block(arguments);
    }
    for (std::size_t i = 0; i < arguments.size() && !is_packed; ++i) {
        if (arguments[i].type.is_large()) {
            const Register next = out_.top();
            out_.move(next, refer_for_later(arguments[i], arguments.subspan(i + 1), value.id));
            out_.set_top(next + 1);
        } else {
            push(arguments[i]);
        }
    }
    if (result) {
        out_.move(take(), *result);
    }
    out_.reserve(first + (result ? 1 : std::max(value.type.cells(), 1U)));
    out_.locate(value.at);
    if (value.kind == Value::Kind::call) {
        out_.emit(Op::call, first, 0, 0, value.id);
    } else {
        out_.emit(Op::builtin, first, subject, 0, value.builtin->id);
    }
    return first;
}

/// Whether this is `cursor = sequence(cursor, arguments)`, with the arguments already in the registers after it.
bool ValueEmitter::advances_in_place(const Value& place, const Value& value) const {
    if (value.kind != Value::Kind::builtin || !value.builtin->is_sequence || value.has_subject) {
        return false;
    }
    Register next = locals_[place.id].first;
    for (const Value& operand : value.operands) {
        if (!is_in_registers(operand) || locals_[operand.id].first != next) {
            return false;
        }
        next += operand.type.cells();
    }
    return true;
}

void ValueEmitter::assign(const Value& place, const Value& value) {
    if (place.kind == Value::Kind::bit) {
        access_bit(Op::store_bit, 0, place, &value);
        return;
    }
    if (place.type.is_large()) {
        assign_large(place, value);
        return;
    }
    if (is_in_registers(place) && advances_in_place(place, value)) {
        out_.emit(Op::builtin, locals_[place.id].first, sim::no_register, 0, value.builtin->id);
        return;
    }
    if (is_in_registers(place)) {
        replace(locals_[place.id].first + place.offset, value);
        return;
    }
    const Register mark = out_.top();
    const Address address = address_of(place);
    const Register first = value.is_constant() ? out_.top() : read(value);
    for (std::uint32_t i = 0; i < place.type.cells(); ++i) {
        if (value.is_constant() && (i == 0 || value.cells[i] != value.cells[i - 1])) {
            out_.reserve(first + 1);
            out_.constant(first, value.cells[i]);
        }
        access(true, value.is_constant() ? first : first + i, place, address, i);
    }
    out_.set_top(mark);
}

ValueEmitter::Address ValueEmitter::address_of(const Value& place) {
    Address address;
    if (place.storage == Storage::local && locals_[place.id].kind != Home::Kind::registers) {
        address.base = refer_to_place(place, false);
        return address;
    }
    if (place.has_subject) {
        address.subject = read(place.operands.front());
    }
    if (place.has_index) {
        address.index = read(place.operands.back());
    }
    return address;
}

void ValueEmitter::access(bool is_store, Register data, const Value& place, Address address, std::uint32_t cell) {
    const auto emit = [&](Op load, Op store, Register b, Register c, std::uint32_t base) {
        out_.locate(place.at);
        out_.emit(is_store ? store : load, data, b, c, base + place.offset + cell);
    };
    switch (place.storage) {
    case Storage::local:
        if (address.base != sim::no_register) {
            out_.emit(is_store ? Op::store_at : Op::load_at, data, address.base, 0, cell);
        } else if (place.has_index) {
            emit(Op::load_local, Op::store_local, 0, address.index, locals_[place.id].first);
        } else {
            out_.move(data, locals_[place.id].first + place.offset + cell);
        }
        break;
    case Storage::table:
        emit(Op::load_table, Op::load_table, 0, address.index, out_.table(place.cells));
        break;
    case Storage::own:
        if (place.has_index) {
            emit(Op::load_own_at, Op::store_own_at, 0, address.index, place.variable->cell);
        } else {
            emit(Op::load_own, Op::store_own, 0, 0, place.variable->cell);
        }
        break;
    case Storage::world:
        emit(Op::load_world, Op::store_world, 0, address.index, place.variable->cell);
        break;
    case Storage::object:
        emit(Op::load_object, Op::store_object, address.subject, address.index, place.variable->cell);
        break;
    case Storage::player:
        emit(Op::load_player, Op::store_player, address.subject, address.index, place.variable->cell);
        break;
    case Storage::level:
        emit(Op::load_level, Op::load_level, address.subject, address.index, place.variable->cell);
        break;
    case Storage::field:
        emit(Op::get_field, Op::set_field, address.subject, 0, place.id);
        break;
    }
}

void ValueEmitter::branch(const Value& condition, bool wanted, Label target) {
    const Register mark = out_.top();
    const bool is_operation = condition.kind == Value::Kind::operation;
    if (condition.is_constant()) {
        if ((condition.cells[0] != 0) == wanted) {
            out_.jump(target);
        }
    } else if (condition.kind == Value::Kind::all || condition.kind == Value::Kind::any) {
        const bool deciding = condition.kind == Value::Kind::any;
        const Label decided = deciding == wanted ? target : out_.label();
        for (std::size_t i = 0; i + 1 < condition.operands.size(); ++i) {
            branch(condition.operands[i], deciding, decided);
        }
        branch(condition.operands.back(), wanted, target);
        if (deciding != wanted) {
            out_.place(decided);
        }
    } else if (condition.kind == Value::Kind::bind) {
        declare(condition.id, condition.operands[0]);
        branch(condition.operands[1], wanted, target);
    } else if (is_operation && condition.op == Op::logical_not) {
        branch(condition.operands[0], !wanted, target);
    } else if (is_operation && is_comparison(condition.op)) {
        compare_and_branch(condition, wanted, target);
    } else {
        out_.jump(target, wanted ? Op::jump_if : Op::jump_unless, read(condition));
    }
    out_.set_top(mark);
}

void ValueEmitter::compare_and_branch(const Value& comparison, bool wanted, Label target) {
    const bool is_equality = comparison.op == Op::equal || comparison.op == Op::not_equal;
    const bool if_equal = (comparison.op == Op::equal) == wanted;
    Register left = read(comparison.operands[0]);
    if (is_equality && is_zero(comparison.operands[1])) {
        out_.jump(target, if_equal ? Op::jump_unless : Op::jump_if, left);
        return;
    }
    Register right = read(comparison.operands[1]);
    if (is_equality) {
        out_.jump(target, if_equal ? Op::jump_if_equal : Op::jump_if_not_equal, left, right);
        return;
    }
    // The opposite of a < b is b <= a.
    if (comparison.is_swapped == wanted) {
        std::swap(left, right);
    }
    out_.jump(target, (comparison.op == Op::less) == wanted ? Op::jump_if_less : Op::jump_if_less_equal, left, right);
}

} // namespace tactus::content::script
