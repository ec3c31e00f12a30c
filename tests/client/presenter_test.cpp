#include "client/maker/map_picture.h"
#include "client/present/widgets/format_text.h"
#include "client/present/widgets/scoreboard.h"
#include "content/load/map_art.h"
#include "os/files.h"
#include "tests/client/show.h"

#include <cstdlib>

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
using testing::ElementsAre;

const std::string still_camera = "camera = { stays_in_level = false, dead_zone = [140, 80] }\n";

TEST(Presenter, DrawsLayersAroundObjectsWithParallax) {
    Show show;
    Image picture = show.picture();
    EXPECT_EQ(where(picture, white), (IRect{76, 41, 4, 8}));
    EXPECT_EQ(where(picture, red), (IRect{80, 41, 4, 8}));
    EXPECT_EQ(where(picture, green), (IRect{0, 49, 160, 16}));
    EXPECT_EQ(where(picture, Swatch::yellow), (IRect{112, 33, 16, 16}));
    EXPECT_EQ(where(picture, blue), (IRect{80, 17, 16, 16}));

    show.tick(move_right, 16);
    picture = show.picture();
    EXPECT_EQ(where(picture, Swatch::yellow), (IRect{80, 33, 16, 16}));
    EXPECT_EQ(where(picture, blue), (IRect{64, 17, 16, 16}));
    EXPECT_EQ(where(picture, red), IRect{});
    EXPECT_EQ(where(picture, white), (IRect{76, 41, 4, 8}));
}

TEST(Presenter, ScalesByWholePixelsOrToFit) {
    Show show("camera.stays_in_level = false", {400, 200});
    EXPECT_EQ(where(show.picture(), green), (IRect{40, 10 + 98, 320, 32}));
    show.platform->resize({400, 225});
    show.director.update(0);
    show.presenter->scale_mode = render::ScaleMode::fit;
    // It is 40 high, from the middle of a row of the screen, which is then a blend.
    EXPECT_EQ(where(show.picture(), green).size(), (render::IVec2{400, 39}));
}

TEST(Presenter, BlendsBetweenTicksInScreenPixelsButNotAcrossATeleport) {
    Show show(still_camera, {640, 360});
    show.tick(move_left);
    EXPECT_EQ(where(show.picture(0), red).x, 76 * 4);
    EXPECT_EQ(where(show.picture(0.125F), red).x, 76 * 4 - 1);
    EXPECT_EQ(where(show.picture(1), red).x, 74 * 4);
    show.tick(move_left, 9);
    show.tick({.buttons = Swatch::warp});
    EXPECT_EQ(where(show.picture(0.125F), red).x, 96 * 4);
}

TEST(Presenter, HidesAndFlashesObjects) {
    Show show;
    show.tick({.buttons = Swatch::vanish});
    EXPECT_EQ(show.picture().at(81, 44), black);
    show.tick({.buttons = Swatch::shield});
    const auto solid_ticks = [&] {
        int count = 0;
        for (int tick = 0; tick < 10; ++tick) {
            show.tick({});
            count += show.picture().at(81, 44) == red ? 1 : 0;
        }
        return count;
    };
    EXPECT_EQ(solid_ticks(), 5);
    show.tick({}, 50);
    EXPECT_EQ(solid_ticks(), 10);
}

TEST(Presenter, ShowsChangedTilesAndTakesThemBackOnARollback) {
    Show show;
    const Image untouched = show.picture();
    const sim::Snapshot before = show.world;
    show.tick({.buttons = Swatch::dig | Swatch::build});
    const Image changed = show.picture();
    EXPECT_EQ(changed.at(79, 55), green);
    EXPECT_EQ(changed.at(80, 55), black);
    EXPECT_EQ(changed.at(96, 55), green);
    EXPECT_EQ(changed.at(50, 20), green);
    sim::restore(show.world, before);
    EXPECT_TRUE(show.picture() == untouched);
}

TEST(Presenter, ShowsAGeneratedLevelWithinItsOwnBoundsAndAgainWhenItIsMadeAgain) {
    const std::string script = R"(
        player var shots = 0
        world var floor_row = 20
        object Marker { }
        object Pawn { state Wait { tick { if pressed(dig) { set_cell(59, 20, empty) } if pressed(warp) { change_level(level) } } } }
        match {
            on generate "field" { resize_level(60, 21); fill_cells(0, floor_row, 60, 1, solid); floor_row -= 1 }
            on join(p) { control(p, spawn(Pawn, level_max)) }
            on level { for p in players { control(p, spawn(Pawn, level_max)) } }
        })";
    Show show("camera.transition = 'cut'", {160, 90}, 1, false, {{"scripts/pawn.tac", script}});
    EXPECT_EQ(where(show.picture(), green), (render::IRect{0, 74, 160, 16}));
    show.tick({.buttons = Swatch::dig});
    EXPECT_EQ(where(show.picture(), green), (render::IRect{0, 74, 144, 16}));
    show.tick({.buttons = Swatch::warp});
    EXPECT_EQ(where(show.picture(), green), (render::IRect{0, 58, 160, 16}));
}

TEST(Presenter, DrawsByYWhenAsked) {
    for (const bool by_y : {false, true}) {
        Show show(still_camera + (by_y ? "draw.order = 'y'" : ""), {160, 90}, 2);
        show.seats = {0};
        show.tick({.axes = {-127, -127, 0, 0}}, 1, 1);
        // The newer Pawn has turned round, and stands 2 higher: its white side lies over the older one's red.
        EXPECT_EQ(show.picture().at(80, 43), by_y ? red : white);
    }
}

TEST(Presenter, EffectsKeepGameTimeAndCanBeCancelled) {
    Show show;
    show.tick({.buttons = Swatch::fire});
    show.director.update(5);
    EXPECT_EQ(where(show.picture(), Swatch::pink), (IRect{98, 27, 4, 4}));
    show.tick({}, 11);
    EXPECT_EQ(where(show.picture(), Swatch::pink), IRect{});

    show.tick({.buttons = Swatch::fire});
    ASSERT_NE(where(show.picture(), Swatch::pink), IRect{});
    show.presenter->show(show.view(), show.seats, {.cancelled = {show.world.report.events.at(0).id}});
    EXPECT_EQ(where(show.picture(), Swatch::pink), IRect{});
}

TEST(Presenter, SplitsTheScreenBetweenLocalPlayers) {
    Show show("camera.stays_in_level = false", {160, 90}, 2);
    show.tick(move_left, 60, 1);
    const Image picture = show.picture();
    EXPECT_EQ(picture.at(41, 44), red);
    EXPECT_EQ(picture.at(37, 44), white);
    EXPECT_EQ(picture.at(118, 44), red);
    EXPECT_EQ(picture.at(122, 44), white);
    EXPECT_EQ(where(picture, Swatch::yellow).right(), 79);
    EXPECT_EQ(picture.at(80, 55), black);
}

TEST(Presenter, WithoutArtDrawsBodiesAndPhysics) {
    Show show;
    show.present(LoadedArt::load(nullptr).value());
    const Image picture = show.picture();
    // The default camera stops at the level's bottom edge.
    EXPECT_EQ(where(picture, picture.at(80, 54)), (IRect{76, 50, 8, 8}));
    EXPECT_NE(picture.at(5, 63), picture.at(5, 53));
}

TEST(Hud, BarsIconsAndNameplatesFollowVariables) {
    Show show(R"(camera.stays_in_level = false
hud = [
    { bar = "player.shots", max = 4, size = [20, 3], color = "#0ff", anchor = "bottom_right", offset = [-2, -1] },
    { icons = "player.shots", sheet = "sprites/pawn.toml", spacing = 2, when = "player.shots > 1" },
]
nameplates = [{ type = "Pawn", bar = "Pawn.share", max = 0.25, size = [12, 2], color = "#808080", offset = [0, -3] }]
)");
    constexpr Color cyan = Color::rgb(0x00FFFF);
    show.tick({.buttons = Swatch::fire});
    Image picture = show.picture();
    EXPECT_EQ(where(picture, cyan), (IRect{138, 86, 5, 3}));
    EXPECT_EQ(picture.at(1, 1), black);
    EXPECT_EQ(where(picture, Color::rgb(0x808080)), (IRect{74, 36, 6, 2}));

    show.tick({});
    show.tick({.buttons = Swatch::fire});
    picture = show.picture();
    EXPECT_EQ(where(picture, cyan).width, 10);
    EXPECT_THAT((std::array{picture.at(1, 1), picture.at(9, 1), picture.at(17, 7), picture.at(21, 1)}),
                ElementsAre(white, black, red, black));
}

TEST(Hud, TextNamesValuesAndHidesWhatTheSubjectLacks) {
    Show show(R"(hud = [
    { text = "{player.name}: {Pawn.state} {Pawn.share} {Pawn.x}" },
    { text = "{world.time_left:clock} or {world.time_left:seconds}" },
])",
              {160, 90}, 3);
    const WidgetContext& context = *show.presenter->context();
    const ui::Interface& declared = context.interface();
    const std::array<net::PlayerInfo, 1> names{{{"Ada"}}};
    WorldView view = show.view();
    view.players = names;
    const auto text = [&](std::size_t widget, std::optional<std::uint16_t> seat) {
        return format_text(declared.widgets[widget].text, Subject::of_player(view, context, seat));
    };
    EXPECT_EQ(text(0, 0), "Ada: Walk 0.12 320");
    EXPECT_EQ(text(0, 1), "Player 2: Walk 0.12 320");
    EXPECT_EQ(text(0, 5), std::nullopt);
    EXPECT_EQ(text(1, std::nullopt), "1:01 or 61");
    EXPECT_TRUE(declared.hud[0].is_personal);
    EXPECT_FALSE(declared.hud[1].is_personal);

    show.tick({.buttons = Swatch::fire}, 1, 1);
    const auto in = [](int seat) { return testing::Field(&Subject::seat, seat); };
    EXPECT_THAT(ranked_players(context, view), ElementsAre(in(1), in(0), in(2)));
}

TEST(FollowCamera, HasADeadZoneLooksAheadAndStaysInTheLevel) {
    const auto px = sim::Fixed::from_int;
    FollowCamera camera({.offset = {px(0), px(-10)}, .dead_zone = {px(20), px(20)}, .look_ahead = px(5)});
    const auto center_for = [&](Vec2 target, int facing = 1, render::Rect level = {0, 0, 400, 300}) {
        camera.update(FollowCamera::Target{target, facing}, {100, 60}, level, 1);
        return camera.center();
    };
    EXPECT_THAT(center_for({100, 100}), IsNear(Vec2{105, 90}));
    EXPECT_THAT(center_for({109, 92}), IsNear(Vec2{105, 90}));
    EXPECT_THAT(center_for({130, 92}, -1), IsNear(Vec2{115, 90}));
    EXPECT_THAT(center_for({399, 1}), IsNear(Vec2{350, 30}));
    EXPECT_THAT(center_for({5, 5}, 1, {0, 0, 40, 20}), IsNear(Vec2{20, 10}));
}

TEST(FollowCamera, SmoothsAlikeAtAnyFrameRateAndShakesForAWhile) {
    for (const int frames : {1, 7}) {
        FollowCamera camera({.smoothing = sim::Fixed::from_int(4), .stays_in_level = false, .shake_ticks = 10});
        const auto pass = [&](Vec2 target, float ticks) {
            camera.update(FollowCamera::Target{target}, {100, 60}, {}, ticks);
        };
        pass({0, 0}, 0);
        for (int frame = 0; frame < frames; ++frame) {
            pass({40, 0}, 8.0F / static_cast<float>(frames));
        }
        EXPECT_THAT(camera.center(), IsNear(Vec2{30, 0}));

        camera.cut();
        camera.shake(4);
        pass({40, 0}, 1);
        EXPECT_THAT(length(camera.center() - Vec2{40, 0}), testing::AllOf(testing::Gt(0.5F), testing::Lt(6.0F)));
        pass({40, 0}, 9);
        EXPECT_THAT(camera.center(), IsNear(Vec2{40, 0}));
    }
}

TEST(Soundtrack, PansAndFadesWithDistance) {
    const auto heard = [](int x, std::uint16_t level = 0, bool is_everywhere = false) {
        const sim::ViewEvent event{.strength = sim::Fixed::from_int(1),
                                   .position = {sim::Fixed::from_int(x), {}},
                                   .level = level,
                                   .is_everywhere = is_everywhere};
        const SoundOptions playback = sound_options_of(event, 0, {-100, -50, 200, 100});
        return Vec2{playback.volume, playback.pan};
    };
    EXPECT_THAT(heard(-50), IsNear(Vec2{1, -0.3F}));
    EXPECT_THAT(heard(150), IsNear(Vec2{0.5F, 0.6F}));
    EXPECT_EQ(heard(200).x, 0);
    EXPECT_EQ(heard(0, 1).x, 0);
    EXPECT_THAT(heard(900, 1, true), IsNear(Vec2{1, 0}));
}

TEST(Soundtrack, PlaysAScriptsSoundAndNeedsNoDevice) {
    for (const std::string driver : {"dummy", "none-by-this-name"}) {
        setenv("SDL_AUDIODRIVER", driver.c_str(), 1);
        Show show("", {160, 90}, 1, true);
        EXPECT_EQ(show.audio.is_open(), driver == "dummy");
        EXPECT_EQ(show.audio.playing_count(), 0);
        show.tick({.buttons = Swatch::fire});
        EXPECT_EQ(show.audio.playing_count(), driver == "dummy" ? 1 : 0);
        EXPECT_EQ(static_cast<bool>(show.audio.decode(std::array<std::uint8_t, 64>{})), driver != "dummy");
    }
}

TEST(Soundtrack, RefusesASmallFileThatWouldFillTheMemory) {
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    Audio audio(true);
    std::vector<std::uint8_t> ogg =
        os::read_file(test::source_dir() / "games/platformer/sounds/music/grotto.ogg", os::mebibyte).value();
    EXPECT_TRUE(audio.decode(ogg));
    constexpr std::size_t rate_at = 40;
    constexpr std::size_t block_sizes_at = 56;
    std::ranges::copy(std::array<std::uint8_t, 4>{0xA0, 0x0F, 0, 0}, ogg.begin() + rate_at); // 4000 Hz.
    ogg[block_sizes_at] = 0xDD;
    EXPECT_THAT(audio.decode(ogg).error().message, testing::HasSubstr("may last over 10 minutes"));
}

TEST(MapPicture, IsTheWholeLevelWithoutParallaxOnNothing) {
    const Swatch swatch;
    content::Diagnostics diagnostics;
    auto art = content::load_map_art(swatch.path() / "levels/field.tmx", diagnostics).value();
    art.levels[0].bounds = {-1900, 100, 2600, 92}; // So that it is drawn in two pieces, which meet at x = 148.
    const Image picture = picture_of_level(LoadedArt::load(std::make_shared<content::Art>(art)).value(), 0).value();
    EXPECT_EQ(picture.size(), (render::IVec2{2600, 92}));
    EXPECT_EQ(where(picture, blue), (IRect{2060, 28, 16, 16}));
    EXPECT_EQ(where(picture, green), (IRect{1900, 60, 640, 16}));
    EXPECT_EQ(picture.at(0, 0), render::transparent);
}

} // namespace
} // namespace tactus::client
