#include "tests/content/script/playground.h"

namespace tactus::test {
namespace {

TEST(ScriptAdvice, SaysWhatToWriteForAnotherLanguagesHabit) {
    for (const auto& [code, advice] : std::vector<std::pair<std::string, std::string>>{
             {"$print(\"hi\")", "write 'log'"},
             {"$print \"hi\"", "write 'log'"},
             {"$print n", "write 'log'"},
             {"$console.log(n)", "write 'log'"},
             {"$log(\"hi\")", "no brackets"},
             {"if n > 1 { } $elif n > 0 { }", "write 'else if'"},
             {"if n > 1 { } $elif (n > 0) { }", "write 'else if'"},
             {"if n > 1 $|| n < 0 { }", "write 'or'"},
             {"if $!grounded { }", "write 'not'"},
             {"if n $=== 1 { }", "write '=='"},
             {"if n > 1$:\n", "a block goes between"},
             {"n$++", "write '+= 1'"},
             {"n$--\nn = 2", "write '-= 1'"},
             {"$-- a note of mine", "a comment starts with '#'"},
             {"$/* note */", "a comment starts with '#'"},
             {"if nearest(Main) == $null { }", "write 'none'"},
             {"let on = $True", "write 'true'"},
             {"$this.n = 1", "write 'self'"},
             {"$int i = 0", "'var count = 0'"},
             {"for i in $range(3) { }", "for i in 0..n"},
             {"$sleep(3)", "write 'wait 30'"},
         }) {
        expect_error("object Main { var n = 0\non spawn {\n" + code + "\n} }", advice);
    }
    expect_error("$function twice(n) { return 2 * n }", "write 'fn'");
    expect_error("object Main { $def twice(n) { } }", "write 'fn'");
    expect_error("$class Hero { }", "write 'object'");
    expect_error("object A { }\nobject B $extends A { }", "object Beetle : Enemy");
}

TEST(ScriptAdvice, SaysHowDataIsWritten) {
    for (const auto& [code, advice] : std::vector<std::pair<std::string, std::string>>{
             {"var more: list$<int>", "list[int, 8]"},
             {"for i$, n in bag { }", "0..items.length"},
             {"if 1 $in bag { }", "items.contains(item)"},
             {"let n = bag[1$, 2]", "grid[row][column]"},
             {"let n = bag.$size", "write 'length'"},
             {"let n = Slot().$Count", "did you mean 'count'"},
             {"let slot = Slot ${ count: 2 }", "Slot(count: ...)"},
             {"switch bag[0] { 1 { } $default { } }", "'else { ... }'"},
             {"$match bag { }", "write 'switch'"},
         }) {
        expect_error("struct Slot { count: int }\nfn f(bag: list[int, 4]) {\n" + code + "\n}", advice);
    }
    expect_error("struct Slot { item: int, $var count: int }", "needs no 'var'");
    expect_error("struct Slot { count: int\n$fn use() { } }", "goes outside it");
    expect_error("enum Coin { iron, gold $= 10 }", "go in columns");
    EXPECT_EQ(run("switch Skin.default { default { log \"plain\" } red { } }", "enum Skin { default, red }"),
              Lines{"plain"});
}

TEST(ScriptAdvice, LeavesThoseWordsToAMakerWhoDeclaresThem) {
    EXPECT_EQ(run("var class = 5--2\nclass += 1\nprint(class)", "fn print(null: int) { log \"{null}\" }"), Lines{"8"});
    expect_error("fn delay(n: int) { delay(n +$) }", "expected a value");
}

TEST(ScriptAdvice, BlamesAMissingOperandOnItsOwnLine) {
    for (const char* next : {"const WALK = 1", "\nobject Main { }", "match { }", "world var n = 0", ""}) {
        expect_error(std::string("const RUN = 2.25 +$\n") + next, "expected a value after '+'");
    }
    expect_error("object Main { on spawn {\n  vx = 1 *$\n  vy = 2\n} }", "expected a value after '*'");
    expect_error("const RUN = 2.25 +\n    3 $4", "expected ';' or a new line");
}

TEST(ScriptAdvice, SaysOnceThatAConstantOutsideAnObjectHasNoSheet) {
    expect_error(R"(const MOVES: Action[3] = [$"idle", "walk", "swing"])", "has no sheet; declare it in the object");
}

} // namespace
} // namespace tactus::test
