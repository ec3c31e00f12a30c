#include "sim/canonical/pages.h"
#include "sim/life/lifecycle.h"
#include "sim/script/machine.h"
#include "sim/script/secrets.h"

// The operations that reach beyond registers and the running object's cells, and so must check their values.

namespace tactus::sim {

/// The running object's arrays, and local ones.
void Machine::access_indexed(Instruction instruction, Cell* registers, std::size_t register_count) {
    const bool is_own = instruction.op == Op::load_own_at || instruction.op == Op::store_own_at;
    const Cell index = wrapping_add(instruction.k, registers[instruction.c]);
    if (!need_index(index, is_own ? own_type().initial_cells.size() : register_count, "cell")) {
        return;
    }
    Cell& cell = (is_own ? own_ : registers)[index];
    if (instruction.op == Op::load_own_at || instruction.op == Op::load_local) {
        registers[instruction.a] = cell;
    } else {
        cell = registers[instruction.a];
    }
}

/// The variables of the world, another object or a player.
void Machine::access_shared(Instruction instruction, Cell* registers) {
    const Op op = instruction.op;
    std::vector<Cell> State::* store = &State::world_cells;
    std::span<const Variable> variables = game().world_variables;
    std::size_t start = 0;
    std::size_t count = game().world_cells.size();
    bool is_ours = false;
    if (op == Op::load_object || op == Op::store_object) {
        const Object* object = need_object(registers[instruction.b]);
        if (object == nullptr || (op == Op::store_object && object->is_passive)) {
            return;
        }
        store = &State::cells;
        variables = view_.type_of(*object).variables;
        start = object->cells;
        count = view_.type_of(*object).initial_cells.size();
        is_ours = !object->is_passive && !object->lacks_secrets;
    } else if (op == Op::load_player || op == Op::store_player) {
        if (need_player(registers[instruction.b]) == nullptr) {
            return;
        }
        store = &State::player_cells;
        variables = game().player_variables;
        count = game().player_cells.size();
        start = static_cast<std::size_t>(registers[instruction.b] - 1) * count;
        is_ours = !world().players[static_cast<std::size_t>(registers[instruction.b] - 1)].lacks_secrets;
    }
    const Cell index = wrapping_add(instruction.k, instruction.c == no_register ? 0 : registers[instruction.c]);
    if (!need_index(index, count, "cell")) {
        return;
    }
    const std::size_t at = start + static_cast<std::size_t>(index);
    TACTUS_DEBUG_ASSERT(at < (world().*store).size());
    if (op == Op::store_world || op == Op::store_object || op == Op::store_player) {
        if (may_change()) {
            (tick_->world.*store)[at] = registers[instruction.a];
            if (op == Op::store_world) {
                forget_page_hashes(tick_->world, at);
            }
        }
    } else if (world().is_partial && !is_ours && private_variable_at(variables, index) != nullptr) {
        fault("this variable is private");
    } else {
        registers[instruction.a] = (world().*store)[at];
    }
}

void Machine::load_level_cell(Instruction instruction, Cell* registers) {
    const Cell index = wrapping_add(instruction.k, instruction.c == no_register ? 0 : registers[instruction.c]);
    const Cell level = registers[instruction.b];
    if (need_index(level, game().levels.size(), "level") && need_index(index, game().level_cells.size(), "cell")) {
        registers[instruction.a] =
            level_cell(game(), static_cast<std::size_t>(level), static_cast<std::uint32_t>(index));
    }
}

void Machine::access_field(Instruction instruction, Cell* registers) {
    const auto field = static_cast<Field>(instruction.k);
    std::uint32_t slot = slot_;
    if (instruction.b != no_register) {
        if (need_object(registers[instruction.b]) == nullptr) {
            return;
        }
        slot = ObjectId::from_cell(registers[instruction.b]).slot;
    }
    if (instruction.op == Op::get_field) {
        // A bot has a state of its own, and sees its avatar's other fields.
        const bool is_own = instruction.b == no_register && (field == Field::state || field == Field::state_time);
        registers[instruction.a] = get_field(world(), is_own ? *self_ : object_in(slot), field);
    } else if (may_change() && exert(4) && !world().objects[slot].is_passive) {
        write_field(*tick_, slot, field, registers[instruction.a]);
    }
}

void Machine::call_builtin(Instruction instruction, Cell* registers) {
    TACTUS_DEBUG_ASSERT(find_builtin(instruction.k) != nullptr);
    const Builtin& builtin = *find_builtin(instruction.k);
    subject_ = seen_;
    subject_slot_ = slot_;
    if (instruction.b != no_register) {
        subject_ = need_object(registers[instruction.b]);
        if (subject_ == nullptr) {
            return;
        }
        subject_slot_ = ObjectId::from_cell(registers[instruction.b]).slot;
    }
    if (world().is_partial && call_builtin_partially(builtin, registers + instruction.a)) [[unlikely]] {
        return;
    }
    if (builtin.effect == Effect::changes_own || builtin.effect == Effect::changes_world) {
        if (may_change() && !subject().is_passive) {
            builtin.run(*this, registers + instruction.a);
            find_self();
        }
    } else if (builtin.effect == Effect::steers && controls_ == nullptr) {
        fault("only a bot has controls to set");
    } else {
        builtin.run(*this, registers + instruction.a);
    }
    exert(effort_of_builtin); // Afterwards, so that the line to blame is the one that spent it all.
}

void Machine::send_command(std::uint32_t message, std::span<const Cell> arguments) {
    constexpr std::size_t most_at_once = 4;
    const std::vector<Command>& commands = game().commands;
    const auto found = std::ranges::find(commands, message, &Command::message);
    Input input = {.kind = Input::Kind::command,
                   .player = static_cast<std::uint16_t>(self_->player - 1),
                   .value = static_cast<std::uint64_t>(found - commands.begin()),
                   .cells = {arguments.begin(), arguments.end()}};
    if (!accepts_command(game(), input.value, input.cells)) {
        fault("a bot can send only commands, with arguments inside their ranges");
    } else if (commands_->size() == most_at_once) {
        fault("a bot can send at most 4 commands in a tick");
    } else {
        commands_->push_back(std::move(input));
    }
}

std::optional<Cell> Machine::keep_arguments(std::span<const Cell> arguments) {
    std::vector<Cell>& kept = view_.work.long_messages;
    if (kept.size() + arguments.size() > limits::long_message_cells) {
        return std::nullopt;
    }
    const Reference reference{Space::messages, 0, static_cast<std::uint32_t>(kept.size())};
    kept.insert(kept.end(), arguments.begin(), arguments.end());
    return reference.cell();
}

bool Machine::may_send_to(Cell target) {
    constexpr std::size_t most_waiting = 1U << 18U;
    if (!may_change() || find(world(), ObjectId::from_cell(target)) == nullptr) {
        return false;
    }
    if (view_.work.pending.size() >= most_waiting) {
        fault("262144 messages are waiting already");
    }
    return !has_faulted_;
}

void Machine::send_long(Instruction instruction, const Cell* registers) {
    const Cell* const operands = registers + instruction.a;
    const auto message = static_cast<std::uint32_t>(instruction.k);
    const Cell* const first = cells_at(operands[1], static_cast<std::uint64_t>(operands[2]));
    if (first == nullptr) {
        return;
    }
    std::vector<Cell>& arguments = view_.work.spare_cells; // They may be a part of an earlier message.
    arguments.assign(first, first + operands[2]);
    if (commands_ != nullptr) {
        return send_command(message, arguments);
    }
    if (!may_send_to(operands[0])) {
        return;
    }
    const std::optional<Cell> kept = keep_arguments(arguments);
    if (!kept) {
        return fault("this tick's large messages hold 2097152 values already");
    }
    tick_->post({ObjectId::from_cell(operands[0]).slot, Event::message, message, {*kept}});
}

void Machine::send(Instruction instruction, const Cell* registers) {
    if (commands_ != nullptr) {
        return send_command(static_cast<std::uint32_t>(instruction.k), {registers + instruction.a + 1, instruction.c});
    }
    if (!may_send_to(registers[instruction.a])) {
        return;
    }
    const ObjectId target = ObjectId::from_cell(registers[instruction.a]);
    Pending message = {target.slot, Event::message, static_cast<std::uint32_t>(instruction.k)};
    TACTUS_DEBUG_ASSERT(instruction.c <= message.arguments.size());
    std::copy_n(registers + instruction.a + 1, instruction.c, message.arguments.begin());
    tick_->post(message);
}

void Machine::perform(Instruction instruction, Cell* r, CodePlace place) {
    const auto [op, a, b, c, k] = instruction;
    if (op == Op::log || op == Op::fail) {
        registers_end_ = r + program().functions[place.function].registers;
    }
    switch (op) {
    case Op::self: r[a] = slot_ == no_slot ? 0 : id_of(world(), slot_).cell(); return;
    case Op::is_type: {
        view_.work.effort.spend(2);
        const Object* object = find(world(), ObjectId::from_cell(r[b]));
        if (object == nullptr && r[b] != 0 && lacks_secrets()) {
            return fault("this object may only be out of view");
        }
        r[a] = Cell{object != nullptr && derives_from(game(), object->type, static_cast<std::uint16_t>(k))};
        return;
    }
    case Op::log:
        if (report_.admits_log()) {
            report_.logs.push_back(note_at(place, fill(program().formats[static_cast<std::size_t>(k)], r + a)));
        }
        return;
    case Op::fail: return fault(fill(program().formats[static_cast<std::size_t>(k)], r + a));
    case Op::load_own_at:
    case Op::store_own_at:
    case Op::load_local:
    case Op::store_local: return access_indexed(instruction, r, program().functions[place.function].registers);
    case Op::get_field:
    case Op::set_field: return access_field(instruction, r);
    case Op::builtin: return call_builtin(instruction, r);
    case Op::send: return send(instruction, r);
    case Op::load_level: return load_level_cell(instruction, r);
    default: return access_shared(instruction, r);
    }
}

} // namespace tactus::sim
