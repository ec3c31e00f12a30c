#pragma once

#include "client/present/art/loaded_art.h"
#include "client/present/level/wrap.h"
#include "render/tiles/tile_layer.h"
#include "sim/world.h"

namespace tactus::client {

/// One level's tile, image and decoration layers, in level pixels. Those below the game's objects have z < 0 and the
/// rest z > 0, so that objects can be added between.
class Scenery : public render::Node {
public:
    /// An editor exports a map with no parallax and no objects.
    enum class Look : bool { as_played, as_exported };

    Scenery(std::shared_ptr<const LoadedArt> loaded_art, std::size_t level, Look look, const Wrap& wrap = {});

    /// Of animated tiles. Until this is called, they run by themselves.
    void set_time(double seconds);
    /// Takes State::tiles, and redraws the cells that differ from last time.
    void set_changes(std::span<const sim::TileChange> all);

    const std::vector<std::shared_ptr<render::TileLayer>>& tile_layers() const { return tile_layers_; }

private:
    void add_layer(const std::shared_ptr<render::ParallaxLayer>& node, std::size_t index);
    void add_tiles(std::size_t index);

    std::shared_ptr<const LoadedArt> loaded_art_;
    std::size_t level_;
    Look look_;
    Wrap wrap_;
    std::vector<sim::TileChange> changes_; ///< In this level.
    std::vector<std::shared_ptr<render::ParallaxLayer>> layers_;
    std::vector<std::shared_ptr<render::TileLayer>> tile_layers_;
    std::vector<std::shared_ptr<render::TileLayer>> changing_layers_;
};

} // namespace tactus::client
