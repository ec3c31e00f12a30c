#include "content/pack/pack.h"
#include "content/save/save_codec.h"
#include "tests/content/save/save_host.h"

#include <fmt/format.h>

#include <algorithm>

namespace tactus::test {
namespace {

namespace fs = std::filesystem;
using content::SaveFile;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

constexpr std::string_view first_version = R"(enum Item { potion, axe }
saved world var has_key = false
saved world var bag: Item[3]
saved world var camp: Level
saved world var spot: vec
saved player var coins = 0
object Chest {
    saved var is_open = false
    state Shut { tick { is_open = has_key } }
}
match {
    on join(p) {
        p.coins += 7
        has_key = true
        bag[1] = Item.axe
        bag[2] = Item.axe
        camp = Level.one
        spot = (0.1, -2)
    }
})";

class Saves : public SaveTest {
protected:
    Saves() {
        sample_.level("", objects("<object id='1' type='Chest'/>"));
        patch(first_version);
    }

    /// Opens the save, plays two ticks with one player, and closes it. Gives their values and the world's.
    std::string host() {
        SaveHost match = start();
        warnings_ = match.keeper->warnings();
        match.step({SaveHost::join(42)});
        match.step();
        match.close();
        cells_ = match.cells();
        return match.values();
    }

    std::string refusal() const { return SaveFile::open(path(), game_).error().message; }

    std::vector<std::string> warnings_;
    std::vector<sim::Cell> cells_; ///< The player's.
};

TEST_F(Saves, AreJsonByNamesAndKeepThePreviousOne) {
    host();
    const std::string first = text();
    EXPECT_EQ(first,
              fmt::format(R"({{"format":2,"game":"Sample","world":{{"bag":["potion","axe","axe"],)"
                          R"("camp":"one","has_key":true,"spot":{{"x":0.1,"y":-2}}}},)"
                          R"("objects":{{"Chest#{:016x}":{{"is_open":true}}}},"players":{{"42":{{"coins":7}}}}}})",
                          game_.logic.levels[0].placements[0].key));
    EXPECT_THAT(host(), HasSubstr("coins=14"));
    EXPECT_THAT(warnings_, IsEmpty());
    EXPECT_EQ(text(".previous"), first);
    EXPECT_EQ(std::distance(fs::directory_iterator(path().parent_path()), {}), 2);
}

TEST_F(Saves, SurviveAPatchThatAddsVariablesAndRooms) {
    host();
    sample_.write("levels/attic.tmx", tmx("", objects("<object id='1' type='Chest'/>")));
    patch(R"(enum Item { bow, potion, axe }
saved world var deaths = 3
saved world var camp: Level
saved world var bag: Item[4]
saved world var spot: vec
saved world var has_key = 0
saved player var coins = 0.5
object Chest {
    var shine = 1
    saved var is_open = false
})");
    EXPECT_EQ(
        host(),
        "deaths=3 camp=one bag[0]=potion bag[1]=axe bag[2]=axe bag[3]=bow spot.x=0.1 spot.y=-2 has_key=1 " +
            fmt::format("saved[Chest#{:08x}].is_open=true coins=7 ", game_.logic.levels[1].placements[0].key >> 32U));
    EXPECT_THAT(warnings_, IsEmpty());
}

TEST_F(Saves, KeepWhatTodaysGameDoesNotKnow) {
    host();
    const std::string before = text();
    sample_.level("", "");
    patch("enum Item { potion, hatchet }\nsaved world var bag: Item[2]\nsaved world var spot = 5\nworld var camp = 1");
    EXPECT_EQ(host(), "bag[0]=potion bag[1]=potion spot=5 camp=1 ");
    EXPECT_THAT(warnings_,
                say("world.bag has \"axe\", which is not a member of Item", "world.bag has 3 values, but room for 2",
                    "does not save world.camp", "does not save world.has_key", "which is not an int",
                    "does not save player.coins", "no level has the object Chest#"));
    EXPECT_EQ(text(), before);

    patch(
        "enum Item { potion, hatchet }\nsaved world var bag: Item[2]\nmatch { on join(p) { bag[1] = Item.hatchet } }");
    host();
    EXPECT_THAT(text(), HasSubstr(R"("bag":["potion","hatchet","axe"])"));
}

TEST_F(Saves, FollowRenamingsFromAPackToo) {
    host();
    patch("enum Item { potion, hatchet }\nsaved world var sack: Item[3]\nsaved player var gold = 0",
          "save.renamed = { axe = 'chopper', chopper = 'hatchet', bag = 'sack', coins = 'gold' }");
    game_ = content::decode_pack(content::encode_pack(game_).value()).value();
    EXPECT_EQ(host(), "sack[0]=potion sack[1]=hatchet sack[2]=hatchet gold=7 ");
    EXPECT_THAT(text(), AllOf(HasSubstr(R"("42":{"gold":7})"), Not(HasSubstr("bag"))));
}

TEST_F(Saves, HoldExtremeNumbersExactly) {
    patch("saved world var big = 0\nsaved world var fine = 0.5");
    constexpr sim::Cell least = std::numeric_limits<sim::Cell>::min();
    for (const sim::Cell value : {least + 1, sim::Cell{1}, sim::Cell{-6553}, (sim::Cell{1} << 60U) + 1}) {
        const std::vector<sim::SavedCell> cells{{.cell = 0, .value = value}, {.cell = 1, .value = value}};
        put(content::save_text(content::document_of(game_, cells)));
        EXPECT_EQ(content::cells_in_save(content::read_save(path(), game_)->document, game_, {}), cells) << text();
    }
}

TEST_F(Saves, HoldTheEmptyNameWhereItIsNotTheFirstValue) {
    patch("saved world var pet: Name = \"cat\"\nmatch { on join(p) { pet = \"\" } }");
    host();
    patch("saved world var pet: Name = \"cat\"");
    SaveHost match = start();
    match.step();
    EXPECT_THAT(match.world.world_cells, ElementsAre(0));
    EXPECT_THAT(match.keeper->warnings(), IsEmpty());
}

TEST_F(Saves, KeepAStoredPlayersValuesWhenTheirDefaultsChange) {
    patch("saved player var coins = 0\nsaved player var lives = 3\nmatch { on join(p) { p.coins = 5 - p.coins } }");
    host();
    EXPECT_EQ(host(), "coins=0 lives=3 ");
    patch("saved player var coins = 10\nsaved player var lives = 4");
    EXPECT_EQ(host(), "coins=0 lives=3 ");
}

TEST_F(Saves, DropAnObjectThatIsAsItsMapPlacedItAgain) {
    patch("object Chest {\nsaved var is_open = false\non spawn { is_open = not is_open } }");
    host();
    EXPECT_THAT(text(), HasSubstr("is_open"));
    host();
    EXPECT_THAT(text(), Not(HasSubstr("Chest")));
}

std::string with_bag(std::string_view members, std::string_view on_join = "") {
    return fmt::format("enum Item {{ {} }}\nsaved player var bag: int[Item]\nmatch {{ on join(p) {{ {} }} }}", members,
                       on_join);
}

TEST_F(Saves, HoldAnArrayOfAnEnumByMemberThroughEveryKindOfPatch) {
    sample_.level("", "");
    patch(with_bag("potion, key, sword", "p.bag[Item.potion] = 5; p.bag[Item.sword] = 1"));
    host();
    EXPECT_THAT(text(), HasSubstr(R"("bag":{"key":0,"potion":5,"sword":1})"));

    patch(with_bag("bomb, sword, key, potion"));
    host();
    EXPECT_THAT(cells_, ElementsAre(0, 1, 0, 5));

    patch(with_bag("bomb, potion", "p.bag[Item.bomb] = 2"));
    host();
    EXPECT_THAT(cells_, ElementsAre(2, 5));
    EXPECT_THAT(warnings_, say("player.bag has no element 'key'", "player.bag has no element 'sword'"));

    patch(with_bag("blade, elixir, bomb, key"), "save.renamed = { sword = 'blade', potion = 'elixir' }");
    host();
    EXPECT_THAT(cells_, ElementsAre(1, 5, 2, 0));
    EXPECT_THAT(warnings_, IsEmpty());

    patch("enum Item { bomb, blade, elixir }\nsaved player var bag: int[3]");
    host();
    EXPECT_THAT(cells_, ElementsAre(2, 1, 5));
}

TEST_F(Saves, TellAnArrayOfAxesFromAVector) {
    constexpr std::string_view variables =
        "enum Axis { x, y }\nsaved player var push: int[Axis]\nsaved player var ends: vec[Axis]\n";
    sample_.level("", "");
    patch(std::string(variables) + "match { on join(p) { p.push[Axis.x] = 3; p.ends[Axis.x] = (1, 2) } }");
    host();
    const std::vector<sim::Cell> before = cells_;
    patch(variables);
    host();
    EXPECT_EQ(cells_, before);
    EXPECT_THAT(warnings_, IsEmpty());
}

TEST_F(Saves, OfFormat1HaveTheirListsNamedAtOnceForAbsentPlayersToo) {
    sample_.level("", "");
    put(R"({"format": 1, "game": "Sample", "note": [1.50, {}], "players": {"7": {"bag": [5, 0, 1, 9]}}})");
    patch(with_bag("potion, key, sword"));
    host();
    EXPECT_EQ(text(), R"({"format":2,"game":"Sample","note":[1.50,{}],)"
                      R"("players":{"7":{"bag":{"3":9,"key":0,"potion":5,"sword":1}}}})");
}

TEST_F(Saves, FollowARenamingThatIsListedLate) {
    sample_.level("", "");
    patch("enum Item { axe }\nsaved player var coins = 0\nsaved player var bag: int[Item]\n"
          "match { on join(p) { p.coins = 50; p.bag[Item.axe] = 2 } }");
    host();
    const std::string renamed = "enum Item { hatchet }\nsaved player var gold = 0\nsaved player var bag: int[Item]\n";
    patch(renamed + "match { on join(p) { p.gold += 1; p.bag[Item.hatchet] += 1 } }");
    host();
    patch(renamed, "save.renamed = { coins = 'gold', axe = 'hatchet' }");
    host();
    EXPECT_THAT(cells_, ElementsAre(50, 2));
    EXPECT_THAT(warnings_, say("kept as 'gold (replaced)'", "kept as 'hatchet (replaced)'"));
    EXPECT_THAT(text(), HasSubstr(R"-("gold":50,"gold(replaced)":1)-"));
    host();
    EXPECT_THAT(cells_, ElementsAre(50, 2));
    EXPECT_THAT(warnings_, IsEmpty());
}

TEST_F(Saves, OfFormat1KeepWhatWasEarnedSinceALateRenaming) {
    sample_.level("", "");
    patch("saved player var gold = 0", "save.renamed = { coins = 'gold' }");
    for (const auto& [gold, expected] : {std::pair(0, 50), std::pair(900, 900)}) {
        put(fmt::format(R"({{"format": 1, "game": "Sample", "players": {{"42": {{"coins": 50, "gold": {}}}}}}})",
                        gold));
        for (int run = 0; run < 2; ++run) {
            host();
            EXPECT_THAT(cells_, ElementsAre(expected));
        }
    }
}

TEST_F(Saves, ThatAreDamagedNewerOrAnotherGamesAreReportedAndLeftAlone) {
    const std::string start = R"({"format":1,"game":"Sample",)";
    for (const auto& [bytes, cause] : std::vector<std::pair<std::string, std::string>>{
             {"", "it is empty"},
             {start + "\n\"world\":{\"has_key\":tr", "slot.json:2:22: the save is damaged: broken JSON"},
             {std::string(64, '\0'), "the save is damaged"},
             {"[1]", "this is not a save"},
             {R"({"format":3,"game":"Sample","world":[]})", "has format 3, but this Tactus reads only up to 2"},
             {R"({"format":1,"game":"Other"})", "is of the game 'Other', not 'Sample'"},
             {start + R"("world":[]})", "expected an object"},
             {start + R"("world":{"a":1,"a":2}})", "'a' is there twice"},
             {start + R"("players":{"1":3}})", "expected an object for '1'"},
             {start + R"("players":[{}]})", "expected an object for 'players'"},
             {start + R"("players":{"ada":{}}})", "'ada' is not a player's identity"},
             {start + R"("objects":{"Chest#12":{}}})", "is not an object's key"},
             {start + "\"x\":" + std::string(9999, '['), "nested too deeply"}}) {
        put(bytes);
        EXPECT_THAT(refusal(), AllOf(HasSubstr(cause), HasSubstr("It has not been changed; move it away")));
        EXPECT_EQ(this->bytes(), bytes);
    }
    folder_.write("saves/slot.json.previous", start + R"("world":{}})");
    EXPECT_THAT(refusal(), HasSubstr("slot.json.previous over it"));
}

TEST_F(Saves, HaveOneHostAtATimeAndNoticeOtherWriters) {
    host();
    SaveHost match = start();
    EXPECT_THAT(refusal(), HasSubstr("another host is using this save"));
    put("edited");
    match.step({SaveHost::join(42)});
    EXPECT_THAT(match.keeper->close(match.world).error().message, HasSubstr("something else has changed this save"));
    EXPECT_EQ(text(), "edited");
    EXPECT_THAT(text(".conflict"), HasSubstr(R"("coins":14)"));
}

TEST_F(Saves, AreKeptWhenAScriptAsksOrSoonAfterAChange) {
    constexpr std::string_view script = R"(saved world var count = 0
match { state Run { tick {
    count += 1
    if count == 5 { save_game() }
} } })";
    const auto count_after = [&](int ticks, bool closes) {
        fs::remove(path());
        {
            SaveHost match = start();
            for (int tick = 0; tick < ticks; ++tick) {
                match.step();
            }
            EXPECT_TRUE(!closes || match.keeper->close(match.world));
        }
        return fs::exists(path())
                   ? content::cells_in_save(content::read_save(path(), game_)->document, game_, {}).at(0).value
                   : -1;
    };
    patch(script, "save.auto = false");
    EXPECT_EQ(count_after(4, true), -1);
    EXPECT_EQ(count_after(200, true), 5);
    patch(script, "tick_rate = 2");
    EXPECT_EQ(count_after(3, false), -1);
    EXPECT_EQ(count_after(4, false), 4);
    EXPECT_EQ(count_after(7, true), 7);
    EXPECT_EQ(count_after(0, true), -1);
}

} // namespace
} // namespace tactus::test
