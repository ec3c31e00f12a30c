#include "sim/script/secrets.h"

#include <algorithm>

namespace tactus::sim {

const Variable* private_variable_at(std::span<const Variable> variables, Cell cell) {
    const auto after =
        std::ranges::upper_bound(variables, cell, {}, [](const Variable& variable) { return Cell{variable.cell}; });
    if (after == variables.begin()) {
        return nullptr;
    }
    const Variable& variable = *(after - 1);
    return variable.is_private && cell < Cell{variable.cell} + variable.cells() ? &variable : nullptr;
}

const Variable* own_secret_read_by(const Game& game, const Function& function, Instruction instruction) {
    const bool reads_own = instruction.op == Op::load_own || instruction.op == Op::load_own_at ||
                           ((instruction.op == Op::address || instruction.op == Op::address_to_change) &&
                            static_cast<Space>(instruction.c) == Space::own);
    return reads_own && function.type != no_index
               ? private_variable_at(game.types[function.type].variables, instruction.k)
               : nullptr;
}

std::vector<bool> find_readers_of_own_secrets(const Game& game) {
    const std::vector<Function>& functions = game.program.functions;
    std::vector<bool> reads(functions.size());
    std::vector<std::vector<std::size_t>> callers(functions.size());
    std::vector<std::size_t> found;
    for (std::size_t index = 0; index < functions.size(); ++index) {
        for (const Instruction instruction : functions[index].code) {
            if (instruction.op == Op::call) {
                callers[static_cast<std::size_t>(instruction.k)].push_back(index);
            } else if (own_secret_read_by(game, functions[index], instruction) != nullptr) {
                found.push_back(index);
            }
        }
    }
    while (!found.empty()) {
        const std::size_t index = found.back();
        found.pop_back();
        if (!reads[index]) {
            reads[index] = true;
            found.insert(found.end(), callers[index].begin(), callers[index].end());
        }
    }
    return reads;
}

} // namespace tactus::sim
