// The crowd on Tactus, on Box2D and in a bare loop; and what it costs to copy and hash. All is CPU time.
#include "bench/crowd/bare_crowd.h"
#include "bench/crowd/box2d_crowd.h"
#include "bench/support/games.h"
#include "bench/support/ratios.h"
#include "sim/canonical/canonical.h"
#include "sim/step.h"

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <cstring>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace tactus::bench {
namespace {

constexpr int settling_ticks = 120;
constexpr int measured_ticks = 240;         ///< Two whole jump cycles.
constexpr std::size_t baseline_bytes = 128; ///< For each object.

const sim::Game& crowd_game() {
    static const sim::Game game = load_logic("bench/crowd");
    return game;
}

/// The crowd's level of the benchmark's size, with everyone spawned.
sim::World crowd(const benchmark::State& state) {
    sim::World world = start_in(crowd_game(), "n" + std::to_string(state.range()));
    TACTUS_ASSERT(world.object_count == state.range() + 1);
    return world;
}

/// `step` returns the overlapping pairs, which show that all play the same scene.
template <typename Step>
void play(benchmark::State& state, Step step) {
    for (int tick = 0; tick < settling_ticks; ++tick) {
        step();
    }
    double pairs = 0;
    for ([[maybe_unused]] const auto tick : state) {
        pairs += step();
    }
    state.counters["pairs"] = {pairs, benchmark::Counter::kAvgIterations};
}

template <typename Work>
void repeat(benchmark::State& state, Work work) {
    work();
    for ([[maybe_unused]] const auto turn : state) {
        work();
        benchmark::ClobberMemory();
    }
}

void on_tactus(benchmark::State& state) {
    sim::World world = crowd(state);
    play(state, [&] {
        sim::step(world, crowd_game(), {});
        return world.report.touching_pairs;
    });
}

void on_box2d(benchmark::State& state) {
    Box2dCrowd scene(crowd(state), crowd_game());
    play(state, [&] { return scene.step(); });
}

template <BareCrowd::Mind mind>
void in_bare_loop(benchmark::State& state) {
    BareCrowd scene(crowd(state), crowd_game(), mind);
    play(state, [&] { return scene.step(); });
}

void saving(benchmark::State& state) {
    const sim::World world = crowd(state);
    sim::Snapshot snapshot;
    repeat(state, [&] { sim::save(world, snapshot); });
}

void restoring(benchmark::State& state) {
    sim::World world = crowd(state);
    const sim::Snapshot snapshot = world;
    repeat(state, [&] { sim::restore(world, snapshot); });
}

void hashing(benchmark::State& state) {
    const sim::World world = crowd(state);
    repeat(state, [&] { benchmark::DoNotOptimize(sim::hash(world, crowd_game())); });
}

std::vector<std::uint8_t> baseline_objects(const benchmark::State& state) {
    std::vector<std::uint8_t> bytes(static_cast<std::size_t>(state.range()) * baseline_bytes, 1);
    benchmark::DoNotOptimize(bytes.data());
    return bytes;
}

void bare_copying(benchmark::State& state) {
    const std::vector<std::uint8_t> from = baseline_objects(state);
    std::vector<std::uint8_t> to = baseline_objects(state);
    repeat(state, [&] { std::memcpy(to.data(), from.data(), from.size()); });
}

void bare_hashing(benchmark::State& state) {
    const std::vector<std::uint8_t> bytes = baseline_objects(state);
    repeat(state, [&] {
        std::uint64_t sum = 0;
        for (std::size_t at = 0; at < bytes.size(); at += baseline_bytes) {
            sum += XXH3_64bits(&bytes[at], baseline_bytes);
        }
        benchmark::DoNotOptimize(sum);
    });
}

void usual(benchmark::internal::Benchmark* benchmark) {
    benchmark->Arg(10'000)->Iterations(measured_ticks)->Repetitions(5)->Unit(benchmark::kMicrosecond);
}

BENCHMARK(on_tactus)->Name("tactus")->Arg(1'000)->Arg(100'000)->Apply(usual);
BENCHMARK(on_box2d)->Name("box2d")->Arg(1'000)->Apply(usual);
BENCHMARK(in_bare_loop<BareCrowd::Mind::compiled>)->Name("bare")->Arg(100'000)->Apply(usual);
BENCHMARK(in_bare_loop<BareCrowd::Mind::interpreted>)->Name("bare_vm")->Apply(usual);
BENCHMARK(saving)->Name("save")->Apply(usual);
BENCHMARK(restoring)->Name("restore")->Apply(usual);
BENCHMARK(hashing)->Name("hash")->Apply(usual);
BENCHMARK(bare_copying)->Name("memcpy")->Apply(usual);
BENCHMARK(bare_hashing)->Name("xxh3")->Apply(usual);

void summarise(const BestTimes& best) {
    for (const auto& [name, nanoseconds] : best.nanoseconds) {
        fmt::print("{:<16} {:7.1f} ns an object\n", name, nanoseconds / std::stod(name.substr(name.find('/') + 1)));
    }
    best.compare("As fast as Box2D, at 1,000", "box2d/1000", "tactus/1000");
    best.compare("As fast as Box2D, at 10,000", "box2d/10000", "tactus/10000", {.at_least = 20});
    best.compare("Against the bare loop", "tactus/10000", "bare/10000");
    best.compare("Against the bare loop with its interpreter", "tactus/10000", "bare_vm/10000");
    best.compare("An object at 100,000, against one at 10,000", "tactus/100000", "tactus/10000", {.at_most = 1.6}, 0.1);
    best.compare("The same for the bare loop", "bare/100000", "bare/10000", {}, 0.1);
    best.compare("Saving, against a memcpy", "save/10000", "memcpy/10000", {.at_most = 2});
    best.compare("Restoring, against a memcpy", "restore/10000", "memcpy/10000", {.at_most = 2});
    best.compare("Hashing, against one XXH3 an object", "hash/10000", "xxh3/10000", {.at_most = 2});
}

} // namespace
} // namespace tactus::bench

int main(int argc, char** argv) {
    return tactus::bench::run_and_summarise(argc, argv, tactus::bench::summarise);
}
