#include "tests/client/show.h"

namespace tactus::client {
namespace {

using render::Color;
using render::Image;
using render::IRect;
using testing::ElementsAre;

constexpr Color cyan = Color::rgb(0x00FFFF);
constexpr Color mid_grey = Color::rgb(0x808080);
constexpr Color navy = Color::rgb(0x000080);

/// Those of all widgets on show, in order.
std::vector<std::string> hud_texts(const render::Node& node) {
    std::vector<std::string> texts;
    for (const render::NodePtr& child : node.children()) {
        const auto* element = dynamic_cast<const Element*>(child.get());
        if (element != nullptr && element->visible() && !element->text().empty()) {
            texts.emplace_back(element->text());
        }
        std::ranges::copy(hud_texts(*child), std::back_inserter(texts));
    }
    return texts;
}

TEST(Widgets, RowsColumnsAndGridsShareOutTheirRoom) {
    Show show(R"(hud = [
    { size = [100, 20], padding = [4, 2], gap = 3, row = [
        { size = [10, 6], background = "#0ff" },
        { width = "fill", background = "#808080" },
        { size = 5, anchor = "bottom" },
    ] },
    { anchor = "bottom_right", columns = 3, gap = 2, grid = [
        { each = "i in 0..5", size = [6, 4], cases = [{ when = "i == 4", background = "#000080" }] },
    ] },
])");
    const Image picture = show.picture();
    EXPECT_EQ(where(picture, cyan), (IRect{4, 7, 10, 6}));
    EXPECT_EQ(where(picture, mid_grey), (IRect{17, 2, 71, 16}));
    EXPECT_EQ(where(picture, navy), (IRect{146, 86, 6, 4}));
}

TEST(Widgets, TextWrapsToItsColumnAndPushesDownWhatFollows) {
    Show show(
        R"(hud = [{ width = 42, column = [{ text = "一二三四五，六七八九" }, { height = 1, background = "#0ff" }] }])");
    EXPECT_EQ(where(show.picture(), cyan), (IRect{0, 36, 42, 1}));
}

TEST(Widgets, ASkinKeepsItsCornersAndRepeatsItsMiddle) {
    Show show(R"(hud = [{ size = [14, 5], skin = { sheet = "sprites/pawn.toml", border = 2 } }])");
    const Image picture = show.picture();
    std::string row;
    for (int x = 0; x < 15; ++x) {
        row += picture.at(x, 4) == render::white ? 'w' : picture.at(x, 4) == render::red ? 'r' : '.';
    }
    EXPECT_EQ(row, "wwwwrrwwrrwwrr.");
}

TEST(Widgets, ABarLeavesATrailThatCatchesUp) {
    Show show(
        R"(hud = [{ bar = "4 - player.shots", max = 4, size = [40, 2], direction = "left", color = "#0ff", trail = "#808080" }])");
    show.tick({.buttons = Swatch::fire});
    EXPECT_EQ(where(show.picture(), cyan), (IRect{10, 0, 30, 2}));
    EXPECT_EQ(where(show.picture(), mid_grey), (IRect{0, 0, 10, 2}));
    show.tick({}, 60);
    EXPECT_EQ(where(show.picture(), mid_grey), IRect{});
}

TEST(Widgets, ACrosshairIsWhereThePlayerAimsOrElseAtTheirMouse) {
    Show show("camera.stays_in_level = false\nhud = [{ anchor = 'pointer', size = 4, background = '#0ff' }]");
    EXPECT_EQ(where(show.picture(), cyan), IRect{});
    show.tick({.aim_x = 340, .aim_y = 146});
    EXPECT_EQ(where(show.picture(), cyan), (IRect{98, 33, 4, 4}));
    show.presenter->context()->local_seats = {0};
    show.presenter->context()->mouse = render::Vec2{20, 30};
    EXPECT_EQ(where(show.picture(), cyan), (IRect{18, 28, 4, 4}));
}

TEST(Widgets, AGamesOwnFontIsAsWideAsItsInk) {
    Show show(R"(fonts.default = { image = "sprites/pawn.png", cell = [4, 8], characters = "AB" }
hud = [{ text = "Ab A", outline = false, offset = [0, -1] }])");
    const Image picture = show.picture();
    EXPECT_THAT(
        (std::array{picture.at(3, 0), picture.at(4, 0), picture.at(5, 0), picture.at(11, 0), picture.at(12, 7)}),
        ElementsAre(render::white, render::black, render::red, render::black, render::white));
}

TEST(Values, AreWorkedOutAsScriptsWouldAndHideWhatIsNotThere) {
    Show show(R"toml(hud = [
    { text = "{1 + 2 * 3 - 7 / 2} {-7 % 4} {1 / player.shots} {Pawn.share * 4 + 1} {player.shots:03} {count(Pawn)} {{}}" },
    { text = "both", when = "not player.shots > 0 and (first(Marker).x == 0 or false)" },
    { text = "{Marker.x}" },
    { text = "never", when = "not Marker.x" },
    { text = "either", when = "Marker.x > 0 or Pawn.state == Walk" },
    { column = [{ each = "rank, p in players", sort_by = "p.shots", limit = 2, text = "{rank + 1}. {p} {p.Pawn.x}" }] },
])toml",
              {160, 90}, 3);
    show.seats = {0};
    show.tick({.buttons = Swatch::fire}, 1, 2);
    EXPECT_THAT(hud_texts(*show.presenter),
                ElementsAre("4 -3 0 1.5 000 3 {}", "both", "either", "1. Player 3 320", "2. Player 1 320"));
}

TEST(Widgets, RepeatsWithinRepeatsAreCutShort) {
    Show show(R"(hud = [{ row = [{ each = "a in 0..999999", row = [{ each = "b in 0..30", row = [
        { each = "c in 0..30", row = [{ each = "d in 0..30", size = 1 }] }] }] }] }])");
    const std::function<std::size_t(const render::Node&)> count = [&](const render::Node& node) {
        std::size_t all = dynamic_cast<const Element*>(&node) != nullptr ? 1 : 0;
        for (const render::NodePtr& child : node.children()) {
            all += count(*child);
        }
        return all;
    };
    EXPECT_EQ(count(*show.presenter), WidgetPass{}.widgets_left + 1);
}

} // namespace
} // namespace tactus::client
