#include "bench/tiles/workload.h"

#include "client/platform/platform.h"
#include "render/nodes/sprite.h"
#include "render/scene/director.h"
#include "render/tiles/tile_layer.h"

namespace tactus::bench {
namespace {

using namespace render;

class Source final : public TileSource {
public:
    Source(const Workload& workload, int layer) : workload_(workload), layer_(layer) {}

    IRect bounds() const override { return {0, 0, workload_.map_side, workload_.map_side}; }
    void read_cell(IVec2 cell, std::vector<Tile>& tiles) const override {
        if (const std::optional<int> tile = workload_.tile_at(layer_, cell)) {
            tiles.push_back({static_cast<TileId>(*tile)});
        }
    }

private:
    Workload workload_;
    int layer_;
};

/// The whole scene graph, as a game would use it: a node for each layer and each sprite.
class Tactus final : public Contender {
public:
    Tactus(std::unique_ptr<client::Platform> platform, const Workload& workload)
        : platform_(std::move(platform)), director_(*platform_) {
        const IVec2 cell{workload.tile_side, workload.tile_side};
        const auto tiles = std::make_shared<TileSet>();
        tiles->add_sheet(0, make_texture(workload.tile_sheet()), cell);
        const auto scene = std::make_shared<Scene>();
        world_ = scene->add<Node>();
        for (int layer = 0; layer < layer_count; ++layer) {
            world_->add<TileLayer>(std::make_shared<Source>(workload, layer), tiles, cell);
        }
        const TexturePtr sheet = make_texture(Workload::sprite_sheet());
        for (int i = 0; i < workload.sprites; ++i) {
            const IRect source{i % sheet_columns * sprite_side, 0, sprite_side, sprite_side};
            sprites_.push_back(scene->add<Sprite>(SpriteFrame::of(sheet, to_float(source))));
        }
        director_.push_scene(scene);
    }

    void draw(int frame) override {
        world_->set_position(-to_float(Workload::camera(frame)));
        int index = 0;
        for (const NodePtr& sprite : sprites_) {
            sprite->set_position(to_float(Workload::sprite_position(index++, frame)));
        }
        director_.update(1.0F / 60);
        director_.draw();
    }
    void present() override { director_.present(); }
    Image picture() override { return platform_->read_pixels(); }

private:
    std::unique_ptr<client::Platform> platform_;
    Director director_;
    NodePtr world_;
    std::vector<NodePtr> sprites_;
};

} // namespace

Result<std::unique_ptr<Contender>> make_tactus(const Workload& workload) {
    auto platform = client::open_platform(client::PlatformKind::offscreen, {.size = view_size});
    if (!platform) {
        return platform.error();
    }
    return std::unique_ptr<Contender>(std::make_unique<Tactus>(std::move(platform).value(), workload));
}

} // namespace tactus::bench
