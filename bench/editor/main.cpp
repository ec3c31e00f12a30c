// How long `tactus lsp` takes over an edit to a script of each large example, beside a load of the whole game.
#include "bench/support/games.h"
#include "bench/support/ratios.h"
#include "cli/lsp/document.h"
#include "cli/lsp/server.h"
#include "content/game/load.h"

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <array>

namespace tactus::bench {
namespace {

using cli::Json;

constexpr std::array examples{"quest", "platformer"};

std::filesystem::path folder_of(const char* example) {
    return cli::lsp::real_path(std::filesystem::absolute(in_project("games") / example));
}

void whole_load(benchmark::State& state, const char* example) {
    while (state.KeepRunning()) {
        content::Diagnostics diagnostics;
        if (!content::load_game(folder_of(example), {}, diagnostics)) {
            state.SkipWithError(diagnostics.text().c_str());
        }
    }
}

/// A keystroke, until its problems are published, and with `completes`, its completions are sent too.
void edit(benchmark::State& state, const char* example, bool completes) {
    std::string last;
    cli::lsp::Server server([&](std::string_view body) { last = body; });
    const std::string uri = cli::lsp::uri_of_path(folder_of(example) / "scripts/typed.tac");
    const auto tell = [&](Json message, const char* method, const Json& params) {
        server.receive(message.add("method", method).add("params", params).text());
    };
    const auto type = [&](int number) {
        const std::string text = fmt::format("fn _typed() -> int {{ return {} +\n abs(1) }}\n", number);
        const Json document = Json::object().add("uri", uri).add("text", text);
        tell(Json::object(), "textDocument/didOpen", Json::object().add("textDocument", document));
    };
    tell(Json::object().add("id", 0), "initialize", Json::object());
    type(0);
    server.publish_problems();
    const Json cursor = Json::object()
                            .add("textDocument", Json::object().add("uri", uri))
                            .add("position", Json::object().add("line", 1).add("character", 2));
    for (int number = 1; state.KeepRunning(); ++number) {
        type(number);
        if (completes) {
            tell(Json::object().add("id", number), "textDocument/completion", cursor);
            if (last.find("approach") == std::string::npos) {
                state.SkipWithError(last.c_str());
            }
        }
        server.publish_problems();
        if (last.find(R"("diagnostics":[])") == std::string::npos) {
            state.SkipWithError(last.c_str());
        }
    }
}

void summarise(const BestTimes& times) {
    for (const char* example : examples) {
        times.compare(fmt::format("{}: an edit, against a whole load", example), fmt::format("edit/{}", example),
                      fmt::format("load/{}", example), {.at_most = 0.5});
    }
}

} // namespace
} // namespace tactus::bench

// NOLINTBEGIN(clang-analyzer-cplusplus.NewDeleteLeaks): the library keeps what is registered.
int main(int argc, char** argv) {
    using namespace tactus::bench;
    for (const char* example : examples) {
        const auto name = [&](const char* what) { return fmt::format("{}/{}", what, example); };
        for (auto* added : {benchmark::RegisterBenchmark(name("load").c_str(), whole_load, example),
                            benchmark::RegisterBenchmark(name("edit").c_str(), edit, example, false),
                            benchmark::RegisterBenchmark(name("edit_and_complete").c_str(), edit, example, true)}) {
            added->Iterations(5)->Repetitions(3)->Unit(benchmark::kMillisecond);
        }
    }
    return run_and_summarise(argc, argv, summarise);
}
// NOLINTEND(clang-analyzer-cplusplus.NewDeleteLeaks)
