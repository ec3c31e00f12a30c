#include "tests/content/script/playground.h"

#include "sim/canonical/describe.h"

namespace tactus::test {
namespace {

using sim::Fixed;

constexpr std::string_view legend = " #-H%^~";

sim::Vec2 pixels(std::int64_t x, std::int64_t y) {
    return {Fixed::from_int(x), Fixed::from_int(y)};
}

sim::Animation hero_sheet(sim::Game& game) {
    const sim::Frame still{.ticks = 4};
    const sim::Frame stride{.ticks = 4, .events = {intern(game, "step")}};
    const sim::Frame cut{.ticks = 3,
                         .attack_boxes = {{intern(game, "blade"), {pixels(0, -12), pixels(24, 0)}}},
                         .points = {{intern(game, "hand"), pixels(8, -6)}}};
    return {"sprites/hero.json",
            {{"idle", true, {still}},
             {"walk", true, {still, stride}},
             {"wall_slide", true, {still}},
             {"swing", false, {still, cut}}}};
}

sim::Game blank_game(const Lines& map) {
    sim::Game game{.name = "playground", .buttons = {"jump", "attack"}, .names = {""}};
    game.tile_kinds = {{.name = "empty"},
                       {.name = "solid", .blocking = sim::Blocking::solid},
                       {.name = "one_way", .blocking = sim::Blocking::one_way},
                       {.name = "ladder", .ladder = true},
                       {.name = "back_wall", .back_wall = true},
                       {.name = "hazard", .hazard = true},
                       {.name = "ice",
                        .blocking = sim::Blocking::solid,
                        .properties = {{intern(game, "slippery"), Fixed::from_int(2)}}}};
    for (std::size_t kind = 0; kind < game.tile_kinds.size(); ++kind) {
        game.tiles.push_back({static_cast<std::uint16_t>(kind)});
    }
    const std::vector<sim::Vec2> corners = {pixels(0, 0), pixels(8, 0), pixels(8, 6)};
    game.paths = {{corners, false}, {corners, true}};
    game.levels = {
        {.name = "first", .bounds = {{}, pixels(16 * std::ssize(map[0]), 16 * std::ssize(map))}, .chunks = {{}}},
        {.name = "second", .bounds = {{}, pixels(160, 160)}}};
    game.levels[0].neighbours = {1};
    game.levels[1].origin = {game.levels[0].bounds.max.x, {}};
    for (std::size_t y = 0; y < map.size(); ++y) {
        for (std::size_t x = 0; x < map[y].size(); ++x) {
            game.levels[0].chunks[0].tiles[y * sim::TileChunk::side + x] =
                static_cast<std::uint16_t>(map[y][x] == '@' ? 0 : legend.find(map[y][x]));
        }
    }
    return game;
}

/// Its variables `open_path` and `closed_path`, if it has them, are set as a map would set them.
void place_main(sim::Game& game, const Lines& map) {
    const auto main = std::ranges::find(game.types, "Main", &sim::ObjectType::name);
    const auto row =
        std::ranges::find_if(map, [](const std::string& line) { return line.find('@') != std::string::npos; });
    if (main == game.types.end() || row == map.end()) {
        return;
    }
    sim::Placement placement{
        .type = static_cast<std::uint16_t>(main - game.types.begin()),
        .key = sim::placement_key("first", "main"),
        .position = pixels(static_cast<std::int64_t>(row->find('@')) * 16 + 8, (row - map.begin() + 1) * 16)};
    for (const sim::Variable& variable : main->variables) {
        if (variable.name.ends_with("_path")) {
            placement.settings.push_back({variable.cell, variable.name == "open_path" ? 1 : 2});
        }
    }
    game.levels[0].placements.push_back(placement);
}

} // namespace

Playground::Playground(const std::string& source, const Lines& map) : Playground(Files{{"main.tac", source}}, map) {}

Playground::Playground(const Files& files, const Lines& map) : game(blank_game(map)) {
    content::ScriptSources sources{.files = {{files[0].first, {files[0].first, files[0].second}}},
                                   .sounds = {"coin"},
                                   .effects = {"dust"},
                                   .palettes = {"blue", "red"}};
    sources.use_text = [&](const sim::TextDef& text, const content::Location& where, std::string_view) {
        text_uses.push_back(std::to_string(where.line) + ":" + std::to_string(where.column) + ": " + text.key);
    };
    sources.read_import = [&](const std::string& name,
                              const content::Location& where) -> std::optional<content::SourceText> {
        const auto found = std::ranges::find(files, name, &Files::value_type::first);
        if (found == files.end()) {
            diagnostics.error(where, "no file " + name);
            return std::nullopt;
        }
        return content::SourceText(name, found->second);
    };
    sources.load_sheet = [&](const std::string& path, const content::Location& where) -> std::optional<std::uint16_t> {
        if (path != "sprites/hero.json" && path != "sprites/beetle.json") {
            diagnostics.error(where, "no file " + path);
            return std::nullopt;
        }
        game.animations.push_back(path == "sprites/hero.json"
                                      ? hero_sheet(game)
                                      : sim::Animation{path, {{"walk", true, {{}}}, {"die", false, {{}}}}});
        return static_cast<std::uint16_t>(game.animations.size() - 1);
    };

    const bool compiled = content::compile_scripts(sources, game, diagnostics);
    EXPECT_EQ(compiled, !diagnostics.has_errors());
    for (const content::Diagnostic& error : diagnostics.all()) {
        errors.push_back(std::to_string(error.where.line) + ":" + std::to_string(error.where.column) + ": " +
                         error.message);
        logs_.push_back("error: " + errors.back());
    }
    if (compiled) {
        place_main(game, map);
        const Result<void> verdict = prepare(game);
        EXPECT_TRUE(verdict) << verdict.error().message;
    }
    if (game.is_prepared) {
        world = start_world(game, 0, 1);
        collect();
    }
}

void Playground::step(int ticks, std::vector<sim::Input> inputs) {
    for (int tick = 0; tick < ticks && game.is_prepared; ++tick) {
        inputs.push_back({.controls = controls});
        sim::step(world, game, inputs);
        inputs.clear();
        collect();
    }
}

void Playground::collect() {
    for (const sim::Note& note : world.report.logs) {
        logs_.push_back(note.message);
    }
    for (const sim::Note& note : world.report.faults) {
        logs_.push_back("fault at line " + std::to_string(note.line) + ": " + note.message);
    }
}

std::string Playground::value(std::string_view name, std::string_view type) const {
    for (const sim::Object& object : world.objects) {
        if (object.exists() && game.types[object.type].name == type) {
            const std::vector<sim::NamedValue> values = describe_object(world, game, object);
            const auto found = std::ranges::find(values, name, &sim::NamedValue::name);
            return found == values.end() ? "no such value" : found->text;
        }
    }
    return "no such object " + diagnostics.text();
}

const sim::ObjectType& Playground::type(std::string_view name) const {
    const auto found = std::ranges::find(game.types, name, &sim::ObjectType::name);
    return game.types.at(static_cast<std::size_t>(found - game.types.begin()));
}

Lines play(const std::string& source, int ticks) {
    Playground playground(source);
    playground.step(ticks);
    return playground.logs();
}

void expect_error(std::string source, const std::string& message) {
    const std::size_t caret = source.find('$');
    source.erase(caret, 1);
    const content::Location where = content::SourceText("", source).locate(caret);
    EXPECT_THAT(Playground(source).errors,
                testing::ElementsAre(testing::AllOf(
                    testing::StartsWith(std::to_string(where.line) + ":" + std::to_string(where.column) + ": "),
                    testing::HasSubstr(message))))
        << source;
}

Lines run(const std::string& statements, const std::string& declarations) {
    return play("object Main { on spawn { " + statements + "\n} }\n" + declarations);
}

} // namespace tactus::test
