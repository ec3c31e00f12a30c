// Many types, slopes, attacks, queries and spawning at once; and each of the games, played by its bots. All is CPU
// time.
#include "bench/support/games.h"
#include "bench/support/ratios.h"
#include "sim/bot.h"
#include "sim/step.h"

#include <benchmark/benchmark.h>

namespace tactus::bench {
namespace {

/// Times the second half of a match, from the inputs that bots gave in a first run through it.
void play(benchmark::State& state, const char* folder, std::uint16_t players) {
    const sim::Game game = load_logic(folder);
    sim::World world = sim::start_world(game, 0, 1);
    std::vector<sim::Bot> bots;
    std::vector<sim::Input> joins;
    for (std::uint16_t seat = 0; seat < players; ++seat) {
        bots.emplace_back(game, seat, 1);
        joins.push_back({.kind = sim::Input::Kind::join, .player = seat, .value = seat + 1U});
    }
    step(world, game, joins);

    sim::Snapshot halfway;
    std::vector<std::vector<sim::Input>> ticks(static_cast<std::size_t>(2 * state.max_iterations));
    for (std::vector<sim::Input>& inputs : ticks) {
        if (&inputs == &ticks[ticks.size() / 2]) {
            save(world, halfway);
        }
        for (std::uint16_t seat = 0; seat < players; ++seat) {
            inputs.push_back({.player = seat, .controls = bots[seat].think(world, game)});
            inputs.insert(inputs.end(), bots[seat].commands().begin(), bots[seat].commands().end());
        }
        step(world, game, inputs);
        TACTUS_ASSERT(world.report.faults.empty());
    }

    restore(world, halfway);
    std::size_t next = ticks.size() / 2;
    double objects = 0;
    for ([[maybe_unused]] const auto tick : state) {
        step(world, game, ticks[next++]);
        objects += world.object_count;
    }
    state.counters["objects"] = {objects, benchmark::Counter::kAvgIterations};
}

void usual(benchmark::internal::Benchmark* benchmark) {
    benchmark->Iterations(600)->Repetitions(5)->Unit(benchmark::kMicrosecond);
}

BENCHMARK_CAPTURE(play, skirmish, "bench/skirmish", 0)->Apply(usual);
BENCHMARK_CAPTURE(play, platformer, "games/platformer", 4)->Apply(usual);
BENCHMARK_CAPTURE(play, brawler, "games/brawler", 4)->Apply(usual);
BENCHMARK_CAPTURE(play, arena, "games/arena", 64)->Apply(usual);
BENCHMARK_CAPTURE(play, quest, "games/quest", 2)->Apply(usual);

} // namespace
} // namespace tactus::bench

int main(int argc, char** argv) {
    return tactus::bench::run_and_summarise(argc, argv, [](const tactus::bench::BestTimes&) {});
}
