#include "tests/content/script/playground.h"

#include <iterator>
#include <random>
#include <sstream>

namespace tactus::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

void expect_error_in_tick(const std::string& statements, const std::string& message) {
    expect_error(R"(
        enum Mood { calm, angry }
        message Hurt(amount: int)
        player var score = 0
        const LIMIT = 3
        object Coin { var worth = 1; fn spin() { } }
        object Main {
            sheet "sprites/hero.json"
            var coins = 0
            var ammo: int[2]
            var other: Object
            state Stand { tick {
            )" + statements +
                     "\n} } }",
                 message);
}

std::string repeated(const std::string& text, int count) {
    std::string all;
    for (int i = 0; i < count; ++i) {
        all += text;
    }
    return all;
}

TEST(ScriptErrors, ShowTheLineACaretAndASuggestion) {
    const Playground game("object Main {\n  sheet \"sprites/hero.json\"\n  on spawn { play \"wlak\" }\n}");
    EXPECT_EQ(game.diagnostics.text(), "main.tac:3:19: no action 'wlak'; did you mean 'walk'?\n"
                                       "      on spawn { play \"wlak\" }\n"
                                       "                      ^\n");
}

TEST(ScriptErrors, SuggestTheNearestNameOfTheRightSort) {
    expect_error_in_tick("$cions += 1", "unknown name 'cions'; did you mean 'coins'?");
    expect_error_in_tick("vx = $aproach(vx, 0, 1)", "did you mean 'approach'?");
    expect_error_in_tick("goto $Stnad", "no state 'Stnad'; did you mean 'Stand'?");
    expect_error_in_tick("if state == $Stnad { }", "no state 'Stnad'; did you mean 'Stand'?");
    expect_error_in_tick("if pressed($jmup) { }", "no button 'jmup'; did you mean 'jump'?");
    expect_error_in_tick("if pressed($fire) { }", "no button 'fire'; expected one of: attack, jump");
    expect_error_in_tick("if pressed($\"jump\") { }", "write jump without the quotes");
    expect_error_in_tick("if touching($hazzard) { }", "no tile kind 'hazzard'; did you mean 'hazard'?");
    expect_error_in_tick("spawn($Cion, position)", "no object type 'Cion'; did you mean 'Coin'?");
    expect_error_in_tick("sound $\"cion\"", "no sound 'cion'; did you mean 'coin'?");
    expect_error_in_tick("effect $\"dusty\"", "no effect 'dusty'; did you mean 'dust'?");
    expect_error_in_tick("grab(other, $\"hnad\")", "no point 'hnad'; did you mean 'hand'?");
    expect_error_in_tick("change_level $\"secnod\"", "no level 'secnod'; did you mean 'second'?");
    expect_error_in_tick("vx = ground_tile.$slipery", "did you mean 'slippery'?");
    expect_error_in_tick("let m = Mood.$clam", "did you mean 'calm'?");
    expect_error_in_tick("send $Hrut(1) to other", "no message 'Hrut'; did you mean 'Hurt'?");
    expect_error_in_tick("player.$scroe = 1", "a Player has no 'scroe'; did you mean 'score'?");
    expect_error_in_tick("var speed: $float = 1", "no type 'float'; did you mean 'fixed'?");
    expect_error_in_tick("$gotto Stand", "did you mean 'goto'?");
    expect_error_in_tick("log \"é {$cions}\"", "did you mean 'coins'?");
    expect_error("object A { body { $gravty 1 } }", "no body option 'gravty'; did you mean 'gravity'?");
    expect_error("object A { body { mask [$defualt] } }", "no layer 'defualt'; did you mean 'default'?");
    expect_error("object A { on $tuoch { } }", "did you mean 'touch'?");
    expect_error("object A { sheet \"sprites/hero.json\"; on event $\"stpe\" { } }", "did you mean 'step'?");
    expect_error("object A { sheet \"sprites/hero.json\"; attack $\"balde\" { } }", "did you mean 'blade'?");
    expect_error("object Base { }\nobject A : $Bsae { }", "did you mean 'Base'?");
    expect_error("$objetc A { }", "did you mean 'object'?");
}

TEST(ScriptErrors, SayWhatToWriteInstead) {
    expect_error_in_tick("coins = $vx", "'coins' is an int, and this is a fixed");
    expect_error_in_tick("facing = $vx", "expected an int, not a fixed; int(...) drops the fraction");
    expect_error_in_tick("if $coins { }", "compare it");
    expect_error_in_tick("if coins $= 1 { }", "to compare, write '=='");
    expect_error_in_tick("$coins == 1", "to set a variable, write '='");
    expect_error_in_tick("if grounded $&& true { }", "write 'and'");
    expect_error_in_tick("if $!grounded { }", "write 'not'");
    expect_error_in_tick("$// note", "a comment starts with '#'");
    expect_error_in_tick("if 0 < coins $< 5 { }", "comparisons do not chain");
    expect_error_in_tick("vx = $.5", "write 0.5");
    expect_error_in_tick("$score += 1", "write player.score");
    expect_error_in_tick("other.$worth = 2", "an Object has no 'worth', though Coin has");
    expect_error_in_tick("other.$spin()", "an Object has no 'spin', though Coin has; write (... as Coin).spin");
    expect_error_in_tick("let c: Coin = $other", "'as Coin'");
    expect_error_in_tick("$patrol(1)", "add 'import std'");
    expect_error_in_tick("$state = Stand", "use 'goto'");
    expect_error_in_tick("play($walk)", "did you mean \"walk\", in quotes?");
    expect_error_in_tick("$wait 5", "only works in a state's 'run' block");
    expect_error_in_tick("let c = $all(Coin)", "write 'for each in all(...)'");
    expect_error_in_tick("$approach(vx, 0, 1)", "nothing uses it");
    expect_error("object A { $tick { } }", "'tick' belongs in a state");
    expect_error("$var lives = 3", "'world var' or a 'player var'");
    expect_error("object Coin { on touch($Coin) { } }", "write (other: Coin)");
}

TEST(ScriptErrors, RefuseWhatHasTheWrongType) {
    expect_error_in_tick("vx = position $+ 1", "cannot use '+' on a vec and an int");
    expect_error_in_tick("if Mood.calm $== 0 { }", "cannot compare a Mood and an int");
    expect_error_in_tick("if position $< position { }", "cannot compare");
    expect_error_in_tick("ammo[$2] = 1", "index 2 is outside 0 to 1");
    expect_error_in_tick("ammo = $[1, 2, 3]", "expected an int[2], not an int[3]");
    expect_error_in_tick("let n = coins; $n = 2", "only what is declared with 'var'");
    expect_error_in_tick("$LIMIT = 2", "cannot change");
    expect_error_in_tick("for i in 0..2 { $i += 1 }", "cannot change");
    expect_error_in_tick("$center.x = 1", "not a variable");
    expect_error_in_tick("let n = $destroy(other)", "'destroy' gives no value");
    expect_error_in_tick("$shake()", "'shake' needs its 'pixels'; it is shake(pixels: fixed)");
    expect_error_in_tick("shake(1, $2)", "too many arguments");
    expect_error_in_tick("shake($size: 2)", "has no parameter 'size'");
    expect_error_in_tick("vx = abs($true)", "expected a fixed, not a bool");
    expect_error_in_tick("vx = approach($vy2, 0, 1)", "unknown name 'vy2'");
    expect_error_in_tick("vx = approach(vx, $true, 1)", "expected a fixed, not a bool");
    expect_error_in_tick("vx = $min(1)", "min(a: int, b: int) or min(a: fixed, b: fixed)");
    expect_error_in_tick("send Hurt($0.5)", "expected an int");
    expect_error_in_tick("if other.state == $Stand { }", "say which with 'as'");
    expect_error_in_tick("vx = if grounded then 1 else $true", "'then' gives an int, but 'else' gives a bool");
    expect_error_in_tick("var kind = Coin; kind = Main; spawn(kind, position).$worth = 2", "an Object has no 'worth'");
    expect_error_in_tick("send Hurt(1) to $match", "this game has no 'match { }'");
    expect_error_in_tick("$break", "not inside a loop");
    expect_error_in_tick("return $1", "returns nothing");
    expect_error_in_tick("vx = $99999999999999999999", "too large");
    expect_error("fn f(n: int) -> int { if n > 0 { return 1 } $}", "without returning an int");
    expect_error("object A { var home = $x }", "'x' is not a constant");
    expect_error("object A { on land(speed: $int) { } }", "'speed' is a fixed");
    expect_error("object A { body { $bounce 17 } }", "must be from 0 to 16");
    expect_error("object A { body { solid, $one_way } }", "cannot go with 'solid'");
}

TEST(ScriptErrors, RefuseDeclarationsThatClashOrGoRound) {
    expect_error("const A = 1\nfn $A() { }", "already declared at main.tac:1");
    expect_error("match { }\n$match { }", "already declared");
    expect_error("const A = B\nconst B = $A", "depends on itself");
    expect_error("object A : B { }\nobject B : $A { }", "inherits from itself");
    expect_error("object A { state S : T { } state T : $S { } }", "inside itself");
    expect_error("object A { state S { } state $S { } }", "already declared");
    expect_error("object A { on ceiling { } on $ceiling { } }", "already handled");
    expect_error("object A { fn f(n: int) { } }\nobject B : A { fn $f(n: fixed) { } }", "same parameters and result");
    expect_error("object A { var n = 1 }\nobject B : A { var $n: fixed = 1 }", "only its initial value");
    expect_error("object A { const N = 1 }\nobject B : A { const N = $0.5 }", "expected an int");
    expect_error("object A { var n = 1 }\nobject B : A { fn $n() { } }", "inherited as a var");
    expect_error("object A { }\nobject B : A { on spawn { $super() } }", "A has no 'on spawn'");
    expect_error("object A { on $join(p) { } }", "happens to the match");
    expect_error("object A { var a: int[131072]; var $b = 1 }", "up to 131072 values");
    expect_error("message $Big(a: vec[65536], b: int)", "up to 131072 values");
    expect_error("fn $f() { var a: int[131072]; let b = a; let c = a; let d = a; let e = a }", "up to 524288 values");
    expect_error("import $\"../outside.tac\"\nconst A = B", "outside the game's folder");
    expect_error("import $\"missing.tac\"\nconst A = B", "no file missing.tac");
    expect_error("object A { sheet $\"none.json\"; on spawn { play \"walk\" } on event \"step\" { } }",
                 "no file none.json");
}

TEST(ScriptErrors, KeepBotsVetoesAndInvariantsFromChangingThings) {
    expect_error("bot B { state S { tick { $vx = 1 } } }", "a bot can only look");
    expect_error("fn outer() { inner() }\nfn inner() { destroy(self) }\nbot B { on spawn { $outer() } }",
                 "'outer' changes the world (at main.tac:2)");
    expect_error("bot B { fn f() { $shake(1) } on spawn { f() } }", "a bot can only look");
    expect_error("fn go() { press(jump) }\nobject A { on spawn { $go() } }", "only a bot");
    expect_error("object A { var n = 0; allow hit { $n += 1; return true } }", "'allow' must change nothing");
    expect_error("object A { allow strike { return $chance(0.5) } }", "draws a random number");
    expect_error("object A { var n = 0; fn f() -> bool { n = 1; return true } invariant $f() }",
                 "an invariant must change nothing");
    expect_error("object A { fn f() { goto S } state S { exit { $f() } } }", "in 'exit'");
}

TEST(ScriptErrors, InheritedCodeIsReportedOnceAndAgainstEachChildsSheet) {
    expect_error(
        "object A { const I = 0; const N = [1, 2][$I]; on spawn { vx = abs(N) } } object B : A { const I = 2 }",
        "index 2 is outside");
    expect_error("object A { on spawn { $oops() } } object B : A { } object C : B { }", "unknown name 'oops'");
    expect_error(R"(object A { state S { enter { play $"swing" } } }
                    object B : A { sheet "sprites/hero.json" }
                    object C : A { sheet "sprites/beetle.json" })",
                 "in C's sheet, no action 'swing'");
}

TEST(ScriptErrors, SeveralAreFoundInOneRunAndNoneFollowsFromAnother) {
    const Playground game(R"(object Main {
        var kept = missing
        fn first() {
            let a = max(1, 2
            vx = a +* 2
            log "unclosed }
        fn second() { let b = zzzzzzz; vx = b + kept; goto Nowhere }
    })");
    EXPECT_THAT(game.errors,
                ElementsAre("2:20: unknown name 'missing'", "4:29: expected ')' after '2'",
                            "5:21: expected a value, not '*'", "6:17: this text has no closing quote on its line",
                            "7:31: unknown name 'zzzzzzz'", "7:60: no state 'Nowhere'"));
    EXPECT_EQ(game.type("Main").name, "Main");
}

TEST(ScriptErrors, ABraceWithoutAPartnerIsOneErrorWhereTheIndentationPoints) {
    expect_error("object A {\n  state S {\n    tick ${\n      vx = 1\n  }\n  state T { }\n}", "this '{' has no '}'");
    expect_error("object A {\n  state S {\n    tick { vx = 1 }$}\n  }\n}", "this '}' has no '{'");
}

TEST(ScriptErrors, DeepNestingIsAnErrorAndNotAStackOverflow) {
    constexpr int depth = 3000;
    for (const std::string& statement :
         {"vx = " + repeated("(", depth) + "1" + repeated(")", depth), "vx = " + repeated("- ", depth) + "1",
          "vx = " + repeated("abs(", depth) + "x" + repeated(")", depth), "vx = x" + repeated(" + x", depth),
          "vx = self" + repeated(".owner", depth), repeated("if true { ", depth) + repeated("}", depth)}) {
        EXPECT_THAT(run(statement), ElementsAre(testing::AnyOf(HasSubstr("nested too deeply"), HasSubstr("too long"))));
    }
    std::string constants = "const C0 = 1\n";
    std::string types = "object T0 { }\n";
    std::string states = "state S0 { }\n";
    for (int i = 1; i < 300; ++i) {
        const std::string next = std::to_string(i);
        const std::string last = std::to_string(i - 1);
        constants.insert(0, std::string("const C").append(next).append(" = C").append(last).append("\n"));
        types.insert(0, std::string("object T").append(next).append(" : T").append(last).append(" { }\n"));
        states.insert(0, std::string("state S").append(next).append(" : S").append(last).append(" { }\n"));
    }
    EXPECT_THAT(Playground(constants).errors, testing::Contains(HasSubstr("too many constants")));
    EXPECT_THAT(Playground(types).errors, testing::Contains(HasSubstr("32 ancestors")));
    EXPECT_THAT(Playground("object A {" + states + "}").errors, testing::Contains(HasSubstr("nest 16 deep")));
}

TEST(ScriptErrors, WhatIsJustWithinTheLimitsRuns) {
    EXPECT_THAT(run("log \"{" + repeated("abs(", 45) + "x" + repeated(")", 45) + "}\""), ElementsAre("8"));
    EXPECT_THAT(run("log \"{x" + repeated(" + x", 99) + "}\""), ElementsAre("800"));
    EXPECT_THAT(run("if x < 0 { }" + repeated(" else if x < 0 { }", 1000) + " else { log \"last\" }"),
                ElementsAre("last"));
}

TEST(ScriptErrors, ADamagedScriptGivesErrorsOrAGameThatPassesTheVerifier) {
    const Lines words = [] {
        std::istringstream text(R"(
            import std ; enum E { a , b } const K = [ 1 , 2 ] ; message M ( n : int = 1 ) ; player var s : vec ;
            fn f ( n : int , v : vec = ( 1 , 2 ) ) -> vec { return v * K [ n ] }
            object B { sheet "sprites/hero.json" ; var e = E . a ; var l : int [ 2 ] ; body { size ( 4 , 4 ) , gravity 1 }
                on M ( n ) { l [ n ] += 1 } state P { enter { play "walk" } } }
            object Main : B { on M { super ( ) } allow hit ( o : B ) { return o . e == b or not o }
                state S : P { run { for o in all ( B ) { wait 1 ; send M to o } let v = f ( 1 ) ;
                    wait until in_state ( P ) and pressed ( jump , within : 2 ) ; log "{v}" ; goto S } } })");
        return Lines(std::istream_iterator<std::string>(text), {});
    }();
    std::mt19937 random(1);
    int compiled = 0;
    for (int round = 0; round < 150; ++round) {
        const std::size_t changed = random() % words.size();
        std::string source;
        for (std::size_t i = 0; i < words.size(); ++i) {
            source += words[i == changed && round > 0 ? random() % words.size() : i] + " ";
        }
        Playground game(source);
        game.step(3);
        EXPECT_NE(game.game.is_prepared, game.diagnostics.has_errors()) << source;
        compiled += game.game.is_prepared ? 1 : 0;
    }
    EXPECT_GT(compiled, 1);
}

} // namespace
} // namespace tactus::test
