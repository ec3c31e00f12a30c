#include "content/pack/logic.h"
#include "content/pack/pack.h"
#include "content/pack/private_values.h"
#include "tests/content/game/sample_game.h"

#include <fmt/format.h>

namespace tactus::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::Pair;

std::string placed(std::string_view type, const std::string& property_list = "", int id = 1) {
    return fmt::format("<object id='{}' type='{}' x='4' y='4'>{}<point/></object>", id, type,
                       properties(property_list));
}

std::vector<std::pair<std::uint32_t, sim::Cell>> first_settings(const content::LoadedGame& game) {
    std::vector<std::pair<std::uint32_t, sim::Cell>> settings;
    for (const sim::Placement::Setting& setting : game.logic.levels.at(0).placements.at(0).settings) {
        settings.emplace_back(setting.cell, setting.value);
    }
    return settings;
}

content::LoadedGame repacked(const content::LoadedGame& game, const content::PackOptions& options = {}) {
    return content::decode_pack(content::encode_pack(game, options).value()).value();
}

TEST(EnumArrays, AreSetFromAMapByMemberName) {
    SampleGame game;
    game.script("enum Item { bomb, red_key, potion }\nobject Chest { var the_loot: int[Item] }");
    game.level("", objects(placed("Chest", property("the_loot_red_key", "2") + property("the_loot.Potion", "5"))));
    EXPECT_THAT(first_settings(game.load()), ElementsAre(Pair(1, 2), Pair(2, 5)));
    EXPECT_THAT(game.warnings(), IsEmpty());

    const auto in_a_class = [](const std::string& members) {
        return objects(
            placed("Chest", "<property name='the_loot' type='class'>" + properties(members) + "</property>"));
    };
    game.level("", in_a_class(property("potion", "3")));
    EXPECT_THAT(first_settings(game.load()), ElementsAre(Pair(2, 3)));
    game.level("", in_a_class(property("potoin", "3")));
    EXPECT_THAT(game.errors(), say("'potoin', which is no member of Item; did you mean 'potion'?"));
    game.level(
        "", objects(placed("Chest", "<property name='the_loot' type='list'><item type='int' value='1'/></property>")));
    EXPECT_THAT(game.errors(), say("give each element a property of its own, such as 'the_loot_bomb'"));
}

TEST(EnumArrays, KeepTheirEnumInAPackHoweverTheyAreDeclared) {
    SampleGame game;
    game.script(R"(enum Mood { calm, angry }
        enum Item { bomb, potion }
        object Coin { }
        const DROPS: Type[Item] = [Coin, Coin]
        world var prices: int[Item] = [1, 2]
        world var drops = DROPS
        world var pair: int[2])");
    const auto indexed_by = [](std::uint16_t index) { return testing::Field(&sim::Variable::index_enum, index); };
    EXPECT_THAT(repacked(game.load()).logic.world_variables,
                ElementsAre(indexed_by(1), indexed_by(1), indexed_by(sim::no_index)));
}

TEST(EnumArrays, ThatAreSavedMustBeDeclaredWithTheirEnum) {
    SampleGame game;
    game.script("enum Item { bomb, potion }\nsaved player var bag: int[2]\nfn f(p: Player) { p.bag[Item.bomb] = 1 }");
    EXPECT_THAT(game.errors(), say("declare it int[Item]"));
}

TEST(SaveMistakes, ASavedVarOfATypeThatNoMapPlaces) {
    SampleGame game;
    game.script(
        "object Enemy { saved var dead = false }\nobject Boss : Enemy { var dead = true; saved var phase = 1 }\n"
        "object Hero { saved var health = 3 }");
    game.level("", objects(placed("Boss")));
    EXPECT_THAT(game.errors(), say("main.tac:3:25: 'health' can never be saved"));
    game.level("", objects(placed("Enemy") + placed("Hero", "", 2)));
    EXPECT_THAT(game.errors(), say("'phase' can never be saved"));
    game.level("", objects(placed("Boss") + placed("Hero", "", 2)));
    game.load();
}

TEST(SaveMistakes, ASaveThatNothingWrites) {
    SampleGame game;
    game.manifest("save.auto = false");
    game.script("saved world var wins = 0");
    EXPECT_THAT(game.errors(), say("'wins' can never be saved, as 'auto' is false"));
    game.script("saved world var wins = 0\nmatch { on join(p) { save_game() } }");
    game.load();
}

TEST(SaveMistakes, ARenameToNothing) {
    SampleGame game;
    game.script("enum Tool { hatchet }\nsaved player var gold = 0\nsaved world var tool: Tool\nplayer var score = 0");
    const auto errors_with = [&](const std::string& entries) {
        game.manifest("[save.renamed]\n" + entries);
        return game.errors();
    };
    EXPECT_THAT(errors_with("coins = 'glod'"), say("did you mean 'gold'?"));
    EXPECT_THAT(errors_with("coins = ''"), say("'coins' is renamed to ''"));
    EXPECT_THAT(errors_with("points = 'score'"), say("which is not a 'saved' variable"));
    EXPECT_THAT(errors_with("a = 'b'\nb = 'a'"), say("'a' is renamed", "'b' is renamed"));
    game.manifest("[save.renamed]\ncoins = 'money'\nmoney = 'gold'\naxe = 'hatchet'\nfirst = 'one'");
    game.load();
}

TEST(ObjectCap, IsSetInTheManifestKeptInPacksAndHoldsMaps) {
    SampleGame game;
    game.script("object Coin { }\nmatch { }");
    game.level("", objects(placed("Coin") + placed("Coin", "", 2) + placed("Coin", "", 3)));
    EXPECT_EQ(repacked(game.load()).logic.max_objects, 32'768U);
    game.manifest("max_objects = 3");
    EXPECT_EQ(repacked(game.load()).logic.max_objects, 3U);
    game.manifest("max_objects = 2");
    EXPECT_THAT(game.errors(), say("places 3 objects, and the game's cap is 2; raise 'max_objects'"));
    game.manifest("max_objects = 2_000_000");
    EXPECT_THAT(game.errors(), say("1048576"));
}

TEST(ObjectCap, OfAReleasedPackIsAsItWasAndSoIsItsLogic) {
    content::Diagnostics diagnostics;
    const content::LoadedGame game =
        content::load_game(source_dir() / "tests/cli/formats/format-1.tpk", {}, diagnostics).value();
    EXPECT_EQ(game.logic.max_objects, 1'048'576U);
    EXPECT_THAT(content::needed_features(game.logic), testing::Not(testing::Contains("max_objects")));
    EXPECT_EQ(content::to_hex(content::digest_of(content::encode_logic(game.logic))),
              "52f87a0d871929622459cfa69f76b23ed760c6fb17d378c89472894e0bfce9fe");
}

class PrivateValues : public testing::Test {
protected:
    PrivateValues() {
        game_.script(R"(const WORDS: Name[2] = ["north", "south"]
            object Safe {
                var size = 0
                private var code = 0
                private var word: Name
                private var line: Text
                private var twin: Object
                private var route: Path
                private var to: vec
            })");
    }

    /// A map on which all that is private depends on `secret`, which is 0 or 1.
    const content::LoadedGame& load(int secret) {
        const std::string values = property("size", "3") + property("code", secret == 0 ? "731942" : "55") +
                                   property("word", secret == 0 ? "south" : "north") +
                                   property("twin", secret == 0 ? "2" : "1", "object") +
                                   property("route", "3", "object") + property("to", "3", "object");
        game_.level("",
                    objects(placed("Safe", values) + placed("Safe", "", 2) +
                            fmt::format("<object id='3' x='{}' y='1'><polyline points='0,0 5,5'/></object>", secret)));
        return game_.load();
    }

    SampleGame game_;
};

TEST_F(PrivateValues, LeaveNoTraceInThePackOrTheDigestThatClientsGet) {
    const content::LoadedGame first = load(0);
    const content::LoadedGame second = load(1);
    constexpr content::PackOptions for_clients{.with_private_values = false};
    EXPECT_NE(content::logic_digest(first.logic), content::logic_digest(second.logic));
    EXPECT_EQ(content::encode_pack(first, for_clients).value(), content::encode_pack(second, for_clients).value());

    const content::LoadedGame received = repacked(first, for_clients);
    EXPECT_THAT(first_settings(received), ElementsAre(Pair(0, 3)));
    EXPECT_EQ(content::logic_digest(received.logic), content::public_logic_digest(second.logic));
    EXPECT_FALSE(content::has_private_values(received.logic));
    EXPECT_EQ(first_settings(repacked(first)), first_settings(first));
}

TEST_F(PrivateValues, MayNotAddToWhatEveryClientGets) {
    game_.level("", objects(placed("Safe", property("word", "swordfish"))));
    EXPECT_THAT(game_.errors(), say("no script mentions 'swordfish'"));
    game_.level("", objects(placed("Safe", property("line", "clue.butler"))));
    EXPECT_THAT(game_.errors(), say("no script mentions 'clue.butler'"));
    game_.script("object Door { private var to: vec; var to_level: Level }");
    game_.level("", objects(placed("Door", property("to", "1", "object"))));
    EXPECT_THAT(game_.errors(), say("'to_level' would tell players where it leads"));
}

} // namespace
} // namespace tactus::test
