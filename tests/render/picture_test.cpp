#include "tests/render/stage.h"

#include "render/nodes/particles.h"
#include "render/nodes/shapes.h"
#include "render/nodes/sprite.h"
#include "render/scene/grid_effect.h"

#include <epoxy/gl.h>

#include <set>

namespace tactus::render {
namespace {

NodePtr add_box(Node& parent, const Rect& box, Color color) {
    const NodePtr node = parent.add<Rectangle>(box.size(), ShapeStyle{color});
    node->set_position(box.origin());
    return node;
}

TEST(Image, SurvivesPngAndTakesAColourKey) {
    Image image = texture_of({"RG", " B"})->image();
    image.at(0, 0).a = 77;
    const std::vector<std::uint8_t> png = encode_png(image).value();
    EXPECT_EQ(decode_png(png).value(), image);
    EXPECT_EQ(rows_of(decode_image(png, green).value()), (Rows{"? ", " B"}));
}

TEST(Image, ReadsABmp) {
    std::vector<std::uint8_t> bmp(62);
    for (const auto& [at, byte] : {std::pair<std::size_t, std::uint8_t>{0, 'B'},
                                   {1, 'M'},
                                   {2, 62},
                                   {10, 54},
                                   {14, 40},
                                   {18, 2},
                                   {22, 1},
                                   {26, 1},
                                   {28, 24},
                                   {54, 255},
                                   {59, 255}}) {
        bmp[at] = byte;
    }
    EXPECT_EQ(rows_of(decode_image(bmp, blue).value()), Rows{" R"});
    EXPECT_THAT(decode_png(bmp).error().message, testing::HasSubstr("not a PNG"));
}

TEST(Image, RefusesWhatItCannotRead) {
    const std::vector<std::uint8_t> png = encode_png(Image({8, 8}, red)).value();
    for (std::size_t size = 0; size < png.size() - 24; ++size) {
        EXPECT_FALSE(decode_image(std::span(png).first(size))) << size;
    }
    EXPECT_THAT(decode_png(encode_png(Image({max_image_side + 1, 1})).value()).error().message,
                testing::HasSubstr("16385x1"));
    EXPECT_FALSE(encode_png(Image()));
}

TEST(Picture, ASpriteFlipsAndTurns) {
    Stage stage({3, 3});
    const auto sprite = stage.scene->add<Sprite>(texture_of({"RGB", "W  "}));
    EXPECT_EQ(stage.rows(), (Rows{"RGB", "W..", "..."}));
    sprite->set_flip(true, false);
    EXPECT_EQ(stage.rows(), (Rows{"BGR", "..W", "..."}));
    sprite->set_flip(false, true);
    EXPECT_EQ(stage.rows(), (Rows{"W..", "RGB", "..."}));
    sprite->set_flip(false);
    sprite->set_rotation(90);
    sprite->set_position({3, 0});
    EXPECT_EQ(stage.rows(), (Rows{".WR", "..G", "..B"}));
}

TEST(Picture, AFrameOfPartsFlipsOnItsPivot) {
    Stage stage({6, 2});
    const TexturePtr sheet = texture_of({"RGW"});
    const auto sprite = stage.scene->add<Sprite>(SpriteFrame{{{sheet, {0, 0, 2, 1}, {0, 0}},
                                                              {sheet, {1, 0, 2, 1}, {-2, 0}, {.diagonal = true}},
                                                              {sheet, {2, 0, 1, 1}, {2, 1}, {}, blue}}});
    sprite->set_position({3, 0});
    EXPECT_EQ(stage.rows(), (Rows{".G.RG.", ".W...B"}));
    sprite->set_flip(true);
    EXPECT_EQ(stage.rows(), (Rows{".GR.G.", "B...W."}));
}

TEST(Picture, ASpriteNeverShowsItsNeighboursInTheSheet) {
    Stage stage({40, 40});
    const auto sprite =
        stage.scene->add<Sprite>(SpriteFrame::of(texture_of({"RRRR", "RGGR", "RGGR", "RRRR"}), {1, 1, 2, 2}));
    for (int i = 0; i < 120; ++i) {
        sprite->set_position(Vec2{15, 15} + Vec2{0.125F, 0.25F} * static_cast<float>(i % 8));
        sprite->set_scale(1 + static_cast<float>(i % 15) / 4);
        sprite->set_rotation(std::floor(static_cast<float>(i) / 40) * 45);
        const Image picture = stage.picture();
        ASSERT_EQ(std::ranges::count(picture.pixels(), red), 0) << i;
        ASSERT_GT(std::ranges::count(picture.pixels(), green), 0) << i;
    }
}

TEST(Picture, ColourOpacityAndBlendsMix) {
    Stage stage({1, 1});
    stage.director.set_background({100, 100, 100});
    const NodePtr group = stage.scene->add<Node>();
    const auto sprite = group->add<Sprite>(make_texture(Image({1, 1}, {200, 100, 0})));
    const auto pixel = [&] { return stage.picture().at(0, 0); };
    sprite->set_blend(blend_add);
    EXPECT_THAT(pixel(), LooksLike(Color{255, 200, 100}));
    sprite->set_blend(blend_multiply);
    EXPECT_THAT(pixel(), LooksLike(Color{78, 39, 0}));
    sprite->set_blend(blend_normal);
    sprite->set_color({255, 0, 255});
    group->set_opacity(0.5F);
    EXPECT_THAT(pixel(), LooksLike(Color{150, 50, 50}));
}

TEST(Picture, AlphaComposesOnATransparentBackground) {
    Stage stage({3, 1});
    stage.director.set_background(transparent);
    add_box(*stage.scene, {0, 0, 2, 1}, {255, 0, 0, 128});
    add_box(*stage.scene, {1, 0, 1, 1}, {0, 0, 255, 128});
    EXPECT_THAT(stage.picture().pixels(),
                testing::ElementsAre(LooksLike(Color{255, 0, 0, 128}), LooksLike(Color{85, 0, 170, 192}), transparent));
}

TEST(Picture, WholeMultiplesAreCrispAndBarsStayBlack) {
    Stage stage({7, 4});
    stage.director.set_design_size({2, 1});
    stage.director.set_background(blue);
    stage.scene->add<Sprite>(texture_of({"R G", "GGG"}));
    EXPECT_EQ(stage.rows(), (Rows{"RRRBBB.", "RRRBBB.", "RRRBBB.", "......."}));
}

TEST(Picture, ShapesAreWhereTheyShouldBe) {
    Stage stage({12, 6});
    stage.scene->add<Rectangle>(Vec2{4, 3}, ShapeStyle{red, white});
    stage.scene->add<Circle>(3, ShapeStyle{blue, green})->set_position({9, 3});
    stage.scene->add<Line>(std::vector<Vec2>{{0, 4.5F}, {4.5F, 4.5F}, {4.5F, 1}})->set_color(green);
    EXPECT_EQ(stage.rows(),
              (Rows{"WWWW...GGGG.", "WRRWG.GGBBGG", "WWWWG.GBBBBG", "....G.GBBBBG", "GGGGG.GGBBGG", ".......GGGG."}));
}

TEST(Picture, AParticleFliesFallsAndChangesColour) {
    Stage stage({8, 4});
    const auto particles = stage.scene->add<Particles>(ParticleStyle{
        .life = {2, 2}, .speed = {5, 5}, .angle = {0, 0}, .gravity = {0, 4}, .start_color = red, .end_color = blue});
    particles->emitter = {0.5F, 0.5F};
    particles->burst(1);
    stage.director.update(0.25F);
    stage.director.update(0.75F);
    EXPECT_EQ(stage.rows(), (Rows{"........", "........", ".....?..", "........"}));
    EXPECT_THAT(stage.picture().at(5, 2), LooksLike(Color{128, 0, 128}));
}

TEST(Picture, ClippedCamerasSplitTheScreen) {
    Stage stage({6, 2});
    for (const float left : {0.0F, 4.0F}) {
        const NodePtr view = stage.scene->add<Node>();
        view->set_content_size({2, 1});
        view->set_position({left, 0});
        view->set_clips(true);
        view->set_camera(Camera{{1 + left / 2, 0.5F}});
        view->add<Sprite>(texture_of({"RGBW", "RGBW"}));
    }
    add_box(*stage.scene, {2, 1, 1, 1}, red);
    EXPECT_EQ(stage.rows(), (Rows{"RG..BW", "..R..."}));
}

TEST(Picture, VertexDepthOverrulesOrderUnderTheDepthTest) {
    Stage stage({3, 1});
    const NodePtr near = stage.scene->add<Node>();
    near->set_vertex_depth(5);
    near->add<Sprite>(texture_of({"R R"}))->set_vertex_depth(-4);
    add_box(*stage.scene, {0, 0, 3, 1}, green);
    EXPECT_EQ(stage.rows(), Rows{"GGG"});
    stage.director.set_depth_test(true);
    EXPECT_EQ(stage.rows(), Rows{"RGR"});
}

TEST(Picture, AGridEffectWarpsOnlyItsSubtreeAndEnds) {
    Stage stage({8, 4});
    stage.director.set_design_size({6, 4});
    const NodePtr warped = stage.scene->add<Node>();
    add_box(*warped, {0, 0, 1, 4}, red);
    add_box(*stage.scene, {5, 0, 1, 4}, blue);
    const Rows plain = stage.rows();
    const auto shear = [](Vec2 place, float seconds) { return Vec2{(place.y * 4 - 0.5F) * seconds, 0}; };
    warped->set_grid_effect(std::make_shared<GridEffect>(IVec2{2, 2}, shear, 2));
    EXPECT_EQ(stage.rows(), plain);
    stage.director.update(1);
    EXPECT_EQ(stage.rows(), (Rows{".R....B.", "..R...B.", "...R..B.", "....R.B."}));
    stage.director.update(1);
    EXPECT_EQ(stage.rows(), plain);
}

TEST(Picture, WavesAndShakesMoveNoFurtherThanTheirAmplitude) {
    Stage stage({64, 64});
    const NodePtr line = add_box(*stage.scene, {32, -9, 1, 99}, red);
    const auto offsets = [&] {
        const Rows rows = stage.rows();
        std::vector<int> found;
        for (std::size_t y = 8; y < 56; ++y) {
            found.push_back(static_cast<int>(rows[y].find('R')) - 32);
        }
        return found;
    };
    line->set_grid_effect(GridEffect::wave({4, 0}, 1, 1));
    EXPECT_EQ(offsets()[8], 4);   // A quarter of the way down.
    EXPECT_EQ(offsets()[40], -4); // Three quarters.
    stage.director.update(0.5F);
    EXPECT_EQ(offsets()[8], -4);

    line->set_grid_effect(GridEffect::shake(3, GridEffect::endless, {1, 1}));
    std::set<int> seen;
    for (int i = 0; i < 20; ++i) {
        stage.director.update(0.05F);
        const std::vector<int> now = offsets();
        EXPECT_THAT(now, testing::Each(now[0]));
        seen.insert(now[0]);
    }
    EXPECT_THAT(seen, testing::Each(testing::AllOf(testing::Ge(-3), testing::Le(3))));
    EXPECT_GE(seen.size(), 4U);
}

TEST(Picture, TransitionsFadeAndSlide) {
    Stage stage({2, 2});
    const auto after = [&](const Transition& transition, float seconds) {
        for (const Color color : {red, blue}) {
            const auto scene = std::make_shared<Scene>();
            add_box(*scene, {-5, -5, 12, 12}, color);
            stage.director.replace_scene(scene, color == red ? Transition{} : transition);
            stage.director.update(seconds);
        }
        return stage.picture();
    };
    using enum Transition::Kind;
    EXPECT_THAT(after(Transition::fade(1), 0.25F).at(0, 0), LooksLike(Color{128, 0, 0}));
    EXPECT_THAT(after(Transition::fade(1, white), 0.75F).at(0, 0), LooksLike(Color{128, 128, 255}));
    EXPECT_THAT(after({cross_fade, 1}, 0.25F).at(0, 0), LooksLike(Color{191, 0, 64}));
    EXPECT_EQ(rows_of(after({slide_left, 1}, 0.5F)), (Rows{"RB", "RB"}));
    EXPECT_EQ(rows_of(after({slide_down, 1}, 0.5F)), (Rows{"BB", "RR"}));
    EXPECT_EQ(rows_of(after({slide_up, 1}, 1)), (Rows{"BB", "BB"}));
}

TEST(Picture, SpritesOfOneSheetShareABatch) {
    Stage stage({100, 50});
    const TexturePtr sheet = texture_of({"G"});
    for (int i = 0; i < 6000; ++i) {
        stage.scene->add<Sprite>(sheet)->set_position(to_float(IVec2{i % 100, i / 100}));
    }
    EXPECT_EQ(stage.picture(), Image({100, 50}, green));
    EXPECT_EQ(stage.director.renderer().stats().quads, 5000); // The rest are off the screen.
    EXPECT_EQ(stage.director.renderer().stats().draw_calls, 2);
}

TEST(Picture, TheLoopDrawsIntoAlternateBuffersUntilStopped) {
    Stage stage({1, 1});
    int frames = 0;
    stage.director.scheduler().every_frame([&](float) {
        stage.director.set_background(++frames == 3 ? red : green);
        if (frames == 3) {
            stage.director.stop();
        }
    });
    stage.director.run();
    EXPECT_EQ(rows_of(stage.platform->read_pixels()), Rows{"G"});
    stage.platform->swap();
    EXPECT_EQ(rows_of(stage.platform->read_pixels()), Rows{"R"});
}

int live_gl_objects() {
    int count = 0;
    for (GLuint name = 1; name < 100; ++name) {
        count += glIsTexture(name) + glIsFramebuffer(name) + glIsRenderbuffer(name) + glIsBuffer(name) +
                 glIsVertexArray(name) + glIsProgram(name) + glIsShader(name);
    }
    return count;
}

TEST(Picture, EveryGlObjectGoesWithTheSurfaceAndComesBackWithTheNext) {
    Stage stage({2, 1});
    const int platforms_own = live_gl_objects();
    stage.director.set_depth_test(true);
    stage.scene->add<Sprite>(texture_of({"RG"}))->set_grid_effect(GridEffect::shake(0));
    EXPECT_EQ(stage.rows(), Rows{"RG"});
    EXPECT_GT(live_gl_objects(), platforms_own);
    EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});

    stage.director.release_surface();
    EXPECT_EQ(live_gl_objects(), platforms_own);
    stage.platform = nullptr;
    stage.director.frame(1);
    stage.platform = open_offscreen({3, 1});
    stage.director.attach_surface(*stage.platform);
    EXPECT_EQ(stage.rows(), Rows{"RG."});
}

TEST(Picture, TexturesFollowTheirImagesAndGoWithThem) {
    Stage stage({2, 1});
    stage.picture();
    const int at_rest = live_gl_objects();
    const auto sprite = stage.scene->add<Sprite>(texture_of({"RG"}));
    stage.picture();
    sprite->texture()->paste(Image({5, 5}, blue), {1, -1});
    EXPECT_EQ(stage.rows(), Rows{"RB"});
    sprite->set_frame({});
    stage.picture();
    EXPECT_EQ(live_gl_objects(), at_rest);
}

} // namespace
} // namespace tactus::render
