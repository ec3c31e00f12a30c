// How the time of each builtin, and of each phase of a step, grows with ten times the objects in ten times the space.
#include "bench/growth/scene.h"
#include "bench/support/games.h"
#include "bench/support/ratios.h"
#include "sim/step.h"
#include "sim/watch/watch.h"

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <ctime>
#include <limits>
#include <random>

namespace tactus::bench {
namespace {

constexpr std::array counts = {300, 3000};
constexpr auto stages = static_cast<std::size_t>(sim::Stage::none);

/// Keeps each stage's shortest CPU time, rounded up.
class StageClock final : public sim::Watcher {
public:
    void begin_stage(const sim::TickView& /*view*/, sim::Stage stage) override {
        const std::clock_t now = std::clock();
        if (stage_ != sim::Stage::none) {
            double& best = shortest.try_emplace(stage_, std::numeric_limits<double>::max()).first->second;
            best = std::min(best, static_cast<double>(now - began_ + 1) * 1e9 / CLOCKS_PER_SEC);
        }
        stage_ = stage;
        began_ = now;
    }

    std::map<sim::Stage, double> shortest; ///< Nanoseconds.

private:
    sim::Stage stage_ = sim::Stage::none;
    std::clock_t began_ = 0;
};

struct Scene {
    sim::Game game;
    sim::World world;
    sim::Snapshot settled;

    explicit Scene(int count) {
        const std::filesystem::path folder =
            std::filesystem::temp_directory_path() / fmt::format("tactus-bench-{}", std::random_device()());
        write_scene(folder, count);
        game = load_logic(folder);
        std::filesystem::remove_all(folder);
        world = sim::start_world(game, 0, 1);
        const sim::Input join = {.kind = sim::Input::Kind::join, .value = 1};
        step(world, game, {&join, 1});
        for (int tick = 0; tick < 30; ++tick) {
            step(world, game, {});
        }
        save(world, settled);
    }

    /// Starts again, with every Caller in a state.
    void enter(const std::string& state) {
        restore(world, settled);
        const auto type = std::ranges::find(game.types, "Caller", &sim::ObjectType::name);
        const auto index = std::ranges::find(type->states, state, &sim::StateDef::name) - type->states.begin();
        for (sim::Object& object : world.objects) {
            if (object.exists() && object.type == type - game.types.begin()) {
                object.state = static_cast<std::uint16_t>(index);
            }
        }
    }
};

Scene& scene_of(int count) {
    static std::map<int, Scene> scenes;
    return scenes.try_emplace(count, count).first->second;
}

std::string name_of(const sim::Builtin& builtin) {
    return fmt::format("{}#{}", builtin.name, builtin.id);
}

/// Times whole ticks, as a builtin may leave work for a later phase.
void call(benchmark::State& state, std::uint16_t id) {
    Scene& scene = scene_of(static_cast<int>(state.range(0)));
    while (state.KeepRunning()) {
        state.PauseTiming();
        scene.enter(fmt::format("Call{}", id));
        state.ResumeTiming();
        step(scene.world, scene.game, {});
        if (!scene.world.report.faults.empty()) {
            state.SkipWithError(to_string(scene.world.report.faults.front()).c_str());
        }
    }
}

std::vector<const sim::Builtin*> measured_builtins() {
    std::vector<const sim::Builtin*> measured;
    for (const sim::BuiltinGroup& group : sim::builtin_groups()) {
        for (const sim::Builtin& builtin : group.builtins) {
            if (call_of(builtin)) {
                measured.push_back(&builtin);
            }
        }
    }
    return measured;
}

void summarise(BestTimes times) {
    // Ten times the objects no longer fit the nearer caches. Work that grew with their square would be near 100.
    const auto compare = [&times](const std::string& name) {
        times.compare(name + ", ten times over", fmt::format("{}/{}", name, counts[1]),
                      fmt::format("{}/{}", name, counts[0]), {.at_most = 25});
    };
    for (const sim::Builtin* builtin : measured_builtins()) {
        compare(name_of(*builtin));
    }
    for (const int count : counts) {
        StageClock clock;
        Scene& scene = scene_of(count);
        const sim::Game game = sim::watched(scene.game, clock, sim::Detail::calls);
        scene.enter("Idle");
        for (int tick = 0; tick < 20; ++tick) {
            step(scene.world, game, {});
        }
        for (const auto& [stage, nanoseconds] : clock.shortest) {
            times.nanoseconds[fmt::format("phase {}/{}", sim::name_of(stage), count)] = nanoseconds;
        }
    }
    for (std::size_t stage = 0; stage < stages; ++stage) {
        compare(fmt::format("phase {}", sim::name_of(static_cast<sim::Stage>(stage))));
    }
}

} // namespace
} // namespace tactus::bench

// NOLINTBEGIN(clang-analyzer-cplusplus.NewDeleteLeaks): the library keeps what is registered.
int main(int argc, char** argv) {
    using namespace tactus::bench;
    for (const tactus::sim::Builtin* builtin : measured_builtins()) {
        benchmark::RegisterBenchmark(name_of(*builtin).c_str(), call, builtin->id)
            ->Arg(counts[0])
            ->Arg(counts[1])
            ->Iterations(2)
            ->Repetitions(3)
            ->Unit(benchmark::kMicrosecond);
    }
    return run_and_summarise(argc, argv, summarise);
}
// NOLINTEND(clang-analyzer-cplusplus.NewDeleteLeaks)
