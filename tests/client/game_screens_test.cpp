#include "tests/client/whole_client.h"

#include <fstream>

namespace tactus::client {
namespace {

using render::Key;
using render::PadButton;
using render::Vec2;

constexpr std::string_view script = R"(
enum Item { potion, bomb, rope }
player var shots = 0
saved player var coins = 5
player var bag: int[3]
player var shopping = false
player var line: Text
option price: int from 1 to 9 = 2
command Buy(item: Item)
command Leave
command Next

match {
    on join(p) { control(p, spawn(Pawn, (320, 160))) }
    on Buy(p, item) {
        p.coins -= price
        p.bag[int(item)] += 1
    }
    on Leave(p) { p.shopping = false }
    on Next(p) { p.line = none }
}
object Marker {}
object Pawn {
    sheet "sprites/pawn.toml"
    state Walk {
        tick {
            velocity = stick * 2
            if held(fire) { player.shots += 1 }
            if pressed(warp) { for p in players { p.shopping = true } }
            if pressed(vanish) { player.line = text("hello", who: player, coins: player.coins, item: Item.bomb) }
        }
    }
}
)";

constexpr std::string_view screens = R"toml(
hud = [{ text = "{player.coins}: {player.bag[potion]}{player.bag[bomb]}{player.bag[rope]}" }]
screens.keys = { when = true, buttons = { shield = "open(bag)" } }
screens.bag = { text = "@bag", modal = true, buttons = { shield = "close" } }
screens.talk = { when = "player.line", confirm = "Next", column = [
    { text = "{player.line}", reveal = 0.1 },
    { text = "more", when = "revealed" },
] }
screens.shop = { when = "player.shopping", back = "Leave", column = [
    { each = "item in Item", button = "{item}", press = "Buy(item)", enabled = "player.coins >= world.price", hint = "buy {item}" },
    { button = "Done", press = "Leave" },
    { text = "{hint}" },
] }
)toml";

/// The Swatch game with a shop, which the key 1 opens, a speech on 2, and a bag on 3.
class GameScreensTest : public WholeClient {
protected:
    GameScreensTest() {
        setenv("LANGUAGE", "en", 1);
        write("scripts/pawn.tac", script);
        write("screens/all.toml", screens);
        write("text/en.toml",
              "hello = '{who} has {coins} {coins|coin|coins} for a {item}.'\nbag = 'Close with {key:fire}'\n");
        write("text/zh.toml", "hello = '{who}有{coins}枚金币买{item}。'\nItem.bomb = '炸弹'");
    }

    void write(const std::string& name, std::string_view text) {
        std::filesystem::create_directories((swatch.path() / name).parent_path());
        std::ofstream(swatch.path() / name) << text;
    }

    /// Long enough for a command to come back.
    template <typename Control>
    void act(Control control) {
        press(control);
        frames(6);
    }

    void shop(Request request = {}) {
        request.save.emplace();
        play(request);
        act(Key::digit_1);
    }
};

TEST_F(GameScreensTest, AShopWorksWithEveryDevice) {
    const std::vector<std::pair<std::function<void()>, std::function<void()>>> devices{
        {[&] { act(Key::down), act(Key::enter); }, [&] { act(Key::escape); }},
        {[&] { act(Key::down), act(Key::z); }, [&] { act(Key::up), act(Key::up), act(Key::space); }},
        {[&] { act(PadButton::down), act(PadButton::a); }, [&] { act(PadButton::b); }},
        {[&] { click("bomb"); }, [&] { act(Key::mouse_right); }},
        {[&] { tap(place_of("bomb")); }, [&] { tap({10, 440}); }},
    };
    for (const auto& [buy, leave] : devices) {
        shop();
        EXPECT_TRUE(says("buy potion"));
        buy();
        frames(6);
        EXPECT_TRUE(says("3: 010") && says("buy bomb")) << testing::PrintToString(texts());
        leave();
        frames(6);
        EXPECT_FALSE(says("Done") || says("Paused"));
        EXPECT_EQ(std::pair(shots(), pawn()), std::pair(sim::Cell{0}, Vec2{320, 160}));
    }
}

TEST_F(GameScreensTest, ADisabledButtonSendsNothing) {
    shop({.options = {"price=4"}});
    act(Key::enter);
    act(Key::enter);
    EXPECT_TRUE(says("1: 100"));
}

TEST_F(GameScreensTest, ThePlayFormSetsTheGamesOptions) {
    setenv("XDG_DATA_HOME", folders.data.c_str(), 1);
    click("Play");
    click("Game options...");
    choose("Price");
    press(Key::escape);
    click("Start");
    ASSERT_TRUE(eventually([&] { return is_in_game(); }));
    act(Key::digit_1);
    act(Key::enter);
    EXPECT_TRUE(says("2: 100"));
}

TEST_F(GameScreensTest, ThePressThatClosesAScreenStaysOutOfPlayUntilItIsLetGo) {
    shop();
    act(Key::up);
    send({render::KeyEvent{Key::z}});
    frames(20);
    EXPECT_FALSE(says("Done"));
    EXPECT_EQ(shots(), 0);
    send({render::KeyEvent{Key::z, false}});
    act(Key::z);
    EXPECT_GT(shots(), 0);
}

TEST_F(GameScreensTest, AGamesButtonOpensAndClosesAScreenThatNamesKeys) {
    play({.save = ""});
    act(Key::digit_3);
    EXPECT_TRUE(says("Close with Z"));
    act(PadButton::a);
    EXPECT_TRUE(says("Close with Ⓐ"));
    act(Key::digit_3);
    EXPECT_FALSE(says("Close with"));
    EXPECT_EQ(shots(), 0);
}

TEST_F(GameScreensTest, ASpeechIsRevealedThenConfirmedInTheChosenLanguage) {
    play({.name = "{coins}", .save = ""});
    act(Key::digit_2);
    EXPECT_TRUE(says("{coins} has 5 coins for a bomb."));
    EXPECT_FALSE(says("more"));
    act(Key::enter);
    EXPECT_TRUE(says("more"));

    press(Key::escape);
    choose("Language");
    press(Key::escape);
    EXPECT_TRUE(says("{coins}有5枚金币买炸弹。"));
    EXPECT_EQ(load_settings(folders).language, "zh");
    act(Key::enter);
    act(Key::enter);
    EXPECT_FALSE(says("金币"));
    act(Key::digit_3);
    EXPECT_TRUE(says("Close with Z")) << "from the default language";
}

TEST_F(GameScreensTest, PlayersOnOneCopyHaveAFocusEachAndBuyForThemselves) {
    std::string shared(screens);
    write("screens/all.toml", shared.insert(shared.find("back = "), "area = 'window', "));
    shop({.local_players = 2});
    EXPECT_EQ(shown<GameScreens>().at(0)->modal_of(0)->viewers().size(), 2U);
    act(Key::k);
    act(Key::k);
    act(Key::n);
    act(Key::z);
    EXPECT_TRUE(says("3: 100") && says("3: 001")) << testing::PrintToString(texts());

    act(Key::escape);
    act(Key::z);
    act(Key::n);
    EXPECT_GT(shots(0), 0);
    EXPECT_EQ(shots(1), 0);
    EXPECT_TRUE(says("1: 002"));
}

TEST_F(GameScreensTest, ATitleLeadsToTheClientsOwnPagesAndIsSkippedInReplays) {
    write("screens/title.toml", R"toml(screens.title = { at_start = true, column = [
        { button = "Start", press = "close" },
        { button = "{language}", press = "next_language" },
        { button = "Options", press = "settings" },
        { button = "Go", press = "leave" },
    ] })toml");
    const std::filesystem::path recording = swatch.home() / "shop.trp";
    play({.recording = recording, .save = ""});
    click("English");
    click("中文");
    click("Options");
    EXPECT_TRUE(says("Vertical sync"));
    click("Back");
    click("Start");
    act(Key::digit_1);
    act(Key::enter);
    launch();

    play({.kind = Request::Kind::replay, .path = recording});
    EXPECT_FALSE(says("Start"));
    press(Key::end);
    EXPECT_TRUE(says("Done") && says("3: 100"));
    click("Done");
    EXPECT_TRUE(says("Done"));

    play({.save = ""});
    click("Go");
    settle();
    EXPECT_EQ(scene(), nullptr);
}

TEST_F(GameScreensTest, ALongListScrollsToItsFocus) {
    write("screens/list.toml", R"(screens.list = { at_start = true, height = 40, column = [
        { each = "i in 0..30", button = "row {i}", press = "close" }] })");
    play({.save = ""});
    EXPECT_GT(place_of("row 29").y, 450);
    press(Key::up);
    click("row 28");
    EXPECT_FALSE(says("row 28"));
}

TEST_F(GameScreensTest, ASaveSurvivesARestartAndADamagedOneIsExplainedAndKept) {
    const std::filesystem::path save = swatch.home() / "save.json";
    play({.save = save});
    act(Key::digit_1);
    act(Key::enter);
    press(PadButton::start);
    choose("Restart");
    frames(30);
    EXPECT_TRUE(says("3: 000")) << testing::PrintToString(texts());

    launch();
    std::ofstream(save) << "{ broken";
    play({.save = save});
    EXPECT_TRUE(says("save.json"));
    click("Play without saving");
    act(Key::digit_1);
    act(Key::enter);
    EXPECT_TRUE(says("3: 100"));
    launch();
    EXPECT_EQ(std::filesystem::file_size(save), 8U);
}

} // namespace
} // namespace tactus::client
