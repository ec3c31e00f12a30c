#pragma once

#include "render/draw/image.h"

#include <memory>
#include <optional>
#include <vector>

namespace tactus::bench {

inline constexpr render::IVec2 view_size{1280, 720};
inline constexpr int layer_count = 3;
inline constexpr int sheet_columns = 16;
inline constexpr int sprite_side = 16;

enum class Fill : std::uint8_t {
    full,              ///< Every cell. The lowest layer is opaque, and the others have clear pixels in every tile.
    quarter_clumped,   ///< A quarter of the cells, in blocks of 6 by 4, as ground and platforms lie.
    quarter_scattered, ///< A quarter of the cells, each by itself: the worst case for skipping.
};

/// What is drawn. Both contenders read it through these functions, and their pictures are compared.
struct Workload {
    Fill fill = Fill::full;
    int tile_side = 16;  ///< Pixels.
    int map_side = 1024; ///< Cells.
    int sprites = 0;

    render::Image tile_sheet() const;
    static render::Image sprite_sheet();
    /// An index into the sheet.
    std::optional<int> tile_at(int layer, render::IVec2 cell) const;
    /// The top left of the view, which moves 3 pixels across and 2 down each frame, turning back before the map ends.
    static render::IVec2 camera(int frame);
    /// In the view.
    static render::IVec2 sprite_position(int sprite, int frame);
};

class Contender {
public:
    virtual ~Contender() = default;
    virtual void draw(int frame) = 0;
    /// Returns once the picture is complete.
    virtual void present() = 0;
    /// Between the two.
    virtual render::Image picture() = 0;
};

Result<std::unique_ptr<Contender>> make_tactus(const Workload& workload);
/// `driver` is one of SDL_Renderer's.
Result<std::unique_ptr<Contender>> make_sdl(const Workload& workload, const char* driver);

} // namespace tactus::bench
