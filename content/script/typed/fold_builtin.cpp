#include "content/script/typed/build.h"
#include "sim/script/machine.h"

#include <algorithm>

namespace tactus::content::script {

Value fold_builtin(Value call) {
    if (call.builtin->effect != sim::Effect::pure || !std::ranges::all_of(call.operands, &Value::is_constant)) {
        return call;
    }
    std::vector<Cell> cells;
    for (const Value& operand : call.operands) {
        cells.insert(cells.end(), operand.cells.begin(), operand.cells.end());
    }
    cells.resize(std::max<std::size_t>(cells.size(), call.type.cells()));

    // A pure builtin never looks at its machine, so one over an empty world will do.
    const sim::Game game;
    sim::World world;
    sim::Machine machine(sim::Tick{world, game, world.workspace.get(), world.report});
    call.builtin->run(machine, cells.data());
    cells.resize(call.type.cells());
    return {.type = call.type, .at = call.at, .cells = std::move(cells)};
}

} // namespace tactus::content::script
