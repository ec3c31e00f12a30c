#include "content/game/sound_file.h"
#include "content/pack/pack.h"
#include "content/text/suggest.h"
#include "tests/content/game/sample_game.h"
#include "tests/support/aseprite.h"

namespace tactus::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::vector<std::string> levels_in(const content::LoadedGame& game) {
    std::vector<std::string> names;
    names.reserve(game.logic.levels.size());
    for (const sim::Level& level : game.logic.levels) {
        names.push_back(level.name);
    }
    return names;
}

/// The cells that the map sets in its first object, as `cell=value`.
std::string settings_of_first(const content::LoadedGame& game) {
    std::string text;
    for (const sim::Placement::Setting& setting : game.logic.levels.at(0).placements.at(0).settings) {
        text += std::to_string(setting.cell) + "=" + std::to_string(setting.value) + " ";
    }
    return text;
}

const std::string bare_map = R"(<map orientation="orthogonal" width="1" height="1" tilewidth="4" tileheight="4"/>)";

TEST(LevelFiles, AreInNaturalOrderWithoutWhatEditorsLeaveAbout) {
    SampleGame game;
    for (const char* name :
         {"l10", "l2", "l2 - Copy", "l2 - Kopie (2)", "l2 copy 3", "l2 (1)", "m (1)", "carbon copy", "w/backups/l2",
          "old/1a_2026-01-02_03-04-05/l2", "auto/edges", "auto/walls", "auto/more"}) {
        game.write("levels/" + std::string(name) + ".tmx", bare_map);
    }
    game.write("levels/rules.txt", "# a note\r\n[l*]\r\nauto\\edges.tmx\r\nauto/list.txt\r\nrules.txt\r\n");
    game.write("levels/auto/list.txt", "walls.tmx");
    game.write("a.tiled-project", R"({"automappingRulesFile": "levels/auto/more.tmx"})");
    game.write("levels/a.tmx", tmx("", layer("input_ground", {}) + layer("output_ground", {})));
    EXPECT_THAT(levels_in(game.load()), ElementsAre("carbon copy", "l2", "l10", "m (1)", "one"));
    EXPECT_THAT(game.warnings(), say("a.tmx: warning: this map is ignored, as its layers are Automapping rules",
                                     "l2 (1).tmx: warning: this map is ignored, as a copy of 'levels/l2.tmx'",
                                     "l2 - Copy.tmx", "l2 - Kopie (2).tmx", "l2 copy 3.tmx"));
}

TEST(TiledTypes, AnEnumThatIsSavedAsANumberGoesByItsProject) {
    SampleGame game;
    game.script("enum Loot { coin, key, bomb }\n"
                "object Chest { var loot = Loot.coin; var code = 0; var has: bool[Loot]; var bits = 0 }");
    const auto numbered = [](const char* name, const char* type, const char* value) {
        return std::string("<property type='int' name='") + name + "' propertytype='" + type + "' value='" + value +
               "'/>";
    };
    const auto place = [&](const std::string& list) {
        game.level("", objects("<object id='1' type='Chest'>" + properties(list) + "<point/></object>"));
    };
    place(numbered("loot", "Loot", "2"));
    EXPECT_EQ(settings_of_first(game.load()), "0=2 ");
    EXPECT_THAT(game.warnings(), say("no Tiled project has the enum 'Loot', so 2 is taken as 'bomb'"));

    game.write("a.tiled-project", R"({"propertyTypes": [
        {"name": "Loot", "type": "enum", "storageType": "int", "values": ["bomb", "coin", "key"]},
        {"name": "Set", "type": "enum", "storageType": "int", "valuesAsFlags": true, "values": ["bomb", "coin", "key"]}]})");
    place(numbered("loot", "Loot", "2") + numbered("code", "Loot", "2") + numbered("has", "Set", "5") +
          numbered("bits", "Set", "5"));
    EXPECT_EQ(settings_of_first(game.load()), "0=1 1=2 2=6 3=5 "); // `has` is one cell, with a bit for each.
    EXPECT_THAT(game.warnings(), say());
    place(numbered("loot", "Loot", "3"));
    EXPECT_THAT(game.errors(), say("is '3', but its variable is a member of Loot"));
}

TEST(TiledTypes, ObjectTypesGiveDefaults) {
    SampleGame game;
    game.script("object Slime { var health = 1; var speed = 1; var size = 1 }");
    game.level(
        "", objects("<object id='1' type='Slime'>" + properties(property("speed", "3", "int")) + "<point/></object>"));
    game.write("objecttypes.xml",
               R"(<objecttypes><objecttype name="Slime"><property name="health" type="int" default="7"/>
        <property name="speed" type="int" default="2"/><property name="size" type="int"/></objecttype></objecttypes>)");
    EXPECT_EQ(settings_of_first(game.load()), "0=7 1=3 ");
    game.write("a.tiled-project", "{}");
    EXPECT_EQ(settings_of_first(game.load()), "1=3 ");
    game.write("a.tiled-project", R"({"objectTypesFile": "types.json"})");
    EXPECT_EQ(settings_of_first(game.load()), "1=3 ");
    EXPECT_THAT(game.warnings(), say("(the object types are not used)"));
    game.write("types.json", R"([{"name": "Slime", "properties": [{"name": "size", "type": "int", "value": 9}]}])");
    EXPECT_EQ(settings_of_first(game.load()), "1=3 2=9 ");
}

TEST(Sheets, OfEachKindLoadAndPackButNotFromOutsideTheGame) {
    SampleGame game;
    const std::string sprite = ase::file({}, {ase::layer() + ase::tag("idle", 0, 1), ""});
    game.write("sprites/a.aseprite", sprite);
    game.write("sprites/b/walk_1.png", bmp(2, 2));
    game.write("sprites/b/walk_2.png", bmp(2, 2, 'b'));
    game.script("object A { sheet \"sprites/a.aseprite\"; on spawn { play \"idle\" } }\n"
                "object B { sheet \"sprites/b/\"; on spawn { play \"walk\" } }\n"
                "object C { sheet \"sprites/b/walk_1.png\" }");
    const content::LoadedGame& loaded = game.load();
    EXPECT_THAT(game.warnings(), say());
    EXPECT_EQ(loaded.logic.animations.at(0).actions.at(0).frames.at(1).ticks, 12U);
    EXPECT_EQ(content::decode_pack(content::encode_pack(loaded, {}).value()).value().art->sheets.size(), 3U);

    std::filesystem::create_symlink(game.write("../private.png", bmp(2, 2)), game.path() / "sprites/b/walk_3.png");
    EXPECT_THAT(game.errors(), say("walk_3.png' is outside"));
}

std::vector<std::uint8_t> sound_bytes(const std::string& file) {
    return {file.begin(), file.end()};
}

TEST(Sounds, AnMp3KeepsOnlyItsFrames) {
    const std::string frame = ase::bytes({0xff, 0xfb, 0x14, 0xc0}) + ase::zeros(92); // 24 ms at 48 kHz.
    const std::string tag = "ID3" + ase::bytes({3, 0, 0, 0, 0, 1, 64}) + frame + frame;
    const auto clean =
        content::clean_sound(sound_bytes(tag + "junk" + frame + frame + "more" + frame + frame + "TAGme"));
    ASSERT_EQ(clean.value(), sound_bytes(frame + frame + frame + frame));
    EXPECT_EQ(content::clean_sound(*clean).value(), *clean);
    EXPECT_EQ(content::most_milliseconds(*clean), 96U);
    EXPECT_THAT(content::clean_sound(sound_bytes(tag)).error().message, HasSubstr("export it again"));

    SampleGame game;
    game.write("sounds/jump.mp3", frame + frame);
    game.write("sounds/both.mp3", frame + frame);
    game.write("sounds/both.wav", wav("abcd"));
    game.script("object Hero { on spawn { sound \"jump\"; sound \"both\" } }");
    const content::LoadedGame packed = content::decode_pack(content::encode_pack(game.load(), {}).value()).value();
    EXPECT_EQ(packed.sounds->sounds.at(0).bytes, sound_bytes(wav("abcd")));
    EXPECT_EQ(packed.sounds->sounds.at(1).bytes, sound_bytes(frame + frame));
    EXPECT_THAT(game.warnings(), say());
}

TEST(Sounds, AFlacLastsAsLongAsItsFramesDo) {
    // It claims one sample, in 16-bit mono at 8000 Hz. Each frame is 4096 of silence.
    const std::string format =
        ase::bytes({0x10, 0, 0x10, 0, 0, 0, 0, 0, 0, 0, 1, 0xf4, 0, 0xf0, 0, 0, 0, 1}) + ase::zeros(16);
    const std::string frame = ase::bytes({0xff, 0xf8, 0xc4, 0x8, 0, 0x4, 0, 0, 0, 0xf8, 0x54});
    const std::string picture = ase::bytes({0x86, 0, 0, 6}) + "secret";
    const auto clean =
        content::clean_sound(sound_bytes("fLaC" + ase::bytes({0, 0, 0, 34}) + format + picture + frame + frame));
    ASSERT_EQ(clean.value(), sound_bytes("fLaC" + ase::bytes({0x80, 0, 0, 34}) + format + frame + frame));
    EXPECT_EQ(content::clean_sound(*clean).value(), *clean);
    EXPECT_EQ(content::most_milliseconds(*clean), 1024U);
    for (std::size_t size = 4; size < 48; ++size) {
        EXPECT_FALSE(content::clean_sound(std::span(*clean).first(size)));
    }
}

TEST(Suggestions, AmongManyNamesStopAfterAHundredInALoad) {
    std::vector<std::string> many(40, "other");
    many.emplace_back("walk");
    {
        const content::SuggestionBudget budget;
        for (int i = 0; i < 100; ++i) {
            ASSERT_EQ(content::did_you_mean("wlak", many), "; did you mean 'walk'?");
        }
        EXPECT_EQ(content::did_you_mean("wlak", many), "");
        EXPECT_EQ(content::did_you_mean("wlak", {"walk"}), "; did you mean 'walk'?");
    }
    EXPECT_EQ(content::did_you_mean("wlak", many), "; did you mean 'walk'?");
}

} // namespace
} // namespace tactus::test
