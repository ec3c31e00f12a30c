#include "bench/support/ratios.h"

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <algorithm>

namespace tactus::bench {
namespace {

class BestKeeper final : public benchmark::ConsoleReporter {
public:
    BestKeeper() : ConsoleReporter(OO_None) {}

    void ReportRuns(const std::vector<Run>& runs) override {
        const Run* shown = &runs.front();
        for (const Run& run : runs) {
            shown = run.error_occurred || run.GetAdjustedCPUTime() < shown->GetAdjustedCPUTime() ? &run : shown;
            has_failed = has_failed || run.error_occurred;
        }
        if (shown->run_type != Run::RT_Iteration) {
            return;
        }
        ConsoleReporter::ReportRuns({*shown});
        const benchmark::BenchmarkName& name = shown->run_name;
        if (!shown->error_occurred) {
            best.nanoseconds[name.function_name + (name.args.empty() ? "" : "/") + name.args] =
                shown->GetAdjustedCPUTime() * 1e9 / benchmark::GetTimeUnitMultiplier(shown->time_unit);
        }
    }

    BestTimes best;
    bool has_failed = false;
};

} // namespace

std::optional<double> BestTimes::ratio(const std::string& over, const std::string& under) const {
    if (!nanoseconds.contains(over) || !nanoseconds.contains(under)) {
        return std::nullopt;
    }
    return nanoseconds.at(over) / nanoseconds.at(under);
}

void BestTimes::compare(const std::string& what, const std::string& over, const std::string& under, Target target,
                        double scale) const {
    const std::optional<double> found = ratio(over, under);
    if (!found) {
        return;
    }
    const double value = *found * scale;
    fmt::print("{:<64} {:6.2f}x", what, value);
    if (target.at_least > 0) {
        fmt::print("  (at least {}x: {})", target.at_least, value >= target.at_least ? "met" : "MISSED");
    }
    if (target.at_most > 0) {
        fmt::print("  (at most {}x: {})", target.at_most, value <= target.at_most ? "met" : "MISSED");
    }
    fmt::print("\n");
}

int run_and_summarise(int argc, char** argv, const std::function<void(const BestTimes&)>& summarise) {
    std::string interleave = "--benchmark_enable_random_interleaving=true";
    std::vector<char*> arguments(argv, argv + argc);
    arguments.insert(arguments.begin() + 1, interleave.data());
    int count = argc + 1;
    benchmark::Initialize(&count, arguments.data());
    if (benchmark::ReportUnrecognizedArguments(count, arguments.data())) {
        return 2;
    }
    BestKeeper keeper;
    benchmark::RunSpecifiedBenchmarks(&keeper);
    benchmark::Shutdown();
    summarise(keeper.best);
    return keeper.has_failed ? 1 : 0;
}

} // namespace tactus::bench
