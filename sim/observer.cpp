#include "sim/observer.h"

#include "sim/prepare/steps.h"
#include "sim/script/machine.h"

#include <algorithm>
#include <utility>

namespace tactus::sim {
namespace {

constexpr std::uint64_t effort_of_round = Effort::limit / 8;

/// Calls `visit` with a pointer to each of the lists that further code adds to.
void for_each_program_list(const auto& visit) {
    visit(&Program::functions);
    visit(&Program::constants);
    visit(&Program::formats);
}

void make_public(std::vector<Variable>& variables) {
    for (Variable& variable : variables) {
        variable.is_private = false;
    }
}

} // namespace

Program rest_of_program(const Program& whole, const Program& first) {
    Program rest;
    for_each_program_list(
        [&](auto list) { (rest.*list).assign((whole.*list).begin() + std::ssize(first.*list), (whole.*list).end()); });
    return rest;
}

Result<Observer> Observer::link(const Game& game, const Program& code, std::span<const Composite> composites) {
    Game linked = game;
    linked.composites.insert(linked.composites.end(), composites.begin(), composites.end());
    for_each_program_list([&](auto list) {
        (linked.program.*list).insert((linked.program.*list).end(), (code.*list).begin(), (code.*list).end());
    });
    // The verifier knows only what logic may do, so a client's operations stand as ones with the same operands.
    const std::span added = std::span(linked.program.functions).last(code.functions.size());
    for (Function& function : added) {
        for (Instruction& instruction : function.code) {
            const Op op = instruction.op;
            instruction.op = op == Op::ask ? Op::add : op == Op::attempt ? Op::call : op;
        }
    }
    Verdict verdict;
    verify_composites(linked, verdict);
    if (verdict.is_clean()) {
        verify_program(linked, verdict);
    }
    if (!verdict.is_clean()) {
        return Error{verdict.problem()};
    }
    std::ranges::copy(code.functions, added.begin());
    linked.routines = std::make_shared<const Routines>(linked.program);
    linked.object_budget = budget_of_run;
    linked.tick_budget = budget_of_round;
    // What is private is kept from a client by not being sent, and one client may have several players.
    make_public(linked.player_variables);
    for (ObjectType& type : linked.types) {
        make_public(type.variables);
    }
    linked.types.emplace_back(); // That of whoever runs the code, which has no variables of its own to reach.
    return Observer(std::move(linked));
}

bool Observer::can_run(std::uint32_t function) const {
    const std::vector<Function>& functions = game_.program.functions;
    return function < functions.size() && functions[function].type == no_index && functions[function].parameters == 0;
}

const Cell* Observer::run(const State& world, std::uint32_t function, const Viewpoint& viewpoint,
                          Questions& questions) {
    if (!can_run(function) || viewpoint.level >= game_.levels.size()) {
        return nullptr;
    }
    Workspace& work = workspace_.get();
    if (std::exchange(world_, &world) != &world) {
        work.reset(world);
        work.effort.spend(Effort::limit - effort_of_round);
        report_.clear();
    }
    Object self;
    std::uint32_t slot = no_slot;
    if (viewpoint.object != nullptr) {
        self = *viewpoint.object;
        self.lacks_secrets = false;
        slot = static_cast<std::uint32_t>(viewpoint.object - world.objects.data());
    } else {
        self.level = viewpoint.level;
        self.player = viewpoint.player;
    }
    self.type = static_cast<std::uint16_t>(game_.types.size() - 1);
    Machine machine({world, game_, work}, report_, self, questions);
    return machine.evaluate(slot, function) ? work.registers.data() : nullptr;
}

} // namespace tactus::sim
