// A scrolling 1280x720 view of three tile layers, through the ring buffer and through SDL_Renderer.
// Times are the CPU time of the whole process, which includes a software GL driver's threads.
#include "bench/support/ratios.h"
#include "bench/tiles/workload.h"

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <array>
#include <map>
#include <string>

namespace tactus::bench {
namespace {

struct Case {
    const char* name;
    Workload workload;
    double target = 0; ///< Times as fast as SDL_Renderer on the same GL driver. 0 is not compared.
};

constexpr auto cases = std::to_array<Case>({
    {"full", {}, 2},
    {"full_8px", {.tile_side = 8}, 2},
    {"sprites", {.sprites = 5000}, 1.5},
    {"quarter_clumped", {.fill = Fill::quarter_clumped}, 1},
    {"quarter_scattered", {.fill = Fill::quarter_scattered}, 1},
    {"small_map", {.map_side = 128}},
    {"huge_map", {.map_side = 65536}},
});

/// The first picture of each case. Every other contender must draw the same.
using Pictures = std::map<std::string, render::Image>;

bool looks_alike(const render::Image& a, const render::Image& b) {
    return std::ranges::equal(a.pixels(), b.pixels(), [](render::Color p, render::Color q) {
        return std::max({std::abs(p.r - q.r), std::abs(p.g - q.g), std::abs(p.b - q.b)}) <= 2;
    });
}

void measure(benchmark::State& state, const Case& measured, const char* driver, Pictures& pictures) {
    const auto made =
        std::string_view(driver) == "tactus" ? make_tactus(measured.workload) : make_sdl(measured.workload, driver);
    if (!made) {
        state.SkipWithError(made.error().message.c_str());
        return;
    }
    Contender& contender = **made;
    int frame = 0;
    for (; frame < 10; ++frame) { // Compiles shaders and fills the buffers.
        contender.draw(frame);
        contender.present();
    }
    contender.draw(frame);
    const render::Image picture = contender.picture();
    if (!looks_alike(picture, pictures.try_emplace(measured.name, picture).first->second)) {
        state.SkipWithError("its picture differs from the other contenders'");
        return;
    }
    for ([[maybe_unused]] const auto iteration : state) {
        contender.draw(++frame);
        contender.present();
    }
}

void summarise(const BestTimes& best) {
    for (const Case& measured : cases) {
        const std::string name = measured.name;
        best.compare(name + ": as fast as SDL_Renderer on OpenGL", name + "/opengl", name + "/tactus",
                     {.at_least = measured.target});
        best.compare(name + ": as fast as SDL_Renderer's software driver", name + "/software", name + "/tactus");
    }
    best.compare("A 65536x65536 map, against a 128x128 one", "huge_map/tactus", "small_map/tactus");
}

} // namespace
} // namespace tactus::bench

// NOLINTBEGIN(clang-analyzer-cplusplus.NewDeleteLeaks): the library keeps what is registered.
int main(int argc, char** argv) {
    using namespace tactus::bench;
    Pictures pictures;
    for (const Case& measured : cases) {
        for (const char* driver : {"tactus", "opengl", "software"}) {
            benchmark::RegisterBenchmark(
                fmt::format("{}/{}", measured.name, driver).c_str(),
                [&, driver](benchmark::State& state) { measure(state, measured, driver, pictures); })
                ->MeasureProcessCPUTime()
                ->Iterations(120)
                ->Unit(benchmark::kMillisecond);
            if (measured.target == 0) {
                break;
            }
        }
    }
    return run_and_summarise(argc, argv, summarise);
}
// NOLINTEND(clang-analyzer-cplusplus.NewDeleteLeaks)
