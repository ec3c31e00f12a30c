#include "tests/render/stage.h"

#include "render/text/utf8.h"
#include "render/ui/text_field.h"

#include <fstream>
#include <set>

namespace tactus::render {
namespace {

/// One pixel a character: r, g and b in their colours, a blank space, and white for Chinese.
std::shared_ptr<BitmapFont> dot_font() {
    return BitmapFont::from_grid(texture_of({"RGB", " WW"}), {1, 1}, "rgb 中。").value();
}

int inked(const Image& picture) {
    return static_cast<int>(std::ranges::count_if(picture.pixels(), [](Color c) { return c != black; }));
}

TEST(Utf8, GoesBothWaysAndReplacesWhatIsMalformed) {
    EXPECT_EQ(decode_utf8("aé中😀"), U"aé中😀");
    EXPECT_EQ(encode_utf8(U"aé中😀"), "aé中😀");
    for (const char* bad : {"\x80z", "\xE4\xB8z", "\xC0\xAFz", "\xED\xA0\x80z", "\xF4\x90\x80\x80z", "\xFFz"}) {
        EXPECT_EQ(decode_utf8(bad), U"\uFFFDz");
    }
    EXPECT_EQ(decode_utf8("\xE4"), U"\uFFFD");
}

TEST(Text, ThePixelFontNeedsNoFile) {
    Stage stage({8, 10});
    const auto label = stage.scene->add<Label>(pixel_font(), "Hi");
    EXPECT_EQ(label->content_size(), (Vec2{8, 10}));
    EXPECT_EQ(stage.rows(), (Rows{"........", "W...W.W.", "W...W...", "W...W.W.", "WWWWW.W.", "W...W.W.", "W...W.W.",
                                  "W...W.W.", "........", "........"}));
    std::set<Rows> looks;
    for (char letter = ' '; letter <= '~'; ++letter) {
        label->set_text({&letter, 1});
        looks.insert(stage.rows());
    }
    label->set_text("中");
    looks.insert(stage.rows()); // The box for a missing character.
    EXPECT_EQ(looks.size(), 96U);
}

TEST(Text, WrapsAndAligns) {
    Stage stage({4, 4});
    const auto label = stage.scene->add<Label>(dot_font(), "r gg bbbbb\r\nr");
    label->set_wrap_width(4);
    EXPECT_EQ(stage.rows(), (Rows{"R.GG", "BBBB", "B...", "R..."}));
    label->set_text("rr ggg\n\nb");
    label->set_align(Align::right);
    EXPECT_EQ(stage.rows(), (Rows{".RR.", "GGG.", "....", "..B."}));
    label->set_align(Align::center);
    EXPECT_EQ(stage.rows()[3], ".B..");
    EXPECT_EQ(label->content_size(), (Vec2{3, 4}));
}

TEST(Text, ChineseWrapsBetweenCharactersButNotBeforeAFullStop) {
    Stage stage({4, 2});
    stage.scene->add<Label>(dot_font(), "r 中中。")->set_wrap_width(4);
    EXPECT_EQ(stage.rows(), (Rows{"R.W.", "WW.."}));
}

TEST(Text, GlyphsAnimateAndCastShadows) {
    Stage stage({3, 2});
    const auto font = dot_font();
    font->set_glyph(U'*', {{SpriteFrame::of(texture_of({"B"})), SpriteFrame::of(texture_of({"W"}))}}, 1);
    const auto label = stage.scene->add<Label>(font, "r*");
    EXPECT_EQ(stage.rows(), (Rows{"RB.", "..."}));
    stage.director.update(0.1F);
    label->set_shadow(green);
    EXPECT_EQ(stage.rows(), (Rows{"RW.", "..G"}));
}

TEST(Text, BadFontsAreRefused) {
    EXPECT_THAT(BitmapFont::from_grid(texture_of({"RG"}), {1, 1}, "abc").error().message,
                testing::HasSubstr("3 characters, but its image holds 2"));
    EXPECT_FALSE(BitmapFont::from_grid(texture_of({"RG"}), {0, 0}, "a"));
    EXPECT_THAT(truetype_font({1, 2, 3}, 12).error().message, testing::HasSubstr("TrueType"));
}

TEST(Text, TrueTypeIsKernedAndRasterisedAtTheScreensScale) {
    std::ifstream file("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", std::ios::binary);
    ASSERT_TRUE(file) << "install fonts-dejavu-core";
    const FontPtr font = truetype_font({std::istreambuf_iterator<char>(file), {}}, 16).value();
    EXPECT_FLOAT_EQ(Label(font, "A").content_size().x, 16 * 1401.0F / 2048); // The advance in the font's own units.
    EXPECT_LT(Label(font, "AV").content_size().x, font->advance(U'A') + font->advance(U'V') - 0.5F);

    Stage stage({48, 152});
    stage.scene->add<Label>(font, "I")->set_scale(8);
    // A stem of 202/2048 em: twelve or so solid pixels, with a soft edge.
    EXPECT_THAT(stage.rows()[80], testing::MatchesRegex(R"(\.+\?{0,2}W{11,13}\?{0,2}\.+)"));
}

TEST(Text, ChineseComesFromASystemFont) {
    const FontPtr font = default_font();
    ASSERT_NE(font->font_for(U'一'), nullptr) << "install fonts-wqy-microhei";
    EXPECT_EQ(font->font_for(U'A'), font.get());
    EXPECT_EQ(font->font_for(0x10FFFD), nullptr);
    Stage stage({40, 40});
    const auto label = stage.scene->add<Label>(font, "一");
    label->set_scale(4);
    const int one_stroke = inked(stage.picture());
    label->set_text("三");
    EXPECT_GT(one_stroke, 50);
    EXPECT_GT(inked(stage.picture()), 2 * one_stroke);
}

FontPtr noto(const std::string& script) {
    std::ifstream file("/usr/share/fonts/truetype/noto/NotoSans" + script + "-Regular.ttf", std::ios::binary);
    EXPECT_TRUE(file) << "install fonts-noto-core";
    return truetype_font({std::istreambuf_iterator<char>(file), {}}, 20).value();
}

std::vector<std::uint32_t> glyph_ids(Font& font, std::u32string_view text, bool is_right_to_left = false) {
    std::vector<ShapedGlyph> glyphs;
    font.shape({text, 0, text.size(), is_right_to_left}, glyphs);
    std::vector<std::uint32_t> ids(glyphs.size());
    std::ranges::transform(glyphs, ids.begin(), &ShapedGlyph::id);
    return ids;
}

TEST(Text, ArabicLettersJoinAndHindiVowelsMove) {
    const FontPtr arabic = noto("Arabic");
    const std::vector<std::uint32_t> alone = glyph_ids(*arabic, U"م", true);
    const std::vector<std::uint32_t> joined = glyph_ids(*arabic, U"ممم", true);
    ASSERT_EQ(joined.size(), 3U);
    EXPECT_EQ((std::set{alone[0], joined[0], joined[1], joined[2]}).size(), 4U);
    EXPECT_EQ(glyph_ids(*arabic, U"م\u200Cم", true), (std::vector{alone[0], alone[0]}));

    const FontPtr hindi = noto("Devanagari");
    EXPECT_EQ(glyph_ids(*hindi, U"कि").back(), glyph_ids(*hindi, U"क").front()); // The vowel is written first.
    EXPECT_EQ(glyph_ids(*hindi, U"क्ष").size(), 1U);
    EXPECT_EQ(Label(hindi, "कि").glyph_count(), 1U);
}

TEST(Text, RightToLeftIsOrderedLineByLineWithItsNumbersAndCarets) {
    Stage stage({5, 2});
    const FontPtr font = BitmapFont::from_grid(texture_of({"RG ", "BW "}), {1, 1}, "אב 12").value();
    const auto label = stage.scene->add<Label>(font, "אב 12 אבב");
    label->set_wrap_width(5);
    EXPECT_EQ(stage.rows(), (Rows{"BW.GR", "..GGR"}));
    EXPECT_TRUE(label->is_right_to_left());
    EXPECT_EQ(label->caret_at(0), (Vec2{5, 0}));
    EXPECT_EQ(label->caret_at(4), (Vec2{1, 0}));
    EXPECT_EQ(label->caret_at(9), (Vec2{2, 1}));
    EXPECT_EQ(label->character_at({4.2F, 1.5F}), 7U);
    label->set_shown_glyphs(1);
    EXPECT_EQ(stage.rows(), (Rows{"....R", "....."}));
}

TEST(Text, ThaiWrapsBetweenWords) {
    const FontPtr font = noto("Thai");
    Label label(font, "สวัสดีประเทศไทย");
    label.set_wrap_width(Label(font, "สวัสดีประ").content_size().x + 1);
    EXPECT_EQ(label.caret_at(5).y, label.caret_at(0).y);
    EXPECT_EQ(label.caret_at(6), (Vec2{0, label.caret_at(0).y + font->line_height()}));
}

TEST(Text, AFieldScrollsToItsCaretAndHidesASecret) {
    Stage stage({70, 16});
    const auto field = stage.scene->add<TextField>(Theme{pixel_font()}, 42, "ABCDEFGHKMN");
    const Image scrolled = stage.picture();
    field->set_text("GHKMN");
    EXPECT_EQ(stage.picture(), scrolled);
    field->set_secret(true);
    const Image secret = stage.picture();
    field->set_secret(false);
    field->set_text("*****");
    EXPECT_EQ(stage.picture(), secret);
    EXPECT_NE(secret, scrolled);
}

} // namespace
} // namespace tactus::render
