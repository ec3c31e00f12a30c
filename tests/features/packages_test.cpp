#include "content/game/names.h"
#include "tests/features/played_game.h"

namespace tactus::test {
namespace {

using content::names_of;
using testing::ElementsAre;
using testing::UnorderedElementsAre;

struct WithKit : PlayedGame {
    WithKit() {
        manifest("packages = { kit = '../kit', base = '..\\base' }");
        write("../kit/package.toml", "sounds.creak.volume = 40");
        write("../kit/sounds/creak.wav", wav("ab"));
        write("../kit/sounds/boom.wav", wav("cd"));
        write("../kit/sprites/door.bmp", bmp(8, 8, 'd'));
        write("../kit/sprites/bomb.bmp", bmp(8, 8, 'b'));
        write("../kit/scripts/doors.tac", R"(import std
            import base
            enum Lock { none_at_all, iron }
            const WIDTH = 2 +
                base.ONE
            player var keys = 5; world var opened = 0
            message Knock(times: int)
            fn price(lock: Lock) -> int { return if lock == iron then seconds(1) else WIDTH }
            fn ring() { send Knock(WIDTH) }
            object Thing { var lock = Lock.iron }
            object Door : Thing {
                sheet "sprites/door.bmp"
                on Knock(times) {
                    opened += times; sound "creak"
                    for p in players { p.keys -= 1 }
                    log "{price(lock)} {opened}"
                }
            }
            object Bomb { sheet "sprites/bomb.bmp"; on spawn { sound "boom"; fuse += 1 } }
            world var fuse = 0)");
        write("../base/package.toml", "");
        write("../base/scripts/numbers.tac", "const ONE = 1\nobject Spare { }");
    }
};

TEST(Packages, TheirNamesAreApartFromTheGamesAndOnlyWhatIsUsedIsTaken) {
    WithKit game;
    game.write("sounds/creak.wav", wav("ef"));
    game.script(R"(import kit
        const WIDTH = 100
        player var keys = 9
        fn price() -> int { return 0 }
        object Door : kit.Door { on kit.Knock(times) { super(); log "mine" } }  # Not kit.Bomb.
        match { on join(p) {
            send kit.Knock(kit.WIDTH) to spawn(Door, (0, 0))
            log "{kit.price(kit.Lock.none_at_all)} {WIDTH} {price()} {p.keys} {p.kit.keys}"
        } })");
    game.start();
    game.join();
    EXPECT_THAT(game.said, ElementsAre("3 100 0 9 5", "60 3", "mine"));
    EXPECT_THAT(names_of(game.logic().types), UnorderedElementsAre("Door", "Match", "kit.Door", "kit.Thing"));
    EXPECT_THAT(names_of(game.logic().world_variables), ElementsAre("kit.opened"));
    EXPECT_THAT(names_of(game.logic().animations), ElementsAre("kit:sprites/door.bmp"));
    ASSERT_THAT(names_of(game.loaded->sounds->sounds), ElementsAre("kit:creak"));
    EXPECT_EQ(game.loaded->sounds->sounds[0].volume, 40U);
    EXPECT_THAT(game.warnings(), say());
}

TEST(Packages, AMapPlacesTheirTypesAndTheGameUsesTheirSheetsAndSounds) {
    WithKit game;
    game.level("", objects("<object id='1' type='kit.Door' x='2' y='8'><point/></object>"));
    game.script("import kit\nobject Mine { sheet \"kit:sprites/bomb.bmp\"; on spawn { sound \"kit:boom\" } }");
    game.start();
    EXPECT_EQ(game.all("kit.Door").size(), 1U);
    EXPECT_THAT(names_of(game.loaded->sounds->sounds), ElementsAre("kit:boom", "kit:creak"));
}

TEST(Packages, TheyHaveStructsAndTablesAndScreensCanNameWhatTheyDeclare) {
    WithKit game;
    game.write("../kit/data/foes.csv", "name,health\nbat,3\n");
    game.write("../kit/scripts/foes.tac", "enum Foe(health: int) from \"data/foes.csv\"\nconst SHOWN = 4\n"
                                          "struct Wave { foe: Foe, count: int = 2 }\n"
                                          "fn worth(wave: Wave) -> int { return wave.foe.health * wave.count }");
    game.write("screens/hud.toml", "[screens.hud]\nwhen = \"kit.SHOWN > 3\"");
    game.script("import kit\nmatch { on level { log \"{kit.worth(kit.Wave(foe: bat))}\" } }");
    game.start();
    EXPECT_THAT(game.said, ElementsAre("6"));
    game.script("import kit\nfn f(wave: kit.Wave) -> int { return wave.kit.worth + wave.worth }");
    EXPECT_THAT(game.errors(), say("as in kit.worth(...)"));
}

TEST(Packages, NothingLeadsOutOfOneNorIntoTheGame) {
    WithKit game;
    game.write("../secret.bmp", bmp(8, 8));
    game.write("../kit/scripts/bad.tac", "object Spy { sheet \"../secret.bmp\"; on spawn { log \"{MINE}\" } }");
    game.script("import kit\nconst MINE = 1\nobject A : kit.Spy { }");
    EXPECT_THAT(game.errors(), say("so it cannot be part of the game", "bad.tac:1:54: unknown name 'MINE'"));
}

TEST(Packages, MistakesSayWhatIsWrong) {
    WithKit game;
    game.script("import kti");
    EXPECT_THAT(game.errors(), say("no package 'kti'; did you mean 'kit'?"));
    game.script("object A : kit.Door { }");
    EXPECT_THAT(game.errors(), say("'kit' is a package; add 'import kit'"));
    game.script("import kit\nobject A : kit.Dor { }");
    EXPECT_THAT(game.errors(), say("did you mean 'kit.Door'?"));
    game.script("");
    game.manifest("[packages]\nc = '../kit'\ngone = '../gone'\nhome = '..'");
    EXPECT_THAT(game.errors(), say("cannot name a package", "there is no folder", "it has no package.toml"));
}

} // namespace
} // namespace tactus::test
