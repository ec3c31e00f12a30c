// How the time to read a Tiled map of three layers grows with its size.
#include "content/import/map/read_map.h"
#include "os/files.h"

#include <benchmark/benchmark.h>
#include <fmt/format.h>
#include <sodium.h>
#include <zlib.h>

#include <random>

namespace tactus::bench {
namespace {

/// A PNG of one grey pixel, which as a tile needs no file beside the map.
constexpr const char* pixel =
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNoAAAAggCBd81ytgAAAABJRU5ErkJggg==";
constexpr unsigned tile_count = 255;

/// Runs of four cells, half of them empty.
std::vector<std::uint8_t> make_cells(std::int64_t side) {
    std::mt19937 random(1);
    std::vector<std::uint8_t> cells;
    while (std::ssize(cells) < side * side) {
        cells.insert(cells.end(), 4, static_cast<std::uint8_t>(random() % 2 == 0 ? 0 : 1 + random() % tile_count));
    }
    return cells;
}

std::string as_csv(const std::vector<std::uint8_t>& cells) {
    std::string text = "<data encoding=\"csv\">";
    for (const std::uint8_t cell : cells) {
        text.append(std::to_string(cell)).push_back(',');
    }
    text.pop_back();
    return text + "</data>";
}

std::string as_zlib(const std::vector<std::uint8_t>& cells) {
    std::vector<std::uint8_t> bytes(cells.size() * 4);
    for (std::size_t i = 0; i < cells.size(); ++i) {
        bytes[i * 4] = cells[i];
    }
    uLongf size = compressBound(bytes.size());
    std::vector<std::uint8_t> packed(size);
    compress2(packed.data(), &size, bytes.data(), bytes.size(), Z_BEST_SPEED);
    std::vector<char> text(sodium_base64_encoded_len(size, sodium_base64_VARIANT_ORIGINAL));
    sodium_bin2base64(text.data(), text.size(), packed.data(), size, sodium_base64_VARIANT_ORIGINAL);
    return fmt::format(R"(<data encoding="base64" compression="zlib">{}</data>)", text.data());
}

std::string make_map(std::int64_t side, const std::string& data) {
    std::string text = fmt::format(R"(<map width="{0}" height="{0}" tilewidth="16" tileheight="16">)", side);
    text += "<tileset firstgid=\"1\">";
    for (unsigned id = 0; id < tile_count; ++id) {
        text += fmt::format(R"(<tile id="{}"><image source="data:image/png;base64,{}"/></tile>)", id, pixel);
    }
    return text + fmt::format("</tileset><layer>{0}</layer><layer>{0}</layer><layer>{0}</layer></map>", data);
}

/// Growth is linear if `cells` a second stays level from one size to the next.
void read(benchmark::State& state, std::string (*encode)(const std::vector<std::uint8_t>&)) {
    const std::int64_t side = state.range(0);
    const std::filesystem::path path =
        std::filesystem::temp_directory_path() / fmt::format("tactus-bench-{}.tmx", std::random_device()());
    if (const Result<void> written = os::write_file(path, make_map(side, encode(make_cells(side)))); !written) {
        state.SkipWithError(written.error().message.c_str());
    }
    while (state.KeepRunning()) {
        content::Diagnostics diagnostics;
        if (!content::read_map(path, diagnostics)) {
            state.SkipWithError(diagnostics.text().c_str());
        }
    }
    state.counters["cells"] = {static_cast<double>(3 * side * side), benchmark::Counter::kIsIterationInvariantRate};
    std::filesystem::remove(path);
}

BENCHMARK_CAPTURE(read, csv, as_csv)
    ->RangeMultiplier(2)
    ->Range(1024, 4096)
    ->Iterations(3)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(read, zlib, as_zlib)
    ->RangeMultiplier(2)
    ->Range(1024, 4096)
    ->Iterations(3)
    ->Unit(benchmark::kMillisecond);

} // namespace
} // namespace tactus::bench

BENCHMARK_MAIN();
