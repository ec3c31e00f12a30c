#include "content/pack/pack.h"
#include "content/save/save_keeper.h"
#include "content/text/files.h"
#include "sim/canonical/describe.h"
#include "sim/step.h"
#include "tests/content/game/sample_game.h"

#include <fmt/core.h>

#include <algorithm>

namespace tactus::test {
namespace {

namespace fs = std::filesystem;
using content::SaveFile;
using content::SaveKeeper;
using testing::AllOf;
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

class Saves : public testing::Test {
protected:
    Saves() {
        sample_.level("", objects("<object id='1' type='Chest'/>"));
        patch(first_version);
    }

    void patch(std::string_view script, std::string_view manifest = "") {
        sample_.script(script);
        sample_.manifest(manifest);
        game_ = sample_.load();
    }

    fs::path path(const std::string& ending = "") const { return folder_.path() / ("saves/slot.json" + ending); }
    void put(std::string_view text) const { folder_.write("saves/slot.json", text); }

    /// Without white space.
    std::string text(const std::string& ending = "") const {
        std::string bytes = content::read_file_contents(path(ending), content::mebibyte).value();
        std::erase_if(bytes, [](char c) { return c == ' ' || c == '\n'; });
        return bytes;
    }

    /// Two ticks with one player, from these cells.
    sim::World play(const std::vector<sim::SavedCell>& cells) const {
        sim::World world = sim::start_world(game_.logic, 0, 1);
        sim::step(world, game_.logic,
                  std::array{sim::load_input(cells), sim::Input{.kind = sim::Input::Kind::join, .value = 42}});
        sim::step(world, game_.logic, {});
        return world;
    }

    /// Opens the save, plays, and writes it. Gives the world's and the player's values, as "name=value ".
    std::string host() {
        SaveFile file = SaveFile::open(path(), game_).value();
        warnings_ = file.contents().warnings;
        const sim::World world = play(file.contents().cells);
        EXPECT_TRUE(file.write(sim::saved_cells(world, game_.logic)));
        std::string values;
        for (const auto& list :
             {sim::describe_globals(world, game_.logic), sim::describe_player(world, game_.logic, 0)}) {
            for (const sim::NamedValue& value : list) {
                values += value.is_variable ? value.name + "=" + value.text + " " : "";
            }
        }
        return values;
    }

    std::string refusal() const { return SaveFile::open(path(), game_).error().message; }

    SampleGame sample_;
    TempDir folder_;
    content::LoadedGame game_;
    std::vector<std::string> warnings_;
};

TEST_F(Saves, AreJsonByNamesAndKeepThePreviousOne) {
    host();
    const std::string first = text();
    EXPECT_EQ(first, fmt::format(R"({{"format":1,"game":"Sample","objects":{{"Chest#{:016x}":{{"is_open":true}}}},)"
                                 R"("players":{{"42":{{"coins":7}}}},"world":{{"bag":["potion","axe","axe"],)"
                                 R"("camp":"one","has_key":true,"spot":{{"x":0.1,"y":-2}}}}}})",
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
          "save.renamed = { axe = 'chopper', chopper = 'hatchet', bag = 'sack', coins = 'gold', camp = 'camp' }");
    game_ = content::decode_pack(content::encode_pack(game_).value()).value();
    EXPECT_EQ(host(), "sack[0]=potion sack[1]=hatchet sack[2]=hatchet gold=7 ");
    EXPECT_THAT(text(), AllOf(HasSubstr(R"("42":{"gold":7})"), Not(HasSubstr("bag"))));
}

TEST_F(Saves, HoldExtremeNumbersExactly) {
    patch("saved world var big = 0\nsaved world var fine = 0.5");
    constexpr sim::Cell least = std::numeric_limits<sim::Cell>::min();
    for (const sim::Cell value : {least + 1, sim::Cell{1}, sim::Cell{-6553}, (sim::Cell{1} << 60U) + 1}) {
        const std::vector<sim::SavedCell> cells{{.cell = 0, .value = value}, {.cell = 1, .value = value}};
        ASSERT_TRUE(SaveFile::open(path(), game_)->write(cells));
        EXPECT_EQ(content::read_save(path(), game_)->cells, cells) << text();
    }
}

TEST_F(Saves, ThatAreDamagedNewerOrAnotherGamesAreReportedAndLeftAlone) {
    const std::string start = R"({"format":1,"game":"Sample",)";
    for (const auto& [bytes, cause] : std::vector<std::pair<std::string, std::string>>{
             {"", "it is empty"},
             {start + "\n\"world\":{\"has_key\":tr", "slot.json:2:20: the save is damaged: broken JSON"},
             {std::string(64, '\0'), "the save is damaged"},
             {"[1]", "this is not a save"},
             {R"({"format":2,"game":"Sample","world":[]})", "has format 2, but this Tactus reads only up to 1"},
             {R"({"format":1,"game":"Other"})", "is of the game 'Other', not 'Sample'"},
             {start + R"("world":[]})", "expected an object"},
             {start + R"("world":{"a":1,"a":2}})", "'a' is there twice"},
             {start + R"("players":{"ada":{}}})", "'ada' is not a player's identity"},
             {start + R"("objects":{"Chest#12":{}}})", "is not an object's key"},
             {start + "\"x\":" + std::string(9999, '['), "nested too deeply"}}) {
        put(bytes);
        EXPECT_THAT(refusal(), AllOf(HasSubstr(cause), HasSubstr("It has not been changed; move it away")));
        EXPECT_EQ(content::read_file_contents(path(), content::mebibyte).value(), bytes);
    }
    folder_.write("saves/slot.json.previous", start + R"("world":{}})");
    EXPECT_THAT(refusal(), HasSubstr("slot.json.previous over it"));
}

TEST_F(Saves, HaveOneHostAtATimeAndNoticeOtherWriters) {
    host();
    SaveFile file = SaveFile::open(path(), game_).value();
    EXPECT_THAT(refusal(), HasSubstr("another host is using this save"));
    put("edited");
    const std::vector<sim::SavedCell> cells = sim::saved_cells(play(file.contents().cells), game_.logic);
    EXPECT_THAT(file.write(cells).error().message, HasSubstr("something else has changed this save"));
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
        auto keeper = SaveKeeper::open(path(), game_).value();
        sim::World world = sim::start_world(game_.logic, 0, 1);
        for (int tick = 0; tick < ticks; ++tick) {
            sim::step(world, game_.logic, {});
            EXPECT_TRUE(keeper->after_step(world));
        }
        EXPECT_TRUE(!closes || keeper->close(world));
        keeper.reset();
        return fs::exists(path()) ? content::read_save(path(), game_)->cells.at(0).value : -1;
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
