#include "sim/math/powers.h"
#include "tests/content/script/playground.h"

#include <cmath>

namespace tactus::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Switch, TakesOneCase) {
    EXPECT_THAT(run(R"(for w in W { log "{cost(w)}" }
                       for i in 0..9 { switch i * 2 { 0 { continue } 2, 4 { log "small" } else { break } } }
                       var switch = 1; switch += 1; log "{switch}")",
                    "enum W { wand, axe, bow }\nfn cost(w: W) -> int { switch w { wand, bow { return 1 }\naxe { return "
                    "2 } } }"),
                ElementsAre("1", "2", "1", "small", "small", "2"));
    expect_error("enum W { a, b, c }\nfn f(w: W) { $switch w { b { } } }", "no case for a, c");
    expect_error("enum W { a }\nfn f(w: W) { switch w { a { } $a { } } }", "already a case");
    expect_error("fn f(n: int) { $switch n { 1 { } } }", "needs an 'else { }'");
    expect_error("fn f(n: int) { switch n { $n { } else { } } }", "must be a constant");
}

TEST(Loops, GoByAStepOrBackwards) {
    EXPECT_THAT(run(R"(var l: list[int, 30]; var by = -4
                       for i in 0..7 step 3 { l.push(i) }
                       for i in 9..1 step by { l.push(i) }
                       for i in 1..3 backwards { l.push(i) }
                       for i in 3..3 backwards { l.push(i) }
                       for n in [7, 8] backwards { l.push(n) }
                       log "{l}"
                       for i in 0..3 step by + 4 { })"),
                ElementsAre("[0, 3, 6, 9, 5, 2, 1, 8, 7]", HasSubstr("step is 0")));
    expect_error("fn f() { for i in 0..9 step $0 { } }", "cannot be 0");
    expect_error("fn f() { for i in 0..9 step $-1 { } }", "backwards");
}

TEST(Loops, WithAStepGiveTheSameValuesBackwards) {
    EXPECT_THAT(run(R"(
        var turns = 0
        for from in -2..3 { for to in -5..6 { for by in [-3, -1, 1, 2, 3] {
            var values: list[int, 8]
            for i in from..to step by { values.push(i); turns += 1 }
            for i in from..to step by backwards { assert i == values.pop() }
            assert values.length == 0
        } } }
        for i in 0..9 step 4 backwards { log "{i}" }
        log "{turns > 100}")"),
                ElementsAre("8", "4", "0", "true"));
    EXPECT_THAT(
        play(R"(object Main { state Count { run { for i in 1..6 step 2 backwards { wait 1; log "{i}" } } } })", 5),
        ElementsAre("5", "3", "1"));
}

TEST(Bits, AreTheSameFoldedOrRun) {
    const std::string use =
        R"(log "{a & 6} {a | 0b10} {a ^ 0xFF} {~a} {a << 62} {-a >> 1} {a & 4 != 0} {1 | a << 1 + 1}")";
    const std::string result = "4 7 250 -6 4611686018427387904 -3 true 21";
    EXPECT_THAT(run("let a = 5\n" + use), ElementsAre(result));
    EXPECT_THAT(run("var a = 1; a <<= 3; a |= 3; a &= 10; a ^= 1; a >>= 1\n" + use + "\na <<= a * 13"),
                ElementsAre(result, HasSubstr("a shift by 65 is outside 0 to 63")));
    expect_error("const A = 2.5 $^ 2", "pow(a, b)");
}

TEST(WaitingFns, KeepTheirLocalsAndGiveResults) {
    Playground game(R"(
        fn blink(ticks: int) { hidden = true; wait ticks; hidden = false }
        object Base {
            fn count_to(n: int) -> list[int, 20] {
                var seen: list[int, 20]
                for i in 0..99 { if i == n { return seen }; blink(2); seen.push(now) }
                return []
            }
            fn rest() { log "no rest" }
            state Outer { run { blink(5); log "outer {now}" } }
            state Inner : Outer { run {
                var before = now + 100
                let seen = count_to(3)
                log "{before} {seen}"
                rest
                log "{before} {now}"
            } }
            start Inner
        }
        object Main : Base { fn rest() { wait until now >= 9; super() } })");
    game.step(3);
    const sim::Snapshot snapshot = game.world;
    for (int round = 0; round < 2; ++round) {
        sim::restore(game.world, snapshot);
        game.step(10);
        EXPECT_THAT(game.logs(), ElementsAre("outer 4", "100 [1, 3, 5]", "no rest", "100 9"));
    }
}

TEST(WaitingFns, AreOnlyForRunBlocks) {
    const std::string nap = "fn nap() -> int { wait 1; return 1 }\n";
    expect_error(nap + "object A { state S { tick { $nap() } } }", "only a state's 'run' block");
    expect_error(nap + "object A { state S { run { x = 1 + $nap() } } }", "let result = nap(...)");
    expect_error("fn f() { wait 1; $f() }\nobject A { state S { run { f() } } }", "cannot call itself");
    expect_error("object A { fn f() { wait 1 }\nstate S { run { nearest(A).$f() } } }", "only do for itself");
    expect_error("fn f() { wait 1; $nope() }", "unknown name 'nope'");
}

TEST(Faults, HaveTheirCalls) {
    const Playground game("fn down(n: int) -> int { return if n == 0 then 1 / n else down(n - 1) }\n"
                          "fn slow() { down(3); wait 1 }\n"
                          "object Main { state S { run {\nslow() } } }");
    ASSERT_EQ(game.world.report.faults.size(), 1U);
    EXPECT_THAT(to_string(game.world.report.faults[0]),
                testing::EndsWith("tick 0); in down, called at main.tac:1 (3 times); in down, called at main.tac:2; "
                                  "in slow, called at main.tac:4"));
}

TEST(Chance, IsFairAndFollowsWeights) {
    EXPECT_THAT(run(R"(
        var seen: int[Loot]; var plain: int[Loot]; var first: int[4]; var dealt: int[4]; var coin = 0
        for i in 0..1000 {
            seen[pick(Loot, weight: odds)] += 1
            plain[pick(Loot)] += 1
            var deck = [0, 1, 2, 3]; shuffle(deck); first[deck[0]] += 1
            let two = sample(deck, 2); assert two.length == 2 and two[0] != two[1]; dealt[two[1]] += 1
            var bits = [true, false]; bits.shuffle(); assert bits[0] != bits[1]; coin += int(bits[0])
        }
        log "{seen[never]} {abs(seen[rare] - 100) < 40} {abs(plain[never] - 333) < 60} {abs(coin - 500) < 60}"
        for i in 0..4 { assert abs(first[i] - 250) < 60 and abs(dealt[i] - 250) < 60 }
        var some = sample(Loot, 3, weight: it != rare); some.sort()
        log "{some}"
        log "{pick(Loot, weight: 0)}")",
                    "enum Loot(odds: int) { never(-5), rare(1), common(9) }"),
                ElementsAre("0 true true true", "[never, common]", HasSubstr("nothing to pick")));
    expect_error("object A { invariant $pick([true, false]) }", "draws a random number");
}

TEST(Chance, AStreamDependsOnItsSeedAlone) {
    EXPECT_THAT(run(R"(
        var a = stream(7); let noise_first = random(0, 9)
        var copy = a
        log "{deal(a) == deal(daily)} {deal(a) == deal(stream(8))}"
        log "{a.random(0, 999999) == copy.random(0, 999999)} {a == copy} {a == daily} {a.chance(1)} {a.chance(0)}"
        var reference = stream(1234567)
        log "{reference.random(0, 0x7FFF_FFFF_FFFF_FFFF)}")",
                    R"(world var daily = stream(7)
        fn deal(from: Stream) -> int[12] {
            var deck = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]
            from.shuffle(deck)
            deck[0] = from.pick(deck) + from.sample(deck, 3, weight: it)[2]
            return deck
        })"),
                ElementsAre("true false", "true true false true false", "6457827717110365317")); // SplitMix64's own.
}

TEST(Chance, AStringSeedsAStreamWhateverItsCapacity) {
    EXPECT_THAT(run(R"(
        var short: string[12] = "mossy cavern"
        var codes: string[1024][2] = ["", "mossy cavern"]
        let n = 1
        log "{stream(short) == DAILY} {stream(codes[n]) == DAILY} {stream(codes[n - 1]) == DAILY}"
        let built = stream("{short}!")
        let halves = stream("aaaaaaaabbbbbbbb") == stream("bbbbbbbbaaaaaaaa")
        log "{built == DAILY} {halves}")",
                    R"(const DAILY = stream("mossy cavern"))"),
                ElementsAre("true true false", "false false"));
    expect_error("const DAILY = stream($0.5)", "expected an int");
}

TEST(Chance, NoiseIsSmoothAndSpread) {
    EXPECT_THAT(run(R"(
        var low = 1.0; var high = 0.0; var jump = 0.0; var odd = 0
        for i in -1000..1000 {
            let at = (i / 32.0, i / 57.0)
            let n = noise(at, seed: 3)
            low = min(low, min(n, noise(at, octaves: 4))); high = max(high, max(n, noise(at.x)))
            jump = max(jump, abs(n - noise(at + (0.01, 0), seed: 3)))
            odd += hash(i, 1) % 2
        }
        log "{low >= 0 and low < 0.15} {high <= 1 and high > 0.85} {jump < 0.02} {abs(odd - 1000) < 100} {hash(1, 2) != hash(2, 1)}")"),
                ElementsAre("true true true true true"));
}

TEST(Powers, AreTheNearestFixed) {
    EXPECT_THAT(
        run(R"(var two = 2; log "{pow(two, 62)} {pow(-1.5, 3)} {pow(4, 0.5)} {pow(2.0, -two)} {log2(1024)} {exp(0)}"
                       log "{pow(two, 63)}")"),
        ElementsAre("4611686018427387904 -3.375 2 0.25 10 1", HasSubstr("overflow")));
    EXPECT_THAT(run("var n = 0; n = int(log2(n))"), ElementsAre(HasSubstr("above 0")));
    for (std::int64_t raw = 1; raw < std::int64_t{1} << 24; raw += raw / 7 + 1) {
        const double x = static_cast<double>(raw) / 65536;
        EXPECT_NEAR(static_cast<double>(sim::binary_logarithm({raw}).raw), std::log2(x) * 65536, 0.501);
        EXPECT_NEAR(static_cast<double>(sim::power({raw}, {150000})->raw), std::pow(x, 150000 / 65536.0) * 65536,
                    0.501);
        EXPECT_NEAR(static_cast<double>(sim::exponential({-raw})->raw), std::exp(-x) * 65536, 0.501);
        if (x < 14) {
            EXPECT_NEAR(static_cast<double>(sim::exponential({raw})->raw), std::exp(x) * 65536, 0.501);
        }
    }
    EXPECT_FALSE(sim::exponential(sim::Fixed::from_int(33)));
}

} // namespace
} // namespace tactus::test
