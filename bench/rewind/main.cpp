// Playing ticks again, in a rollback and in a replay, against just stepping them.
#include "bench/support/games.h"
#include "bench/support/ratios.h"
#include "net/prediction/predictor.h"
#include "record/compare/verify.h"
#include "sim/step.h"

#include <benchmark/benchmark.h>

namespace tactus::bench {
namespace {

constexpr int rollback_ticks = 8;
constexpr int settling_ticks = 120;
constexpr int cycle_ticks = 120; ///< In which each walker jumps once.

const sim::Game& crowd_game() {
    static const sim::Game game = load_logic("bench/crowd");
    return game;
}

/// 1,000 walkers, and a player.
sim::World settled_crowd() {
    sim::World world = start_in(crowd_game(), "n1000");
    sim::step(world, crowd_game(), std::array{sim::Input{.kind = sim::Input::Kind::join, .value = 1}});
    while (world.tick < settling_ticks) {
        sim::step(world, crowd_game(), {});
    }
    return world;
}

void step_plainly(sim::World& world) {
    for (int tick = 0; tick < rollback_ticks; ++tick) {
        sim::step(world, crowd_game(), {});
    }
}

void plain_ticks(benchmark::State& state) {
    sim::World world = settled_crowd();
    for ([[maybe_unused]] const auto turn : state) {
        step_plainly(world);
    }
}

/// The same ticks as plain_ticks(), each eight of them rolled back as a client that draws them would.
void rollback(benchmark::State& state) {
    sim::World confirmed = settled_crowd();
    const std::vector<std::uint16_t> seats{0};
    const net::CommandOutbox commands;
    net::EventLedger ledger;
    net::Smoother smoother;
    net::Predictor predictor(crowd_game(), seats, commands, ledger);
    predictor.roll_back(confirmed);
    for ([[maybe_unused]] const auto turn : state) {
        state.PauseTiming();
        while (confirmed.tick < predictor.world().tick) {
            step_plainly(confirmed);
        }
        for (std::uint64_t tick = confirmed.tick; tick < confirmed.tick + rollback_ticks; ++tick) {
            predictor.remember(tick, {});
        }
        predictor.run_to(confirmed.tick + rollback_ticks);
        state.ResumeTiming();

        predictor.correct(confirmed, &smoother);
        ledger.settle(confirmed.tick);
    }
}

constexpr std::array replays{"finish", "four_bots"};

record::Playback open_replay(const benchmark::State& state) {
    const std::string name = replays.at(static_cast<std::size_t>(state.range()));
    return record::Playback::open(in_project("replays/platformer/" + name + ".trp")).value();
}

/// With the inputs in memory already, and nothing checked.
void plain_replay(benchmark::State& state) {
    record::Playback replay = open_replay(state);
    const sim::State start = replay.world();
    std::vector<std::vector<sim::Input>> ticks;
    while (replay.step()) {
        ticks.emplace_back(replay.inputs().begin(), replay.inputs().end());
    }
    sim::World world;
    for ([[maybe_unused]] const auto turn : state) {
        sim::restore(world, start);
        for (const std::vector<sim::Input>& inputs : ticks) {
            sim::step(world, replay.game().logic, inputs);
        }
    }
    state.counters["ticks"] = static_cast<double>(ticks.size());
}

void verify(benchmark::State& state) {
    record::Playback replay = open_replay(state);
    for ([[maybe_unused]] const auto turn : state) {
        const Result<record::Verdict> verdict = record::verify(replay);
        if (!verdict || verdict->difference) {
            state.SkipWithError("the replay does not verify");
        }
    }
}

void of_crowd(benchmark::internal::Benchmark* benchmark) {
    benchmark->Iterations(2 * cycle_ticks / rollback_ticks)->Repetitions(15)->Unit(benchmark::kMicrosecond);
}

void of_replays(benchmark::internal::Benchmark* benchmark) {
    benchmark->DenseRange(0, replays.size() - 1)->Iterations(1)->Repetitions(15)->Unit(benchmark::kMicrosecond);
}

BENCHMARK(plain_ticks)->Apply(of_crowd);
BENCHMARK(rollback)->Apply(of_crowd);
BENCHMARK(plain_replay)->Apply(of_replays);
BENCHMARK(verify)->Apply(of_replays);

void summarise(const BestTimes& best) {
    best.compare("A rollback of 8 ticks, against 8 plain ticks", "rollback", "plain_ticks", {.at_most = 1.4});
    for (std::size_t index = 0; index < replays.size(); ++index) {
        best.compare("Verifying " + std::string(replays[index]) + ".trp, against stepping it",
                     "verify/" + std::to_string(index), "plain_replay/" + std::to_string(index), {.at_most = 1.5});
    }
}

} // namespace
} // namespace tactus::bench

int main(int argc, char** argv) {
    return tactus::bench::run_and_summarise(argc, argv, tactus::bench::summarise);
}
