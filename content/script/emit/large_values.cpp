#include "content/script/emit/values.h"

#include "content/script/typed/build.h"

#include <algorithm>

namespace tactus::content::script {
namespace {

using sim::Op;
using sim::Space;

/// Locals go in the frame once this many registers are taken, which leaves the rest for expressions.
constexpr Register most_for_locals = 128;

bool is_all_zero(const Value& value) {
    return value.is_constant() && std::ranges::all_of(value.cells, [](Cell cell) { return cell == 0; });
}

/// Whether its first operand refers to where its result goes.
bool gives_by_reference(Op op) {
    return op == Op::remove || op == Op::pop || op == Op::sample || op == Op::format;
}

Space space_of(Storage storage) {
    switch (storage) {
    case Storage::own:
        return Space::own;
    case Storage::world:
        return Space::world;
    case Storage::object:
        return Space::object;
    case Storage::player:
        return Space::player;
    default:
        return Space::level;
    }
}

} // namespace

std::uint32_t ValueEmitter::take_parameters() {
    const auto note = [&](const Value& changed, bool is_volatile) {
        if (const Value& place = root_of(changed); place.storage == Storage::local) {
            locals_[place.id].is_assigned = true;
            locals_[place.id].is_volatile |= is_volatile;
        }
    };
    for_each_step(routine_.body, [&](const Step& step) {
        if (step.kind == Step::Kind::assign) {
            note(step.values[0], false);
        }
        for (const Value& value : step.values) {
            for_each_value(value, [&](const Value& part) {
                if (part.kind == Value::Kind::reference && part.is_writable) {
                    note(part, true);
                }
            });
        }
    });
    std::uint32_t packed = 0;
    out_.set_top(routine_.is_packed ? 1 : 0);
    for (std::uint32_t id = 0; id < routine_.parameters.size(); ++id) {
        const Type type = routine_.parameters[id];
        Home& home = locals_[id];
        home.kind = routine_.is_packed || type.is_large() ? Home::Kind::reference : Home::Kind::registers;
        if (routine_.is_packed) {
            home.offset = packed;
            packed += type.cells();
        } else {
            home.first = out_.top();
            out_.set_top(home.first + (type.is_large() ? 1 : type.cells()));
        }
    }
    if (routine_.result.is_large()) {
        result_ = take();
    } else {
        out_.reserve(routine_.result.cells());
    }
    const std::uint32_t count = out_.top();
    // What it was given by reference is the caller's, so it changes a copy.
    for (std::uint32_t id = 0; id < routine_.parameters.size(); ++id) {
        if (locals_[id].kind == Home::Kind::reference && locals_[id].is_assigned) {
            declare(id, make_local(id, routine_.parameters[id], routine_.at));
        }
    }
    return count;
}

void ValueEmitter::declare(std::uint32_t id, const Value& value) {
    const Register mark = out_.top();
    if (!value.type.is_large() && mark + value.type.cells() <= most_for_locals) {
        const std::uint32_t frame_mark = out_.frame_top();
        push(value);
        out_.set_frame_top(frame_mark);
        locals_[id].kind = Home::Kind::registers;
        locals_[id].first = mark;
        return;
    }
    const std::uint32_t offset = out_.allocate(value.type.cells());
    const std::uint32_t end = out_.frame_top();
    build(push_address(Space::frame, offset), 0, value);
    out_.set_top(mark);
    out_.set_frame_top(end);
    locals_[id].kind = Home::Kind::frame;
    locals_[id].offset = offset;
}

LocalPlace ValueEmitter::place_of(std::uint32_t id) const {
    const Home& home = locals_[id];
    if (home.kind == Home::Kind::registers) {
        return {.home = LocalPlace::Home::registers, .offset = home.first};
    }
    return {.home = home.kind == Home::Kind::frame ? LocalPlace::Home::frame : LocalPlace::Home::reference,
            .offset = home.offset,
            .reference = home.first};
}

Register ValueEmitter::take() {
    out_.set_top(out_.top() + 1);
    return out_.top() - 1;
}

Register ValueEmitter::push_address(Space space, std::uint32_t cell) {
    const Register target = take();
    out_.emit(Op::address, target, sim::no_register, static_cast<Register>(space), cell);
    return target;
}

Register ValueEmitter::shifted(Register reference, std::uint32_t cells) {
    if (cells == 0) {
        return reference;
    }
    const Register target = take();
    out_.emit(Op::add_constant, target, reference, 0, cells);
    return target;
}

Register ValueEmitter::refer(const Value& value, bool is_changed) {
    if (value.kind == Value::Kind::bind) {
        declare(value.id, value.operands[0]);
        return refer(value.operands[1], is_changed);
    }
    if (value.is_constant() && value.type.cells() > 1) {
        return push_address(Space::constants, out_.table(value.cells));
    }
    // Neither fields nor a level's variables lie in a row of cells.
    if (value.kind == Value::Kind::place && value.storage != Storage::field && value.storage != Storage::level) {
        return refer_to_place(value, is_changed);
    }
    return refer_to_copy(value);
}

Register ValueEmitter::refer_to_copy(const Value& value) {
    if (!value.type.is_large() && value.kind != Value::Kind::map) {
        return push_address(Space::registers, push(value));
    }
    const Register reference = push_address(Space::frame, out_.allocate(value.type.cells()));
    build(reference, 0, value);
    return reference;
}

Register ValueEmitter::refer_to_place(const Value& place, bool is_changed) {
    const Register mark = out_.top();
    const Register subject = place.has_subject ? read(place.operands.front()) : sim::no_register;
    const Register index = place.has_index ? read(place.operands.back()) : sim::no_register;
    out_.locate(place.at);
    Register reference = 0;
    if (place.storage == Storage::table) {
        reference = push_address(Space::constants, out_.table(place.cells) + place.offset);
    } else if (place.storage != Storage::local) {
        reference = take();
        out_.emit(is_changed ? Op::address_to_change : Op::address, reference, subject,
                  static_cast<Register>(space_of(place.storage)), place.variable->cell + place.offset);
    } else if (const Home& home = locals_[place.id]; home.kind == Home::Kind::reference) {
        reference = shifted(home.first, home.offset + place.offset);
    } else {
        const bool is_in_frame = home.kind == Home::Kind::frame;
        reference = push_address(is_in_frame ? Space::frame : Space::registers,
                                 (is_in_frame ? home.offset : home.first) + place.offset);
    }
    if (!place.has_index) {
        return reference;
    }
    out_.set_top(mark + 1);
    out_.emit(Op::add, mark, reference, index);
    return mark;
}

Register ValueEmitter::refer_for_later(const Value& value, std::span<const Value> later,
                                       std::optional<std::uint32_t> callee) {
    const Value& place = root_of(value);
    const bool may_change =
        place.kind == Value::Kind::place &&
        ((callee && changes_.by_routine(*callee, place)) ||
         std::ranges::any_of(later, [&](const Value& other) { return changes_.by_value(other, place); }));
    return may_change ? refer_to_copy(value) : refer(value);
}

void ValueEmitter::build(Register reference, std::uint32_t offset, const Value& value) {
    const Register mark = out_.top();
    const std::uint32_t frame_mark = out_.frame_top();
    const std::uint32_t cells = value.type.cells();
    if (value.kind == Value::Kind::map) {
        build_map(shifted(reference, offset), value);
    } else if (!value.type.is_large()) {
        const Register first = read(value);
        for (std::uint32_t i = 0; i < cells; ++i) {
            out_.emit(Op::store_at, first + i, reference, 0, offset + i);
        }
    } else if (is_all_zero(value)) {
        out_.emit(Op::clear, shifted(reference, offset), 0, 0, cells);
    } else if (value.kind == Value::Kind::compose) {
        for (const Value& part : value.operands) {
            build(reference, offset, part);
            offset += part.type.cells();
        }
    } else if (value.kind == Value::Kind::bind) {
        declare(value.id, value.operands[0]);
        build(reference, offset, value.operands[1]);
    } else if (value.kind == Value::Kind::choice) {
        const Label otherwise = out_.label();
        const Label end = out_.label();
        branch(value.operands[0], false, otherwise);
        build(reference, offset, value.operands[1]);
        out_.jump(end);
        out_.place(otherwise);
        build(reference, offset, value.operands[2]);
        out_.place(end);
    } else if (value.kind == Value::Kind::call) {
        call(value, shifted(reference, offset));
    } else if (value.kind == Value::Kind::intrinsic) {
        emit_intrinsic(value, shifted(reference, offset));
    } else {
        TACTUS_ASSERT(value.is_constant() || value.kind == Value::Kind::place);
        const Register source = value.is_constant() ? refer(value) : refer_to_place(value, false);
        out_.emit(Op::copy, shifted(reference, offset), source, 0, cells);
    }
    out_.set_top(mark);
    out_.set_frame_top(frame_mark);
}

void ValueEmitter::build_map(Register reference, const Value& map) {
    const Register count = push(map.operands[0]);
    const Register next = take();
    const Register index = take();
    const Label body = out_.label();
    const Label test = out_.label();
    locals_[map.id] = {.first = index};
    out_.move(next, reference);
    out_.constant(index, 0);
    out_.jump(test);
    out_.place(body);
    build(next, 0, map.operands[1]);
    out_.emit(Op::add_constant, next, next, 0, map.operands[1].type.cells());
    out_.emit(Op::add_constant, index, index, 0, 1);
    out_.place(test);
    out_.jump(body, Op::jump_if_less, index, count);
}

void ValueEmitter::assign_large(const Value& place, const Value& value) {
    const Register target = refer_to_place(place, true);
    const Register source = is_all_zero(value) ? 0 : refer(value);
    out_.locate(place.at);
    out_.emit(is_all_zero(value) ? Op::clear : Op::copy, target, source, 0, place.type.cells());
}

/// A store puts the value `stored` there, in place of `data`.
void ValueEmitter::access_bit(Op op, Register data, const Value& bit, const Value* stored) {
    const Register reference = refer(bit.operands[0], op == Op::store_bit);
    const Register index = read(bit.operands[1]);
    data = stored != nullptr ? read(*stored) : data;
    out_.locate(bit.at);
    out_.emit(op, data, reference, index);
}

Register ValueEmitter::push_row(std::span<const Value> values, std::uint32_t spare) {
    // What a reference points to may need registers, which would come between those of the row.
    std::vector<Register> places;
    const Register start = out_.top();
    out_.set_top(start + spare);
    bool is_in_a_row = true;
    Register next = out_.top();
    for (std::size_t i = 0; i < values.size(); ++i) {
        const Value& value = values[i];
        if (value.kind != Value::Kind::reference) {
            places.push_back(push(value));
        } else {
            const Value& target = value.operands[0];
            places.push_back(
                shifted(value.is_writable ? refer(target, true) : refer_for_later(target, values.subspan(i + 1)),
                        value.offset));
        }
        is_in_a_row = is_in_a_row && places.back() == next && out_.top() == next + value.type.cells();
        next += value.type.cells();
    }
    const Register first = is_in_a_row ? start : out_.top();
    next = first + spare;
    for (std::size_t i = 0; i < values.size(); ++i) {
        out_.move(next, places[i], values[i].type.cells());
        next += values[i].type.cells();
    }
    out_.set_top(next);
    out_.reserve(first + 1);
    return first;
}

Register ValueEmitter::push_block(std::span<const Value> values) {
    std::uint32_t offset = 0;
    for (const Value& value : values) {
        offset += value.type.cells();
    }
    const Register reference = push_address(Space::frame, out_.allocate(offset));
    offset = 0;
    for (const Value& value : values) {
        build(reference, offset, value);
        offset += value.type.cells();
    }
    return reference;
}

Register ValueEmitter::intrinsic(const Value& value) {
    if (!gives_by_reference(value.op)) {
        return emit_intrinsic(value, std::nullopt);
    }
    const Register first = out_.top();
    out_.set_top(first + value.type.cells());
    emit_intrinsic(value, push_address(Space::registers, first));
    return first;
}

Register ValueEmitter::emit_intrinsic(const Value& value, std::optional<Register> result) {
    const Register first = push_row(value.operands, result ? 1 : 0);
    if (result) {
        out_.move(first, *result);
    }
    out_.locate(value.at);
    const bool names_operands = value.op == Op::ask;
    out_.emit(value.op, first, names_operands ? first : 0, names_operands ? first + 1 : 0, value.id);
    return first;
}

void ValueEmitter::discard(const Value& value) {
    value.type.is_large() ? refer(value) : push(value);
}

void ValueEmitter::give_result(const Value& value) {
    if (value.type.is_large()) {
        build(result_, 0, value);
    } else {
        replace(0, value);
    }
}

} // namespace tactus::content::script
