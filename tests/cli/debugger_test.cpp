#include "cli/dap/debugger.h"
#include "sim/canonical/canonical.h"
#include "sim/step.h"
#include "sim/watch/watch.h"
#include "tests/support/files.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <bit>
#include <iterator>

namespace tactus::test {
namespace {

using cli::dap::Cause;
using cli::dap::Debugger;

const cli::dap::Stop& go(Debugger& debugger, Debugger::Motion motion) {
    debugger.start(motion);
    while (debugger.advance() != Debugger::Progress::stopped) {
    }
    return debugger.stop();
}

std::uint64_t effort_spent(sim::World& world) {
    return std::bit_cast<std::uint64_t>(world.workspace.get().effort);
}

struct CallCounter final : sim::Watcher {
    void enter(const sim::Call& call) override { EXPECT_EQ(call.depth, open++); }
    void leave(const sim::Call& /*call*/) override { --open; }
    void instruction(std::size_t /*index*/) override { ++instructions; }

    std::uint32_t open = 0;
    std::uint64_t instructions = 0;
};

class DebuggedGame : public testing::TestWithParam<const char*> {
protected:
    static cli::dap::Debuggee launched(std::uint64_t ticks) {
        return cli::dap::launch({.program = source_dir() / GetParam(), .bots = "2", .ticks = ticks}).value();
    }
};

TEST(Debugger, AWatchedGamePlaysTheSame) {
    const cli::dap::Debuggee match =
        cli::dap::launch({.program = source_dir() / "replays/proving_cave/tests/everything.trp"}).value();
    CallCounter counter;
    const sim::Game watched = sim::watched(match.game, counter, sim::Detail::instructions);
    sim::World plain = match.first;
    sim::World seen = sim::start_world(watched, plain.first_level, plain.seed);
    for (std::vector<sim::Input> inputs; plain.tick < 120;) {
        ASSERT_EQ(match.source->inputs(plain, inputs), cli::dap::InputSource::Supply::ready);
        sim::step(plain, match.game, inputs);
        sim::step(seen, watched, inputs);
        ASSERT_EQ(sim::hash(seen, match.game), sim::hash(plain, match.game)) << plain.tick;
        // Effort is no part of the hash, but decides what is left undone in a tick that is too much work.
        ASSERT_EQ(effort_spent(seen), effort_spent(plain));
        ASSERT_EQ(counter.open, 0U);
    }
    EXPECT_GT(counter.instructions, 10'000U);
}

TEST_P(DebuggedGame, HasAMapOfTheCodeThatItRuns) {
    const cli::dap::Debuggee match = launched(0);
    const sim::Program& program = match.game.program;
    const sim::Program again = match.scripts.compile({.text = "1"}).value().program;
    const auto bits = [](sim::Instruction each) { return std::tuple(each.op, each.a, each.b, each.c, each.k); };
    for (std::size_t index = 0; index < program.functions.size(); ++index) {
        ASSERT_TRUE(std::ranges::equal(program.functions[index].code, again.functions[index].code, {}, bits, bits))
            << program.functions[index].name;
    }
}

TEST_P(DebuggedGame, StopsBackwardsWhereItStoppedForwards) {
    Debugger debugger(launched(80));
    cli::dap::Breakpoint everywhere;
    for (const auto& file : debugger.map().files()) {
        std::ranges::copy(debugger.map().statements_in(file.path), std::back_inserter(everywhere.places));
    }
    debugger.set_breakpoints({everywhere});
    debugger.go_to(40);
    const auto summary = [](const cli::dap::Stop& stop) {
        return std::tuple(stop.moment.step, stop.moment.event, stop.frames[0].line.line, stop.frames[0].locals,
                          stop.world.cells);
    };
    std::vector<decltype(summary(debugger.stop()))> seen;
    while (seen.size() < 20) {
        seen.push_back(summary(go(debugger, Debugger::Motion::run)));
        ASSERT_EQ(debugger.stop().cause.kind, Cause::Kind::breakpoint);
    }
    for (seen.pop_back(); !seen.empty(); seen.pop_back()) {
        ASSERT_EQ(summary(go(debugger, Debugger::Motion::run_back)), seen.back());
    }
}

INSTANTIATE_TEST_SUITE_P(Debuggers, DebuggedGame, testing::Values("replays/proving_town", "replays/proving_ground"));

} // namespace
} // namespace tactus::test
