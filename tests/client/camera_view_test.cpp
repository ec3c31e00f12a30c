#include "tests/client/show.h"

namespace tactus::client {
namespace {

using render::black;
using render::blue;
using render::Color;
using render::green;
using render::Image;
using render::IRect;
using render::IsNear;
using render::red;
using render::Vec2;
using render::white;

constexpr Color grey = Color::rgb(0x404040);

/// A room of 160x90, or `columns` cells of 16x18, with one tile of a colour (1 green, 2 blue) at its left edge.
std::string room(int tile, const std::string& background = "#000000", int columns = 10,
                 const std::string& objects = "") {
    std::string cells = std::to_string(tile);
    for (int cell = 1; cell < columns * 5; ++cell) {
        cells += ",0";
    }
    const std::string size = "width='" + std::to_string(columns) + "' height='5'";
    return "<map orientation='orthogonal' " + size + " tilewidth='16' tileheight='18' backgroundcolor='" + background +
           "'><tileset firstgid='1' name='tiles' tilewidth='16' tileheight='16' tilecount='3' columns='3'>"
           "<image source='tiles.png' width='48' height='16'/></tileset><layer name='art' " +
           size + "><data encoding='csv'>" + cells + "</data></layer><objectgroup name='things'>" + objects +
           "</objectgroup></map>";
}

/// The Swatch's Pawn, starting at (140, 60), with a body and with what `warp` does given.
std::string pawn_script(const std::string& body, const std::string& on_warp) {
    return R"(player var shots = 0
match { on join(newcomer) { control(newcomer, spawn(Pawn, (140, 60))) } }
object Zone {}
object Pawn {
    sheet "sprites/pawn.toml"
    )" + body +
           R"(
    state Walk { tick {
        velocity = stick * 2
        if pressed(fire) { effect("puff", (0, -20)) }
        if pressed(warp) { )" +
           on_warp + R"( }
    } }
})";
}

/// The room `field`, with a grey one, `next`, to its right.
struct Rooms : Show {
    explicit Rooms(const std::string& more, const std::string& body = "", const std::string& on_warp = "",
                   const std::string& field = room(1), std::uint16_t players = 1)
        : Show(more, {160, 90}, players, false,
               {{"levels/field.tmx", field},
                {"levels/next.tmx", room(2, "#404040")},
                {"levels/both.world", R"({"maps":[{"fileName":"field.tmx"},{"fileName":"next.tmx","x":160}]})"},
                {"scripts/pawn.tac", pawn_script(body, on_warp)}}) {}

    void warp(std::uint16_t seat = 0) { tick({.buttons = Swatch::warp}, 1, seat); }
    Vec2 center() const { return presenter->camera_view().area().center(); }
};

TEST(Levels, TheViewSlidesIntoANeighbourAndKeepsTheOneLeft) {
    Rooms show("");
    const Scenery* first = &show.presenter->camera_view().scenery();
    show.tick(move_right, 10);
    ASSERT_EQ(show.presenter->camera_view().level(), 1);
    EXPECT_EQ(where(show.picture(), green), (IRect{0, 2, 16, 16}));
    show.tick({}, 10);
    Image picture = show.picture();
    EXPECT_EQ(where(picture, grey), (IRect{80, 0, 80, 90}));
    EXPECT_EQ(where(picture, blue), (IRect{80, 2, 16, 16}));
    EXPECT_EQ(where(picture, white), (IRect{76, 52, 4, 8}));
    EXPECT_EQ(where(picture, red), (IRect{80, 52, 4, 8}));
    show.tick({}, 10);
    EXPECT_EQ(where(show.picture(), black), IRect{});

    show.tick(move_left, 25);
    EXPECT_EQ(&show.presenter->camera_view().scenery(), first);
    EXPECT_EQ(where(show.picture(), grey), IRect{});
}

TEST(Levels, ADoorFadesThroughBlack) {
    const std::string door = "travel(Level.next, (100, 40))";
    Rooms fading("", "", door);
    fading.warp();
    fading.tick({}, 3);
    EXPECT_THAT(fading.picture().at(8, 8), render::LooksLike(Color::rgb(0x009200)));
    fading.tick({}, 4);
    EXPECT_THAT(fading.picture().at(8, 8), render::LooksLike(black));
    fading.tick({}, 13);
    EXPECT_EQ(where(fading.picture(), red), (IRect{100, 32, 4, 8}));
}

TEST(Levels, ACutShowsTheNewLevelAtOnceWithNothingBlended) {
    Rooms show("camera.transition = 'cut'", "", "travel(Level.next, (100, 40))");
    show.warp();
    EXPECT_EQ(where(show.picture(0.5F), red), (IRect{100, 32, 4, 8}));
}

TEST(Levels, EachPlayerSeesOnlyTheirOwn) {
    Rooms show("camera.transition = 'cut'", "", "travel(Level.next, (100, 40))", room(1), 2);
    show.warp(1);
    EXPECT_EQ(where(show.picture(), grey), (IRect{81, 0, 79, 90}));
    show.seats = {0};
    show.tick({.buttons = Swatch::fire}, 1, 1);
    const Image picture = show.picture();
    EXPECT_EQ(where(picture, red), (IRect{140, 52, 4, 8}));
    EXPECT_EQ(where(picture, Swatch::pink), IRect{});
}

TEST(Levels, APlayerWithNoAvatarStaysWhereItWas) {
    Rooms show("camera.transition = 'cut'", "on arrive(from) { destroy(self) }", "travel(Level.next, (100, 40))");
    show.warp();
    show.tick({}, 2);
    ASSERT_EQ(show.view().avatar_of(0), nullptr);
    EXPECT_EQ(show.picture().at(80, 45), grey);
}

TEST(Wrapping, ALevelThatFitsShowsAnObjectOnBothSidesOfTheSeam) {
    Rooms show("world.wrap = 'x'");
    show.tick(move_right, 10);
    const Image picture = show.picture(0.5F);
    EXPECT_EQ(where(picture, white), (IRect{156, 52, 4, 8}));
    EXPECT_EQ(where(picture, red), (IRect{0, 52, 4, 8}));
}

TEST(Wrapping, TheCameraRunsOnAcrossTheSeamOfALargerLevel) {
    Rooms show("world.wrap = 'x'", "", "", room(1, "#000000", 15));
    show.tick(move_right, 48);
    EXPECT_EQ(where(show.picture(), green), (IRect{84, 2, 16, 16}));
    show.tick(move_right, 3);
    show.tick({.buttons = Swatch::fire});
    const Image picture = show.picture();
    EXPECT_EQ(where(picture, green), (IRect{78, 2, 16, 16}));
    EXPECT_EQ(where(picture, red), (IRect{80, 52, 4, 8}));
    EXPECT_EQ(where(picture, Swatch::pink), (IRect{78, 38, 4, 4}));
    EXPECT_THAT(show.presenter->camera_view().window_to_level({80, 45}), IsNear(Vec2{2, 45}));
}

TEST(Height, LiftsTheSpriteAndItsNameplateButNotTheShadowOrTheCamera) {
    Rooms show(R"(camera.stays_in_level = false
draw = { shadow_color = "#00f", shadows.Pawn = [12, 4] }
nameplates = [{ type = "Pawn", bar = "Pawn.z", max = 1, size = [8, 2], color = "#404040" }]
)",
               "body { lane 4, gravity 0 }", "z = 20");
    EXPECT_EQ(where(show.picture(), blue), (IRect{74, 48, 12, 3})); // The Pawn stands on its top row.
    show.warp();
    EXPECT_EQ(where(show.picture(0.5F), red), (IRect{80, 31, 4, 8}));
    const Image picture = show.picture();
    EXPECT_EQ(where(picture, red), (IRect{80, 21, 4, 8}));
    EXPECT_EQ(where(picture, grey), (IRect{76, 19, 8, 2}));
    EXPECT_EQ(where(picture, blue), (IRect{75, 47, 10, 4}));
}

TEST(Height, SortsByTheGroundAndCanGoWithoutShadows) {
    Rooms show("draw = { shadow_color = '#00f', shadows.Pawn = false }", "body { height 8, gravity 0 }", "z = 6",
               room(1), 2);
    show.tick({.axes = {127, 127, 0, 0}}, 2);
    show.tick({.buttons = Swatch::warp});
    const Image picture = show.picture();
    // The older Pawn is higher on the screen, but nearer: its white side lies over the newer one's red.
    EXPECT_EQ(picture.at(142, 54), white);
    EXPECT_EQ(where(picture, blue), IRect{});
}

TEST(Sprites, SwapPalettesAndTurn) {
    Rooms show("palettes.cold = { '#f00' = '#00f' }", "", "palette = \"cold\"\nrotation = 90");
    show.warp();
    const Image picture = show.picture();
    EXPECT_EQ(where(picture, white), (IRect{140, 56, 8, 4}));
    EXPECT_EQ(where(picture, blue), (IRect{140, 60, 8, 4}));
    EXPECT_EQ(where(picture, red), IRect{});
}

TEST(Sprites, FlashForAWhileUnlessCancelled) {
    Rooms show("draw.flash_color = '#00f'", "", "flash(3)");
    show.warp();
    show.tick({}, 2);
    EXPECT_EQ(where(show.picture(), blue), (IRect{136, 52, 8, 8}));
    show.tick({});
    EXPECT_EQ(where(show.picture(), blue), IRect{});
    show.warp();
    show.presenter->show(show.view(), show.seats, {.cancelled = {show.world.report.events.at(0).id}});
    EXPECT_EQ(where(show.picture(), blue), IRect{});
}

TEST(GroupCamera, ZoomsOutWithinItsLimitAndThenKeepsToTheLocalPlayer) {
    Rooms show("camera = { group = 'avatars', margin = [16, 16], zoom = [0.5, 1], stays_in_level = false }", "", "",
               room(1, "#000000", 60), 2);
    show.seats = {0};
    const auto width = [&] { return show.presenter->camera_view().area().width; };
    show.tick(move_left, 20, 1);
    EXPECT_THAT(show.center(), IsNear(Vec2{120, 56}));
    EXPECT_EQ(width(), 160);
    show.tick(move_left, 80, 1);
    EXPECT_NEAR(width(), 240, 0.01);
    EXPECT_EQ(where(show.picture(), red).width, 136);
    show.tick(move_left, 200, 1);
    EXPECT_EQ(width(), 320);
    EXPECT_THAT(show.center(), IsNear(Vec2{140 + 16 - 160, 56}));
}

TEST(RegionCamera, StaysInTheTargetsRegionAndGlidesToTheNext) {
    Rooms show("camera.region = 'Zone'", "", "teleport((210, 60))",
               room(1, "#000000", 40,
                    "<object id='1' type='Zone' x='0' y='0' width='200' height='90'/>"
                    "<object id='2' type='Zone' x='200' y='0' width='100' height='90'/>"));
    EXPECT_THAT(show.center(), IsNear(Vec2{120, 45}));
    show.warp();
    show.tick({}, 10);
    EXPECT_THAT(show.center(), IsNear(Vec2{185, 45}));
    show.tick({}, 10);
    EXPECT_THAT(show.center(), IsNear(Vec2{250, 45}));
}

} // namespace
} // namespace tactus::client
