#include "tests/content/script/playground.h"

namespace tactus::test {
namespace {

using testing::ElementsAre;

TEST(ScriptTexts, HoldAKeyAndNamedArguments) {
    const Playground game(R"(
        enum Item { potion, key }
        world var line = text("shop.price", item: Item.key, coins: 5))");
    ASSERT_EQ(game.game.texts.size(), 1U);
    const sim::TextDef& text = game.game.texts[0];
    EXPECT_EQ(text.key, "shop.price");
    ASSERT_EQ(text.arguments.size(), 2U);
    EXPECT_EQ(text.arguments[0].name, "coins");
    EXPECT_EQ(text.arguments[1].type, (sim::ValueType{sim::ValueKind::enumeration, 0}));
    EXPECT_THAT(game.world.world_cells, ElementsAre(1, 5, 1, 0, 0));
}

TEST(ScriptTexts, CompareByKeyAndArgumentsInAnyOrder) {
    EXPECT_THAT(run(R"(
        var n = 5
        let price = text("price", a: n, b: true)
        log "{price == text("price", b: true, a: 5)} {price == text("price", a: 6, b: true)} {price != "other"}")"),
                ElementsAre("true false true"));
}

TEST(ScriptTexts, EvaluateArgumentsAsWritten) {
    EXPECT_THAT(run(R"(let line = text("k", b: next(), a: next()); log "{line == text("k", a: 2, b: 1)}")",
                    "world var n = 0\nfn next() -> int { n += 1; return n }"),
                ElementsAre("true"));
}

TEST(ScriptTexts, CanBeNone) {
    EXPECT_THAT(run(R"(
        var line: Text
        log "{line == none} {not line}"
        line = text("hello", n: 1)
        log "{line == none} {not line}"
        line = if x > 0 then none else none
        log "{line == none}")"),
                ElementsAre("true true", "false false", "true"));
}

TEST(ScriptTexts, GoInArraysParametersResultsAndMessages) {
    EXPECT_THAT(play(R"(
        const PAGES: Text[3] = ["a", text("b", n: 1), none]
        message Say(line: Text, ticks: int)
        fn page(index: int, otherwise: Text = "c") -> Text { return if PAGES[index] then PAGES[index] else otherwise }
        object Main {
            var said: Text[3]
            on spawn { for i in 0..3 { said[i] = page(i) } for line in said { send Say(line, 7) } }
            on Say(line, ticks) { log "{line} {ticks}" }
        })"),
                ElementsAre("a 7", "b(n: 1) 7", "c 7"));
}

TEST(ScriptTexts, TellTheLoaderWhereEachIsMade) {
    const Playground game("object A { var line: Text = \"hello\" }\n"
                          "object B : A { on spawn { line = text(\"bye\", n: 1); line = \"hello\" } }");
    EXPECT_THAT(game.text_uses, ElementsAre("1:29: hello", "2:39: bye", "2:60: hello"));
    EXPECT_EQ(game.game.texts.size(), 2U);
}

TEST(ScriptTexts, GiveWayToAMakersOwnName) {
    EXPECT_THAT(run("log \"{text(2)}\"", "fn text(n: int) -> int { return n + 1 }"), ElementsAre("3"));
}

TEST(ScriptTexts, ExplainMisuse) {
    const auto expect = [](const std::string& value, const std::string& message) {
        expect_error("object A { var line: Text\nvar key = \"k\"\non spawn { line = " + value + " } }", message);
    };
    expect("text($key)", "starts with its key in quotes");
    expect("$key", "expected a Text, not a Name");
    expect("$greeting", "did you mean \"greeting\", in quotes?");
    expect("$\"\"", "for no text, write none");
    expect("$\"You have {x} coins\"", "the wording belongs in text/*.toml");
    expect("text(\"k\", $x)", "name this argument as the wording does, as in 'x: ...'");
    expect("text(\"k\", a: 1, $a: 2)", "'a' is given twice");
    expect("text(\"k\", a: 1, b: 1, c: 1, d: 1, e: $1)", "up to 4 arguments");
    expect("text(\"k\", at: $position)", "cannot show a vec; give its x and y apart");
    expect("text(\"k\", who: $self)", "give its type, its player or one of its variables");
    expect("text(\"k\", inner: $line)", "cannot show a Text");
    expect_error("world var line: $string", "use Text");
}

} // namespace
} // namespace tactus::test
