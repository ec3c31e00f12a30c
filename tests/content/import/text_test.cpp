#include "content/text/decimal.h"
#include "content/text/paths.h"
#include "content/text/source_text.h"
#include "content/text/suggest.h"
#include "content/text/toml.h"
#include "tests/content/import/fixtures.h"

#include <sys/stat.h>

#include <random>

namespace tactus::content::fixtures {
namespace {

namespace fs = std::filesystem;
using sim::Fixed;
using ::testing::HasSubstr;
using namespace std::string_literals;

TEST(Decimal, ReadsEveryFormThatEditorsWrite) {
    EXPECT_EQ(parse_fixed("-2.25")->raw, -147456);
    EXPECT_EQ(parse_fixed("+.5")->raw, 32768);
    EXPECT_EQ(parse_fixed("7.")->raw, 7 * 65536);
    EXPECT_EQ(parse_fixed("0.35")->raw, 22938);
    EXPECT_EQ(parse_fixed("1.5E+3")->raw, 1500 * 65536);
    EXPECT_EQ(parse_fixed("625e-4")->raw, 4096);
    EXPECT_EQ(parse_fixed("-1.77636e-15")->raw, 0);
    EXPECT_EQ(parse_fixed("0e999999999999")->raw, 0);
}

TEST(Decimal, RoundsHalvesAwayFromZeroByTheExactDigits) {
    EXPECT_EQ(parse_fixed("0.00000762939453125")->raw, 1);
    EXPECT_EQ(parse_fixed("-0.00000762939453125")->raw, -1);
    // A double cannot tell this from the half above.
    EXPECT_EQ(parse_fixed("0.0000076293945312499999999999999")->raw, 0);
    EXPECT_EQ(parse_fixed("0.99999999")->raw, 65536);
}

TEST(Decimal, RefusesWhatIsNoNumberOrTooLarge) {
    for (const char* text : {"", "-", ".", "1,5", "1e", "1e+-2", "nan", "0x10", " 1", "1.2.3", "1e999999999",
                             "140737488355328", "140737488355327.9999999"}) {
        EXPECT_FALSE(parse_fixed(text)) << text;
    }
    EXPECT_EQ(parse_fixed("140737488355327")->floor(), 140737488355327);
    EXPECT_EQ(parse_integer("+12"), 12);
    EXPECT_FALSE(parse_integer("12.0"));
    EXPECT_FALSE(parse_integer("9223372036854775808"));
}

TEST(Decimal, ReadsBackWhatTheSimulationPrints) {
    std::mt19937_64 random(1);
    for (int i = 0; i < 2000; ++i) {
        const Fixed value = Fixed::from_raw(static_cast<std::int64_t>(random()) >> (1 + i % 60));
        ASSERT_EQ(parse_fixed(to_string(value))->raw, value.raw) << to_string(value);
    }
}

TEST(Suggestions, NameOnlyWhatIsNear) {
    EXPECT_EQ(did_you_mean("wlak", {"run", "walk", "wall"}), "; did you mean 'walk'?");
    EXPECT_EQ(did_you_mean("TICKRATE", {"tick_rate"}), "; did you mean 'tick_rate'?");
    EXPECT_EQ(did_you_mean("ГЕРОИ", {"герой"}), "; did you mean 'герой'?");
    EXPECT_THAT(did_you_mean("caf\u00e9", {"cafe\u0301"}), HasSubstr("accents split from their letters"));
    EXPECT_EQ(did_you_mean("jump", {"run", "walk"}), "");
    EXPECT_EQ(did_you_mean("x", {"y"}), "");
}

TEST(Diagnostics, PointAtTheColumnPastTabsAndWideCharacters) {
    Diagnostics diagnostics;
    diagnostics.error({"a.tac", 3, 5}, "no such thing", "\t英雄 oops");
    diagnostics.warning({"b.png"}, "odd");
    EXPECT_EQ(diagnostics.text(), "a.tac:3:5: no such thing\n    \t英雄 oops\n    \t     ^\nb.png: warning: odd\n");
}

TEST(Diagnostics, KeepUsersTextFromSteeringATerminal) {
    EXPECT_EQ(to_string(Diagnostic{.where = {"a\nb", 1, 1}, .message = "é\x1b[2J\xff"}), "a\\x0ab:1:1: é\\x1b[2J\\xff");
}

TEST(Diagnostics, DropRepeatsAndCountAFlood) {
    Diagnostics diagnostics;
    diagnostics.warning({"a", 1, 1}, "same");
    diagnostics.warning({"a", 1, 1}, "same");
    EXPECT_EQ(diagnostics.warning_count(), 1U);
    for (int line = 2; line <= 1005; ++line) {
        diagnostics.warning({"a", line, 1}, "same");
    }
    diagnostics.error({"a", 1, 1}, "still shown");
    EXPECT_THAT(diagnostics.text(), ::testing::EndsWith("a:1:1: still shown\nand 5 more\n"));
}

TEST(SourceText, IsTheSameHoweverItWasSaved) {
    const std::string text = "a = \"é\"\nb\n";
    const std::string windows = replaced(text, "\n", "\r\n");
    for (const std::string& bytes : {text, "\xef\xbb\xbf" + windows, replaced(text, "\n", "\r"),
                                     "\xff\xfe" + utf16(windows, false), "\xfe\xff" + utf16(text, true)}) {
        Diagnostics diagnostics;
        const std::optional<SourceText> source = decode_text("f", bytes, diagnostics);
        ASSERT_TRUE(source) << diagnostics.text();
        EXPECT_EQ(source->text(), text);
    }
    Diagnostics diagnostics;
    EXPECT_EQ(decode_text("f", "\xff\xfe\x3d\xd8\x00\xde"s, diagnostics)->text(), "😀");
}

TEST(SourceText, GuessesNoEncoding) {
    for (const std::string& bytes : {utf16("ab", false), utf16("ab", true), little_endian({0xfeff, 'a'})}) {
        Diagnostics diagnostics;
        EXPECT_FALSE(decode_text("f", bytes, diagnostics));
        EXPECT_THAT(diagnostics.text(), ::testing::ContainsRegex("f:1:[12]: .*save the file as UTF-8"));
    }
}

TEST(SourceText, RefusesOtherEncodingsAtTheFirstBadByte) {
    for (const std::string& bytes : {"ok\ncaf\xe9"s, "ok\ncaf\0"s, "\xff\xfe" + utf16("ok\ncaf", false) + "\x3d\xd8",
                                     "\xff\xfe" + utf16("ok\ncaf", false) + "e"}) {
        Diagnostics diagnostics;
        EXPECT_FALSE(decode_text("f", bytes, diagnostics));
        EXPECT_THAT(diagnostics.text(), HasSubstr("f:2:4: this is not UTF-8"));
    }
}

TEST(SourceText, FindsEveryPositionBothWays) {
    std::string text;
    std::vector<std::tuple<std::size_t, int, int>> places;
    for (int line = 1; line <= 12; ++line) {
        for (int column = 1; column <= line * 37; ++column) {
            places.emplace_back(text.size(), line, column);
            text += column % 3 == 0 ? "世" : "a";
        }
        text += '\n';
    }
    const SourceText source("f", text);
    for (const auto& [offset, line, column] : places) {
        ASSERT_EQ(source.locate(offset).line, line);
        ASSERT_EQ(source.locate(offset).column, column);
        ASSERT_EQ(source.offset_of(line, column), offset);
    }
    EXPECT_EQ(source.line(1), repeated("aa世", 12) + "a");
    EXPECT_EQ(source.line(99), "");
}

using Files = ImportTest;

TEST_F(Files, AreRefusedWhenLargeAbsentOrNotOrdinary) {
    EXPECT_EQ(os::read_file_contents(folder.write("a", "12345"), 5).value(), "12345");
    EXPECT_THAT(os::read_file(folder.path() / "a", 4).error().message, HasSubstr("a: is 5 bytes long; the limit is 4"));
    EXPECT_THAT(os::read_file(folder.path() / "b", 4).error().message, HasSubstr("No such file"));
    EXPECT_THAT(os::read_file(folder.path(), 4).error().message, HasSubstr("is a folder"));
    ASSERT_EQ(::mkfifo((folder.path() / "pipe").c_str(), 0600), 0);
    EXPECT_THAT(os::read_file(folder.path() / "pipe", 4).error().message, HasSubstr("not an ordinary file"));
}

TEST_F(Files, AreReplacedWholeKeepingLinksAndModes) {
    const fs::path real = folder.write("saves/real", "old");
    fs::permissions(real, fs::perms::owner_read | fs::perms::owner_write);
    fs::create_symlink(real, folder.path() / "link");
    fs::create_hard_link(real, folder.path() / "before");
    ASSERT_TRUE(os::write_file(folder.path() / "link", "new"));

    EXPECT_EQ(os::read_file_contents(real, 9).value(), "new");
    EXPECT_EQ(os::read_file_contents(folder.path() / "before", 9).value(), "old"); // It was never written over.
    EXPECT_EQ(fs::status(real).permissions(), fs::perms::owner_read | fs::perms::owner_write);
    EXPECT_EQ(std::distance(fs::directory_iterator(real.parent_path()), {}), 1);
    EXPECT_THAT(os::write_file(folder.path() / "no/such", "x").error().message, HasSubstr("no/such: cannot write"));
}

class Paths : public ImportTest {
protected:
    std::string find(std::string_view reference) {
        diagnostics = {};
        const fs::path game = folder.path() / "game";
        folder.write("game/levels/a.tmx", "");
        const std::optional<fs::path> found = resolve_path(game / "levels", reference, {"a"}, diagnostics, game);
        return found ? found->lexically_relative(game).string() : "none";
    }
};

TEST_F(Paths, TakeBackslashesSpacesAndAnyScriptQuietly) {
    folder.write("game/my art/地图.png", "");
    EXPECT_EQ(find("..\\my art\\地图.png"), "my art/地图.png");
    EXPECT_EQ(messages(), "");
}

TEST_F(Paths, FindTheOneFileInAnotherCaseWithAWarning) {
    folder.write("game/Art/Été.PNG", "");
    EXPECT_EQ(find("../art/e\xcc\x81te\xcc\x81.png"), "Art/Été.PNG");
    EXPECT_THAT(messages(), HasSubstr("warning:"));

    folder.write("game/art/ÉTÉ.png", "");
    EXPECT_EQ(find("../art/été.png"), "none");
    EXPECT_THAT(messages(), HasSubstr("could mean 'game/Art/Été.PNG' or 'game/art/ÉTÉ.png'"));
}

TEST_F(Paths, FindTheArtistsFileByItsEnding) {
    folder.write("game/art/cave/rock.png", "");
    EXPECT_EQ(find("C:\\Users\\Ana\\Rock.png"), "art/cave/rock.png");
    EXPECT_THAT(messages(), HasSubstr("warning: 'C:\\Users\\Ana\\Rock.png' is a path on another machine"));

    folder.write("game/art/sea/rock.png", "");
    EXPECT_EQ(find("../../../../Users/ana/sea/rock.png"), "art/sea/rock.png");
    EXPECT_EQ(find("/nowhere/rock.png"), "none");
    EXPECT_THAT(messages(), HasSubstr("could mean"));
}

TEST_F(Paths, NeverLeaveTheGameByAnAbsolutePath) {
    const fs::path outside = folder.path() / "tiles.png";
    EXPECT_EQ(find(outside.string()), "none");
    fs::create_symlink(outside, folder.path() / "game/link.png");
    EXPECT_FALSE(is_inside(folder.path() / "game/link.png", folder.path() / "game"));
    EXPECT_FALSE(is_inside(folder.write("game2/a", ""), folder.path() / "game"));
    EXPECT_TRUE(is_inside(folder.path() / "game/levels/a.tmx", folder.path() / "game/"));
}

TEST_F(Paths, SuggestANearName) {
    folder.write("game/levels/forest.png", "");
    EXPECT_EQ(find("forrest.png"), "none");
    EXPECT_EQ(messages(), "a: cannot find the file 'forrest.png'; did you mean 'forest.png'?\n");
}

class Toml : public ImportTest {
protected:
    std::optional<TomlFile> parse(std::string text) { return TomlFile::parse({"t", std::move(text)}, diagnostics); }
};

TEST_F(Toml, ReadsNumbersByTheirDigitsAndTablesInOrder) {
    const auto file = parse("'世' = [1_000.5, 0x10, -2e-1, 0.0000076293945312499999999999]\n[keys]\nz = 1\na = 2\n");
    const std::vector<TomlValue> numbers = file->root()["世"].items();
    EXPECT_EQ(to_string(*numbers[0].fixed()), "1000.5");
    EXPECT_EQ(to_string(*numbers[1].fixed()), "16");
    EXPECT_EQ(to_string(*numbers[2].fixed()), "-0.2");
    EXPECT_EQ(numbers[3].fixed()->raw, 0);
    EXPECT_EQ(file->root()["keys"].entries()[0].first, "z");
    EXPECT_FALSE(file->root()["absent"]["deeper"].integer());
    file->report_unknown_keys();
    EXPECT_EQ(messages(), "");
}

TEST_F(Toml, ReportsEveryProblemInItsPlace) {
    const auto file = parse("rate = 0\nfeed = 'stat'\nspeed = inf\n[view]\nwidth = 'wide'\nhieght = 3\n");
    const TomlValue root = file->root();
    EXPECT_FALSE(root["rate"].integer(1, 240));
    EXPECT_FALSE(root["feed"].choice({"state", "inputs"}));
    EXPECT_FALSE(root["speed"].fixed());
    EXPECT_FALSE(root["view"]["width"].integer());
    EXPECT_FALSE(root["view"]["height"].required());
    file->report_unknown_keys();
    for (const char* expected :
         {"t:1:8: 'rate' is 0; expected 1 to 240\n    rate = 0\n           ^\n",
          "t:2:8: 'feed' cannot be 'stat'; did you mean 'state'?", "t:3:9: 'speed' is out of range",
          "t:5:9: 'view.width' is a string; expected a whole number", "t:4:1: 'view.height' is missing",
          "t:6:1: unknown key 'hieght' in 'view'; did you mean 'height'?"}) {
        EXPECT_THAT(messages(), HasSubstr(expected));
    }
}

TEST_F(Toml, ExplainsAWindowsPathAndRefusesEndlessKeys) {
    EXPECT_FALSE(parse("image = \"art\\hero.png\""));
    EXPECT_THAT(messages(), HasSubstr("write a path with / or in 'single quotes'"));
    EXPECT_FALSE(parse(repeated("'a,'.", 5000) + "a = 1"));
    EXPECT_THAT(messages(), HasSubstr("too many parts"));
    EXPECT_TRUE(parse("a = '''\n" + repeated(".", 200) + "''' # " + repeated(".", 200)));
}

} // namespace
} // namespace tactus::content::fixtures
