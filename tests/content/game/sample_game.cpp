#include "tests/content/game/sample_game.h"

#include <fmt/format.h>

#include <stdexcept>

namespace tactus::test {
namespace {

std::string little_endian(std::size_t value, int bytes = 4) {
    std::string text;
    for (int i = 0; i < bytes; ++i) {
        text += static_cast<char>(value >> (8 * i));
    }
    return text;
}

} // namespace

std::string bmp(int width, int height, char shade) {
    const auto columns = static_cast<std::size_t>(width);
    const auto rows = static_cast<std::size_t>(height);
    const std::string pixels((columns * 3 + 3) / 4 * 4 * rows, shade);
    return "BM" + little_endian(54 + pixels.size()) + little_endian(0) + little_endian(54) + little_endian(40) +
           little_endian(columns) + little_endian(rows) + little_endian(1, 2) + little_endian(24, 2) +
           std::string(24, '\0') + pixels;
}

std::string wav(std::string_view samples, std::string_view other_chunks) {
    const std::string wave = "WAVEfmt " + little_endian(16) + little_endian(1, 2) + little_endian(1, 2) +
                             little_endian(8000) + little_endian(8000) + little_endian(1, 2) + little_endian(8, 2) +
                             std::string(other_chunks) + "data" + little_endian(samples.size()) + std::string(samples);
    return "RIFF" + little_endian(wave.size()) + wave;
}

std::string property(std::string_view name, std::string_view value, std::string_view type) {
    return fmt::format("<property name='{}' type='{}' value='{}'/>", name, type, value);
}

std::string properties(std::string_view list) {
    return fmt::format("<properties>{}</properties>", list);
}

std::string tile(int gid, std::string_view property_list, std::string_view shapes) {
    return fmt::format("<tile id='{}'>{}{}</tile>\n", gid - 1, properties(property_list),
                       shapes.empty() ? "" : objects(shapes, ""));
}

std::string layer(std::string_view name, const std::vector<std::string>& rows, std::string_view attributes,
                  std::string_view property_list) {
    std::string cells;
    for (std::size_t y = 0; y < 4; ++y) {
        const std::string row = y < rows.size() ? rows[y] : "0000";
        const bool is_list = row.find(',') != std::string::npos;
        cells += (y > 0 ? "," : "") + (is_list ? row : fmt::format("{},{},{},{}", row[0], row[1], row[2], row[3]));
    }
    return fmt::format("<layer name='{}' width='4' height='4' {}>{}<data encoding='csv'>{}</data></layer>\n", name,
                       attributes, properties(property_list), cells);
}

std::string objects(std::string_view list, std::string_view attributes) {
    return fmt::format("<objectgroup {}>{}</objectgroup>\n", attributes, list);
}

std::string tmx(std::string_view tiles, std::string_view layers, std::string_view tileset_image) {
    return fmt::format(
        "<map version='1.10' orientation='orthogonal' width='4' height='4' tilewidth='4' tileheight='4'>\n"
        "<tileset firstgid='1' name='set' tilewidth='4' tileheight='4' tilecount='8' columns='8'>\n"
        "<image source='{}' width='32' height='4'/>\n{}</tileset>\n{}</map>\n",
        tileset_image, tiles, layers);
}

SampleGame::SampleGame() {
    manifest("");
    level("", "");
    write("levels/tiles.bmp", bmp(32, 4));
    write("sprites/box.bmp", bmp(24, 8));
    write("sprites/box.toml", R"(image = "box.bmp"
frame_size = [8, 8]
body = [1, 2, 6, 6]
[actions.idle]
frames = [0]
[actions.swing]
frames = [1, { cell = 2, ms = 50, attack = { blade = [4, 0, 4, 2] }, points = { tip = [8, 1] }, events = ["whoosh"] }]
repeat = 2
)");
}

std::filesystem::path SampleGame::write(const std::string& name, std::string_view contents) const {
    return temp_.write("game/" + name, contents);
}

void SampleGame::manifest(std::string_view text) const {
    write("game.toml", "name = \"Sample\"\n" + std::string(text));
}

void SampleGame::try_load(const std::string& level) {
    content::Diagnostics diagnostics;
    game_ = content::load_game(path(), {level}, diagnostics);
    problems_.clear();
    for (content::Diagnostic diagnostic : diagnostics.all()) {
        diagnostic.source_line.clear();
        const std::string line = to_string(diagnostic);
        problems_.push_back(line.starts_with((path() / "").string()) ? line.substr(path().string().size() + 1) : line);
    }
}

const content::LoadedGame& SampleGame::load(const std::string& level) {
    try_load(level);
    if (!game_) {
        throw std::runtime_error(testing::PrintToString(problems_));
    }
    return *game_;
}

const std::vector<std::string>& SampleGame::errors(const std::string& level) {
    try_load(level);
    EXPECT_FALSE(game_);
    return problems_;
}

} // namespace tactus::test
