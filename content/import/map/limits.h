#pragma once

#include <cstddef>
#include <cstdint>

// For one map file, with the files that it refers to. docs/importing.md lists these for makers.
namespace tactus::content::map {

constexpr std::int32_t max_side_cells = 65'536;
constexpr std::int64_t max_cells = std::int64_t{1} << 28; ///< Over all layers and levels: 16 layers of 4096x4096.
constexpr std::size_t max_squares = max_cells >> 10;   ///< Of 32x32 cells. Each takes 4 KiB, however little it holds.
constexpr std::int32_t max_coordinate = 1'000'000'000; ///< Pixels from the origin.
constexpr std::int32_t max_tile_side = 16'384;         ///< Pixels.
constexpr std::int32_t max_tile_id = 1 << 24;
constexpr std::size_t max_tilesets = 4096;
constexpr std::size_t max_levels = 16'384;
constexpr std::size_t max_layers = 4096; ///< In a level, groups included.
constexpr std::size_t max_group_depth = 64;
constexpr std::size_t max_objects = 1'000'000;
constexpr std::size_t max_properties = 1024;                      ///< Of one owner.
constexpr std::size_t max_inherited_bytes = std::size_t{1} << 29; ///< Copied from templates and the like.

} // namespace tactus::content::map
