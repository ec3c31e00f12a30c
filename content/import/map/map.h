#pragma once

#include "content/game/auto_tiles.h"
#include "content/game/layer_grid.h"
#include "content/game/tiles.h"
#include "content/import/image/image.h"
#include "content/text/diagnostics.h"
#include "sim/fixed.h"
#include "sim/game/level.h"

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// What a map file says, the same for every editor. Groups, templates and external files are resolved. Lengths are
/// pixels, y points down, and every tile id in it has a picture.
namespace tactus::content::map {

struct Property {
    enum class Type {
        unset,   ///< An optional LDtk field without a value.
        boolean, ///< `integer` is 0 or 1.
        integer,
        number,
        string, ///< Also an enum's member; Tiled joins several flags with commas.
        color,  ///< `text` is `#aarrggbb`, and `integer` is the same number.
        file,   ///< `text` is the path as written. The file is never opened.
        object, ///< `text` is an Object::id, or empty for none. In LDtk, the object may be in another level.
        point,  ///< In the level: the centre of an LDtk cell.
        group,  ///< A Tiled class or an LDtk tile rectangle, with named `members`.
        list,   ///< Unnamed `members`.
    };

    std::string name;
    Type type = Type::string;
    std::string type_name; ///< Of the maker's own enum or class.
    std::string text;      ///< Booleans and numbers have this too, as written.
    std::int64_t integer = 0;
    sim::Fixed number;        ///< Of a number, and of an integer that fits.
    bool is_numbered = false; ///< A string that Tiled saved as an enum's number, which `integer` and `number` have.
    sim::Vec2 point;
    std::vector<Property> members;
    Location where;
};
using Properties = std::vector<Property>;

/// Null if there is none of that name.
const Property* find_property(const Properties& properties, std::string_view name);

enum class Shape { rectangle, ellipse, capsule, point, polygon, polyline, text, tile };

/// Takes (x, y) to ((xx x + xy y) / divisor, (yx x + yy y) / divisor): from an isometric or oblique map's plane to
/// pixels.
struct Projection {
    std::int32_t xx = 1;
    std::int32_t xy = 0;
    std::int32_t yx = 0;
    std::int32_t yy = 1;
    std::int32_t divisor = 1;

    friend bool operator==(const Projection&, const Projection&) = default;
    sim::Vec2 apply(sim::Vec2 point) const;
};

/// A Tiled object, a tile's collision shape, or an LDtk entity (a rectangle).
struct Object {
    std::string id; ///< The editor's own, which survives edits: Tiled's number, or LDtk's iid.
    std::string name;
    std::string class_name; ///< A tile object without one has its tile's.
    Shape shape = Shape::rectangle;
    sim::Vec2 position; ///< The top left before rotation, whatever the editor's anchor. Layer offsets are included.
    sim::Vec2 size;
    sim::Vec2 pivot;               ///< From `position`: the editor's anchor, about which it rotates.
    sim::Fixed rotation;           ///< Degrees, clockwise.
    std::vector<sim::Vec2> points; ///< Of a polygon or polyline, from `position`.
    std::uint32_t tile = 0;        ///< Of a tile object, with flips. Its picture is stretched to `size`.
    Projection projection;         ///< Of its shape, about the pivot and before rotation.
    std::optional<Text> text;      ///< Of a text object.
    bool visible = true;
    sim::Fixed opacity = sim::Fixed::from_int(1);
    Properties properties; ///< With those that it inherits from its template and its tile.
    Location where;
};

/// What a tileset says about one tile. Most tiles have none.
struct Tile {
    std::string class_name;
    Properties properties;      ///< Each LDtk enum tag is a true boolean, and custom data is the string `data`.
    std::vector<Object> shapes; ///< Collision shapes, from the top left of the tile's picture.
    std::vector<TileFrame> animation;
    Image image; ///< In a collection.
    Rect source; ///< The part of that image.
    Location where;
    sim::Fixed probability = sim::Fixed::from_int(1); ///< In a terrain set.
};

/// One of Tiled's terrain sets, which its files call Wang sets.
struct TerrainSet {
    struct Color {
        std::string name;
        sim::Fixed probability = sim::Fixed::from_int(1);
        Properties properties;
    };

    std::string name;
    std::vector<Color> colors;      ///< Colour 1 is the first.
    std::vector<TerrainTile> tiles; ///< With no flips, and no weights yet.
};

struct Tileset {
    std::string name;
    std::string class_name;
    std::uint32_t first_id = 1;
    std::uint32_t id_count = 0; ///< A collection may have gaps.
    Image image;                ///< None in a collection.
    std::int32_t tile_width = 0;
    std::int32_t tile_height = 0;
    std::int32_t columns = 0; ///< 0 in a collection.
    std::int32_t margin = 0;
    std::int32_t spacing = 0;
    std::int32_t offset_x = 0;
    std::int32_t offset_y = 0;
    bool fits_grid = false;              ///< Tiles are drawn at the size of the map's cells.
    bool keeps_aspect = false;           ///< A stretched tile keeps its proportions, and is centred.
    std::map<std::uint32_t, Tile> tiles; ///< By id in the Map.
    Properties properties;
    Location where;

    std::vector<TerrainSet> terrain_sets;
    bool may_flip_x = false; ///< These are for the tiles of its terrain sets.
    bool may_flip_y = false;
    bool may_rotate = false;
    bool prefers_unflipped = false;
};

/// How to draw a tile: its bottom left sits on its cell's bottom left, and is then moved by the offset.
struct TilePicture {
    const Image* image = nullptr;
    Rect source;
    Rect place; ///< The offset, and the size to draw at.
};

/// Offset, opacity, tint, parallax and visibility include those of the groups around it.
struct Layer {
    /// An LDtk IntGrid layer with auto-tiles becomes an `int_grid` and then a `tiles` of the same name.
    enum class Kind { tiles, int_grid, image, objects };

    Kind kind = Kind::tiles;
    std::string name; ///< Names can repeat.
    std::string class_name;
    std::vector<std::string> groups; ///< Outermost first.
    bool visible = true;
    sim::Vec2 offset; ///< Zero in an object layer: its objects have been moved.
    sim::Fixed opacity = sim::Fixed::from_int(1);
    Color tint;
    sim::Vec2 parallax{sim::Fixed::from_int(1), sim::Fixed::from_int(1)};
    bool scales_with_parallax = false; ///< As in LDtk, it is drawn at parallax.x times its size.
    BlendMode blend = BlendMode::normal;
    Properties properties; ///< With those of its groups that it does not set itself.
    Location where;

    // Tiles and IntGrid.
    std::int32_t cell_width = 0; ///< In LDtk, it can differ from the level's.
    std::int32_t cell_height = 0;
    LayerGrid cells;                                  ///< Placed tiles, or IntGrid values.
    std::vector<LooseTile> loose_tiles;               ///< Drawn in this order, above all of `cells`.
    std::map<std::uint32_t, std::string> value_names; ///< Every IntGrid value that is defined; a name may be empty.
    std::map<std::uint32_t, Color> value_colors;      ///< Of an IntGrid that has no tileset, and so is drawn in these.
    std::vector<ValueGrid::Membership> value_groups;  ///< By rising value.

    // Image, with its top left at `offset`.
    Image image; ///< There may be none.
    Rect image_source;
    sim::Vec2 image_size; ///< To draw at.
    bool repeat_x = false;
    bool repeat_y = false;

    // Objects.
    std::vector<Object> objects; ///< In the file's order.
    bool draws_by_y = false;     ///< Drawn in the order of their anchors' y, and not in the file's.
};

/// An LDtk layer with the rules that apply to it in one level.
struct RuleLayer {
    Layer look;               ///< With no tiles.
    std::size_t position = 0; ///< In Level::layers.
    bool is_listed = false;   ///< It is the layer there. One without a tile is not listed, and goes before that.
    std::string source;       ///< The name of the IntGrid that it reads.
    std::string hidden_by;
    std::int32_t seed = 0;
    std::vector<std::shared_ptr<const std::vector<AutoRule>>> groups; ///< Levels share them.
};

struct Level {
    std::string name; ///< A Tiled file's stem, or LDtk's identifier.
    std::string id;   ///< LDtk's iid. In Tiled, the name.
    std::string class_name;
    std::int32_t tile_width = 0;
    std::int32_t tile_height = 0;
    Rect bounds; ///< Pixels. Of an infinite map, what its tiles cover.
    bool infinite = false;
    std::optional<sim::MapGrid> grid; ///< None in an orthogonal map.
    RenderOrder render_order = RenderOrder::right_down;
    std::optional<Color> background;
    sim::Vec2 parallax_origin;
    std::vector<Layer> layers; ///< Bottom first.
    Properties properties;
    Location where;

    // A Tiled map has these only from a .world file, which the game reads.
    std::string world;
    std::int32_t world_x = 0;
    std::int32_t world_y = 0;
    std::int32_t world_depth = 0;

    std::vector<RuleLayer> rule_layers;
};

struct Map {
    enum class Editor { tiled, ldtk };

    Editor editor = Editor::tiled;
    std::vector<Tileset> tilesets;            ///< By rising first_id.
    std::vector<Level> levels;                ///< One from Tiled. From LDtk, world after world.
    std::vector<std::uint32_t> used_tiles;    ///< Every id that is placed, or that a placed one animates to; sorted.
    std::vector<std::filesystem::path> files; ///< The map, then each tileset, template and level file that was read.

    // These ignore flip bits.
    const Tileset* tileset_of(std::uint32_t tile) const;
    const Tile* find_tile(std::uint32_t tile) const;
    std::optional<TilePicture> picture_of(std::uint32_t tile) const;
};

} // namespace tactus::content::map
