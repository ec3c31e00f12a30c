#pragma once

#include "render/draw/texture.h"

#include <limits>
#include <unordered_map>
#include <vector>

namespace tactus::render {

/// Whatever numbers the map uses, such as Tiled's global ids. There may be gaps.
using TileId = std::uint32_t;

/// As in Tiled, a picture's bottom left sits on its cell's bottom left, so a large one reaches up and to the right.
struct TileImage {
    TexturePtr texture;
    IRect source; ///< Texels.
    IVec2 offset; ///< Pixels right and down.
    IVec2 size;   ///< Stretches the picture to this. {0, 0} keeps the source's size.
};

struct TileFrame {
    TileId tile = 0;
    int milliseconds = 100;
};

/// The pictures of a map's tiles, from any number of textures. Layers share one.
class TileSet {
public:
    /// A span of the animation clock, in milliseconds.
    struct Period {
        std::int64_t from = std::numeric_limits<std::int64_t>::min();
        std::int64_t until = std::numeric_limits<std::int64_t>::max();

        bool contains(std::int64_t time) const { return time >= from && time < until; }
        void narrow(const Period& other) { *this = {std::max(from, other.from), std::min(until, other.until)}; }
    };
    struct Appearance {
        const TileImage* image = nullptr; ///< Null for an unknown tile, which draws nothing.
        bool opaque = false;
        Period period; ///< For how long the tile looks like this.
    };
    /// Pixels by which tiles can stick out of their cell.
    struct Overhang {
        int left = 0;
        int top = 0;
        int right = 0;
        int bottom = 0;
    };

    /// Any part of the source outside the texture is left out.
    void add(TileId id, TileImage image);
    /// Cuts a sheet into tiles, numbered row by row from `first`. Returns how many there were.
    int add_sheet(TileId first, const TexturePtr& texture, IVec2 tile_size, int margin = 0, int spacing = 0,
                  IVec2 offset = {});
    /// Makes `id` loop through the still pictures of other tiles (or its own).
    void animate(TileId id, std::vector<TileFrame> frames);

    Appearance appearance(TileId id, std::int64_t milliseconds) const;
    /// The most that any tile sticks out of a cell of this size, under any flip.
    Overhang overhang(IVec2 cell_size) const;
    /// Rises with every change, so that layers know to redraw.
    std::uint32_t revision() const { return revision_; }

private:
    struct Entry {
        TileImage image;
        bool opaque = false;
        std::vector<TileFrame> frames;
        std::int64_t loop_milliseconds = 0;
    };
    std::unordered_map<TileId, Entry> tiles_;
    std::uint32_t revision_ = 0;
};

} // namespace tactus::render
