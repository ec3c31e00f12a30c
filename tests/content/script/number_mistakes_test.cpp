#include "tests/content/script/playground.h"

namespace tactus::test {
namespace {

using testing::ElementsAre;

/// `$` marks the error.
void expect_mistake(const std::string& statements, const std::string& message) {
    expect_error("import std\nmessage Push(force: fixed)\nfn take(f: fixed) { }\n"
                 "object Main { var n = 7; var d = 2; var f = 0.5; var flag = true\n on spawn {\n" +
                     statements + "\n} }",
                 message);
}

TEST(IntDivision, IntoAFixedShowsBothWaysToWriteIt) {
    expect_mistake("if chance(1 $/ 3) { }", "write '1.0 / 3' to keep the fraction, or 'int(1 / 3)' to drop it");
    expect_mistake("vx = (n * 2 $/ (d + 1))",
                   "'fixed(n * 2) / (d + 1)' to keep the fraction, or 'int(n * 2 / (d + 1))'");
    expect_mistake("take(n  # Why.\n $/ d)", "'fixed(n) / d'");
    EXPECT_THAT(run(R"(var n = 7; var a: fixed = fixed(n) / 2; var b: fixed = int(n / 2); log "{a} {b} {1.0 / 4}")"),
                ElementsAre("3.5 3 0.25"));
}

TEST(IntDivision, IsFoundWhereverItBecomesAFixed) {
    for (const char* statement : {
             "take(n $/ d)",
             "take(f: 1 $/ 3)",
             "f = n $/ 2",
             "f += 1 $/ 3",
             "f *= 1 $/ 2",
             "let g: fixed = 7 $/ 2",
             "velocity = (1 $/ 2, 0)",
             "velocity = velocity * (1 $/ 2)",
             "velocity /= n $/ d",
             "f = 1 $/ 2 * f",
             "f = f - (n $/ d)",
             "f = -(n $/ d)",
             "f = -1 $/ 3",
             "f = facing * (1 $/ 3)",
             "f = 1 $/ 3 * n",
             "f = if flag then 1 else n $/ d",
             "f = if flag then n $/ d else 0.5",
             "f = if true then n $/ d else 1",
             "if f < 1 $/ 2 { }",
             "if n $/ d == f { }",
             "f = fixed(n $/ d)",
             "n = ceil(n $/ d)",
             "n = seconds(1 $/ 2)",
             "f = min(f, 1 $/ 2)",
             "let list = [1 $/ 2, 0.5]",
             "send Push(1 $/ 2)",
             "let half = 1 $/ 2; take(half)",
             "log \"{f + n $/ d}\"",
         }) {
        SCOPED_TRACE(statement);
        expect_mistake(statement, "drops the fraction");
    }
    for (const char* declaration : {
             "object Main { body { size (8, 8), gravity 1 $/ 3 } }",
             "object Main { attack body { knockback (1 $/ 2, 0) } }",
             "object Main { var pace: fixed = 3 $/ 2 }",
             "object A { const PACE = 0.5 }\nobject Main : A { const PACE = 3 $/ 2 }",
             "option pace: fixed = 1 $/ 2",
             "option pace: fixed from 1 $/ 2 to 3 = 1",
             "fn half(n: int) -> fixed { return n $/ 2 }",
             "fn go(pace: fixed = 1 $/ 2) { }",
         }) {
        SCOPED_TRACE(declaration);
        expect_error(declaration, "drops the fraction");
    }
    expect_error("const THIRD = 1 $/ 3\nconst ODDS = THIRD\nobject Main { on spawn { if chance(ODDS) { } } }",
                 "used as a fixed at main.tac:3");
}

TEST(IntDivision, IsLeftAloneWhereAnIntIsMeantOrNothingIsLost) {
    EXPECT_THAT(run(R"(var i = 7
                       let row = i / 4
                       let place = (i % 4 * 16, i / 4 * 16)
                       let exact = (WIDTH / 2, i / 1)
                       log "{i / 2} {place} {exact} {(row, ROWS)}")",
                    "const WIDTH = 16\nconst ROWS: int = 7 / 2"),
                ElementsAre("3 (48, 16) (8, 7) (1, 3)"));
}

TEST(ZeroDivisor, IsAnError) {
    for (const char* statement : {"n = 5 $/ 0", "n = n $% 0", "f = f $/ 0.0", "f = f $% (1 - 1)", "n $/= 0", "n $%= 0",
                                  "velocity = velocity $/ 0", "n = n $/ (1 / 2)", "if flag { n = n $/ 0 }"}) {
        SCOPED_TRACE(statement);
        expect_mistake(statement, "divides by zero");
    }
    expect_error("object A { const EVERY = 2; fn due() -> bool { return now $% EVERY == 0 } on spawn { due() } }\n"
                 "object Main : A { const EVERY = 0 }",
                 "divides by zero");
}

TEST(ZeroDivisor, IsNoErrorWhereAConstantRulesTheCodeOut) {
    EXPECT_THAT(run(R"(if N != 0 { log "{6 / N}" }
                       if N == 0 { log "none" } else { log "{6 / N}" }
                       if N > 0 and now % N == 0 { log "due" }
                       if N == 0 or now % N == 0 { log "{if N == 0 then -1 else 6 / N}" }
                       for i in 0..N { log "{360 * i / N}" }
                       if N == 0 { return }
                       log "{6 / N}")",
                    "const N = 0"),
                ElementsAre("none", "-1"));
}

TEST(Constants, ThatDoNotFitAreErrors) {
    expect_mistake("n = 9223372036854775807 $+ 1", "does not fit in an int");
    expect_mistake("n = -9223372036854775807 $- 2", "does not fit in an int");
    expect_mistake("n = 4_000_000_000 $* 4_000_000_000", "does not fit in an int");
    expect_mistake("n = $-(-9223372036854775807 - 1)", "does not fit in an int");
    expect_mistake("f = $140737488355328", "140737488355328 does not fit in a fixed");
    expect_mistake("f = f + $140737488355328", "does not fit in a fixed");
    expect_mistake("f = 20_000_000.0 $* 20_000_000.0", "does not fit in a fixed");
    expect_mistake("f = 100_000_000_000_000.0 $/ 0.5", "does not fit in a fixed");
    expect_mistake("velocity = (1, 20_000_000) $* 20_000_000", "does not fit in a fixed");
    expect_mistake("f = $0.000001", "too small, and would be 0");
    expect_mistake("f = 0.001 $* 0.001", "too small, and would be 0");
    expect_mistake("f = 1.0 $/ 100_000", "too small, and would be 0");
    EXPECT_THAT(run(R"(log "{9223372036854775806 + 1} {fixed(140737488355327)} {1.0 / 65536 > 0} {0.0 * 0.001}")"),
                ElementsAre("9223372036854775807 140737488355327 true 0"));
}

} // namespace
} // namespace tactus::test
