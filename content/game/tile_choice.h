#pragma once

#include "content/game/auto_tiles.h"

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <span>

// The tiles that rules or a terrain set give one cell. They follow from its surroundings and its place alone, so every
// client draws the same.

namespace tactus::content {

struct ChosenTile {
    std::uint32_t tile = 0; ///< With flips.
    std::int32_t x = 0;     ///< Pixels from its cell.
    std::int32_t y = 0;
    std::uint8_t alpha = 255;
    std::uint32_t rank = 0; ///< Higher ranks are drawn later, whatever cells they are in.
};

/// The IntGrid value of a cell, or -1 outside the level.
using ValueReader = std::function<std::int32_t(std::int32_t x, std::int32_t y)>;

/// Appends the tiles of the rules that match at a cell, as LDtk would. Only the patches of a rule with noise differ.
void apply_rules(const AutoLayer& layer, std::span<const ValueGrid::Membership> groups, std::int32_t x, std::int32_t y,
                 const ValueReader& value_at, std::vector<ChosenTile>& tiles);

/// The ids of all that a layer can show.
std::set<std::uint32_t> tiles_shown(const AutoLayer& layer);

/// The most pixels by which they move a tile from its cell.
std::int32_t reach_of_rules(const AutoLayer& layer);

/// One of the eight in TerrainTile::colors.
constexpr std::uint8_t color_at(std::uint64_t colors, unsigned place) {
    return static_cast<std::uint8_t>(colors >> (8 * place));
}

/// A tile's colours as they lie under the flip bits of `tile`.
std::uint64_t flipped_colors(std::uint64_t colors, std::uint32_t tile);

/// Picks from a layer's terrain set, which must outlive it.
class TerrainPicker {
public:
    explicit TerrainPicker(const AutoLayer& layer);

    /// Of a placed tile. Nothing unless it is one of the set's.
    std::optional<std::uint64_t> colors_of(std::uint32_t tile) const;

    /// `colors` less the edges or the corners, if the set does not use those.
    std::uint64_t used_part(std::uint64_t colors) const { return colors & used_; }

    /// One of the tiles that come nearest to `wanted`, or 0. Unless `own` is 0, it has that colour somewhere.
    std::uint32_t pick(std::uint64_t wanted, std::uint8_t own, std::int32_t x, std::int32_t y) const;

private:
    const std::vector<const TerrainTile*>& nearest_to(std::uint64_t wanted, std::uint8_t own) const;

    const AutoLayer& layer_;
    std::uint64_t used_ = 0;
    std::map<std::uint32_t, std::uint64_t> unflipped_; ///< Colours, by id.
    mutable std::map<std::pair<std::uint64_t, std::uint8_t>, std::vector<const TerrainTile*>> nearest_;
};

} // namespace tactus::content
