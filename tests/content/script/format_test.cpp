#include "content/pack/pack.h"
#include "content/script/syntax/format.h"
#include "content/script/syntax/lexer.h"
#include "tests/content/script/playground.h"

#include <random>

namespace tactus::test {
namespace {

std::string formatted(std::string_view text) {
    const Result<std::string> result = content::script::format_script("a.tac", text);
    return result ? *result : "error: " + result.error().message;
}

/// Has each place where a space or a line's end could change the meaning.
constexpr std::string_view tidy_script = R"(# First.
enum Item(price: int = 1) { potion(5), key }
enum Mood {
    calm, angry,
    attack
}
struct Slot { item: Item, count: int = 1 }

option rounds: int from -1 to (9) = 3
const SPEEDS = [
    1, -1.5,  # Backwards.
    - -2
]
world var bag: list[Slot, 4]
world var grid: int[2][3]

fn pause(ticks: int) { wait (ticks) }

fn mix(a: int, b: int = -2) -> int {
    var wait = [1, 2]
    wait[0] = -(a - -b) * ~a << 1
    for i in -1..(a - 1) step 2 backwards { wait[1] -= i }
    for n in [1, 2] { }
    assert -a < (b + 1) * 100 or max(a,
        b) >= 0
    return if not (a > 0) then (a) else -b +
        wait[0]
}

object Base { var mood = Mood.calm }

object Main : Base {
    body {
        size (12, 14),
        gravity -0.25
    }

    state Idle : Alive { run { pause(2); goto Idle } }
    state Alive {
        tick {
            # Why.
            if mood == calm
                and max(x, 1) > 0 {
                vx = -1
            } else if mood == angry { vx = 1 }
            else { log "#{x}  {mix(1,2)}" }
            switch mood {
                calm,
                attack {
                    sound "coin",
                        volume: 0.5
                }
                else { velocity = (-vx, self.vy) }
            }
            # Last.
        }
    }
}
)";

/// The same tokens on the same lines, with any white space, and with more comments and empty lines.
std::string untidied(std::string_view script, std::mt19937& random, bool adds_lines) {
    const auto pick = [&](std::initializer_list<std::string_view> texts) {
        return texts.begin()[random() % texts.size()];
    };
    const std::vector<content::script::Token> tokens = content::script::tokenize(script, {});
    std::string text;
    for (std::size_t index = 0, end = 0; index < tokens.size(); end = tokens[index++].end()) {
        const content::script::Token& token = tokens[index];
        const std::string_view before = index == 0 ? "" : tokens[index - 1].text;
        const std::string_view gap = script.substr(end, token.at.offset - end);
        const auto is_sign = [](std::string_view word) { return word.find_first_of("(),;:{}=*") == 0; };
        if (token.starts_line) {
            text += gap;
            text += adds_lines ? pick({"", "\n\n", "# a } \"\n", "\t#\r\n\n  # é \n"}) : "";
            text += pick({"", " ", "\t\t"});
        } else if (token.text == "{" && adds_lines) {
            text += pick({"", "\n", " # {\n"});
        } else if (token.text == "." || before == "." || (token.text == "[" && before == "wait")) {
            text += gap;
        } else {
            text += is_sign(token.text) || is_sign(before) ? pick({"", "  "}) : pick({" ", "\t "});
        }
        text += token.text;
    }
    return text;
}

content::Digest digest_of_script(const std::string& script) {
    const Playground playground(script);
    EXPECT_THAT(playground.errors, testing::IsEmpty());
    return content::logic_digest(playground.game);
}

TEST(Format, GivesOneLayoutWhateverTheSpaces) {
    EXPECT_EQ(formatted(tidy_script), tidy_script);
    for (unsigned seed = 0; seed < 10; ++seed) {
        std::mt19937 random(seed);
        EXPECT_EQ(formatted(untidied(tidy_script, random, false)), tidy_script) << "seed " << seed;
    }
}

TEST(Format, KeepsCommentsAndLogicAndChangesNothingTheSecondTime) {
    const content::Digest digest = digest_of_script(std::string(tidy_script));
    for (unsigned seed = 0; seed < 12; ++seed) {
        std::mt19937 random(seed);
        const std::string untidy = untidied(tidy_script, random, true);
        SCOPED_TRACE(untidy);
        const std::string once = formatted(untidy);
        ASSERT_EQ(formatted(once), once);
        ASSERT_EQ(std::ranges::count(once, '#'), std::ranges::count(untidy, '#'));
        ASSERT_EQ(digest_of_script(once), digest);
        std::string unix_lines = untidy;
        std::erase(unix_lines, '\r');
        ASSERT_EQ(digest_of_script(unix_lines), digest);
    }
    std::string other(tidy_script);
    EXPECT_NE(digest_of_script(other.replace(other.find("vx = -1"), 7, "vx = -2")), digest);
}

TEST(Format, PutsTheBracesOfALongBlockOnTheirOwnLines) {
    EXPECT_EQ(formatted("\n\nfn f()\n{\n\n if a\n{ b()\nc() }\nelse\n{\n}\n\n\n\nd()\n\n}"),
              "fn f() {\n    if a {\n        b()\n        c()\n    } else { }\n\n    d()\n}\n");
    EXPECT_EQ(formatted(" \n"), "");
    EXPECT_EQ(formatted("\n # Alone.  "), "# Alone.\n");
}

TEST(Format, KeepsCommentsInAColumnOnlyIfTheyWereInOne) {
    EXPECT_EQ(formatted("const É=1      # a\nconst LONG=2   # b\nconst C=3 # c\n"),
              "const É = 1     # a\nconst LONG = 2  # b\nconst C = 3  # c\n");
}

TEST(Format, ReadsPackagesNamesAndMakesNone) {
    EXPECT_EQ(formatted("object Gate:kit.Door{var key:kit.Key;fn f(){kit. x=1}}"),
              "object Gate : kit.Door { var key: kit.Key; fn f() { kit .x = 1 } }\n");
}

TEST(Format, RefusesASyntaxErrorButNoOtherKind) {
    EXPECT_THAT(formatted("const A = 1\nconst B = (1"), testing::StartsWith("error: a.tac:2:13: expected ')'"));
    EXPECT_THAT(formatted("fn f() {"), testing::StartsWith("error: a.tac:1:8: this '{' has no '}'"));
    EXPECT_EQ(formatted("const A=nowhere"), "const A = nowhere\n");
}

} // namespace
} // namespace tactus::test
