#include "tests/render/stage.h"

#include "render/tiles/image_layer.h"
#include "render/tiles/tile_layer.h"

#include <map>
#include <random>
#include <set>

namespace tactus::render {
namespace {

struct SparseMap : TileSource {
    IRect extent{-1000, -1000, 2000, 2000};
    int offset_limit = 0;
    std::map<std::pair<int, int>, std::vector<Tile>> cells;
    mutable int reads = 0;

    IRect bounds() const override { return extent; }
    int max_offset() const override { return offset_limit; }
    void read_cell(IVec2 cell, std::vector<Tile>& tiles) const override {
        EXPECT_TRUE(extent.contains(cell));
        ++reads;
        if (const auto found = cells.find({cell.x, cell.y}); found != cells.end()) {
            tiles.insert(tiles.end(), found->second.begin(), found->second.end());
        }
    }
    void fill(const IRect& area, Tile tile) {
        for (int i = 0; i < area.width * area.height; ++i) {
            cells[{area.x + i % area.width, area.y + i / area.width}] = {tile};
        }
    }
};

/// One layer in a world that can be scrolled.
struct TileStage : Stage {
    std::shared_ptr<SparseMap> map = std::make_shared<SparseMap>();
    std::shared_ptr<TileSet> tiles = std::make_shared<TileSet>();
    NodePtr world = scene->add<Node>();
    std::shared_ptr<TileLayer> layer;

    TileStage(IVec2 size, IVec2 cell) : Stage(size), layer(world->add<TileLayer>(map, tiles, cell)) {}

    void add_tile(TileId id, const Rows& rows, IVec2 offset = {}, IVec2 size = {}) const {
        tiles->add(id, {texture_of(rows), {0, 0, 99, 99}, offset, size});
    }
    const TileStats& stats_at(Vec2 camera) {
        world->set_position(-camera);
        director.draw();
        return layer->stats();
    }
};

/// Random layers, each drawn both ways under a camera that wanders.
class Wander {
public:
    Wander(std::uint32_t seed, IVec2 cell) : random_(seed), cell_(cell) {
        const bool overlapping = seed % 2 == 0;
        make_tiles(overlapping);
        for (int i = 0; i < 3; ++i) {
            const auto& map = maps_.emplace_back(std::make_shared<SparseMap>());
            map->extent = {-9, -7, 24, 19};
            map->offset_limit = overlapping && i == 2 ? 3 : 0;
            for (int tile = 0; tile < 600 / (1 + i * i); ++tile) {
                change_cell(*map, overlapping);
            }
            const auto order = static_cast<RenderOrder>(below(4));
            for (const NodePtr& world : {buffered_, plain_}) {
                const auto layer = world->add<TileLayer>(map, tiles_, cell);
                layer->set_buffered(world == buffered_);
                layer->set_render_order(order);
                layer->set_parallax(i == 0 ? Vec2{0.5F, 0.75F} : Vec2{1, 1});
                // Translucent tiles on top of each other round differently when the layer is composed first.
                layer->set_color(i == 1 ? Color::rgb(0xFFC080, overlapping ? 255 : 150) : white);
            }
        }
        stage_.director.set_background(seed % 3 == 0 ? transparent : blue);
    }

    void step() {
        constexpr std::array zooms = {1.0F, 1.0F, 2.0F, 3.0F, 0.5F, 0.75F, 1.25F, 1.5F, 2.5F};
        const int event = below(20);
        if (event == 0) {
            camera_.center = to_float(IVec2{(below(30) - 12) * cell_.x, (below(25) - 10) * cell_.y});
        } else if (event == 1) {
            camera_.zoom = zooms.at(static_cast<std::size_t>(below(zooms.size())));
        } else if (event == 2) {
            stage_.platform->resize({30 + below(60), 20 + below(50)});
        } else if (event < 6) {
            const auto index = static_cast<std::size_t>(below(3));
            layer(*buffered_, index).invalidate(change_cell(*maps_[index], false));
        } else {
            camera_.center += to_float(IVec2{below(81) - 40, below(81) - 40}) / (event < 12 ? 4 : 2);
            camera_.center = {std::clamp(camera_.center.x, -200.0F, 300.0F),
                              std::clamp(camera_.center.y, -150.0F, 250.0F)};
        }
        buffered_->set_camera(camera_);
        plain_->set_camera(camera_);
        stage_.director.update(0.03F);
    }

    /// Empty if there is none.
    std::string first_difference() {
        const Image buffered = picture_of(buffered_);
        const Image plain = picture_of(plain_);
        const std::vector<Rect>& regions = layer(*buffered_, 1).stats().regions;
        cases_seen.insert(regions.size() == 2 ? (regions[0].y == regions[1].y ? "x" : "y")
                                              : std::to_string(regions.size()));
        const auto at =
            static_cast<int>(std::ranges::mismatch(buffered.pixels(), plain.pixels()).in1 - buffered.pixels().begin());
        const IVec2 pixel{at % plain.size().x, at / plain.size().x};
        if (pixel.y == plain.size().y) {
            return "";
        }
        return testing::PrintToString(
            std::tuple(pixel, buffered.at(pixel.x, pixel.y), plain.at(pixel.x, pixel.y), camera_.center, camera_.zoom));
    }

    std::set<std::string> cases_seen;

private:
    int below(int limit) { return static_cast<int>(random_() % static_cast<std::uint32_t>(limit)); }

    static TileLayer& layer(const Node& world, std::size_t index) {
        return static_cast<TileLayer&>(*world.children()[index]);
    }

    void make_tiles(bool overlapping) {
        Image sheet({cell_.x * 4, cell_.y * 4});
        for (int y = 0; y < sheet.size().y; ++y) {
            for (int x = 0; x < sheet.size().x; ++x) {
                const int alpha = y < cell_.y ? 255 : overlapping ? 255 * below(2) : below(256);
                sheet.at(x, y) = Color::rgb(static_cast<std::uint32_t>(random_()), static_cast<std::uint8_t>(alpha));
            }
        }
        const TexturePtr texture = make_texture(sheet);
        tiles_->add_sheet(0, texture, cell_);
        if (overlapping) {
            tiles_->add(12, {texture, {1, 2, cell_.x * 2 + 3, cell_.y * 3}, {-3, 2}});
            tiles_->add(13, {make_texture(sheet), {2, 0, cell_.x / 2, cell_.y - 1}, {cell_.x, -5}});
        }
        tiles_->animate(14, {{0, 100}, {12, 70}, {999, 40}, {13, 200}});
    }

    IVec2 change_cell(SparseMap& map, bool stack) {
        const IVec2 cell{map.extent.x + below(map.extent.width), map.extent.y + below(map.extent.height)};
        std::vector<Tile>& tiles = map.cells[{cell.x, cell.y}];
        tiles.resize(stack ? tiles.size() : 0);
        const auto nudge = [&] { return below(2 * map.offset_limit + 1) - map.offset_limit; };
        tiles.push_back({.id = static_cast<TileId>(below(18)), // The last two have no picture.
                         .flip = {below(2) == 0, below(2) == 0, cell_.x == cell_.y && below(2) == 0},
                         .offset = {nudge(), nudge()}});
        return cell;
    }

    Image picture_of(const NodePtr& world) {
        buffered_->set_visible(world == buffered_);
        plain_->set_visible(world == plain_);
        return stage_.picture();
    }

    std::mt19937 random_;
    IVec2 cell_;
    Stage stage_{{64, 48}};
    NodePtr buffered_ = stage_.scene->add<Layer>();
    NodePtr plain_ = stage_.scene->add<Layer>();
    std::shared_ptr<TileSet> tiles_ = std::make_shared<TileSet>();
    std::vector<std::shared_ptr<SparseMap>> maps_;
    Camera camera_;
};

class TilePaths : public testing::TestWithParam<std::uint32_t> {};

TEST_P(TilePaths, TheBufferedPictureEqualsThePlainOne) {
    constexpr std::array<IVec2, 3> cells = {{{8, 8}, {16, 16}, {13, 7}}};
    Wander wander(GetParam(), cells[GetParam() / 2 % 3]);
    for (int frame = 0; frame < 150 || (wander.cases_seen.size() < 4 && frame < 1000); ++frame) {
        wander.step();
        ASSERT_EQ(wander.first_difference(), "") << "at frame " << frame;
    }
    EXPECT_THAT(wander.cases_seen, testing::UnorderedElementsAre("1", "x", "y", "4"));
}

INSTANTIATE_TEST_SUITE_P(Seeds, TilePaths, testing::Range(0U, 6U));

TEST(Tiles, ScrollingRedrawsOnlyWhatItExposes) {
    TileStage stage({64, 48}, {8, 8});
    stage.tiles->add(1, {make_texture(Image({8, 8}, red)), {0, 0, 8, 8}});
    stage.map->fill({-20, -20, 40, 40}, {1});
    EXPECT_EQ(stage.stats_at({0, 0}).tiles_drawn, 9 * 7);
    EXPECT_EQ(stage.layer->stats().buffer_cells, (IVec2{9, 7}));
    EXPECT_THAT(stage.layer->stats().regions, testing::ElementsAre(Rect{0, 0, 72, 56}));

    stage.map->reads = 0;
    EXPECT_EQ(stage.stats_at({0, 0}).cells_redrawn, 0);
    EXPECT_EQ(stage.stats_at({7.5F, 7}).cells_redrawn, 0);
    EXPECT_EQ(stage.map->reads, 0);
    EXPECT_EQ(stage.stats_at({8, 0}).tiles_drawn, 7);
    EXPECT_EQ(stage.map->reads, 7);
    EXPECT_THAT(stage.layer->stats().regions, testing::ElementsAre(Rect{8, 0, 64, 56}, Rect{72, 0, 8, 56}));
    EXPECT_EQ(stage.stats_at({8, -8}).tiles_drawn, 9);
    EXPECT_EQ(stage.stats_at({0, 0}).tiles_drawn, 9 + 7 - 1);
    EXPECT_EQ(stage.stats_at({-160, 0}).tiles_drawn, 9 * 7);
}

TEST(Tiles, ChangedAndAnimatedTilesRedrawOnlyThemselves) {
    TileStage stage({4, 1}, {1, 1});
    stage.tiles->add_sheet(1, texture_of({"RGB"}), {1, 1});
    stage.tiles->animate(2, {{2, 100}, {3, 300}});
    stage.map->fill({0, 0, 4, 1}, {1});
    stage.map->cells[{1, 0}] = {{2}};
    const auto at = [&](double seconds) {
        stage.layer->set_time(seconds);
        const std::string row = stage.rows()[0];
        return row + std::to_string(stage.layer->stats().cells_redrawn);
    };
    at(0);
    EXPECT_EQ(at(0.099), "RGRR0");
    EXPECT_EQ(at(0.1), "RBRR1");
    EXPECT_EQ(at(0.399), "RBRR0");
    EXPECT_EQ(at(0.05), "RGRR1");
    stage.map->cells.erase({3, 0});
    stage.layer->invalidate(IVec2{3, 0});
    stage.layer->invalidate(IVec2{300, 0});
    EXPECT_EQ(at(0.05), "RGR.1");
}

TEST(Tiles, AnAnimationRedrawsOnlyWhatItsFramesCover) {
    TileStage stage({6, 1}, {1, 1});
    stage.add_tile(1, {"R"});
    stage.add_tile(2, {"GG"});
    stage.add_tile(3, {"WWWWW"});
    stage.tiles->animate(1, {{1, 1000}, {2, 1000}});
    stage.map->cells[{0, 0}] = {{1}};
    stage.picture();
    stage.director.update(1);
    EXPECT_EQ(stage.rows(), Rows{"GG...."});
    EXPECT_EQ(stage.layer->stats().cells_redrawn, 2);

    stage.map->cells.clear();
    stage.layer->invalidate(IVec2{0, 0});
    stage.picture();
    stage.director.update(1);
    EXPECT_EQ(stage.rows(), Rows{"......"});
    EXPECT_EQ(stage.layer->stats().cells_redrawn, 0);
}

TEST(Tiles, AllEightFlipsAreTileds) {
    TileStage stage({16, 2}, {2, 2});
    stage.add_tile(1, {"RG", "BW"});
    for (int i = 0; i < 8; ++i) {
        stage.map->cells[{i, 0}] = {{1, {(i & 1) != 0, (i & 2) != 0, (i & 4) != 0}}};
    }
    EXPECT_EQ(stage.rows(), (Rows{"RGGRBWWBRBBRGWWG", "BWWBRGGRGWWGRBBR"}));
}

TEST(Tiles, OversizedOnesStandOnTheirCellsBottomLeftEvenFromOutsideTheView) {
    TileStage stage({8, 4}, {2, 2});
    stage.add_tile(1, {"RRG"});
    stage.add_tile(2, {"B"}, {1, -2}, {2, 3});
    stage.map->cells[{-1, 0}] = {{1}};
    stage.map->cells[{1, 1}] = {{1, {.diagonal = true}}};
    stage.map->cells[{2, 3}] = {{2}};
    EXPECT_EQ(stage.rows(), (Rows{"........", "G.R.....", "..R.....", "..G..BB."}));
}

TEST(Tiles, TheRenderOrderDecidesWhichOverlapWins) {
    TileStage stage({3, 3}, {1, 1});
    TileId id = 0;
    for (const char letter : {'R', 'G', 'B', 'W'}) {
        stage.add_tile(id, Rows(2, std::string(2, letter)));
        stage.map->cells[{id % 2, 1 + id / 2}] = {{id}};
        ++id;
    }
    std::string winners;
    for (int order = 0; order < 4; ++order) {
        stage.layer->set_render_order(static_cast<RenderOrder>(order));
        winners += stage.rows()[1][1];
    }
    EXPECT_EQ(winners, "WGBR");
}

TEST(Tiles, RankedOnesOverlapByRankAndNotByCell) {
    TileStage stage({4, 1}, {1, 1});
    stage.add_tile(1, {"RR"});
    stage.add_tile(2, {"GG"});
    stage.add_tile(3, {"BB"});
    stage.map->cells[{0, 0}] = {{.id = 1, .rank = 2}};
    stage.map->cells[{1, 0}] = {{.id = 2, .rank = 1}};
    stage.map->cells[{2, 0}] = {{.id = 3}};
    EXPECT_EQ(stage.rows()[0], "RRGB");
}

TEST(Tiles, AlphaStacksTileByTileThroughTheBuffer) {
    TileStage stage({3, 1}, {1, 1});
    stage.director.set_background(transparent);
    stage.tiles->add_sheet(1, texture_of({"WB"}), {1, 1});
    stage.map->cells[{0, 0}] = {{.id = 1, .alpha = 128}};
    stage.map->cells[{1, 0}] = {{1}, {2}};
    stage.picture();
    stage.layer->set_color({255, 0, 255, 128});
    EXPECT_THAT(stage.picture().pixels(), testing::ElementsAre(LooksLike(Color{255, 0, 255, 64}),
                                                               LooksLike(Color{85, 0, 255, 192}), transparent));
}

TEST(Tiles, NoZoomOrTurnOpensASeam) {
    TileStage stage({150, 100}, {8, 8});
    Image sheet({24, 24}, red);
    sheet.paste(Image({8, 8}, green), {8, 8});
    stage.tiles->add(1, {make_texture(sheet), {8, 8, 8, 8}});
    stage.map->fill({-40, -40, 80, 80}, {1});
    stage.world->set_content_size({150, 100});
    std::mt19937 random(1);
    const auto between = [&](float low, float high) {
        return std::lerp(low, high, static_cast<float>(random() % 9973) / 9973);
    };
    for (int i = 0; i < 150; ++i) {
        const Camera camera{{between(-50, 50), between(-50, 50)}, between(0.6F, 6), i % 5 == 0 ? between(0, 360) : 0};
        stage.world->set_camera(camera);
        ASSERT_TRUE(stage.picture() == Image({150, 100}, green)) << camera.zoom << " turned " << camera.rotation;
    }
}

TEST(Tiles, EmptyRegionsCostNothing) {
    TileStage stage({640, 320}, {16, 16});
    stage.tiles->add(1, {make_texture(Image({16, 16}, red)), {0, 0, 16, 16}});
    stage.director.draw();
    EXPECT_EQ(stage.director.renderer().stats().quads, 0);
    stage.map->fill({3, 3, 5, 4}, {1});
    stage.map->fill({20, 5, 2, 9}, {1});
    stage.layer->invalidate_all();
    stage.director.draw();
    stage.director.draw();
    EXPECT_EQ(stage.director.renderer().stats().quads, 2);
}

TEST(Tiles, TheBufferIsRefilledAfterTheSurfaceGoesOrTheTileSetChanges) {
    TileStage stage({2, 1}, {1, 1});
    stage.add_tile(1, {"R"});
    stage.map->cells[{1, 0}] = {{1}};
    stage.picture();
    stage.director.release_surface();
    stage.director.attach_surface(*stage.platform);
    EXPECT_EQ(stage.rows(), Rows{".R"});
    stage.add_tile(1, {"G"});
    EXPECT_EQ(stage.rows(), Rows{".G"});
}

TEST(Tiles, AViewTooLargeToBufferIsStillDrawn) {
    TileStage stage({4, 1}, {16, 16});
    stage.tiles->add(1, {make_texture(Image({16, 16}, red)), {0, 0, 16, 16}});
    stage.map->extent = {0, 0, 1024, 1};
    stage.map->fill({0, 0, 512, 1}, {1});
    stage.world->set_scale({1.0F / 8192, 1});
    EXPECT_EQ(stage.rows(), Rows{"R..."});
    EXPECT_EQ(stage.layer->stats().buffer_cells, IVec2{});
}

TEST(Tiles, ParallaxLagsBehindTheCameraFromItsOrigin) {
    TileStage stage({8, 1}, {1, 1});
    stage.add_tile(1, {"R"});
    stage.map->cells[{5, 0}] = {{1}};
    stage.layer->set_parallax({0.25F, 1}, {4, 0});
    EXPECT_EQ(stage.rows(), Rows{".....R.."});
    stage.world->set_position({-8, 0});
    EXPECT_EQ(stage.rows(), Rows{"...R...."});
}

TEST(Tiles, ImageLayersRepeatDriftAndAnimate) {
    Stage stage({7, 3});
    const auto layer = stage.scene->add<ImageLayer>(
        Animation{{SpriteFrame::of(texture_of({"RG ", "   "})), SpriteFrame::of(texture_of({"BW ", "   "}))}});
    layer->set_position({1, 0});
    EXPECT_EQ(stage.rows(), (Rows{".RG....", ".......", "......."}));
    layer->set_repeat(true, true);
    layer->set_drift({10, 0});
    stage.director.update(0.1F);
    EXPECT_EQ(stage.rows(), (Rows{"W.BW.BW", ".......", "W.BW.BW"}));
}

} // namespace
} // namespace tactus::render
