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

/// The crowd's level of that size, with everyone spawned.
sim::World crowd(const sim::Game& game, std::int64_t walkers) {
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

void on_tactus(benchmark::State& state, const sim::Game* game) {
    sim::World world = crowd(*game, state.range());
    measure(state, [&] {
        sim::step(world, *game, {});
        return world.report.touching_pairs;
    });
}

void on_box2d(benchmark::State& state, const sim::Game* game) {
    Box2dCrowd scene(crowd(*game, state.range()), *game);
    measure(state, [&] { return scene.step(); });
}

void snapshot(benchmark::State& state, const sim::Game* game) {
    const sim::World world = crowd(*game, state.range());
    sim::Snapshot copy = world;
    for ([[maybe_unused]] const auto turn : state) {
        sim::save(world, copy);
        benchmark::ClobberMemory();
    }
}

void hash(benchmark::State& state, const sim::Game* game) {
    const sim::World world = crowd(*game, state.range());
    for ([[maybe_unused]] const auto turn : state) {
        benchmark::DoNotOptimize(sim::hash(world, *game));
    }
}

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
    using namespace tactus;
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv)) {
        return 2;
    }
    content::Diagnostics diagnostics;
    const std::optional<content::LoadedGame> loaded = content::load_game(CROWD_DIR, {}, diagnostics);
    std::fputs(diagnostics.text().c_str(), stderr);
    if (!loaded) {
        return 2;
    }
    const auto add = [&](const char* name, auto function, std::initializer_list<std::int64_t> sizes) {
        for (const std::int64_t size : sizes) {
            // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library owns what is registered.
            benchmark::RegisterBenchmark(name, function, &loaded->logic)
                ->Arg(size)
                ->Iterations(bench::measured_ticks)
                ->Unit(benchmark::kMicrosecond);
        }
    };
    add("tactus", bench::on_tactus, {1'000, 10'000, 100'000});
    add("box2d", bench::on_box2d, {1'000, 10'000});
    add("snapshot", bench::snapshot, {10'000});
    add("hash", bench::hash, {10'000});
    bench::RatioReporter reporter;
    benchmark::RunSpecifiedBenchmarks(&reporter);
    benchmark::Shutdown();
}
