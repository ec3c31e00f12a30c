#pragma once

#include "content/game/auto_tiles.h"
#include "content/game/layer_grid.h"
#include "content/game/presentation.h"
#include "content/game/sprites.h"
#include "content/game/tiles.h"
#include "sim/game/level.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

// What a client draws, and no more. A `tile` is an id with the flip bits of tiles.h; an `image` is an index in
// Art::images. A `source` may stick out of its image, as LDtk's last row and column of tiles can.

namespace tactus::content {

namespace ui {
struct Interface;
} // namespace ui

namespace art_limits {
inline constexpr std::int64_t pixels = std::int64_t{1} << 28; ///< Of all images together.
inline constexpr std::int32_t tile_reach = 32768;             ///< Of a tile's size or offset, in pixels.
inline constexpr std::int32_t text_size = 1024;               ///< Of a text object's font, in pixels.
} // namespace art_limits

struct ImageArt {
    std::int32_t width = 0;
    std::int32_t height = 0;
    std::vector<std::uint8_t> png; ///< Any colour key has been applied.
};

struct SheetArt {
    struct Picture {
        std::vector<sheet::Part> parts; ///< Lowest first.
    };
    struct Action {
        bool loops = true;
        std::vector<sheet::Step> frames; ///< At least one. Step::frame is an index in `pictures`.
    };

    std::uint32_t image = 0;
    std::vector<Picture> pictures;
    std::vector<Action> actions; ///< At least one.
};

struct TileArt {
    std::uint32_t id = 0;
    std::uint32_t image = 0;
    Rect source;
    Rect place; ///< Its bottom left sits on its cell's, and is moved by x and y; it is drawn at this size.
    std::vector<map::TileFrame> animation;
};

/// The tiles that one map file uses.
struct TilesetArt {
    std::vector<TileArt> tiles; ///< By rising id.

    /// Ignores flip bits. Null if there is none.
    const TileArt* find(std::uint32_t tile) const;
};

/// A tile object or a text object that spawns nothing.
struct Decoration {
    std::uint32_t tile = 0; ///< 0 for a text.
    sim::Vec2 position;     ///< Of its top left, before rotation.
    sim::Vec2 size;         ///< To draw at.
    sim::Vec2 pivot;        ///< From `position`.
    sim::Fixed rotation;    ///< Degrees, clockwise, about the pivot.
    sim::Fixed opacity = sim::Fixed::from_int(1);
    std::optional<map::Text> text;
};

/// A visible layer. Members mean what they do in map::Layer.
struct LayerArt {
    enum class Kind : std::uint8_t { tiles, image, decorations };

    Kind kind = Kind::tiles;
    std::string name;
    sim::Vec2 offset;
    sim::Fixed opacity = sim::Fixed::from_int(1);
    Color tint;
    sim::Vec2 parallax{sim::Fixed::from_int(1), sim::Fixed::from_int(1)};

    std::int32_t cell_width = 0;
    std::int32_t cell_height = 0;
    LayerGrid cells;
    std::vector<map::LooseTile> loose_tiles;
    /// Sorted ids of the tiles that stand for their cell's physics. They vanish from a cell that is in State::tiles.
    /// A layer that has any is on the physics layer's grid.
    std::vector<std::uint32_t> physics_tiles;

    std::uint32_t image = 0;
    Rect image_source;
    sim::Vec2 image_size;
    bool repeat_x = false;
    bool repeat_y = false;

    std::vector<Decoration> decorations; ///< In drawing order.

    map::BlendMode blend = map::BlendMode::normal;
    map::Sorting sorting = map::Sorting::tall;
    bool scales_with_parallax = false;

    /// The kind that each of `physics_tiles` stands for, or 0. It stays in a changed cell that has kept that kind.
    std::vector<std::uint16_t> physics_kinds;
};

/// The ids of the tiles in a layer.
std::set<std::uint32_t> tiles_shown(const LayerArt& layer);

struct LevelArt {
    std::string name;
    Rect bounds;               ///< Pixels.
    std::uint32_t tileset = 0; ///< Index in Art::tilesets.
    map::RenderOrder render_order = map::RenderOrder::right_down;
    std::optional<Color> background;
    sim::Vec2 parallax_origin;
    std::vector<LayerArt> layers;           ///< Bottom first.
    std::uint32_t layers_below_objects = 0; ///< The rest are drawn over the game's objects.

    /// For each of Game::tile_kinds, the tile to show in a cell that a script changed to it, or 0. Or it is empty.
    std::vector<std::uint32_t> kind_tiles;
    std::uint32_t kind_layer = 0; ///< The tile layer that shows them, if there are any.

    std::optional<sim::MapGrid> grid; ///< Of every tile layer, in a map that is not orthogonal.

    std::vector<AutoLayer> auto_layers; ///< Only in a generated level.
    std::vector<ValueGrid> value_grids; ///< Only in a game that generates levels.
};

struct Art {
    std::vector<ImageArt> images;
    /// First Game::animations, with the same actions and frames; then those that only the presentation uses.
    std::vector<SheetArt> sheets;
    std::vector<TilesetArt> tilesets;
    std::vector<LevelArt> levels; ///< For each of Game::levels.
    Presentation presentation;
    std::shared_ptr<const ui::Interface> interface; ///< Null in the art of a map.
};

} // namespace tactus::content
