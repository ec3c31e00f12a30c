// A host whose save has 100,000 absent players, against one whose save has ten.
#include "bench/support/games.h"
#include "bench/support/ratios.h"
#include "content/load/open.h"
#include "content/save/save_keeper.h"
#include "os/files.h"
#include "record/writer.h"
#include "sim/step.h"

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <random>

namespace tactus::bench {
namespace {

namespace fs = std::filesystem;

constexpr std::int64_t few = 10;
constexpr std::int64_t many = 100'000;
constexpr std::uint64_t first_identity = std::uint64_t{1} << 62U;

const content::LoadedGame& earning_game() {
    static const content::LoadedGame game = content::open_game(in_project("bench/saves"), {}).value();
    return game;
}

const fs::path& scratch_folder() {
    static const fs::path folder = fs::temp_directory_path() / fmt::format("tactus-bench-{}", std::random_device()());
    return folder;
}

content::SaveRecord record_with(std::uint64_t coins) {
    return {fmt::format(R"({{"bag": [1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9], "coins": {}}})", coins)};
}

/// Makes a save of so many players, unless there is one.
fs::path save_of(std::int64_t players, std::string_view use) {
    fs::path path = scratch_folder() / fmt::format("{}-{}.json", use, players);
    if (!fs::exists(path)) {
        content::SaveDocument document{.game = earning_game().logic.name};
        for (std::uint64_t index = 0; std::cmp_less(index, players); ++index) {
            document.records[{sim::SavedCell::Owner::player, first_identity + index}] = record_with(5);
        }
        const bool is_written(os::write_file(path, content::save_text(document), {.makes_folders = true}));
        TACTUS_ASSERT(is_written);
    }
    return path;
}

/// Ticks, hashed and recorded, with the keeper's work on the tick's thread. One of ten players comes or goes each
/// second.
void ticks(benchmark::State& state) {
    const content::LoadedGame& game = earning_game();
    const fs::path save = save_of(state.range(), "ticks");
    const auto keeper = content::SaveKeeper::open(game, {.path = save}).value();
    sim::World world = sim::start_world(game.logic, game.first_level, 1);
    record::Writer writer = record::Writer::start(scratch_folder() / "ticks.trp", game, world, {}).value();
    std::vector<sim::Input> inputs;
    for ([[maybe_unused]] const auto turn : state) {
        inputs.clear();
        if (const std::uint64_t second = world.tick / game.logic.tick_rate; world.tick % game.logic.tick_rate == 0) {
            inputs.push_back({.kind = second % 2 == 0 ? sim::Input::Kind::join : sim::Input::Kind::leave,
                              .value = first_identity + second / 2 % few});
        }
        keeper->before_step(world, inputs);
        sim::step(world, game.logic, inputs);
        if (!keeper->after_step(world) || !writer.append(world, game.logic, inputs)) {
            state.SkipWithError("the save or the recording failed");
        }
    }
    static_cast<void>(writer.finish(world, game.logic));
    state.counters["recording_bytes"] = static_cast<double>(writer.bytes_written());
    fs::remove(scratch_folder() / "ticks.trp");
}

/// Writes of one player's change.
void writes(benchmark::State& state) {
    content::SaveFile file = content::SaveFile::open(save_of(state.range(), "writes"), earning_game()).value();
    static_cast<void>(file.write()); // It takes in the last repetition's journal.
    const std::uint64_t written_before = file.bytes_written();
    std::uint64_t coins = 100;
    for ([[maybe_unused]] const auto turn : state) {
        file.change({{{sim::SavedCell::Owner::player, first_identity}, record_with(++coins)}});
        if (!file.write()) {
            state.SkipWithError("the save failed");
        }
    }
    state.counters["bytes_each"] = benchmark::Counter(static_cast<double>(file.bytes_written() - written_before),
                                                      benchmark::Counter::kAvgIterations);
}

void opening(benchmark::State& state) {
    const fs::path save = save_of(state.range(), "opening");
    for ([[maybe_unused]] const auto turn : state) {
        benchmark::DoNotOptimize(content::SaveFile::open(save, earning_game()).value().bytes());
    }
}

BENCHMARK(ticks)->Arg(few)->Arg(many)->Iterations(36'000)->Repetitions(3)->Unit(benchmark::kMicrosecond);
BENCHMARK(writes)->Arg(few)->Arg(many)->Iterations(200)->Repetitions(3)->Unit(benchmark::kMicrosecond);
BENCHMARK(opening)->Arg(many / 10)->Arg(many)->Iterations(1)->Repetitions(2)->Unit(benchmark::kMillisecond);

void summarise(const BestTimes& best) {
    best.compare("A recorded tick with 100,000 absent players, against 10", "ticks/100000", "ticks/10",
                 {.at_most = 1.5});
    best.compare("A write with 100,000 absent players, against 10", "writes/100000", "writes/10", {.at_most = 1.5});
    best.compare("Opening 100,000 players, against 10,000 ten times", "opening/100000", "opening/10000",
                 {.at_most = 1.5}, 0.1);
    fs::remove_all(scratch_folder());
}

} // namespace
} // namespace tactus::bench

int main(int argc, char** argv) {
    return tactus::bench::run_and_summarise(argc, argv, tactus::bench::summarise);
}
