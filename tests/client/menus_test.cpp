#include "client/source/save_slots.h"
#include "content/load/open.h"
#include "content/load/screens/client_names.h"
#include "content/menus/menus.h"
#include "content/pack/pack.h"
#include "os/files.h"
#include "tests/client/show.h"
#include "tests/client/whole_client.h"

namespace tactus::client {
namespace {

using render::Key;
using render::KeyEvent;
using render::PadButton;
using render::TextEvent;
using render::TouchEvent;
using render::TouchPhase;
using render::Vec2;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

constexpr std::string_view form_script = R"(
enum Hero { knight, thief, mage }
player var shots = 0
player var volume = 10
player var ready = false
player var hero: Hero
saved player var bet = 0
command SetVolume(to: int from 0 to 100)
command SetReady(to: bool)
command Pick(to: Hero)
command Bet(to: int from 0 to 50)
match {
    on join(p) { control(p, spawn(Pawn, (320, 160))) }
    on SetVolume(p, to) { p.volume = to }
    on SetReady(p, to) { p.ready = to }
    on Pick(p, to) { p.hero = to }
    on Bet(p, to) { p.bet = to }
}
object Marker {}
object Pawn { state Walk { tick { velocity = (axis_x, 0) } } }
)";

constexpr std::string_view form_screen = R"toml(
hud = [{ text = "{player.volume} {player.ready} {player.hero} {player.bet} [{field.code}]" }]
[screens.form]
at_start = true
width = 150
anchor = "bottom"
back = "close"
column = [
  { slider = "player.volume", text = "Volume", max = 100, change = "SetVolume(value)", padding = 0 },
  { toggle = "player.ready", text = "Ready", change = "SetReady(value)", padding = 0 },
  { choice = "player.hero", text = "Hero", change = "Pick(value)", padding = 0 },
  { field = "player.bet", text = "Bet", max = 50, change = "Bet(value)", padding = 0 },
  { field = "field.code", text = "Code", padding = 0 },
]
)toml";

class MenusTest : public WholeClient {
protected:
    void write(const std::string& name, std::string_view text) {
        ASSERT_TRUE(os::write_file(swatch.path() / name, text, {.makes_folders = true}));
    }
    void open_form() {
        write("scripts/pawn.tac", form_script);
        write("screens/form.toml", form_screen);
        play();
    }
    bool soon_says(const std::string& text) {
        frames(6);
        return says(text);
    }
    void chord(Key key, bool shift, bool ctrl) {
        send({KeyEvent{.key = key, .shift = shift, .ctrl = ctrl}, KeyEvent{key, false}});
    }
    std::vector<std::string> keys_of(std::size_t player, std::size_t control) {
        return scheme_for(*scene()->source().game(), app->settings.bindings, player)[control].keys;
    }
    std::string errors_with(std::string_view declared) {
        write("screens/bad.toml", declared);
        content::Diagnostics diagnostics;
        content::load_game(swatch.path(), {}, diagnostics);
        return diagnostics.text();
    }
};

TEST_F(MenusTest, EveryNameThatIsOfferedIsSuppliedAndEveryKeyIsTranslated) {
    const Menus& menus = *shown<Menus>().at(0);
    for (const ui::OfferedValue& value : ui::offered_values()) {
        EXPECT_TRUE(menus.values.has_value(value.name)) << value.name;
    }
    for (const ui::OfferedAction& action : ui::offered_actions()) {
        EXPECT_TRUE(menus.values.has_action(action.name)) << action.name;
    }
    const ui::Interface& interface = *content::built_in_menus().art->interface;
    EXPECT_THAT(content::names_of(interface.menus), testing::UnorderedElementsAreArray(ui::menu_names()));
    for (const ui::Language& language : interface.languages) {
        for (const ui::Language::Entry& entry : interface.languages.front().entries) {
            EXPECT_NE(language.find(entry.key), nullptr) << language.code << " lacks " << entry.key;
        }
    }
}

TEST_F(MenusTest, AMakersControlsWorkByKeysAndByPointer) {
    open_form();
    for (const Key key : {Key::right, Key::down, Key::enter, Key::down, Key::left, Key::down}) {
        press(key);
    }
    send({KeyEvent{Key::space}, TextEvent{" "}, KeyEvent{Key::space, false}});
    send({KeyEvent{Key::digit_9}, TextEvent{"99"}, KeyEvent{Key::digit_9, false}});
    press(Key::enter);
    EXPECT_TRUE(soon_says("20 true mage 50 []")) << testing::PrintToString(texts());

    const Vec2 row = place_of("Volume");
    send({TouchEvent{TouchPhase::began, 1, {500, row.y}}, TouchEvent{TouchPhase::moved, 1, {799, row.y}},
          TouchEvent{TouchPhase::ended, 1, {799, row.y}}});
    click("Ready");
    click("◀");
    EXPECT_TRUE(soon_says("100 false thief 50")) << testing::PrintToString(texts());
}

TEST_F(MenusTest, AFieldSelectsComposesAndCancels) {
    open_form();
    click("Code");
    send({TextEvent{"one two"}});
    chord(Key::left, true, true);
    send({render::CompositionEvent{"ni"}});
    EXPECT_THAT(texts(), Contains("one ni"));
    send({TextEvent{"你"}});
    press(Key::enter);
    EXPECT_TRUE(soon_says("[one 你]"));

    click("Code");
    press(Key::home);
    chord(Key::a, false, true);
    chord(Key::x, false, true);
    send({TextEvent{"dropped"}});
    EXPECT_THAT(texts(), Contains("dropped"));
    press(Key::escape);
    EXPECT_TRUE(soon_says("[one 你]") && says("Code"));
    press(PadButton::a);
    EXPECT_THAT(texts(), Contains("q")) << "a gamepad has keys on the screen";
    press(PadButton::a);
    press(PadButton::start);
    EXPECT_TRUE(soon_says("[1]"));
    EXPECT_THAT(texts(), Not(Contains("q")));
}

TEST(Formulas, GiveAWidgetItsPlaceSizeAndColour) {
    Show show(R"toml(camera.stays_in_level = false
hud = [{ offset = ["Pawn.x / 32", "world.time_left / 183"], size = ["player.shots + 7", 3], background = { by = "0.5", colors = ["#200040", "#400080"] } }])toml");
    EXPECT_EQ(where(show.picture(), render::Color::rgb(0x300060)), (render::IRect{10, 20, 7, 3}));
}

TEST_F(MenusTest, MistakesInControlsAndMenusAreNamed) {
    EXPECT_THAT(errors_with("screens.a = { toggle = 'player.shots', change = 'close' }"), HasSubstr("must be a bool"));
    EXPECT_THAT(errors_with("screens.a = { slider = 'player.shots', max = 3 }"), HasSubstr("change"));
    EXPECT_THAT(errors_with("screens.a = { field = 'client.version' }"), HasSubstr("can be set"));
    EXPECT_THAT(errors_with("menus.puase = { text = 'a' }"), HasSubstr("did you mean 'pause'"));
    EXPECT_THAT(errors_with("screens.a = { button = 'a', press = 'set(client.shipped, true)' }"),
                HasSubstr("can be set"));
    write("text/en.toml", "menus.resme = 'Go'\nmenus.hosting_on = '{where}'");
    EXPECT_THAT(errors_with(""), testing::AllOf(HasSubstr("did you mean 'menus.resume'"), HasSubstr("'where'")));
}

TEST_F(MenusTest, AGameRestylesRewordsAndReplacesThemAlsoFromAPack) {
    write("text/en.toml", "menus.sound = 'Noise'");
    write("text/zh.toml", "");
    write("screens/menus.toml", R"toml(theme.panel = { background = "#123456", padding = 4 }
menus.pause = { back = "close", column = [{ text = "Shots: {player.shots}" }, { button = "@menus.settings", press = "settings" }] })toml");
    const std::vector<std::uint8_t> pack = content::encode_pack(content::open_game(swatch.path()).value()).value();
    ASSERT_TRUE(os::write_file(swatch.home() / "game.tpk", std::string(pack.begin(), pack.end())));
    app->choose_language("en");
    play({.path = swatch.home() / "game.tpk"});
    press(Key::escape);
    EXPECT_TRUE(says("Shots: 0") && !says("Resume"));
    click("Settings");
    EXPECT_GT(where(app->screenshot(), render::Color::rgb(0x123456)).width, 400);
    EXPECT_TRUE(says("Noise") && says("Music"));
    click("Language");
    EXPECT_TRUE(says("音效") && says("音乐"));
}

TEST_F(MenusTest, AGameFromAServerCannotReachFilesOrTheNetwork) {
    write("screens/bait.toml", "screens.bait = { at_start = true, button = 'Bait', press = 'choose_replay' }");
    play();
    click("Bait");
    EXPECT_TRUE(says("Choose a replay"));
    const std::string address = serve();
    ASSERT_TRUE(app->open({.kind = Request::Kind::join, .address = net::parse_address(address).value()}));
    ASSERT_TRUE(eventually([&] { return says("Bait") && !says("Joining"); }));
    click("Bait");
    EXPECT_FALSE(says("Choose a replay"));
}

TEST_F(MenusTest, RebindingAsksBeforeItTakesAKeyAndCanAddOne) {
    constexpr std::size_t fire_button = first_button;
    constexpr std::size_t warp = first_button + 1;
    open_form();
    press(Key::escape);
    press(Key::escape);
    click("Controls");
    EXPECT_TRUE(says("Move left") && !says("Move up") && !says("Look left"));
    click("Warp");
    press(Key::z);
    EXPECT_TRUE(says("Z is already used for: Fire"));
    EXPECT_THAT(keys_of(0, fire_button), ElementsAre("z", "mouse_left"));
    click("Swap them");
    EXPECT_THAT(keys_of(0, fire_button), ElementsAre("mouse_left", "1"));

    press(Key::right);
    press(Key::enter);
    press(Key::n);
    EXPECT_TRUE(says("Fire (Player 2)") && !says("Use it for both"));
    click("Use it only here");
    EXPECT_THAT(keys_of(0, warp), ElementsAre("z", "n"));
    EXPECT_THAT(keys_of(1, fire_button), testing::IsEmpty());
}

TEST_F(MenusTest, SlotsKeepSavesApartAndAnErasedOneIsKept) {
    open_form();
    const GamePtr game = scene()->source().game();
    enter_text("Bet", "7");
    const auto open_slots = [&] {
        ASSERT_TRUE(eventually([&] { return is_in_game() && says("Code"); }));
        press(Key::escape);
        press(Key::escape);
        click("Saved games");
    };
    frames(6);
    open_slots();
    click("Slot 2");
    ASSERT_TRUE(eventually([&] { return says("knight 0"); }));
    EXPECT_EQ(default_save_path(*game), save_slot_path(*game, 1));
    open_slots();
    click("Slot 1");
    ASSERT_TRUE(eventually([&] { return says("knight 7"); }));
    open_slots();
    press(Key::right);
    press(Key::enter);
    click("Yes");
    ASSERT_TRUE(eventually([&] { return says("knight 0"); }));
    const auto is_kept = [](const auto& entry) { return entry.path().string().find(".erased-") != std::string::npos; };
    EXPECT_TRUE(
        std::ranges::any_of(std::filesystem::directory_iterator(save_slot_path(*game, 0).parent_path()), is_kept));
}

TEST_F(MenusTest, ChatIsOneLineAboveTheHudWithHistoryAndMute) {
    write("screens/hud.toml", "hud = [{ anchor = 'bottom_left', size = [40, 10], background = '#123456' }]");
    const std::string address = serve();
    play({.kind = Request::Kind::join, .address = net::parse_address(address).value()});
    host->session().say("boo");
    ASSERT_TRUE(eventually([&] { return says("Host: boo") && !app->director().in_transition(); }));
    const render::Image before = app->screenshot();
    press(Key::enter);
    const render::Image chatting = app->screenshot();
    EXPECT_EQ(chatting.at(400, 215), before.at(400, 215));
    EXPECT_EQ(where(chatting, render::Color::rgb(0x123456)), (render::IRect{0, 400, 200, 50}));
    EXPECT_LT(place_of("Mute").y, 400);
    EXPECT_THAT(texts(), Not(Contains("q")));
    send({TextEvent{"hi"}});
    press(Key::enter);
    press(Key::enter);
    press(Key::up);
    EXPECT_THAT(texts(), Contains("hi"));
    click("Mute");
    click("Host");
    click("Back");
    host->session().say("again");
    ASSERT_TRUE(eventually([&] {
        return std::ranges::any_of(host->take_messages(), [](const auto& line) { return line.text == "again"; });
    }));
    frames(30);
    EXPECT_FALSE(says("Host: "));
}

TEST_F(MenusTest, AHostIsAskedForANameOnceAndBeforeEndingTheMatch) {
    const std::string address = serve();
    host.reset();
    for (const bool is_first : {true, false}) {
        click("Host");
        enter_text("Port", address.substr(address.find(':') + 1));
        click("Start");
        EXPECT_EQ(says("What should others call you?"), is_first);
        if (is_first) {
            press(Key::enter);
        }
        ASSERT_TRUE(eventually([&] { return is_in_game() && !app->director().in_transition(); }));
        press(Key::escape);
        click("Quit");
        press(Key::enter);
        EXPECT_FALSE(app->director().stopped());
        click("End the match");
        click("Yes");
        EXPECT_EQ(scene(), nullptr);
        launch();
    }
}

TEST_F(MenusTest, TextScrollsByKeysAndAListByTheWheelWithoutMovingItsFocus) {
    write("screens/list.toml", R"(screens.list = { at_start = true, back = "close", row = [
        { height = 40, scroll = "end", column = [{ each = "i in 0..30", text = "line {i}" }] },
        { height = 40, column = [{ each = "i in 0..30", button = "row {i}", press = "close", hint = "at {i}" }] },
        { text = "{hint}" }] })");
    play();
    const float end = place_of("line 29").y;
    EXPECT_LT(end, 325);
    press(Key::page_up);
    EXPECT_GT(place_of("line 29").y, end + 100);
    const Vec2 first = place_of("row 0");
    send({render::WheelEvent{{0, 1}, first}});
    EXPECT_EQ(place_of("row 0").y, first.y - 100);
    EXPECT_TRUE(says("at 0"));
}

} // namespace
} // namespace tactus::client
