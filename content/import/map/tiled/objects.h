#pragma once

#include "content/import/map/tiled/tilesets.h"

namespace tactus::content::map::tiled {

/// Tiled's fourth flag rotates hexagonal tiles. It can be left over from a change of orientation.
constexpr std::uint32_t hexagonal_bit = 0x1000'0000;

/// Reads objects, with what they take from their templates and tiles.
class ObjectReader {
public:
    ObjectReader(Builder& builder, TilesetReader& tilesets) : builder_(builder), tilesets_(tilesets) {}

    /// The objects of one of the map's layers, moved by `offset`.
    std::vector<Object> read_objects(tree::Node layer, sim::Vec2 offset);

    /// A tile's collision shapes. No tileset is read for these, so templates and tilesets cannot form a cycle.
    std::vector<Object> read_shapes(tree::Node group);

private:
    struct Template {
        Object object;
        std::size_t bytes = 0;
        bool has_sought_tile = false;
        std::unique_ptr<tree::Tree> file; ///< Null after an error.
    };

    Template& template_for(tree::Node reference);
    /// An object as Tiled stores it: its `position` is its anchor.
    std::optional<Object> read_object(tree::Node node, bool is_shape);
    void finish_tile_object(Object& object, tree::Node node);

    Builder& builder_;
    TilesetReader& tilesets_;
    std::map<std::filesystem::path, Template> templates_; ///< By the path as written, from its folder.
    std::set<std::string> ids_;
};

} // namespace tactus::content::map::tiled
