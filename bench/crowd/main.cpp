// The crowd on Tactus and on Box2D, in CPU time. It ends by printing their ratios.
#include "bench/crowd/box2d_crowd.h"
#include "content/game/load.h"
#include "sim/canonical/canonical.h"
#include "sim/step.h"

#include <benchmark/benchmark.h>

#include <cstdio>
#include <map>

namespace tactus::bench {
namespace {

constexpr int settling_ticks = 120;
constexpr int measured_ticks = 240; ///< Two whole jump cycles.

const sim::Game& crowd_game() {
    static const content::LoadedGame loaded = [] {
        content::Diagnostics diagnostics;
        std::optional<content::LoadedGame> game = content::load_game(CROWD_DIR, {}, diagnostics);
        std::fputs(diagnostics.text().c_str(), stderr);
        TACTUS_ASSERT(game.has_value());
        return std::move(*game);
    }();
    return loaded.logic;
}

/// The crowd's level of that size, with everyone spawned.
sim::World crowd(std::int64_t walkers) {
    const sim::Game& game = crowd_game();
    const auto level = std::ranges::find(game.levels, "n" + std::to_string(walkers), &sim::Level::name);
    sim::World world = sim::start_world(game, static_cast<std::uint16_t>(level - game.levels.begin()), 1);
    TACTUS_ASSERT(world.object_count == walkers + 1);
    return world;
}

/// `step` returns the overlapping pairs, which show that both engines play the same scene.
template <typename Step>
void measure(benchmark::State& state, Step step) {
    for (int tick = 0; tick < settling_ticks; ++tick) {
        step();
    }
    double pairs = 0;
    for ([[maybe_unused]] const auto tick : state) {
        pairs += step();
    }
    state.counters["pairs"] = {pairs, benchmark::Counter::kAvgIterations};
}

void on_tactus(benchmark::State& state) {
    sim::World world = crowd(state.range());
    measure(state, [&] {
        sim::step(world, crowd_game(), {});
        return world.report.touching_pairs;
    });
}

void on_box2d(benchmark::State& state) {
    Box2dCrowd scene(crowd(state.range()), crowd_game());
    measure(state, [&] { return scene.step(); });
}

void snapshot(benchmark::State& state) {
    const sim::World world = crowd(state.range());
    sim::Snapshot copy = world;
    for ([[maybe_unused]] const auto turn : state) {
        sim::save(world, copy);
        benchmark::ClobberMemory();
    }
}

void hashing(benchmark::State& state) {
    const sim::World world = crowd(state.range());
    for ([[maybe_unused]] const auto turn : state) {
        benchmark::DoNotOptimize(sim::hash(world, crowd_game()));
    }
}

void in_ticks(benchmark::internal::Benchmark* benchmark) {
    benchmark->Iterations(measured_ticks)->Unit(benchmark::kMicrosecond);
}

BENCHMARK(on_tactus)->Name("tactus")->Arg(1'000)->Arg(10'000)->Repetitions(7)->Apply(in_ticks);
BENCHMARK(on_tactus)->Name("tactus")->Arg(100'000)->Apply(in_ticks);
BENCHMARK(on_box2d)->Name("box2d")->Arg(1'000)->Arg(10'000)->Repetitions(7)->Apply(in_ticks);
BENCHMARK(snapshot)->Arg(10'000)->Apply(in_ticks);
BENCHMARK(hashing)->Arg(10'000)->Apply(in_ticks);

class RatioReporter final : public benchmark::ConsoleReporter {
public:
    RatioReporter() : ConsoleReporter(OO_None) {}

    void ReportRuns(const std::vector<Run>& runs) override {
        ConsoleReporter::ReportRuns(runs);
        for (const Run& run : runs) {
            if (run.run_type == Run::RT_Iteration) {
                auto& times = microseconds_[run.run_name.function_name];
                double& best = times.try_emplace(std::stoi(run.run_name.args), run.GetAdjustedCPUTime()).first->second;
                best = std::min(best, run.GetAdjustedCPUTime());
            }
        }
    }

    void Finalize() override {
        for (const auto& [walkers, time] : microseconds_["tactus"]) {
            std::printf("%6d walkers: %4.0f ns an object-tick", walkers, time * 1000 / walkers);
            if (microseconds_["box2d"].contains(walkers)) {
                const double rival = microseconds_["box2d"][walkers];
                std::printf("; Box2D %4.0f ns, so %.1fx as fast", rival * 1000 / walkers, rival / time);
            }
            std::puts(walkers == 10'000 ? " (target 10x)" : "");
        }
    }

private:
    std::map<std::string, std::map<int, double>> microseconds_;
};

} // namespace
} // namespace tactus::bench

int main(int argc, char** argv) {
    // The engines take turns, and each one's best run counts, so that a busy spell of the machine favours neither.
    std::string interleave = "--benchmark_enable_random_interleaving=true";
    std::vector<char*> arguments(argv, argv + argc);
    arguments.insert(arguments.begin() + 1, interleave.data());
    int count = argc + 1;
    benchmark::Initialize(&count, arguments.data());
    if (benchmark::ReportUnrecognizedArguments(count, arguments.data())) {
        return 2;
    }
    tactus::bench::RatioReporter reporter;
    benchmark::RunSpecifiedBenchmarks(&reporter);
    benchmark::Shutdown();
}
