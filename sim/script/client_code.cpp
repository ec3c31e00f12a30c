#include "sim/script/machine.h"

// The machine's part in code that runs on a client, outside step().

namespace tactus::sim {

Machine::Machine(const TickView& view, Report& report, Object& self, Questions& questions)
    : view_(view), routines_(view.game.routines.get()), report_(report), questions_(&questions), self_(&self) {}

bool Machine::evaluate(std::uint32_t slot, std::uint32_t function) {
    begin(slot);
    return run(function) == Outcome::finished;
}

const Cell* Machine::referred_cells(Cell reference, std::uint64_t count) {
    registers_end_ = view_.work.registers.data() + view_.work.registers.size();
    return cells_at(reference, count);
}

void Machine::perform_for_client(Instruction instruction, Cell* registers, std::uint32_t depth) {
    TACTUS_DEBUG_ASSERT(questions_ != nullptr); // A game's logic is verified to have neither operation.
    const auto [op, a, b, c, k] = instruction;
    if (op == Op::ask) {
        registers[a] = questions_->answer(*this, k, registers[b], registers[c]);
    } else if (depth == limits::call_depth) {
        fault("calls are nested too deeply");
    } else if (charge(1) && execute(static_cast<std::uint32_t>(k), registers + a, depth + 1) != Outcome::finished) {
        registers[a] = 0;
    }
}

} // namespace tactus::sim
