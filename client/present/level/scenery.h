#pragma once

#include "client/present/art/loaded_art.h"
#include "client/present/level/occluders.h"
#include "client/present/level/wrap.h"
#include "render/tiles/tile_layer.h"
#include "sim/world.h"

#include <set>
#include <tuple>

namespace tactus::content {
class GeneratedArt;
} // namespace tactus::content

namespace tactus::client {

/// What scripts have done to one level's cells.
struct CellChanges {
    std::vector<sim::TileChange> list;
    std::set<std::tuple<int, int, std::uint16_t>> kept_kinds; ///< y, x, and a kind of the map's that is still there.
};

/// One level's tile, image and decoration layers, in level pixels. Those below the game's objects have z < 0 and the
/// rest z > 0, so that objects can be added between.
class Scenery : public render::Node {
public:
    /// An editor exports a map with no parallax and no objects.
    enum class Look : bool { as_played, as_exported };

    /// `game` is the one whose objects will be added, if any. A level that it generates is drawn as `world` has it.
    Scenery(std::shared_ptr<const LoadedArt> loaded_art, std::size_t level, Look look, const Wrap& wrap = {},
            const sim::Game* game = nullptr, const sim::State* world = nullptr);

    /// Null unless objects are sorted among the tiles.
    std::shared_ptr<const Occluders> occluders() const { return occluders_; }

    /// Of animated tiles. Until this is called, they run by themselves.
    void set_time(double seconds);
    /// Takes State::tiles, and redraws the cells that differ from last time.
    void set_changes(const sim::State& world, const sim::Game& game);

    const std::vector<std::shared_ptr<render::TileLayer>>& tile_layers() const { return tile_layers_; }

private:
    void add_layer(const std::shared_ptr<render::ParallaxLayer>& node, std::size_t index);
    void add_pictures(const std::shared_ptr<PictureLayer>& node, std::size_t index);
    void add_tiles(std::size_t index);
    std::span<const std::uint32_t> kind_tiles_of(std::size_t index) const;

    std::shared_ptr<const LoadedArt> loaded_art_;
    std::size_t level_;
    Look look_;
    Wrap wrap_;
    std::shared_ptr<content::GeneratedArt> generated_; ///< Null in a level that was drawn.
    const content::LevelArt* art_ = nullptr;
    std::shared_ptr<const render::TileSet> tiles_;
    std::size_t layers_below_objects_ = 0; ///< With those that are occluders.
    std::shared_ptr<Occluders> occluders_;
    std::vector<sim::TileChange> changed_squares_; ///< In this level.
    CellChanges changes_;
    std::vector<std::shared_ptr<render::ParallaxLayer>> layers_;
    std::vector<std::shared_ptr<render::TileLayer>> tile_layers_;
    std::vector<std::shared_ptr<render::TileLayer>> changing_layers_;
    std::vector<std::pair<std::size_t, std::shared_ptr<render::TileLayer>>> generated_layers_; ///< With their indices.
};

} // namespace tactus::client
