#include "content/game/sound_file.h"
#include "content/pack/pack.h"
#include "os/files.h"
#include "tests/content/game/sample_game.h"

#include <algorithm>

namespace tactus::test {
namespace {

namespace fs = std::filesystem;
using sim::Fixed;
using testing::Contains;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::IsEmpty;

std::vector<std::uint8_t> bytes_of(std::string_view text) {
    return {text.begin(), text.end()};
}

TEST(Manifest, ANameIsEnough) {
    SampleGame game;
    game.write("levels/deep/a.tmx", tmx("", "", "../tiles.bmp"));
    const content::LoadedGame& loaded = game.load();
    EXPECT_TRUE(loaded.logic.is_prepared);
    EXPECT_EQ(loaded.logic.rules, sim::current_rules);
    EXPECT_EQ(loaded.logic.tick_rate, 60U);
    EXPECT_EQ(loaded.settings.snapshot_rate, 30U);
    EXPECT_THAT(loaded.logic.levels, ElementsAre(Field(&sim::Level::name, "a"), Field(&sim::Level::name, "one")));
    EXPECT_THAT(loaded.art->presentation.controls.at(0).directions[0].keys, ElementsAre("left", "a"));
    EXPECT_THAT(game.warnings(), IsEmpty());
}

TEST(Manifest, GivesSettingsAndTileKinds) {
    SampleGame game;
    game.manifest(R"(tick_rate = 50
players = 64
view.size = [320, 180]
budgets = { object = 500, tick = 9000 }
network = { feed = "inputs", snapshot_rate = 10, share_pack = false }
[tiles.ice]
like = "solid"
friction = 0.125
properties = { strength = 3, breakable = true }
[tiles.thin_ice]
like = "ice"
blocking = "one_way"
layers = ["default", "enemies"]
properties.strength = 1
[tiles.water]
hazard = true
)");
    const content::LoadedGame& loaded = game.load();
    const sim::Game& logic = loaded.logic;
    EXPECT_EQ(std::tuple(logic.tick_rate, logic.max_players, logic.object_budget, logic.tick_budget),
              std::tuple(50U, 64U, 500U, 9000U));
    const content::Settings settings = loaded.settings;
    EXPECT_EQ(std::tuple(settings.feed, settings.snapshot_rate, settings.share_pack, settings.view_height),
              std::tuple(content::Feed::inputs, 10U, false, 180));
    EXPECT_TRUE(logic.tile_kinds[5].water && logic.tile_kinds[5].hazard);
    EXPECT_EQ(logic.tile_kinds.at(7).blocking, sim::Blocking::solid);
    const sim::TileKind& thin = logic.tile_kinds.at(8);
    EXPECT_EQ(thin.blocking, sim::Blocking::one_way);
    EXPECT_EQ(thin.friction, Fixed::from_int(1) / 8);
    EXPECT_EQ(thin.layers, 3U);
    ASSERT_EQ(thin.properties.size(), 2U);
    EXPECT_EQ(logic.names[thin.properties[1].name], "strength");
    EXPECT_EQ(thin.properties[1].value, Fixed::from_int(1));
}

TEST(Manifest, OneRunReportsEveryProblemWithItsPlace) {
    SampleGame game;
    game.manifest(R"(rules = 99
players = 0
tickrate = 30
levels = ["levels/one.tmx", "levels/onr.tmx", "levels/one.tmx"]
network.feed = "input"
buttons = { jump = "spcae", run = { keys = "shift" }, "fire!" = [] }
tiles.mud.like = "soild"
)");
    game.script("object Hero { var x = }");
    EXPECT_THAT(game.errors(),
                say("game.toml:2:9: the game needs rules 99", "game.toml:3:11: 'players' is 0; expected 1 to 256",
                    "did you mean 'inputs'?", "no key 'spcae'; did you mean 'space'?", "did you mean 'left_shift'?",
                    "could not name the button 'fire!'", "did you mean 'solid'?", "did you mean 'one.tmx'?",
                    "two levels are called 'one'",
                    "scripts/main.tac:1:", "game.toml:4:1: unknown key 'tickrate'; did you mean 'tick_rate'?"));
}

TEST(Manifest, BindsControlsForEachLocalPlayer) {
    SampleGame game;
    game.manifest(R"([buttons]
jump = { keys = ["Z", "space"], pad = "a" }
fire = { keys = "mouse_left", pad = "right_trigger" }
duck = "s"
[look]
mouse = true
[move]
up = { pad = "y" }
[[local_players]]
move.left = "j"
buttons = { jump = "space" }
)");
    const content::LoadedGame& loaded = game.load();
    EXPECT_THAT(loaded.logic.buttons, ElementsAre("jump", "fire", "duck"));
    EXPECT_TRUE(loaded.art->presentation.aims_with_mouse);
    const auto& controls = loaded.art->presentation.controls;
    ASSERT_EQ(controls.size(), 2U);
    EXPECT_THAT(controls[0].buttons[0].keys, ElementsAre("z", "space"));
    EXPECT_THAT(controls[0].directions[2].pad, ElementsAre("y"));
    EXPECT_THAT(controls[0].directions[3].keys, ElementsAre("down")) << "WASD gives way to a button";
    EXPECT_THAT(controls[1].directions[0].keys, ElementsAre("j"));
    EXPECT_THAT(controls[1].buttons[1].keys, IsEmpty());
    EXPECT_THAT(controls[1].buttons[1].pad, ElementsAre("right_trigger"));
    EXPECT_THAT(game.warnings(), say("the key 'space' is bound for local player 1 too"));
}

TEST(Manifest, RefusesATouchLayoutThatCannotBeShown) {
    SampleGame game;
    game.manifest(R"(buttons = { jump = "z", fire = "x" }
[touch]
stick = { at = [0, 401], label = "Move" }
buttons = { jmup = false, jump = { size = 8 }, fire.label = "A label far too long for any button" }
)");
    EXPECT_THAT(game.errors(),
                say("401", "did you mean 'jump'?", "expected 16 to 200", "at most 32 bytes", "unknown key 'label'"));
}

constexpr const char* hero_script = R"(enum Mood { Calm, Angry }
player var lives = 3
player var coins = 0
world var score: int[2]
world var winner: Player
private world var secret = 0
match { state Play { }
    state Over { } }
object Hero { sheet "sprites/box.toml"
    var mood: Mood
    var stamina = 1.5 }
object Twin : Hero { }
)";

TEST(Sheets, ActionsAreWrittenOutAlikeForLogicAndArt) {
    SampleGame game;
    game.script(hero_script);
    const content::LoadedGame& loaded = game.load();
    const sim::Game& logic = loaded.logic;
    const sim::Action& swing = logic.animations.at(0).actions.at(1);
    EXPECT_EQ(logic.animations[0].name, "sprites/box.toml");
    EXPECT_FALSE(swing.loops);
    ASSERT_EQ(swing.frames.size(), 4U);
    const sim::Frame& last = swing.frames[3];
    EXPECT_EQ(last.ticks, 3U);
    EXPECT_EQ(last.body, (sim::Box{{Fixed::from_int(-3), Fixed::from_int(-6)}, {Fixed::from_int(3), {}}}));
    EXPECT_EQ(logic.names[last.attack_boxes.at(0).name], "blade");
    EXPECT_EQ(logic.names[last.points.at(0).name], "tip");
    EXPECT_EQ(logic.names[last.events.at(0)], "whoosh");
    const content::SheetArt& sheet = loaded.art->sheets.at(0);
    EXPECT_EQ(sheet.pictures[sheet.actions[1].frames.at(3).frame].parts.at(0).source, (content::Rect{16, 0, 8, 8}));
}

TEST(Presentation, NamesTypesSheetsAndColours) {
    SampleGame game;
    game.script(hero_script);
    game.manifest(R"(draw = { order = "y", layers = { Hero = 4 } }
camera = { follow = "Twin", dead_zone = [8, 4] }
effects.puff = { life = [9, 3], color = ["#f00", "#00ff0080"], sheet = "sprites/box.toml", action = "swing" }
)");
    const content::LoadedGame& loaded = game.load();
    const content::Presentation& shown = loaded.art->presentation;
    EXPECT_EQ(loaded.logic.types[shown.camera.follow].name, "Twin");
    EXPECT_EQ(shown.draw_order.layers.at(shown.camera.follow), 4);

    const content::EffectDef& puff = shown.effects.at(0);
    EXPECT_EQ(std::pair(puff.start_color, puff.end_color), std::pair(0xFF0000FFU, 0x00FF0080U));
    EXPECT_EQ(puff.life.min, Fixed::from_int(3));
    EXPECT_EQ(puff.sprite.action, 1);
    EXPECT_EQ(loaded.art->sheets.size(), 1U) << "shared with Hero";
}

TEST(Presentation, MistakesGetSuggestions) {
    SampleGame game;
    game.script(hero_script);
    game.manifest(R"(hud = [
    { text = "{player.cions} {coins} {Hreo.mood} {world.score} {world.secret} {" },
    { icons = "world.winner", sheet = "sprites/box.toml", action = "idel" },
    { text = "", when = "Hero.mood == Angy", color = "red" },
    { anchor = "top" },
])");
    EXPECT_THAT(game.errors(),
                say("never closed", "game.toml:3:14: player has no variable 'cions'; did you mean 'coins'?",
                    "write player.coins", "did you mean 'Hero'?", "write 'world.score[0]' to 'world.score[1]'",
                    "'world.secret' is private", "'world.winner' is a Player; expected a number",
                    "no action 'idel'; did you mean 'idle'?", "did you mean 'Angry'?", "expected a colour",
                    "'hud[3]' shows nothing"));
}

TEST(Presentation, ABrokenScriptCausesNoErrorsElsewhere) {
    SampleGame game;
    game.script("objcet Hero { var health = 3 }");
    game.manifest("[[hud]]\ntext = '{Hero.health}'\n[objects]\nplayer = 'Hero'");
    game.level("", objects("<object id='1' type='Hero' x='0' y='0'/>"));
    EXPECT_THAT(game.errors(), say("scripts/main.tac:1:1: "));
}

TEST(Scripts, AreNumberedByPathAndHiddenFilesAreLeftOut) {
    SampleGame game;
    game.write("scripts/b.tac", "object B { }");
    game.write("scripts/a/z.tac", "object Z { }");
    game.write("scripts/._b.tac", "not a script");
    EXPECT_THAT(game.load().logic.types,
                ElementsAre(Field(&sim::ObjectType::name, "Z"), Field(&sim::ObjectType::name, "B")));
}

TEST(Scripts, AreFoundInAFolderThatWindowsWouldFind) {
    SampleGame game;
    game.write("Scripts/hero.TAC", "object Hero { on spawn { sound \"steps/grass\" } }");
    game.write("SOUNDS/steps/grass.WAV", wav("ab"));
    fs::create_directory_symlink(game.path() / "sprites", game.path() / "Scripts/shared");
    EXPECT_THAT(game.load().sounds->sounds, ElementsAre(Field(&content::Sound::name, "steps/grass")));
    EXPECT_THAT(game.warnings(), say("Scripts/shared: warning: this link to a folder is not followed"));
}

TEST(Scripts, AreNotBlamedForAFileThatCannotBeRead) {
    SampleGame game;
    game.write("levels/two.tmx", "<map");
    game.script("object Door { var leads_to: Level = \"two\" }");
    EXPECT_THAT(game.errors(), say("levels/two.tmx:1:"));

    game.write("levels/two.tmx", tmx("", ""));
    game.write("scripts/base.tac", std::string("object Base { }\0", 16));
    game.script("object Door : Base { }");
    EXPECT_THAT(game.errors(), say("scripts/base.tac"));
}

TEST(Sounds, OnlyThoseInUseAreTakenAndOnlyTheirSamples) {
    SampleGame game;
    game.write("sounds/jump.wav", wav("abcd", std::string("LIST\5\0\0\0diary\0", 14)) + "stowaway");
    game.write("sounds/unused.wav", "never opened");
    game.write("sounds/voice.m4a", "");
    game.write("tunes/cave.wav", wav("tune"));
    game.script("object Hero { on spawn { sound \"jump\" } }");
    game.manifest(
        "levels = [{ file = 'levels/one.tmx', music = 'cave' }, { file = 'levels/one.tmx', name = 'quiet' }]\n"
        "[sounds]\ncave = 'tunes/cave.wav'\njump.volume = 40");
    const content::Sounds& sounds = *game.load().sounds;
    ASSERT_THAT(sounds.sounds, ElementsAre(Field(&content::Sound::name, "cave"), Field(&content::Sound::name, "jump")));
    EXPECT_EQ(sounds.sounds[1].bytes, bytes_of(wav("abcd")));
    EXPECT_EQ(sounds.sounds[1].volume, 40U);
    EXPECT_THAT(sounds.music, ElementsAre("cave", ""));
    EXPECT_THAT(game.warnings(), say("sounds/voice.m4a: warning: this file is ignored; save it as WAV, Ogg"));

    game.write("sounds/jump.wav", "password=hunter2");
    EXPECT_THAT(game.errors(), say("voice.m4a", "sounds/jump.wav: not a WAV, Ogg Vorbis, MP3 or FLAC file"));

    for (const char* file : {"sounds/jump.wav", "tunes/cave.wav"}) {
        game.write(file, wav(std::string(601 * 8000, 'x')));
    }
    game.load();
    EXPECT_THAT(game.warnings(),
                say("voice.m4a",
                    "sounds/jump.wav: warning: a script or a screen cannot play this: it may last over 10 minutes"));
}

TEST(Sounds, TheLengthOfAWavIsExact) {
    EXPECT_EQ(content::most_milliseconds(content::clean_sound(bytes_of(wav(std::string(16'000, 'x')))).value()), 2000U);
}

TEST(Manifest, TheManualsExamplesLoad) {
    SampleGame game;
    game.script("player var coins = 0\nworld var winner: Player\nobject Hero { var health = 3 }\n"
                "object Ball { }\nobject Beetle { }\nobject Room { }\n"
                "enum Tool { hatchet }\nsaved player var gold = 0");
    game.write("levels/meadow.tmx", tmx("", ""));
    game.write("levels/cave 2.tmx", tmx("", ""));
    for (const char* file : {"sounds/drips.wav", "sounds/jump.wav", "music/Theme (final).wav"}) {
        game.write(file, wav("ab"));
    }
    const std::vector<std::uint8_t> defaults = content::encode_pack(game.load()).value();

    std::string page;
    for (const char* name : {"games.md", "levels.md", "presentation.md", "saves.md"}) {
        page += os::read_file_contents(source_dir() / "docs" / name, os::mebibyte).value();
    }
    int examples = 0;
    for (std::size_t start = 0; (start = page.find("```toml\n", start)) != std::string::npos; ++examples) {
        start += 8;
        const std::string example = page.substr(start, page.find("```", start) - start);
        SCOPED_TRACE(example);
        game.manifest(examples == 0 ? example.substr(example.find('\n')) : example);
        const bool is_default = content::encode_pack(game.load()).value() == defaults;
        EXPECT_TRUE(is_default || examples > 0) << "the first lists the defaults";
    }
    EXPECT_GT(examples, 5);
}

TEST(GameFolder, NoPathOrLinkLeadsOutOfIt) {
    SampleGame game;
    const fs::path outside = game.write("../private.bmp", bmp(32, 4));
    game.write("levels/one.tmx", tmx("", layer("ground", {"1000"}), "../../private.bmp"));
    EXPECT_THAT(game.errors(), say("private.bmp' is outside"));

    fs::create_symlink(outside, game.path() / "levels/link.bmp");
    game.write("levels/one.tmx", tmx("", layer("ground", {"1000"}), "link.bmp"));
    EXPECT_THAT(game.errors(), say("link.bmp' is outside"));

    game.level("", "");
    game.write("../private.wav", wav("ab"));
    game.manifest("music = 'tune'\nsounds.tune = '../private.wav'");
    EXPECT_THAT(game.errors(), say("private.wav' is outside"));

    game.manifest("");
    game.write("levels/one.tmx", tmx("", layer("ground", {"1000"}), "../game.toml"));
    EXPECT_THAT(game.errors(), Contains(HasSubstr("levels/one.tmx:3:")));
}

TEST(LoadGame, StartsOnALevelByNameOrByPath) {
    SampleGame game;
    game.write("levels/two.tmx", tmx("", ""));
    EXPECT_EQ(game.load("two").first_level, 1);
    EXPECT_EQ(game.load("levels/two.tmx").first_level, 1);
    EXPECT_EQ(game.load((game.path() / "levels/two.tmx").string()).logic.levels.size(), 2U);
    EXPECT_THAT(game.errors("tow"), say("'tow' is neither a level nor a map file; did you mean 'two'?"));
}

TEST(LoadGame, AddsAStrangersMapToAFolderOrAPack) {
    SampleGame game;
    game.script(hero_script);
    const fs::path pack = game.write("../game.tpk", "");
    ASSERT_TRUE(os::write_file(pack, content::encode_pack(game.load()).value()));
    const TempDir elsewhere;
    elsewhere.write("kit/art/tiles.bmp", bmp(32, 4));
    const fs::path map = elsewhere.write(
        "kit/maps/one.tmx",
        tmx(tile(1, property("physics", "solid")),
            layer("ground", {"1000"}) +
                objects("<object id='1' type='Hero' x='0' y='0'/><object id='2' type='Chest' x='0' y='0'/>"),
            "../art/tiles.bmp"));

    for (const fs::path& path : {game.path(), pack}) {
        content::Diagnostics diagnostics;
        const std::optional<content::LoadedGame> loaded = content::load_game(path, {map.string()}, diagnostics);
        ASSERT_TRUE(loaded) << diagnostics.text();
        const sim::Level& level = loaded->logic.levels.at(loaded->first_level);
        EXPECT_EQ(level.name, "one_2");
        EXPECT_TRUE(loaded->settings.share_pack);
        EXPECT_EQ(level.chunks.at(0).tiles[0], 1);
        EXPECT_EQ(level.placements.size(), 1U);
        EXPECT_THAT(diagnostics.text(), HasSubstr("warning: no script has an object type 'Chest'"));
        EXPECT_EQ(content::decode_pack(content::encode_pack(*loaded).value()).value().first_level, 1);
    }

    elsewhere.write("private.bmp", bmp(32, 4));
    elsewhere.write("kit/maps/one.tmx", tmx("", layer("ground", {"1000"}), "../../private.bmp"));
    EXPECT_FALSE(game.load(map.string()).settings.share_pack);
    EXPECT_THAT(game.warnings(), say("so a server will not send this game"));
}

TEST(LoadGame, SaysWhatAPathIsNot) {
    const SampleGame game;
    const auto problem = [&](const char* name) {
        content::Diagnostics diagnostics;
        EXPECT_FALSE(content::load_game(game.path() / name, {}, diagnostics));
        return diagnostics.text();
    };
    EXPECT_THAT(problem("nowhere"), HasSubstr("nowhere: no such folder or file"));
    EXPECT_THAT(problem("levels"), HasSubstr("it has no game.toml"));
    EXPECT_THAT(problem("game.toml"), HasSubstr("not a Tactus pack; give the game's folder"));
}

} // namespace
} // namespace tactus::test
