#include "tests/content/script/playground.h"

#include <algorithm>

namespace tactus::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string items = R"(
    enum Item { potion, key, bomb }
    struct Slot { item: Item, count: int = 1 }
)";

TEST(Structs, AreValuesWithDefaults) {
    EXPECT_THAT(run(R"(
        var a = Slot(item: key)
        var b = a
        b.count += 4
        var kit: Kit
        kit.slots[count - 1] = more(b)
        kit.at.y = 2.5
        log "{a.item} {a.count} {b.count} {a == b} {a == Slot(key, 1)}"
        log "{kit.slots[0].count} {kit.slots[1].count} {kit.at} {FIRST.count} {a.more().more.count}"
        log "{a} {kit.slots}")",
                    items + R"(
        struct Kit { slots: Slot[2]; at: vec }
        const FIRST = Slot(bomb, 9)
        world var count = 2
        fn more(slot: Slot) -> Slot { slot.count += 1; return slot })"),
                ElementsAre("key 1 5 false true", "1 6 (0, 2.5) 9 3",
                            "Slot(item: key, count: 1) [Slot(item: potion, count: 1), Slot(item: key, count: 6)]"));
}

TEST(Structs, ExplainTheirMistakes) {
    expect_error("struct A { next: $A }", "would hold itself");
    expect_error("struct $A { }", "at least one field");
    expect_error("struct A { n: int, $n: int }", "already a field");
    expect_error("struct A { count: int }\nconst B = A().$cuont", "did you mean 'count'");
    expect_error("struct A { n: int }\nfn f(a: A) { let b = a; $b.n = 1 }", "only what is declared with 'var'");
    expect_error("struct A { who: Object }\nsaved world var $a: A", "cannot be saved");
    expect_error("world var a: int[$1000][1000]", "the most is 131072");
}

TEST(Enums, HaveConstantColumns) {
    const std::string weapons = R"(
        enum Weapon(damage: int, reach: fixed = 8, next: Weapon = axe, way: vec = (1, 0)) {
            wand(10, 80), axe(2 * BASE, 24.5, wand, way: (0, -1))
            fist(1)
        }
        const BASE = 10
        const BEST = Weapon.axe.damage
        world var uses: int[Weapon])";
    EXPECT_THAT(run(R"(
        for w in Weapon { log "{w} {w.damage} {w.reach} {w.next.damage} {w.way.y}" }
        var n = 2
        uses[axe] = 3
        log "{BEST} {Weapon(n)} {int(Weapon.axe)} {Weapon.length} {uses[Weapon(1)]}"
        log "{Weapon(n + 1)}")",
                    weapons),
                ElementsAre("wand 10 80 20 0", "axe 20 24.5 10 -1", "fist 1 8 20 0", "20 fist 1 3 3",
                            HasSubstr("index 3 is outside 0 to 2")));
    expect_error("enum W(damage: int) { a(1), $b }", "needs its 'damage'");
    expect_error("enum W(damage: int) { a(1), b(W.a.$damage) }", "depend on themselves");
    expect_error("enum W { a }\nconst B = W($1)", "has members 0 to 0");
}

TEST(Enums, ComeFromATable) {
    const std::string script = R"(
        enum Item { potion, key }
        enum Foe(health: int, pace: fixed, flies: bool = false, drops: Item, title: string[8], size: vec = (8, 8)) from "data/foes.csv"
        object Main { on spawn { for f in Foe { log "{f} {f.health} {f.pace} {f.flies} {f.drops} {f.title} {f.size}" } } })";
    const auto with = [&](const std::string& rows) {
        return Playground({{"main.tac", script}, {"data/foes.csv", "name,Health,pace,flies,drops,title,size\n" + rows}},
                          {"@"})
            .logs();
    };
    EXPECT_THAT(with("bat,6,0.5,TRUE,key,\"Bat, {a}\",\"(4, 2)\"\nogre,120,2,,potion,,\n"),
                ElementsAre("bat 6 0.5 true key Bat, {a} (4, 2)", "ogre 120 2 false potion  (8, 8)"));
    EXPECT_THAT(with("bat,6,1,,kye,,\n"), ElementsAre(testing::AllOf(HasSubstr("2:10: "), HasSubstr("'key'"))));
    EXPECT_THAT(with("big bat,6,1,,key,,\n"), ElementsAre(HasSubstr("cannot name a member")));
    EXPECT_THAT(with("bat,lots,1,,key,,\n"), ElementsAre(HasSubstr("2:5: ")));
    EXPECT_THAT(with("bat,6,1,,key,,\nbat,6,1,,key,,\n"),
                ElementsAre(HasSubstr("already declared at data/foes.csv:2")));
}

TEST(Enums, AMissingTableIsOneError) {
    EXPECT_THAT(run("for f in Foe { log \"{f.health}\" }; var f: Foe = bat; seen[bat] = Foe.ogre.health",
                    "enum Foe(health: int) from \"foes.csv\"\nworld var seen: int[Foe]"),
                ElementsAre(HasSubstr("no file foes.csv")));
}

TEST(Enums, NameActions) {
    Playground game(R"(
        enum Pose(art: Action) { walk("swing"), idle("wall_slide") }
        object Main {
            sheet "sprites/hero.json"
            var pose = Pose.walk
            on spawn { play(pose); log "{action}"; play(pose.art); log "{action}"; play(Pose.idle); log "{action}" }
        })");
    EXPECT_THAT(game.logs(), ElementsAre("walk", "swing", "idle"));
    expect_error("enum P { walk, fly }\nobject A { sheet \"sprites/hero.json\"\nfn f(p: P) { play($p) } }",
                 "no action 'fly'");
}

TEST(Tables, AreStoredOnce) {
    std::string script = "const T = [";
    for (int i = 0; i < 4096; ++i) {
        script += std::to_string(i * 3) + ",";
    }
    Playground game(script +
                    "]\nobject Main { var i = 5\non spawn { log \"{T[i]} {T[i + 1]} {T[2 * i]} {T[4090 + i]}\" } }");
    EXPECT_THAT(game.logs(), ElementsAre("15 18 30 12285"));
    EXPECT_EQ(game.game.program.constants.size(), 4096U);
    EXPECT_LT(game.game.program.functions[0].code.size(), 30U);
}

// Each runs with a list that fits in registers and one that does not, in every place that one can be.
TEST(Lists, WorkAlikeEverywhere) {
    for (const std::string room : {"3", "40"}) {
        for (const std::string bag : {"mine", "own", "all", "p.bag", "other.own", "rows[row]"}) {
            std::string script = items + R"(
                world var all: list[Slot, N]
                player var bag: list[Slot, N]
                object Box { var own: list[Slot, N] }
                fn total(slots: list[Slot, 50]) -> int { var sum = 0; for s in slots { sum = sum * 10 + s.count }; return sum }
                match {
                    var own: list[Slot, N]
                    var rows: list[Slot, N][2]
                    on join(p) {
                        let other = spawn(Box, (0, 0))
                        var row = 1
                        var mine: list[Slot, N]
                        BAG.push(Slot(key, 2)); BAG.push(Slot(bomb, 3)); BAG.insert(0, Slot(key, 1))
                        BAG[row].count += 5
                        log "{total(BAG)} {BAG.length} {BAG.contains(Slot(bomb, 3))} {BAG.index_of(Slot(bomb, 4))}"
                        BAG.sort(by: item, descending: true)
                        log "{total(BAG)}"
                        BAG.sort(by: -it.count)
                        log "{total(BAG)} {BAG.length + BAG.remove(0).count} {BAG.pop().count} {BAG == [Slot(bomb, 3)]}"
                        BAG.clear()
                        log "{BAG == []}"
                        log "{BAG[0].count}"
                    }
                })";
            for (const auto& [from, to] :
                 {std::pair<std::string, std::string>{"BAG", bag}, {", N]", ", " + room + "]"}}) {
                for (std::size_t at = script.find(from); at != std::string::npos; at = script.find(from, at)) {
                    script.replace(at, from.size(), to);
                }
            }
            Playground game(script);
            game.join();
            EXPECT_THAT(game.logs(), ElementsAre("173 3 true -1", "317", "731 10 1 true", "true",
                                                 HasSubstr("index 0 is outside an empty list")))
                << bag << room;
        }
    }
}

TEST(Lists, FaultPastTheirEnds) {
    EXPECT_THAT(run("var l: list[int, 2] = [1, 2]; l.push(3)"), ElementsAre(HasSubstr("full: it has room for 2")));
    EXPECT_THAT(run("var l: list[int, 2]; l.pop()"), ElementsAre(HasSubstr("nothing to pop")));
    EXPECT_THAT(run("var l: list[int, 4] = [1]; l.insert(2, 0)"), ElementsAre(HasSubstr("index 2 is outside 0 to 1")));
    EXPECT_THAT(run("var l: list[int, 4] = [1]; l.remove(-1)"), ElementsAre(HasSubstr("index -1 is outside 0 to 0")));
    EXPECT_THAT(run("var l: list[int, 4] = [1, 2]; l[1] = l.pop()"),
                ElementsAre(HasSubstr("index 1 is outside 0 to 0")));
    expect_error("const L: list[int, 2] = $[1, 2, 3]", "no room for 3");
    expect_error("fn f(l: list[int, 2]) { $l.length = 0 }", "push, pop");
    expect_error("fn f() { var a = [1, 2]; a.$push(1) }", "declare it list[int, 2]");
    expect_error("world var l: list[int, 2]\nobject A { allow hit { $l.push(1); return true } }", "changes the world");
    expect_error("fn f(l: list[vec, 2]) { l.$sort() }", "has no order");
}

TEST(Lists, FindAHandleWhoseObjectIsGoneAsNone) {
    EXPECT_THAT(play(R"(
        object Bat { }
        object Main {
            var flock: list[Bat, 12]
            state Watch { run {
                for i in 0..3 { flock.push(spawn(Bat, (i, 0))) }
                log "{flock.contains(none)}"
                destroy(flock[1])
                wait 2
                log "{flock.contains(none)} {flock.index_of(none)} {flock.index_of(flock[2])}"
            } }
        })",
                     3),
                ElementsAre("false", "true 1 2"));
}

TEST(Lists, CanChangeInTheirOwnLoops) {
    EXPECT_THAT(run(R"(
        var l: list[int, 20] = [1, 2, 3, 4, 5, 6]
        for i in 0..l.length backwards { if l[i] % 2 == 0 { l.remove(i) } }
        l.insert(0, l[2])
        for n in l { if n == 3 { l.push(9) } }
        log "{l}"
        for n in l backwards { log "{n}"; l.clear() })"),
                ElementsAre("[5, 1, 3, 5, 9]", "9"));
}

TEST(Lists, AreReadInTheOrderWritten) {
    EXPECT_THAT(run(R"(
        var l: list[int, 4] = [1, 2, 3, 4]
        let other = spawn(Other, (0, 0))
        log "{other.sum(l.length, l.pop())} {other.size(l, l.pop())} {l == shorter(l, l.pop())} {l.length * (l.pop(), 0)}")",
                    R"(fn shorter(l: list[int, 4], unused: int) -> list[int, 4] { return l }
        object Other {
            fn sum(a: int, b: int) -> int { return a + b }
            fn size(l: list[int, 4], unused: int) -> int { return l.length }
        })"),
                ElementsAre("8 3 true (1, 0)"));
}

TEST(LargeValues, AGridOfBoolsIsPacked) {
    Playground game(R"(
        world var rock: bool[256][256]
        fn flipped(grid: bool[256][256], x: int) -> bool[256][256] { grid[x][x] = not grid[x][x]; return grid }
        fn count_in(row: bool[256]) -> int { var n = 0; for set in row { n += int(set) }; return n }
        object Main { on spawn {
            var next: bool[256][256]
            for i in 0..256 step 3 { next[200][i] = true }
            next[200][63] = false
            rock = flipped(next, 255)
            var yes = true
            let few = [yes, false, not yes, yes]
            log "{count_in(rock[200])} {rock[255][255]} {next[255][255]} {rock == next} {flipped(rock, 255) == next} {few}"
            log "{rock[0][count_in(rock[255]) + 255]}"
        } })");
    EXPECT_THAT(game.logs(), ElementsAre("85 true false false true [true, false, false, true]",
                                         HasSubstr("index 256 is outside 0 to 255")));
    EXPECT_EQ(game.game.world_cells.size(), 1024U);
}

TEST(LargeValues, ArePassedWithoutACopyUnlessTheyCouldChange) {
    Playground game(R"(
        world var big: int[300]
        fn first(a: int[300]) -> int { return a[0] }
        fn bump() -> int { big[0] += 1; return 0 }
        fn first_after_bump(a: int[300]) -> int { bump(); return a[0] }
        fn first_of(a: int[300], unused: int) -> int { return a[0] }
        fn reads() -> int { return first(big) }
        object Main { var copy: int[300]
            fn sum(a: int[300]) -> int { copy[0] = 50; return a[0] + copy[0] }
            on spawn {
                big[299] = 7
                copy = big
                log "{reads()} {first_after_bump(big)} {first_of(big, bump())} {big[0]} {copy[299]} {nearest_self().sum(copy)}"
            }
            fn nearest_self() -> Main { return self }
        })");
    EXPECT_THAT(game.logs(), ElementsAre("0 0 1 2 7 50"));
    const auto reads = std::ranges::find(game.game.program.functions, "reads", &sim::Function::name);
    EXPECT_EQ(std::ranges::count(reads->code, sim::Op::copy, &sim::Instruction::op), 0);
}

TEST(LargeValues, EachCallHasItsOwnLocals) {
    std::string many;
    for (int i = 0; i < 400; ++i) {
        many += "var v" + std::to_string(i) + " = deep(0) + " + std::to_string(i) + "\n";
    }
    EXPECT_THAT(run(many + "v399 += v200; log \"{v399} {deep(5)} {[[1, v1], [v2, 4]][v1]}\"",
                    "fn deep(n: int) -> int { var a: int[500]; a[n] = n; return if n == 0 then 0 else deep(n - 1) + "
                    "a[n] + a[n - 1] }"),
                ElementsAre("599 15 [2, 4]"));
}

TEST(LargeValues, GoInMessagesAndCommands) {
    Playground game(items + R"(
        message Give(name: string[20], slots: list[Slot, 8], bonus: int)
        command Rename(name: string[16], slot: Slot)
        object Base { on Give(name, slots, bonus) { log "{name} {slots.length} {slots[1].count} {bonus}" } }
        object Main : Base {
            on spawn { var slots: list[Slot, 8] = [Slot(), Slot(key, 5)]; send Give("Zoë", slots, 3); slots.clear() }
            on Give(name, slots, bonus) { slots.push(Slot()); bonus += 1; super() }
        }
        match { on Rename(p, name, slot) { log "{p} {name} {slot.item}" } })");
    game.join();
    const auto rename = [&](sim::Cell name, sim::Cell item) {
        game.step(1, {{.kind = sim::Input::Kind::command, .cells = {name, 0, 0, 0, 0, 0, 0, 0, item, 1}}});
    };
    rename('A' | 'l' << 8, 2);
    rename('A' | '\n' << 8, 2);
    rename('A' | 0xC3 << 8, 2);
    rename('A' | 'l' << 16, 2);
    rename('A', 3);
    EXPECT_THAT(game.logs(), ElementsAre("Zoë 3 5 4", "player 1 Al bomb"));
}

TEST(Strings, AreBuiltComparedAndCutAtWholeCharacters) {
    EXPECT_THAT(run(R"(
        var n = 12
        var short: string[4] = "{who}{n}"
        let whole = "{who} has {n} of {Item.key}"
        log "{short} {short.length} {whole} {whole.length}"
        short = "🙂🙂{short}"
        log "{short} {who == "Иль"} {who != short} {who < whole} {short < who} {"\{x}" == braces}"
        var names: list[string[6], 4] = ["pear", "apples", "Zoo", "app"]
        names.sort()
        var wanted: string[9] = "applesauc"
        log "{names} {names.contains(wanted)} {names.index_of("pear")}"
        switch who { "Bob" { log "Bob" } "Иль" { log "found" } else { } })",
                    items + "world var who: string[12] = \"Иль\"\nconst braces: string[3] = \"\\{x}\""),
                ElementsAre("Иль1 4 Иль has 12 of key 17", "🙂🙂Ил true true true false true",
                            R"(["Zoo", "app", "apples", "pear"] false 3)", "found"));
    expect_error("world var s: string[2] = $\"abc\"", "no room for these 3");
    expect_error("world var s: $string", "string[16]");
    expect_error("world var s: string[9] = $\"a{b\"", "write \\{");
}

} // namespace
} // namespace tactus::test
