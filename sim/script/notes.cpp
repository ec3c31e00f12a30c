#include "sim/canonical/describe.h"
#include "sim/game/composite.h"
#include "sim/game/rules.h"
#include "sim/script/machine.h"

// How the machine tells a maker what happened.

namespace tactus::sim {
namespace {

void add_call(Note& note, const Program& program, const std::string& callee, SourceLine from) {
    constexpr std::size_t most_calls = 64;
    constexpr std::size_t longest_name = 256;
    if (note.calls.size() < most_calls) {
        note.calls.push_back({callee.substr(0, longest_name), program.files[from.file], from.line});
    }
}

void add_inlined_calls(Note& note, const Program& program, std::uint32_t function, std::size_t instruction) {
    for (const InlinedCall& call : program.functions[function].inlined) {
        if (call.first <= instruction && instruction < call.end) {
            add_call(note, program, call.name, call.call);
        }
    }
}

} // namespace

void Machine::fault(std::string message) {
    if (!has_faulted_) {
        has_faulted_ = true;
        fault_ = std::move(message);
    }
}

void Machine::fault_for_overflow(std::string_view what) {
    if (!rules_1::arithmetic_never_faults(game())) {
        fault("overflow: the result of " + std::string(what) +
              " does not fit; an int holds up to 9223372036854775807 either way, and a fixed up to 140737488355327");
    }
}

/// `right` is the operation's last operand.
void Machine::fault_for_arithmetic(CodePlace place, Cell right) {
    if (rules_1::arithmetic_never_faults(game())) {
        return;
    }
    switch (const Instruction instruction = program().functions[place.function].code[place.instruction];
            instruction.op) {
    case Op::add: return fault_for_overflow("'+'");
    case Op::add_constant: return fault_for_overflow(instruction.k < 0 ? "'-'" : "'+'");
    case Op::subtract:
    case Op::negate: return fault_for_overflow("'-'");
    case Op::multiply:
    case Op::multiply_fixed: return fault_for_overflow("'*'");
    case Op::to_fixed: return fault_for_overflow("making " + std::to_string(right) + " a fixed");
    case Op::remainder: return fault("this divides by zero, with '%'");
    default: return right == 0 ? fault("this divides by zero") : fault_for_overflow("'/'");
    }
}

void Machine::fault_for_effort() {
    fault(Effort::complaint);
}

void Machine::fault_for_change() {
    fault("a bot, a veto or an invariant cannot change the world");
}

/// An `on generate` starts with the object's budget spent, so that no other script pays for asking which applies.
bool Machine::charge_past_budget(std::uint32_t units) {
    if (Generation& generation = view_.work.generation; generation.level != no_index) {
        if (units > game().generation_budget - generation.budget_spent) {
            fault("over the budget of " + std::to_string(game().generation_budget) +
                  " loop iterations, calls and gotos for making levels in one tick; is there an endless loop? If not, "
                  "raise 'generation' under [budgets] in game.toml");
            return false;
        }
        generation.budget_spent += units;
        return true;
    }
    if (units > game().object_budget - spent_) {
        fault("over the budget of " + std::to_string(game().object_budget) +
              " loop iterations, calls and gotos for one object in one tick; is there an endless loop or goto cycle?");
    } else {
        fault("over the budget of " + std::to_string(game().tick_budget) +
              " loop iterations, calls and gotos for all objects in one tick");
    }
    return false;
}

const Object* Machine::need_object(Cell handle) {
    const Object* object = find(world(), ObjectId::from_cell(handle));
    if (object == nullptr) {
        fault(handle == 0 ? "this handle is none" : "this handle is stale: its object has been destroyed");
    }
    return object;
}

const Player* Machine::need_player(Cell player) {
    if (player < 1 || player > std::ssize(world().players) ||
        (!world().players[static_cast<std::size_t>(player - 1)].is_present && questions_ == nullptr)) {
        fault(player == 0 ? "this player is none" : "this player has left");
        return nullptr;
    }
    return &world().players[static_cast<std::size_t>(player - 1)];
}

bool Machine::need_index(Cell index, std::size_t count, std::string_view what) {
    const bool fits = index >= 0 && static_cast<std::uint64_t>(index) < count;
    if (!fits) {
        fault(std::string(what) + " " + std::to_string(index) + " is outside " +
              (count == 0 ? "an empty list" : "0 to " + std::to_string(count - 1)));
    }
    return fits;
}

std::string Machine::fill(const Format& format, const Cell* values) {
    TACTUS_DEBUG_ASSERT(format.pieces.size() == format.values.size() + 1);
    std::string text = format.pieces.front();
    view_.work.effort.spend(text.size());
    for (std::size_t index = 0; index < format.values.size() && view_.work.effort.spend(32 + text.size() / 16);
         ++index) {
        const ValueType type = format.values[index];
        const std::uint32_t count = cells_in(game(), type);
        const Cell* const first = is_composite(type.kind) ? cells_at(*values, count) : values;
        if (first == nullptr) {
            break;
        }
        const std::string shown = type.kind == ValueKind::string
                                      ? read_string({first, count})
                                      : describe_value(world(), game(), type, {first, count}, self_->type);
        view_.work.effort.spend(is_composite(type.kind) ? 4 * shown.size() : 0);
        text += shown;
        values += is_composite(type.kind) ? 1 : count;
        text += format.pieces[index + 1];
    }
    return text;
}

Note Machine::note_at(CodePlace place, std::string message) const {
    TACTUS_DEBUG_ASSERT(place.instruction < program().functions[place.function].lines.size());
    const SourceLine line = program().functions[place.function].lines[place.instruction];
    return {std::move(message), program().files[line.file], line.line, object_label(game(), *self_), world().tick};
}

Machine::Outcome Machine::stop(CodePlace place) {
    TACTUS_DEBUG_ASSERT(has_faulted_);
    // In a partial world the cause is most likely something that was not sent. The server reports the real ones.
    is_noting_calls_ = !world().is_partial && report_.admits_fault();
    if (is_noting_calls_) {
        report_.faults.push_back(note_at(place, std::move(fault_)));
        add_inlined_calls(report_.faults.back(), program(), place.function, place.instruction);
    }
    has_faulted_ = false;
    return Outcome::faulted;
}

[[gnu::noinline]] void Machine::note_call(CodePlace place) {
    const Function& caller = program().functions[place.function];
    if (is_noting_calls_ && !caller.name.starts_with('$')) { // Nobody wrote the compiler's own functions.
        const Function& callee = program().functions[static_cast<std::size_t>(caller.code[place.instruction].k)];
        add_call(report_.faults.back(), program(), callee.name, caller.lines[place.instruction]);
        add_inlined_calls(report_.faults.back(), program(), place.function, place.instruction);
    }
}

void Machine::report_fault(std::uint32_t slot, std::string message) {
    if (report_.admits_fault()) {
        report_.faults.push_back({.message = std::move(message),
                                  .object = object_label(game(), world().objects[slot]),
                                  .tick = world().tick});
    }
}

} // namespace tactus::sim
