#pragma once

#include "content/game/stamped_art.h"
#include "content/game/tile_choice.h"

namespace tactus::content {

/// The pictures of a generated level, worked out for each cell as it is asked for. None of them is state.
class GeneratedArt {
public:
    /// `art` and `game` must outlive it. A level that the world does not have yet has no cells.
    GeneratedArt(const Art& art, const sim::Game& game, const sim::State& world, std::uint16_t level);

    const LevelArt& level() const { return stamped_.level; }
    const TilesetArt& tileset() const { return stamped_.tileset; }

    /// A layer's cells that read() has tiles for. It may have other pictures too, in level().
    Rect cells_of(std::size_t layer) const;
    /// The most pixels by which read() moves a layer's tiles.
    std::int32_t reach_of(std::size_t layer) const;
    /// The cells of a layer whose tiles depend on a square.
    Rect cells_around(std::size_t layer, std::int32_t x, std::int32_t y) const;

    /// Appends a cell's tiles, lowest first.
    void read(std::size_t layer, std::int32_t x, std::int32_t y, std::vector<ChosenTile>& tiles) const;

    /// Takes the level's part of State::tiles.
    void set_changes(std::span<const sim::TileChange> changes);

private:
    struct Layer {
        const AutoLayer* rules = nullptr;
        const AutoLayer* terrain = nullptr;
        std::optional<TerrainPicker> picker;
        std::vector<std::uint32_t> kind_tiles; ///< What it shows for each kind that neither a room nor those draw.
    };
    /// What is known of one square.
    struct Square {
        std::uint16_t stamp = 0; ///< Its index plus 1, or 0.
        const StampedArt::Room* room = nullptr;
        std::int32_t room_x = 0;
        std::int32_t room_y = 0;
        std::uint16_t room_tile = 0; ///< Index in Game::tiles.
        bool is_intact = false;      ///< It is as its room has it.
        sim::SquareTiles kinds{};    ///< In order of precedence, then zeros.
    };

    const sim::GeneratedLevel& made() const { return world_.generated.front(); }
    Square square_at(std::int32_t x, std::int32_t y) const;
    bool room_has(const Square& square, std::uint16_t kind) const;
    std::uint32_t room_picture(std::size_t layer, const Square& square) const;
    void find_kind_tiles(std::size_t layer);
    void add_missing_kind_tiles();
    std::int32_t value_at(std::size_t grid, std::int32_t x, std::int32_t y) const;
    void read_rules(std::size_t layer, std::int32_t x, std::int32_t y, std::vector<ChosenTile>& tiles) const;
    std::uint32_t terrain_tile(std::size_t layer, std::int32_t x, std::int32_t y) const;

    const sim::Game& game_;
    const sim::Level& grid_;
    const LevelArt& own_;
    sim::State world_; ///< Only this level, and its changed tiles.
    std::vector<std::uint16_t> covering_;
    StampedArt stamped_;
    std::vector<Layer> layers_;
    mutable std::vector<std::vector<std::int32_t>> values_; ///< For each value grid and square; -1 until it is read.
};

} // namespace tactus::content
