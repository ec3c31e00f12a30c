#include "sim/life/lifecycle.h"
#include "sim/script/machine.h"

// The machine's inner half. prepare() has checked every operand that is known before the run; values are checked here.

namespace tactus::sim {
namespace {

constexpr std::size_t instructions_in_unit = 8; ///< Of Effort.

bool is_private(std::span<const Variable> variables, Cell cell) {
    return std::ranges::any_of(variables, [cell](const Variable& variable) {
        return variable.is_private && cell >= variable.cell && cell < Cell{variable.cell} + variable.cells();
    });
}

} // namespace

bool Machine::may_change() {
    if (tick_ == nullptr || is_reading_only_) {
        fault("a bot, a veto or an invariant cannot change the world");
    }
    return !has_faulted_;
}

/// The running object's arrays, and local ones.
void Machine::access_indexed(Instruction instruction, Cell* registers, const Function& function) {
    const bool is_own = instruction.op == Op::load_own_at || instruction.op == Op::store_own_at;
    const Cell index = wrapping_add(instruction.k, registers[instruction.c]);
    if (!need_index(index, is_own ? own_type().initial_cells.size() : function.registers, "cell")) {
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
        is_ours = !object->is_passive;
    } else if (op == Op::load_player || op == Op::store_player) {
        if (need_player(registers[instruction.b]) == nullptr) {
            return;
        }
        store = &State::player_cells;
        variables = game().player_variables;
        count = game().player_cells.size();
        start = static_cast<std::size_t>(registers[instruction.b] - 1) * count;
        is_ours = registers[instruction.b] == object_in(slot_).player;
    }
    const Cell index = wrapping_add(instruction.k, instruction.c == no_register ? 0 : registers[instruction.c]);
    if (!need_index(index, count, "cell")) {
        return;
    }
    const std::size_t at = start + static_cast<std::size_t>(index);
    if (op == Op::store_world || op == Op::store_object || op == Op::store_player) {
        if (may_change()) {
            (tick_->world.*store)[at] = registers[instruction.a];
        }
    } else if (world().is_partial && !is_ours && exert(variables.size() / 4) && is_private(variables, index)) {
        fault("this variable is private");
    } else {
        registers[instruction.a] = (world().*store)[at];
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
    const Builtin& builtin = *find_builtin(instruction.k);
    subject_ = slot_;
    if (instruction.b != no_register) {
        if (need_object(registers[instruction.b]) == nullptr) {
            return;
        }
        subject_ = ObjectId::from_cell(registers[instruction.b]).slot;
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
    exert(8); // Afterwards, so that the line to blame is the one that spent it all.
}

void Machine::send_command(Instruction instruction, const Cell* registers) {
    constexpr std::size_t most_at_once = 4;
    const std::vector<Command>& commands = game().commands;
    const auto found = std::ranges::find(commands, static_cast<std::uint32_t>(instruction.k), &Command::message);
    const Cell* arguments = registers + instruction.a + 1;
    Input input = {.kind = Input::Kind::command,
                   .player = static_cast<std::uint16_t>(self_->player - 1),
                   .value = static_cast<std::uint64_t>(found - commands.begin()),
                   .cells = {arguments, arguments + instruction.c}};
    if (!accepts_command(game(), input.value, input.cells)) {
        fault("a bot can send only commands, with arguments inside their ranges");
    } else if (commands_->size() == most_at_once) {
        fault("a bot can send at most 4 commands in a tick");
    } else {
        commands_->push_back(std::move(input));
    }
}

void Machine::send(Instruction instruction, const Cell* registers) {
    if (commands_ != nullptr) {
        return send_command(instruction, registers);
    }
    constexpr std::size_t most_waiting = 1U << 18U;
    const ObjectId target = ObjectId::from_cell(registers[instruction.a]);
    if (!may_change() || find(world(), target) == nullptr) {
        return;
    }
    if (view_.work.pending.size() >= most_waiting) {
        return fault("262144 messages are waiting already");
    }
    Pending message = {target.slot, Event::message, static_cast<std::uint32_t>(instruction.k)};
    std::copy_n(registers + instruction.a + 1, instruction.c, message.arguments.begin());
    tick_->post(message);
}

Machine::Outcome Machine::execute(const Function& function, Cell* r, std::uint32_t depth) {
    // Most functions have few registers, and a fixed count is cleared without a call. The stack has room for it.
    constexpr int usual = 4;
    std::fill_n(r + function.parameters, usual, 0);
    if (function.registers > function.parameters + usual) {
        std::fill(r + function.parameters + usual, r + function.registers, 0);
    }
    const Instruction* const code = function.code.data();
    if (!exert(1 + function.code.size() / instructions_in_unit)) {
        return stop(function, code);
    }
    for (const Instruction* next = code;;) {
        const Instruction* const at = next++;
        const auto [op, a, b, c, k] = *at;
        // Those that can neither fault nor jump `continue`.
        bool jumps = false;
        switch (op) {
        case Op::constant: r[a] = k; continue;
        case Op::wide_constant: r[a] = game().program.constants[static_cast<std::size_t>(k)]; continue;
        case Op::move: r[a] = r[b]; continue;
        case Op::add: r[a] = wrapping_add(r[b], r[c]); continue;
        case Op::subtract: r[a] = wrapping_subtract(r[b], r[c]); continue;
        case Op::multiply: r[a] = wrapping_multiply(r[b], r[c]); continue;
        case Op::divide: r[a] = total_divide(r[b], r[c]); continue;
        case Op::remainder: r[a] = total_remainder(r[b], r[c]); continue;
        case Op::multiply_fixed: r[a] = (Fixed{r[b]} * Fixed{r[c]}).raw; continue;
        case Op::divide_fixed: r[a] = (Fixed{r[b]} / Fixed{r[c]}).raw; continue;
        case Op::add_constant: r[a] = wrapping_add(r[b], k); continue;
        case Op::negate: r[a] = wrapping_subtract(0, r[b]); continue;
        case Op::to_fixed: r[a] = Fixed::from_int(r[b]).raw; continue;
        case Op::to_int: r[a] = Fixed{r[b]}.truncate(); continue;
        case Op::logical_not: r[a] = Cell{r[b] == 0}; continue;
        case Op::equal: r[a] = Cell{r[b] == r[c]}; continue;
        case Op::not_equal: r[a] = Cell{r[b] != r[c]}; continue;
        case Op::less: r[a] = Cell{r[b] < r[c]}; continue;
        case Op::less_equal: r[a] = Cell{r[b] <= r[c]}; continue;
        case Op::load_own: r[a] = own_[k]; continue;
        case Op::store_own: own_[k] = r[a]; continue;
        case Op::self: r[a] = slot_ == no_slot ? 0 : id_of(world(), slot_).cell(); continue;
        case Op::is_type: {
            view_.work.effort.spend(2);
            const Object* object = find(world(), ObjectId::from_cell(r[b]));
            r[a] = Cell{object != nullptr && derives_from(game(), object->type, static_cast<std::uint16_t>(k))};
            continue;
        }
        case Op::log:
            if (report_.logs.size() < Report::max_notes) {
                add_note(report_.logs, fill(game().program.formats[static_cast<std::size_t>(k)], r + a), function, at);
            }
            continue;

        case Op::jump: jumps = true; break;
        case Op::jump_if: jumps = r[a] != 0; break;
        case Op::jump_unless: jumps = r[a] == 0; break;
        case Op::jump_if_equal: jumps = r[a] == r[b]; break;
        case Op::jump_if_not_equal: jumps = r[a] != r[b]; break;
        case Op::jump_if_less: jumps = r[a] < r[b]; break;
        case Op::jump_if_less_equal: jumps = r[a] <= r[b]; break;

        case Op::check_index: need_index(r[a], static_cast<std::size_t>(k), "index"); break;
        case Op::load_own_at:
        case Op::store_own_at:
        case Op::load_local:
        case Op::store_local: access_indexed(*at, r, function); break;
        case Op::load_world:
        case Op::store_world:
        case Op::load_object:
        case Op::store_object:
        case Op::load_player:
        case Op::store_player: access_shared(*at, r); break;
        case Op::get_field:
            if (b == no_register && tick_ != nullptr) {
                r[a] = get_field(world(), *self_, static_cast<Field>(k));
                continue;
            }
            access_field(*at, r);
            break;
        case Op::set_field:
            if (const auto field = static_cast<Field>(k); (field == Field::vx || field == Field::vy) &&
                                                          b == no_register && tick_ != nullptr && !is_reading_only_) {
                (field == Field::vx ? self_->velocity.x : self_->velocity.y) = {r[a]};
                continue;
            }
            access_field(*at, r);
            break;
        case Op::builtin: call_builtin(*at, r); break;
        case Op::send: send(*at, r); break;
        case Op::fail: fault(fill(game().program.formats[static_cast<std::size_t>(k)], r + a)); break;

        case Op::finish: return Outcome::finished;
        case Op::call:
            if (depth == limits::call_depth) {
                fault("calls are nested over 32 deep; is there endless recursion?");
            } else if (charge(1)) {
                const Outcome outcome =
                    execute(game().program.functions[static_cast<std::size_t>(k)], r + a, depth + 1);
                if (outcome != Outcome::finished) {
                    return outcome;
                }
            }
            break;
        case Op::go_to:
            if (!may_go_) {
                fault("an exit, a veto or an invariant cannot goto");
            } else if (charge(1)) {
                next_state_ = static_cast<std::uint16_t>(k);
                return Outcome::went;
            }
            break;
        }
        if (jumps) {
            next = code + k;
            if (next <= at && charge(1)) {
                exert(static_cast<std::size_t>(at - next) / instructions_in_unit);
            }
        }
        if (has_faulted_) {
            return stop(function, at);
        }
    }
}

} // namespace tactus::sim
