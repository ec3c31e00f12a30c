#pragma once

#include "sim/game/value.h"
#include "sim/math/box.h"

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace tactus::sim {

/// How a tile or a body stops others.
enum class Blocking : std::uint8_t {
    none,
    solid,
    one_way, ///< Only from above.
};

/// What the squares of the physics layer can be. Kind 0 is "empty".
struct TileKind {
    struct Property {
        std::uint32_t name = 0; ///< Index in Game::names.
        Fixed value;            ///< True is 1.
    };

    std::string name;
    Blocking blocking = Blocking::none;
    std::uint32_t layers = 1; ///< It blocks bodies whose mask has one of these bits.
    bool ladder = false;      ///< A ladder's top square is also a one-way floor.
    bool back_wall = false;
    bool water = false;
    bool hazard = false;
    Fixed friction = Fixed::from_int(1); ///< Scales the friction of bodies that stand on it.
    Fixed conveyor;                      ///< Pixels per tick, to the right.
    Fixed bounce;                        ///< The share of its speed that a body keeps, reversed.
    std::vector<Property> properties;
    Fixed height; ///< Pixels that it reaches up, for bodies that have a z. At 0, a solid one has no top.
};

/// Of the kinds that share a square, the one with the highest number stands for it, as in `tile_at`.
constexpr int precedence(const TileKind& kind) {
    if (kind.blocking == Blocking::solid) {
        return 5;
    }
    if (kind.ladder || kind.blocking == Blocking::one_way) {
        return kind.ladder ? 4 : 3;
    }
    if (kind.hazard) {
        return 2;
    }
    return kind.back_wall ? 0 : 1;
}

/// A kind in a shape. Tile k, for each kind k, fills its square alone; the others follow those.
struct Tile {
    static constexpr std::size_t most_parts = 16; ///< Tiles that share a square.

    /// The rows that a pixel column fills, from the square's top; empty when top == bottom.
    struct Column {
        std::uint16_t top = 0;
        std::uint16_t bottom = 0;
        friend bool operator==(Column, Column) = default;
    };

    std::uint16_t kind = 0;
    std::vector<Column> columns; ///< Left to right, as many as its levels' tile width; none for a full square.
    std::uint16_t next = 0;      ///< An earlier tile that shares its square, or 0. The list is in order of precedence.
};

/// A block of the physics layer. Square (x, y) is in chunk (x >> shift, y >> shift).
struct TileChunk {
    static constexpr int shift = 5;
    static constexpr int side = 1 << shift;

    std::int32_t x = 0;
    std::int32_t y = 0;
    std::array<std::uint16_t, std::size_t{side} * side> tiles{}; ///< Indices in Game::tiles, row by row.
};

/// An object that a level starts with.
struct Placement {
    struct Setting {
        std::uint32_t cell = 0; ///< Among the object's variables.
        Cell value = 0;
        bool is_reference = false; ///< Then `value` is an index in Level::placements, and becomes that object's handle.
    };

    std::uint16_t type = 0;
    std::uint64_t key = 0; ///< placement_key() of the level's name and the editor's id.
    Vec2 position;         ///< Of its origin: a point itself, or the bottom centre of a shape.
    Vec2 size;             ///< Of a shape. It becomes the body of a type that has none from its script or sheet.
    bool faces_left = false;
    std::vector<Setting> settings;
    Fixed rotation; ///< Degrees clockwise about `position`, after any mirroring. Its boxes and points turn too.
    /// The first cell of each vec that is set to a place in its own level, and so moves when that level is stamped.
    std::vector<std::uint32_t> places;
};

/// The cells of an isometric, staggered, hexagonal or oblique map, in pixels. sim/game/map_grid.h has their geometry.
struct MapGrid {
    /// The numbers are stored in packs.
    enum class Orientation : std::uint8_t { isometric, staggered, hexagonal, oblique };

    Orientation orientation = Orientation::isometric;
    std::int32_t width = 0; ///< Of the box round a cell; in an oblique map, before it is skewed.
    std::int32_t height = 0;
    std::int32_t origin_x = 0;  ///< Isometric: of the top corner of cell (0, 0).
    std::int32_t pitch = 0;     ///< Staggered and hexagonal: from one staggered column, or row, to the next.
    bool staggers_x = false;    ///< Every other column is moved down. Otherwise every other row is moved right.
    bool staggers_even = false; ///< It is the even ones that are moved.
    std::int32_t skew_x = 0;    ///< Oblique: how far each row is to the right of the one above.
    std::int32_t skew_y = 0;    ///< And each column below the one to its left.

    friend bool operator==(const MapGrid&, const MapGrid&) = default;
};

/// A polyline or polygon from a map, in its level's pixels.
struct Path {
    std::vector<Vec2> points;
    bool closed = false;
};

/// Finds a level's chunks in one step. Levels that are nearly all empty space have none, and are searched.
struct ChunkDirectory {
    std::int32_t x = 0;
    std::int32_t y = 0;
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::vector<std::uint32_t> chunks; ///< Index in Level::chunks plus 1, or 0.
};

/// How a level meets those beside it.
struct Borders {
    std::vector<std::uint16_t> adjoining; ///< The other levels whose objects meet its own, ascending.
    /// Looking at a square outside its bounds, for its neighbours' tiles, costs this much. 0 if it does not feel them.
    std::uint32_t effort_outside = 0;
};

/// What becomes of a level while no player is in it.
enum class WhenEmpty : std::uint8_t {
    freeze, ///< Its objects neither run nor move, but still answer messages.
    reset,  ///< Its objects and changed tiles go. It starts afresh when next entered.
    run,
};

/// Square (0, 0) has its top left at pixel (0, 0). Squares outside every chunk are empty.
struct Level {
    std::string name;
    std::int32_t tile_width = 16; ///< Pixels.
    std::int32_t tile_height = 16;
    Box bounds;                    ///< The map's extent. It stops nothing; scripts and cameras read it.
    std::vector<TileChunk> chunks; ///< Sorted by y, then x.
    std::vector<Placement> placements;

    Vec2 origin;                           ///< Where its pixel (0, 0) is in its LDtk or Tiled world.
    std::vector<std::uint16_t> neighbours; ///< Levels of that world which can be walked into. The first that fits is.
    bool wraps_x = false;                  ///< What leaves `bounds` comes back at the other side. Tiles repeat.
    bool wraps_y = false;
    WhenEmpty when_empty = WhenEmpty::freeze;
    std::vector<Placement::Setting> settings; ///< Of Game::level_variables, by rising cell. None is a reference.
    std::optional<MapGrid> grid;              ///< Where the map's cells are not the squares, but several times larger.

    // Derived by prepare().
    ChunkDirectory directory;
    Borders borders;
    bool is_generated = false; ///< A script makes it: `bounds`, `chunks` and `placements` serve only for stamping.
};

} // namespace tactus::sim
