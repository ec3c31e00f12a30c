#include "sim/watch/watch.h"

#include "sim/script/interpreter.h"

namespace tactus::sim {

extern template ScriptOutcome Machine::execute<false>(std::uint32_t function, Cell* r, std::uint32_t depth);

/// The plain interpreter never asks whether it is watched: each of these routines only leads out of it.
class WatchedRoutines : public Routines {
public:
    WatchedRoutines(const Program& program, Watcher& watcher, Detail detail) : Routines(program), real_(all) {
        for (std::size_t function = 0; function < all.size(); ++function) {
            all[function].code = {{.op = static_cast<Op>(Quick::watched)}};
            all[function].effort = 0;
            if (detail == Detail::instructions) {
                undo_fusions(program.functions[function], real_[function]);
            }
        }
        watch_ = {&watcher, real_, detail == Detail::instructions, run};
        watch = &watch_;
    }

private:
    /// Only fusions can go: the other quick forms take a different Effort from their Ops.
    static void undo_fusions(const Function& function, Routine& routine) {
        for (std::size_t index = 0; index < routine.code.size(); ++index) {
            if (+routine.code[index].op >= +Quick::add_to_own) {
                routine.code[index].op = function.code[index].op;
            }
        }
    }

    static ScriptOutcome run(Machine& machine, std::uint32_t function, Cell* registers, std::uint32_t depth) {
        const Call call{.view = machine.view_,
                        .function = function,
                        .depth = depth,
                        .slot = machine.slot_,
                        .type = machine.self_->type,
                        .state = machine.self_->state,
                        .is_bot = machine.tick_ == nullptr,
                        .registers = registers};
        Watcher& watcher = *machine.routines_->watch->watcher;
        watcher.enter(call);
        const ScriptOutcome outcome = machine.execute<true>(function, registers, depth);
        watcher.leave(call);
        return outcome;
    }

    std::vector<Routine> real_;
    Watch watch_;
};

Game watched(const Game& game, Watcher& watcher, Detail detail) {
    TACTUS_ASSERT(game.is_prepared);
    Game copy = game;
    copy.routines = std::make_shared<const WatchedRoutines>(game.program, watcher, detail);
    return copy;
}

std::string_view name_of(Stage stage) {
    constexpr std::array<std::string_view, static_cast<std::size_t>(Stage::none) + 1> names = {
        "inputs", "states",     "messages", "solids",  "bodies", "edges",  "contacts", "hits",
        "timers", "separation", "handlers", "removal", "levels", "upkeep", "none"};
    return names[static_cast<std::size_t>(stage)];
}

} // namespace tactus::sim
