#pragma once

#include "sim/world.h"

#include <vector>

namespace tactus::bench {

/// The crowd and nothing else, as plain C++ on 32-bit integers: what the scene costs with no engine.
class BareCrowd {
public:
    enum class Mind : std::uint8_t { compiled, interpreted };

    BareCrowd(const sim::World& world, const sim::Game& game, Mind mind);

    /// Returns how many pairs of walkers overlap.
    int step();

    /// In 256ths of a pixel, from the body's top left. They are in an array so that bytecode can name them.
    enum Variable : std::uint8_t { x, y, vx, vy, facing, until_jump, touches, is_grounded, is_at_wall, variables };
    using Walker = std::array<std::int32_t, variables>;

private:
    bool is_solid(std::int32_t at_x, std::int32_t at_y) const;
    void move(Walker& walker) const;
    int touch();

    Mind mind_;
    std::int32_t columns_;
    std::int32_t rows_;
    std::vector<std::uint8_t> cells_;
    std::vector<Walker> walkers_;
    std::vector<std::int32_t> first_in_square_; ///< Lists of the walkers in each 32 px square; -1 ends one.
    std::vector<std::int32_t> next_in_square_;
};

} // namespace tactus::bench
