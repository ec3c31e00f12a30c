#include "sim/script/machine.h"
#include "sim/script/secrets.h"

#include <algorithm>

// Scripts in a partial world, where one that needs what its client was not sent must stop, and not guess.

namespace tactus::sim {
namespace {

bool emits_view_event(const Builtin& builtin) {
    return builtin.name == "sound" || builtin.name == "effect" || builtin.name == "shake" || builtin.name == "flash";
}

} // namespace

Machine::Outcome Machine::run_without_secrets(std::uint32_t function, bool is_tick) {
    const Halt halt{id_of(world(), slot_), function};
    std::vector<Halt>& halts = tick_->world.halts;
    if (game().reads_own_secrets[function] || std::ranges::binary_search(halts, halt)) {
        return Outcome::faulted;
    }
    const auto things_done = [this] {
        return report_.events.size() + view_.work.spawned.size() + view_.work.pending.size();
    };
    const std::size_t done_before = things_done();
    const bool is_veto = is_reading_only_;
    const Outcome outcome = execute(function, view_.work.registers.data(), 0);
    // It never got to what would have kept it from doing the same again. A tick that only steers may go on trying.
    if (outcome == Outcome::faulted && !is_veto && (!is_tick || things_done() != done_before)) {
        halts.insert(std::ranges::lower_bound(halts, halt), halt);
    }
    return outcome;
}

bool Machine::call_builtin_partially(const Builtin& builtin, Cell* registers) {
    if (subject().is_passive && emits_view_event(builtin)) {
        if (may_change()) {
            builtin.run(*this, registers);
        }
        return true;
    }
    if (!lacks_secrets()) {
        return false;
    }
    if (builtin.effect == Effect::draws_random ||
        needs_whole_level(game(), builtin, builtin.is_sequence ? registers[1] : 0)) {
        fault("only the server knows this");
        return true;
    }
    if (builtin.name == "nearest" && registers[1] <= 0) {
        builtin.run(*this, registers);
        if (registers[0] == 0) {
            fault("there may be one out of view");
        }
        return true;
    }
    return false;
}

} // namespace tactus::sim
