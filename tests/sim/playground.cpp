#include "tests/sim/playground.h"

#include "content/script/compile.h"
#include "sim/canonical/canonical.h"
#include "sim/canonical/describe.h"

#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <stdexcept>

namespace tactus::test {
namespace {

using namespace sim;

constexpr std::string_view whole_cells = " #-HW~^i>oBG";

void add_tile_kinds(Game& game, bool mirrored) {
    constexpr Blocking solid = Blocking::solid;
    game.tile_kinds = {{"empty"},
                       {"solid", solid},
                       {"one_way", Blocking::one_way},
                       {.name = "ladder", .ladder = true},
                       {.name = "back_wall", .back_wall = true},
                       {.name = "water", .water = true},
                       {.name = "hazard", .hazard = true},
                       {.name = "ice", .blocking = solid, .friction = fixed(0.125)},
                       {.name = "belt", .blocking = solid, .conveyor = fixed(mirrored ? -0.5 : 0.5)},
                       {.name = "spring", .blocking = solid, .bounce = fixed(0.5)},
                       {.name = "brick", .blocking = solid, .properties = {{intern(game, "hardness"), fixed(3)}}},
                       {.name = "glass", .blocking = solid, .layers = 2}};
    for (std::size_t kind = 0; kind < game.tile_kinds.size(); ++kind) {
        game.tiles.push_back({static_cast<std::uint16_t>(kind)});
    }
}

/// The top and bottom of a shape in one pixel column.
std::pair<int, int> shape_column(char shape, int x) {
    const std::map<char, std::pair<int, int>> shapes = {
        {'/', {15 - x, 16}},     {'p', {15 - x, 16}},         {'L', {x, 16}},
        {'a', {15 - x / 2, 16}}, {'b', {7 - x / 2, 16}},      {'c', {x / 2, 16}},
        {'d', {8 + x / 2, 16}},  {'7', {0, x + 1}},           {'F', {0, 16 - x}},
        {'_', {10, 16}},         {'w', {14 + x / 3 % 2, 16}}, {'|', {0, x == 7 || x == 8 ? 16 : 0}}};
    return shapes.at(shape);
}

std::uint16_t tile_for(Game& game, std::map<char, std::uint16_t>& made, char symbol, bool mirrored) {
    if (const std::size_t kind = whole_cells.find(symbol); kind != std::string_view::npos) {
        return static_cast<std::uint16_t>(kind);
    }
    const auto [entry, is_new] = made.emplace(symbol, static_cast<std::uint16_t>(game.tiles.size()));
    if (is_new) {
        Tile& tile = game.tiles.emplace_back(Tile{symbol == 'p' ? std::uint16_t{2} : std::uint16_t{1}});
        for (int x = 0; x < 16; ++x) {
            const auto [top, bottom] = shape_column(symbol, mirrored ? 15 - x : x);
            tile.columns.push_back({static_cast<std::uint16_t>(top), static_cast<std::uint16_t>(bottom)});
        }
    }
    return entry->second;
}

void add_level(Game& game, const Scene& scene) {
    std::map<char, std::uint16_t> shapes;
    std::map<std::pair<int, int>, TileChunk> chunks;
    for (int row = 0; row < std::ssize(scene.map); ++row) {
        const std::string& line = scene.map.begin()[row];
        for (int column = 0; column < std::ssize(line); ++column) {
            const int x = scene.mirrored ? -1 - (scene.left + column) : scene.left + column;
            const int y = scene.top + row;
            TileChunk& chunk = chunks.try_emplace({y >> 5, x >> 5}, TileChunk{x >> 5, y >> 5}).first->second;
            chunk.tiles.begin()[(y & 31) * 32 + (x & 31)] =
                tile_for(game, shapes, line.begin()[column], scene.mirrored);
        }
    }
    game.levels = {{.name = "first"}, {.name = "second"}};
    for (const auto& [place, chunk] : chunks) {
        game.levels[0].chunks.push_back(chunk);
    }
}

void compile(Game& game, const Scene& scene) {
    content::ScriptSources sources = {.sounds = {"step"}, .effects = {"step"}};
    sources.files.push_back({"test.tac", content::SourceText("test.tac", scene.script)});
    sources.load_sheet = [&](const std::string&, const content::Location&) {
        game.animations.push_back(scene.sheet);
        return std::optional(static_cast<std::uint16_t>(game.animations.size() - 1));
    };
    content::Diagnostics diagnostics;
    if (!content::compile_scripts(sources, game, diagnostics)) {
        throw std::runtime_error(diagnostics.text());
    }
}

/// Returns their keys.
std::vector<std::uint64_t> add_objects(Game& game, const Scene& scene) {
    std::vector<std::uint64_t> keys;
    for (const Put& put : scene.objects) {
        const auto type = std::ranges::find(game.types, put.type, &ObjectType::name);
        const double x = put.x + scene.left * 16.0;
        keys.push_back(placement_key("first", std::to_string(keys.size())));
        game.levels[put.level].placements.push_back(
            {.type = static_cast<std::uint16_t>(type - game.types.begin()),
             .key = keys.back(),
             .position = {fixed(scene.mirrored ? -x : x), fixed(put.y + scene.top * 16.0)},
             .size = {fixed(put.width), fixed(put.height)},
             .faces_left = put.faces_left != scene.mirrored});
    }
    return keys;
}

std::string value_named(const std::vector<NamedValue>& values, const std::string& name) {
    const auto found = std::ranges::find(values, name, &NamedValue::name);
    return found == values.end() ? "missing" : found->text;
}

} // namespace

Fixed fixed(double value) {
    return {std::llround(value * Fixed::one_raw)};
}

double pixels(Fixed value) {
    return static_cast<double>(value.raw) / Fixed::one_raw;
}

Box box(double left, double top, double right, double bottom) {
    return {{fixed(left), fixed(top)}, {fixed(right), fixed(bottom)}};
}

Playground::Playground(const Scene& scene) : mirrored_(scene.mirrored), syncs_(scene.syncs) {
    game.name = "playground";
    game.buttons = {"jump", "attack"};
    game.layers = {"default", "glass"};
    game.names = names;
    add_tile_kinds(game, scene.mirrored);
    add_level(game, scene);
    compile(game, scene);
    keys_ = add_objects(game, scene);
    if (scene.arrange) {
        scene.arrange(game);
    }
    if (const Result<void> prepared = prepare(game); !prepared) {
        throw std::runtime_error(prepared.error().message);
    }
    world = start_world(game, 0, 1);
    take_report();
    for (std::size_t index = 0; index < scene.objects.size(); ++index) {
        if (const int seat = scene.objects[index].seat; seat >= 0) {
            const auto slot = static_cast<std::uint32_t>(&(*this)[index] - world.objects.data());
            world.players.begin()[seat] = {.is_present = true, .avatar = id_of(world, slot)};
            world.objects[slot].player = static_cast<std::uint16_t>(seat + 1);
        }
    }
}

const Object* Playground::find(std::size_t object) const {
    const auto found = std::ranges::find(world.objects, keys_.at(object), &Object::key);
    return found == world.objects.end() ? nullptr : &*found;
}

void Playground::hold(std::uint16_t buttons, int x, int y, std::uint16_t seat) {
    const auto axis = [](int lean) { return static_cast<std::int8_t>(lean * Controls::axis_max); };
    inputs_.push_back({Input::Kind::controls, seat, {buttons, {axis(mirrored_ ? -x : x), axis(y)}}});
}

void Playground::run(int ticks) {
    for (; ticks > 0; --ticks) {
        const std::vector<std::uint8_t> before = syncs_ ? to_canonical(world, game) : std::vector<std::uint8_t>();
        step(world, game, inputs_);
        take_report();
        if (syncs_) {
            World copy = from_canonical(before, game).value();
            step(copy, game, inputs_);
            ASSERT_EQ(hash(copy, game), hash(world, game)) << "a restored world differs at tick " << world.tick;
        }
        inputs_.clear();
    }
}

void Playground::take_report() {
    for (const Note& note : world.report.logs) {
        logs.push_back(note.message);
    }
    for (const Note& note : world.report.faults) {
        if (faults == nullptr) {
            throw std::runtime_error(to_string(note));
        }
        faults->push_back(to_string(note));
    }
}

const Object& Playground::operator[](std::size_t object) const {
    if (!exists(object)) {
        throw std::runtime_error("object " + std::to_string(object) + " is gone");
    }
    return *find(object);
}

std::string Playground::text(const std::string& name, std::size_t object) const {
    return value_named(describe_object(world, game, (*this)[object]), name);
}

std::string Playground::global(const std::string& name) const {
    return value_named(describe_globals(world, game), name);
}

} // namespace tactus::test
