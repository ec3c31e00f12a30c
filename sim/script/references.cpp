#include "sim/canonical/pages.h"
#include "sim/script/machine.h"
#include "sim/script/move_cells.h"
#include "sim/script/secrets.h"

#include <algorithm>

// Values that are too large for registers. A script can forge a Reference, so each is checked whenever it is followed.

namespace tactus::sim {

Cell Machine::address(Instruction instruction, const Cell* registers, std::uint32_t depth) {
    Reference reference{static_cast<Space>(instruction.c), 0, static_cast<std::uint32_t>(instruction.k)};
    const Cell subject = instruction.b == no_register ? 0 : registers[instruction.b];
    if (reference.space == Space::registers) {
        reference.offset += static_cast<std::uint32_t>(registers - view_.work.registers.data());
    } else if (reference.space == Space::frame) {
        reference.owner = depth;
    } else if ((reference.space == Space::object && need_object(subject) != nullptr) ||
               (reference.space == Space::player && need_player(subject) != nullptr) ||
               (reference.space == Space::level && need_index(subject, game().levels.size(), "level"))) {
        reference.owner = static_cast<std::uint32_t>(subject); // A handle's low half is its slot.
    }
    return reference.cell();
}

const Cell* Machine::cells_at(Cell reference, std::uint64_t count) {
    const auto [space, owner, offset] = Reference::from_cell(reference);
    const Workspace& work = view_.work;
    std::span<const Cell> all;
    std::span<const Variable> foreign; // Variables that a partial world may not have been sent.
    switch (space) {
    case Space::registers: all = {work.registers.data(), registers_end_}; break;
    case Space::frame:
        if (owner < work.frames.size()) {
            all = work.frames[owner];
        }
        break;
    case Space::constants: all = program().constants; break;
    case Space::own: all = {own_, own_type().initial_cells.size()}; break;
    case Space::world:
        all = world().world_cells;
        foreign = game().world_variables;
        break;
    case Space::object:
        if (owner < world().objects.size() && world().objects[owner].exists()) {
            const Object& object = world().objects[owner];
            all = cells_of(world(), game(), object);
            foreign = object.is_passive || object.lacks_secrets ? view_.type_of(object).variables : foreign;
        }
        break;
    case Space::player:
        if (need_player(owner) != nullptr) {
            all = cells_of_player(world(), game(), owner - 1);
            foreign = world().players[owner - 1].lacks_secrets ? game().player_variables : foreign;
        }
        break;
    case Space::messages: all = work.long_messages; break;
    case Space::level: break; // Its cells do not lie together. Only copy_cells() reads them.
    }
    if (offset >= all.size() || count > all.size() - offset) {
        fault("this reaches outside its variable");
    } else if (world().is_partial && private_variable_at(foreign, offset) != nullptr) {
        fault("this variable is private");
    } else if (exert(1 + count / 4)) {
        return all.data() + offset;
    }
    return nullptr;
}

Cell* Machine::cells_to_change(Cell reference, std::uint64_t count) {
    const auto [space, owner, offset] = Reference::from_cell(reference);
    if (space == Space::constants || space == Space::messages) {
        fault("this cannot change");
        return nullptr;
    }
    const bool is_shared = space == Space::world || space == Space::object || space == Space::player;
    if (is_shared && !may_change()) {
        return nullptr;
    }
    if (space == Space::object && owner < world().objects.size() && world().objects[owner].is_passive) {
        return nullptr;
    }
    if (space == Space::world) {
        forget_page_hashes(tick_->world, offset,
                           static_cast<std::size_t>(std::min<std::uint64_t>(count, limits::cells_per_owner)));
    }
    // Every space that is left is the machine's own, or is in the world of a Tick.
    return const_cast<Cell*>(cells_at(reference, count));
}

void Machine::copy_cells(Cell to, Cell from, std::uint32_t count) {
    if (const auto [space, level, offset] = Reference::from_cell(from); space == Space::level) {
        Cell* const target = cells_to_change(to, count);
        if (target != nullptr && exert(count) && need_index(level, game().levels.size(), "level") &&
            need_index(Cell{offset} + count - 1, game().level_cells.size(), "cell")) {
            for (std::uint32_t cell = 0; cell < count; ++cell) {
                target[cell] = level_cell(game(), level, offset + cell);
            }
        }
        return;
    }
    const Cell* const source = cells_at(from, count);
    if (Cell* const target = source == nullptr ? nullptr : cells_to_change(to, count)) {
        move_cells(target, source, count);
    }
}

[[gnu::noinline]] void Machine::perform_on_cells(Instruction instruction, Cell* r, CodePlace place,
                                                 std::uint32_t depth) {
    const Op op = instruction.op;
    const std::uint8_t b = instruction.b;
    const std::uint8_t c = instruction.c;
    const auto k = static_cast<std::uint32_t>(instruction.k);
    Cell& a = r[instruction.a];
    registers_end_ = r + routines_->all[place.function].registers;
    switch (op) {
    case Op::shift_left:
    case Op::shift_right:
        if (need_index(r[c], bits_in_cell, "a shift by")) {
            a = op == Op::shift_left ? r[b] << r[c] : r[b] >> r[c];
        }
        return;
    case Op::check_below: need_index(a, static_cast<std::uint32_t>(r[b]), "index"); return;
    case Op::load_table:
        if (const Cell index = wrapping_add(k, r[c]); need_index(index, program().constants.size(), "constant")) {
            a = program().constants[static_cast<std::size_t>(index)];
        }
        return;
    case Op::reserve:
        if (exert(k / 4)) {
            view_.work.frames[depth].assign(k, 0);
        }
        return;
    case Op::address:
    case Op::address_to_change: a = address(instruction, r, depth); return;
    case Op::load_at:
        if (const Cell* cell = cells_at(wrapping_add(r[b], k), 1)) {
            a = *cell;
        }
        return;
    case Op::store_at:
        if (Cell* cell = cells_to_change(wrapping_add(r[b], k), 1)) {
            *cell = a;
        }
        return;
    case Op::load_bit:
        if (const Cell* cell = cells_at(wrapping_add(r[b], r[c] >> 6U), 1)) {
            a = *cell >> (r[c] & 63) & 1;
        }
        return;
    case Op::store_bit:
        if (Cell* cell = cells_to_change(wrapping_add(r[b], r[c] >> 6U), 1)) {
            const Cell bit = Cell{1} << (r[c] & 63);
            *cell = a != 0 ? *cell | bit : *cell & ~bit;
        }
        return;
    case Op::copy: return copy_cells(a, r[b], k);
    case Op::clear:
        if (Cell* first = cells_to_change(a, k)) {
            std::fill_n(first, k, 0);
        }
        return;
    case Op::send_long: return send_long(instruction, r);
    default: return perform_on_collection(instruction, r);
    }
}

} // namespace tactus::sim
