#include "content/game/interface.h"
#include "content/pack/interface.h"
#include "content/pack/pack.h"
#include "tests/content/game/sample_game.h"

namespace tactus::test {
namespace {

using namespace content;
using testing::AllOf;
using testing::ElementsAre;

constexpr const char* shop_script = R"(enum Item { potion, bomb }
enum Team { red, bomb }
player var coins = 0
player var bag: Item[3]
player var line: Text
command Buy(item: Item, count: int from 1 to 9)
command Next
match {
    on Buy(p, item, count) { p.line = text("shop.sold", item: item, count: count) }
    on Next(p) { p.line = none }
})";

constexpr const char* english = R"([shop]
sold = "{count} {count|jar|jars} of {item}"
title = "Shop"
[Item]
potion = "Potion"
bomb = "Bomb"
)";

struct Shop : SampleGame {
    Shop() {
        script(shop_script);
        write("text/en.toml", english);
    }
};

TEST(Wording, MissingKeysAndWrongPlaceholdersAreErrorsWithPlaces) {
    Shop game;
    game.write("text/en.toml", "shop.solf = 'x'\nshop.title = '{who}'\nItem.bomb = '{key:jupm}'");
    game.write("text/zh.toml", "shop.solf = 'x'\nshop.title = 'y'\nItem.bomb = 'z'");
    game.manifest("buttons.jump = 'z'\nhud = [{ text = '@shop.title' }]");
    EXPECT_THAT(game.errors(),
                say("text/en.toml:3:13: no button 'jupm'; did you mean 'jump'?",
                    "scripts/main.tac:9:44: text/en.toml has no key 'shop.sold'; did you mean 'shop.solf'?",
                    "text/en.toml:2:14: 'shop.title' is shown with no arguments, so it has no 'who'"));
}

TEST(Wording, ATranslationIsCheckedAgainstTheScriptsAndMayBeIncomplete) {
    Shop game;
    game.write("text/zh.toml", "shop.sold = '{cuont} {item:clock}'");
    EXPECT_THAT(game.errors(),
                testing::IsSupersetOf(
                    {testing::HasSubstr(
                         "text/zh.toml:1:13: 'shop.sold' is shown with no argument 'cuont'; did you mean 'count'?"),
                     testing::HasSubstr(
                         "only an int that counts ticks can be shown as a time, and 'item' is a member of Item")}));

    game.write("text/zh.toml", "shop.sold = '{count|a|b}'\nItem = { potion = 'a', bomb = 'b', bmob = 'c' }");
    game.load();
    EXPECT_THAT(game.warnings(), say("'zh' has 1 plural form, but 'count' is given 2", "no Item is called 'bmob'",
                                     "text/en.toml:3:9: warning: text/zh.toml lacks the key 'shop.title'",
                                     "text/en.toml has no key 'Item.bmob'"));
}

TEST(Wording, AccentsThatWereSavedApartAreJoinedToTheirLetters) {
    Shop game;
    game.write("text/en.toml", "shop.sold = 'cafe\u0301'");
    EXPECT_EQ(game.load().art->interface->languages.at(0).find("shop.sold")->at(0).text, "caf\u00E9");
}

TEST(Wording, TravelsInThePackButNotInTheLogic) {
    Shop game;
    game.script(std::string(shop_script) + "\nimport std");
    const Digest before = logic_digest(game.load().logic);
    game.write("text/de.toml", std::string(english) + "[extra]\nkey = 'Hallo'");
    game.write("screens/shop.toml", "screens.shop = { when = 'player.line', confirm = 'Next', "
                                    "text = '{player.line} {wrap(player.coins, 5000000000)}' }");
    game.manifest("text = { default = 'de', names = { en = 'British' } }");
    const LoadedGame read = decode_pack(encode_pack(game.load()).value()).value();
    EXPECT_EQ(logic_digest(read.logic), before);
    const std::vector<ui::Language>& languages = read.art->interface->languages;
    EXPECT_EQ(languages.at(0).name + languages.at(1).name, "DeutschBritish");
    EXPECT_EQ(languages[0].find("extra.key")->at(0).text, "Hallo");
    EXPECT_EQ(encode_interface(*read.art->interface), encode_interface(*game.load().art->interface));
}

TEST(GameScreens, EachMistakeGetsOneErrorThatSaysWhatToDo) {
    const std::vector<std::pair<std::string, std::string>> mistakes{
        {"{ button = 'x', press = 'Buyy(potion, 1)' }", "no command or action 'Buyy'; did you mean 'Buy'?"},
        {"{ button = 'x', press = 'Buy(potion)' }", "the command is Buy(item, count)"},
        {"{ button = 'x', press = 'Buy(1, 1)' }", "'item' must be an Item, and this is an int"},
        {"{ button = 'x', press = 'Buy(potion, 10)' }", "outside the range of 'count'"},
        {"{ button = 'x', press = 'open(shpo)' }", "no screen 'shpo'; did you mean 'shop'?"},
        {"{ button = 'x', press = 'language(fr)' }", "no language 'fr'"},
        {"{ button = 'x' }", "press' is missing"},
        {"{ text = '@shop.titel' }", "text/en.toml has no key 'shop.titel'; did you mean 'shop.title'?"},
        {"{ text = 'x', style = 'pannel' }", "no style 'pannel'; did you mean 'panel'?"},
        {"{ text = 'x', colour = '#fff' }", "unknown key 'colour'"},
        {"{ text = 'x', press_sound = 'ding' }", "no sound 'ding'"},
        {"{ text = 'x', when = 'player.coins = 1' }", "compare with '=='"},
        {"{ text = 'x', when = 'player.bag[0] == red' }", "no Item named 'red'"},
        {"{ text = '{player.bag[bomb]}' }", "write 'Item.bomb' or 'Team.bomb'"},
        {"{ text = '{player.bag[3]}' }", "index 3 is outside 0 to 2"},
        {"{ text = '{player.line + 1}' }", "cannot use '+' on a Text and an int"},
        {"{ text = '{" + std::string(500, '(') + "}' }", "nested too deeply"},
        {"{ each = 'item in Item', text = '{itme}' }", "did you mean 'item'?"},
        {"{ each = 'item in player.coins', text = '{item}' }", "expected an enum, an array, a list, 'players' or"},
        {"{ sheet = 'sprites/box.toml', action = 'a_{player.bag[0]}' }", "such as 'a_bomb'"},
        {"{ text = 'x', when = 'player.coins / 3 > 0.5' }", "drops the fraction"},
        {"{ text = '{-(1 / 3) * 1.5}' }", "drops the fraction"},
        {"{ bar = 'player.coins / 100', max = 1 }", "drops the fraction"},
        {"{ text = '{player.coins % 0}' }", "divides by zero"},
        {"{ text = '{6 / 3 * 1.5 / 0}' }", "divides by zero"},
        {"{ text = '{player.bag}' }", "'player.bag' is an Item[3]; write 'player.bag[0]' to 'player.bag[2]'"},
        {"{ text = '{coins}' }", "write player.coins"},
        {"{ text = '{trap}' }", "write 'match.trap'"},
        {"{ text = '{wrld.prize}' }", "did you mean 'world'?"},
        {"{ text = '{world.prise}' }", "world has no variable 'prise'; did you mean 'prize'?"},
        {"{ text = '{world.code}' }", "'world.code' is private"},
        {"{ text = 'x', when = 'online and match.trap > 0' }", "'match.trap' is private"},
        {"{ text = '{hint_of_code()}' }", "'hint_of_code' reads 'world.code', which is private"},
        {"{ text = '{pay(player)}' }", "'pay' changes the world (at scripts/main.tac:"},
        {"{ text = 'x', when = 'online or not pay(player)' }", "'pay' changes the world"},
        {"{ text = '{match.next_round()}' }", "but a screen can only look"},
        {"{ text = '{random(1, 6)}' }", "this draws a random number, but a screen can only look"},
        {"{ text = '{text(\"shop.title\")}' }", "cannot make a Text"},
        {"{ text = 'x', when = 'online && focused' }", "write 'and'"},
        {"{ text = 'x', style = 'loop' }", "is like itself"},
    };
    Shop game;
    std::string script = shop_script;
    script.insert(script.rfind('}'),
                  "var round = 0; private var trap = 0\nfn next_round() -> int { round += 1; return 1 }");
    game.script(script + R"(
world var prize = 1
private world var code = 1234
fn read_code() -> int { return code }
fn hint_of_code() -> int { return read_code() % 10 }
fn pay(p: Player) -> int { p.coins -= 1; return p.coins })");
    for (const auto& [widget, message] : mistakes) {
        const std::string loop = message == "is like itself" ? "\nstyles.loop.like = ['loop', 'loop']" : "";
        game.write("screens/a.toml", ("screens.shop.column = [\n" + widget).append("]").append(loop));
        EXPECT_THAT(game.errors(),
                    ElementsAre(AllOf(testing::StartsWith("screens/a.toml:"), testing::HasSubstr(message))))
            << widget;
    }
}

TEST(GameScreens, RefuseWhatCouldNeverWork) {
    Shop game;
    game.manifest("screens.talk = { when = 'player.line', text = 'x', back = 'close' }");
    EXPECT_THAT(game.errors(), say("'close' cannot close it"));
    game.manifest("hud = [{ button = 'x', press = 'Next' }]");
    EXPECT_THAT(game.errors(), say("only a screen can have buttons"));

    std::string deep = "{ text = 'x' }";
    for (std::size_t level = 0; level < ui::limits::depth; ++level) {
        deep.insert(0, "{ row = [").append("] }");
    }
    game.manifest("hud = [" + deep + "]");
    EXPECT_THAT(game.errors(), say("at most 16 deep"));

    game.write("story.ttf", std::string("\0\1\0\0\0\1\0\0\0\0\0\0glyf\0\0\0\0\0\0\0\x1c\0\0\1\0", 28));
    game.manifest("fonts.a = { file = 'story.ttf', size = 8 }\n"
                  "fonts.b = { image = 'sprites/box.bmp', cell = [8, 8], characters = 'ABCDEFGHIJKLMNOPQ' }");
    EXPECT_THAT(game.errors(), say("is not a whole TrueType or OpenType font", "there are 17 characters, but"));
}

TEST(GameScreens, InAPackMustAgreeWithTheGame) {
    Shop folder;
    folder.manifest(R"toml(screens.shop.row = [
    { text = "{player.bag[player.coins]}", width = 9, press = "Buy(potion, 1)" },
    { each = "i in 0..2", sheet = "sprites/box.toml" },
])toml");
    using It = ui::Interface;
    const auto accepts = [game = folder.load()](void (*change)(It&)) {
        It interface = *game.art->interface;
        change(interface);
        Art art = *game.art;
        art.interface = std::make_shared<It>(interface);
        LoadedGame changed = game;
        changed.art = std::make_shared<Art>(art);
        return static_cast<bool>(decode_pack(encode_pack(changed).value()));
    };
    static constexpr auto item = [](It& it) -> ui::Term& { return it.terms[it.widgets[0].text[0].value]; };
    static constexpr auto first = [](It& it) -> sim::Instruction& { return it.code.program.functions[0].code[0]; };
    EXPECT_TRUE(accepts([](It& it) { first(it) = {sim::Op::ask, 0, 0, 0, 99}; }));
    EXPECT_FALSE(accepts([](It& it) { first(it) = {sim::Op::ask, 0, 200}; }));
    EXPECT_FALSE(accepts([](It& it) { first(it) = {sim::Op::attempt, 0, 0, 0, 999}; }));
    EXPECT_FALSE(accepts([](It& it) { first(it) = {sim::Op::jump, 0, 0, 0, 999}; }));
    EXPECT_FALSE(accepts([](It& it) { first(it) = {sim::Op::load_own}; }));
    EXPECT_FALSE(accepts([](It& it) { item(it).function = 999; }));
    EXPECT_FALSE(accepts([](It& it) { item(it).function = 0; })); // A handler of the match's.
    EXPECT_FALSE(accepts([](It& it) { item(it).type.detail = 7; }));
    EXPECT_FALSE(accepts([](It& it) { it.widgets[2].children.push_back(2); }));
    EXPECT_FALSE(accepts([](It& it) { it.widgets[2].children.push_back(0); }));
    EXPECT_FALSE(accepts([](It& it) { it.widgets[0].look[0] = {ui::Property::skin}; }));
    EXPECT_FALSE(accepts([](It& it) { it.widgets[0].button.value().press[0].target = 2; }));
    EXPECT_FALSE(accepts([](It& it) { it.widgets[1].each.value().slot = ui::limits::locals - 1; }));
    EXPECT_FALSE(accepts([](It& it) { it.widgets[1].picture.actions[0] = 2; }));
    EXPECT_FALSE(accepts([](It& it) { it.languages[0].entries[0].words[0].kind = ui::Piece::Kind::key; }));
    EXPECT_FALSE(accepts([](It& it) { std::ranges::reverse(it.languages[0].entries); }));
    EXPECT_FALSE(accepts([](It& it) { it.fonts.push_back({.file = {1, 2, 3}, .size = 8}); }));
    EXPECT_FALSE(accepts([](It& it) { it.stored_terms = {{.op = ui::StoredTerm::Op::negation, .left = 0}}; }));
}

} // namespace
} // namespace tactus::test
