#include "tests/content/game/sample_game.h"

#include <fmt/format.h>

#include <algorithm>

namespace tactus::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// "name at x,y: neighbour neighbour" for each level.
std::vector<std::string> layout_of(const sim::Game& game) {
    std::vector<std::string> lines;
    for (const sim::Level& level : game.levels) {
        std::string& line =
            lines.emplace_back(fmt::format("{} at {},{}:", level.name, level.origin.x.floor(), level.origin.y.floor()));
        for (const std::uint16_t neighbour : level.neighbours) {
            line += " " + game.levels[neighbour].name;
        }
    }
    return lines;
}

std::vector<sim::Cell> settings_of(const sim::Placement& placement) {
    std::vector<sim::Cell> values;
    values.reserve(placement.settings.size());
    for (const sim::Placement::Setting& setting : placement.settings) {
        values.push_back(setting.value);
    }
    return values;
}

constexpr sim::Cell pixels(int count) {
    return sim::Fixed::from_int(count).raw;
}

/// An LDtk level of 32x16 pixels.
std::string room(std::string_view name, int x, int y, int depth = 0, std::string_view entities = "",
                 std::string_view iid = "") {
    return fmt::format(R"({{"identifier":"{}","iid":"{}","pxWid":32,"pxHei":16,"worldX":{},"worldY":{},"worldDepth":{},
        "layerInstances":[{{"__identifier":"Things","__type":"Entities","__gridSize":16,"layerDefUid":1,"entityInstances":[{}]}}]}})",
                       name, iid.empty() ? name : iid, x, y, depth, entities);
}

std::string entity(std::string_view type, std::string_view iid, int x, std::string_view leads_to = "") {
    const std::string field =
        fmt::format(R"({{"__identifier":"to","__type":"EntityRef","__value":{{"entityIid":"{}"}}}})", leads_to);
    return fmt::format(
        R"({{"__identifier":"{}","iid":"{}","px":[{},8],"__pivot":[0.5,1],"width":4,"height":4,"fieldInstances":[{}]}})",
        type, iid, x, leads_to.empty() ? "" : field);
}

std::string world(std::string_view name, std::string_view layout, const std::string& rooms) {
    return fmt::format(R"({{"identifier":"{}","worldLayout":"{}","levels":[{}]}})", name, layout, rooms);
}

void write_project(const SampleGame& game, const std::string& worlds) {
    game.manifest("levels = 'levels/w.ldtk'\n");
    game.write("levels/w.ldtk", R"({"jsonVersion":"1.5.3","defs":{"layers":[{"uid":1}]},"worlds":[)" + worlds + "]}");
}

TEST(World, LdtkLevelsAdjoinWithinOneWorldAndDepth) {
    SampleGame game;
    write_project(
        game,
        world("Grid", "GridVania",
              room("A", 0, 0) + "," + room("B", 32, 0) + "," + room("Corner", 64, -16) + "," +
                  room("Cellar", 0, 16, -1)) +
            "," + world("Loose", "Free", room("C", 0, 16) + "," + room("Near", 35, 20) + "," + room("Far", 0, 99)) +
            "," +
            world("Row", "LinearHorizontal", room("D", -1, -1) + "," + room("E", -1, -1) + "," + room("F", -1, -1)) +
            "," + world("Tower", "LinearVertical", room("G", -1, -1) + "," + room("H", -1, -1)));
    EXPECT_THAT(layout_of(game.load().logic),
                ElementsAre("A at 0,0: B", "B at 32,0: A Corner", "Corner at 64,-16: B",
                            "Cellar at 0,16:", "C at 0,16: Near", "Near at 35,20: C", "Far at 0,99:", "D at 0,0: E",
                            "E at 32,0: D F", "F at 64,0: E", "G at 0,0: H", "H at 0,16: G"));
}

TEST(World, ATiledWorldListsMapsAndMatchesPatterns) {
    SampleGame game;
    for (const char* name : {"cell_0_-1.tmx", "cell_1_-1.tmx", "cell_1_-1.tmx~", "apart.tmx"}) {
        game.write(std::string("levels/") + name, tmx("", ""));
    }
    game.write("levels/land.world", R"json({"maps":[{"fileName":"one.tmx","x":-16,"y":0}],
        "patterns":[{"regexp":"cell_(\\d+)_(-?\\d+)\\.tmx","multiplierX":16,"multiplierY":16,"offsetY":16}]})json");
    EXPECT_THAT(layout_of(game.load().logic), ElementsAre("apart at 0,0:", "cell_0_-1 at 0,0: cell_1_-1 one",
                                                          "cell_1_-1 at 16,0: cell_0_-1", "one at -16,0: cell_0_-1"));
    game.manifest("levels = ['levels/land.world', { file = 'levels/cell_0_-1.tmx', name = 'hall' }]");
    EXPECT_THAT(layout_of(game.load().logic),
                ElementsAre("one at -16,0: hall", "hall at 0,0: one cell_1_-1", "cell_1_-1 at 16,0: hall"));
    EXPECT_THAT(game.warnings(), say("apart.tmx: warning: this file is ignored"));
}

TEST(World, ABrokenTiledWorldSaysWhy) {
    SampleGame game;
    game.write("../outside.tmx", tmx("", ""));
    game.write("levels/a.world", R"json({"maps":[{"fileName":"one.tmx"},{"fileName":"one.tmx"},{"fileName":"gone.tmx"},
        {"fileName":"../../outside.tmx"}],
        "patterns":[{"regexp":"("},{"regexp":"(a)"},{"regexp":"(x)(y)"},{"regexp":"(o)(n)e"}]})json");
    game.write("levels/b.world", R"({"maps":[{"fileName":"one.tmx"}]})");
    EXPECT_THAT(game.errors(),
                say("in this world twice", "gone.tmx", "not a regular expression", "must have two groups",
                    "matches no map", "finds 'o'", "finds 'n'", "is outside", "is in 'levels/a.world' already"));
}

TEST(World, SettingsApplyToAllLevelsOrToOne) {
    SampleGame game;
    game.write("levels/two.tmx", tmx("", ""));
    game.write("sounds/drips.wav", wav("ab"));
    game.manifest("world = { start = 'two', when_empty = 'reset', wrap = 'x', levels.two = { when_empty = 'run', wrap "
                  "= 'y', music = 'drips' } }");
    const content::LoadedGame& loaded = game.load();
    const auto rules = [&](std::size_t index) {
        const sim::Level& level = loaded.logic.levels[index];
        return std::tuple(level.when_empty, level.wraps_x, level.wraps_y, loaded.sounds->music[index]);
    };
    EXPECT_EQ(rules(0), std::tuple(sim::WhenEmpty::reset, true, false, ""));
    EXPECT_EQ(rules(1), std::tuple(sim::WhenEmpty::run, false, true, "drips"));
    EXPECT_EQ(loaded.first_level, 1);
    EXPECT_EQ(game.load("one").first_level, 0);

    game.manifest("world = { wrap = 'z', levels.tow.music = 'drip' }");
    EXPECT_THAT(game.errors(), say("'both'", "did you mean 'drips'", "did you mean 'two'"));
}

TEST(Doors, AnLdtkReferenceGivesAPlaceAndItsLevel) {
    SampleGame game;
    std::filesystem::remove(game.path() / "levels/one.tmx");
    const std::string doors =
        entity("Door", "a", 4, "well") + "," + entity("Door", "b", 12, "a") + "," + entity("Exit", "c", 0, "well");
    write_project(game,
                  world("W", "Free",
                        room("Cave", 0, 99, 0, entity("Entrance", "well", 20)) + "," + room("Hall", 0, 0, 0, doors)));
    game.script("object Door {\n var to: vec\n var to_level: Level\n}\nobject Exit { var to: Level }");
    const std::vector<sim::Placement>& placed = game.load().logic.levels[1].placements;
    EXPECT_THAT(game.warnings(), IsEmpty());
    EXPECT_THAT(settings_of(placed[0]), ElementsAre(pixels(20), pixels(8), 0));
    EXPECT_THAT(settings_of(placed[1]), ElementsAre(pixels(4), pixels(8), 1));
    EXPECT_THAT(settings_of(placed[2]), ElementsAre(0));

    game.script("object Door { var to: vec }\nobject Exit { var to: Door }");
    game.load();
    EXPECT_THAT(game.warnings(), say("give it 'var to_level: Level'", "only a vec or a Level can refer to another"));
}

TEST(Doors, ATiledPropertyNamesALevelAndAnObject) {
    SampleGame game;
    game.script("object Door {\n var to: vec\n var to_level: Level\n}");
    game.write(
        "levels/two.tmx",
        tmx("", objects("<object id='7' name='well' x='3' y='5'><point/></object>"
                        "<object id='8' name='twin' x='1' y='2'><point/></object><object id='9' name='twin'/>")));
    const auto lead_to = [&](std::string_view place) {
        game.level("",
                   objects(fmt::format("<object id='1' type='Door'>{}</object>", properties(property("to", place)))));
    };
    lead_to("two/well");
    EXPECT_THAT(settings_of(game.load().logic.levels[0].placements[0]), ElementsAre(pixels(3), pixels(5), 1));
    lead_to("two/8");
    EXPECT_THAT(settings_of(game.load().logic.levels[0].placements[0]), ElementsAre(pixels(1), pixels(2), 1));
    game.write("tiles.bmp", bmp(32, 4));
    game.write("draft.tmx",
               tmx("", objects("<object id='1' type='Door'>" + properties(property("to", "two/8")) + "</object>")));
    game.load("draft.tmx");
    EXPECT_THAT(game.warnings(), say("was not read with this one"));
    lead_to("two/wel");
    EXPECT_THAT(game.errors(), say("did you mean 'well'"));
    lead_to("tow/well");
    EXPECT_THAT(game.errors(), say("did you mean 'two'"));
    lead_to("two/twin");
    EXPECT_THAT(game.errors(), say("has 2 objects called 'twin'"));
}

TEST(World, AnLdtkObjectKeepsItsKeyWhenItsLevelIsRenamed) {
    SampleGame game;
    game.script("object Chest {}");
    const std::string chest = entity("Chest", "c", 4);
    write_project(game, world("W", "Free", room("Level_0", 0, 0, 0, chest, "old")));
    const std::uint64_t key = game.load().logic.levels[0].placements[0].key;
    write_project(game, world("W", "Free",
                              room("Level_0", 0, 0, 0, chest, "new") + "," + room("Level_1", 0, 0, 0, chest, "old")));
    const sim::Game& patched = game.load().logic;
    EXPECT_EQ(patched.levels[1].placements[0].key, key);
    EXPECT_NE(patched.levels[0].placements[0].key, key);
}

TEST(Palettes, AreCheckedAgainstTheSheetsAndTheScripts) {
    SampleGame game;
    game.script("object Box {\n sheet \"sprites/box.toml\"\n on spawn { palette = \"blue\" }\n}");
    game.manifest("palettes.blue = { '#616161' = '#00f', '#606161' = '#0000' }");
    EXPECT_THAT(game.errors(), say("expected a colour", "no sheet has the colour #606161; the nearest is #616161"));
    game.manifest("palettes.bleu = { red = '#00f', '#fff' = '#000', '#FFFFFF' = '#111' }");
    EXPECT_THAT(game.errors(),
                say("'red' is not a colour to replace", "replaces #FFFFFF twice", "did you mean 'bleu'"));
    game.manifest("palettes.blue = { '#616161' = '#00f' }");
    EXPECT_EQ(game.load().art->presentation.palettes.at(0).swaps.at(0).to, 0x0000FFFFU);
    EXPECT_THAT(game.warnings(), IsEmpty());
}

TEST(Settings, ThatCannotWorkAreRefused) {
    SampleGame game;
    game.manifest("camera = { group = 'players', zoom = [0, 2] }\nnetwork.fill_with_bots = 2");
    EXPECT_THAT(game.errors(),
                say("expected 'local_players', 'avatars' or an object type", "must be from 0.125 to 8", "needs a bot"));
}

} // namespace
} // namespace tactus::test
