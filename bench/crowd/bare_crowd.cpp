#include "bench/crowd/bare_crowd.h"

namespace tactus::bench {
namespace {

using Walker = BareCrowd::Walker;
using enum BareCrowd::Variable;

// These are scripts/crowd.tac's numbers.
constexpr std::int32_t pixel = 256;
constexpr std::int32_t cell = 16 * pixel;
constexpr std::int32_t square = 2 * cell;
constexpr std::int32_t width = 12 * pixel;
constexpr std::int32_t height = 14 * pixel;
constexpr std::int32_t jump = -9 * pixel / 2;

void think(Walker& walker) {
    walker[facing] = walker[is_at_wall] != 0 ? -walker[facing] : walker[facing];
    walker[vx] = walker[facing] * pixel;
    if (--walker[until_jump] < 0) {
        walker[until_jump] = 119;
        walker[vy] = walker[is_grounded] != 0 ? jump : walker[vy];
    }
}

enum class Op : std::uint8_t { constant, load, store, add, multiply, skip_unless_less, finish };

struct Instruction {
    Op op = Op::finish;
    std::uint8_t a = 0; ///< Registers.
    std::uint8_t b = 0;
    std::int16_t k = 0;
};

/// think(), in 25 instructions.
constexpr auto bytecode = std::to_array<Instruction>({
    {Op::constant, 0, 0, 0},
    {Op::load, 1, 0, is_at_wall},
    {Op::skip_unless_less, 0, 1, 4},
    {Op::load, 1, 0, facing},
    {Op::constant, 2, 0, -1},
    {Op::multiply, 1, 2},
    {Op::store, 1, 0, facing},
    {Op::load, 1, 0, facing},
    {Op::constant, 2, 0, pixel},
    {Op::multiply, 1, 2},
    {Op::store, 1, 0, vx},
    {Op::load, 1, 0, until_jump},
    {Op::constant, 2, 0, -1},
    {Op::add, 1, 2},
    {Op::store, 1, 0, until_jump},
    {Op::load, 1, 0, until_jump},
    {Op::constant, 0, 0, 0},
    {Op::skip_unless_less, 1, 0, 6},
    {Op::constant, 1, 0, 119},
    {Op::store, 1, 0, until_jump},
    {Op::load, 1, 0, is_grounded},
    {Op::skip_unless_less, 0, 1, 2},
    {Op::constant, 1, 0, jump},
    {Op::store, 1, 0, vy},
    {Op::finish},
});

[[gnu::noinline]] void interpret(const Instruction* next, Walker& walker) {
    std::array<std::int32_t, 3> r{};
    while (true) {
        const auto [op, a, b, k] = *next++;
        switch (op) {
        case Op::constant:
            r[a] = k;
            break;
        case Op::load:
            r[a] = walker.begin()[k];
            break;
        case Op::store:
            walker.begin()[k] = r[a];
            break;
        case Op::add:
            r[a] += r[b];
            break;
        case Op::multiply:
            r[a] *= r[b];
            break;
        case Op::skip_unless_less:
            next += r[a] < r[b] ? 0 : k;
            break;
        case Op::finish:
            return;
        }
    }
}

} // namespace

BareCrowd::BareCrowd(const sim::World& world, const sim::Game& game, Mind mind)
    : mind_(mind), columns_(static_cast<std::int32_t>(game.levels[world.home].bounds.max.x.floor() / 16)),
      rows_(static_cast<std::int32_t>(game.levels[world.home].bounds.max.y.floor() / 16)) {
    for (std::int32_t row = 0; row < rows_; ++row) {
        for (std::int32_t column = 0; column < columns_; ++column) {
            cells_.push_back(tile_at(world, game, world.home, column, row) != 0 ? 1 : 0);
        }
    }
    for (const sim::Object& object : world.objects) {
        if (object.exists() && object.type != game.match_type) {
            Walker& walker = walkers_.emplace_back();
            walker[x] = static_cast<std::int32_t>(object.body_box().min.x.floor()) * pixel;
            walker[y] = static_cast<std::int32_t>(object.body_box().min.y.floor()) * pixel;
            walker[facing] = object.facing < 0 ? -1 : 1;
            walker[until_jump] = static_cast<std::int32_t>(cells_of(world, game, object)[0]);
        }
    }
    next_in_square_.resize(walkers_.size());
}

int BareCrowd::step() {
    for (Walker& walker : walkers_) {
        mind_ == Mind::compiled ? think(walker) : interpret(bytecode.data(), walker);
        move(walker);
    }
    return touch();
}

bool BareCrowd::is_solid(std::int32_t at_x, std::int32_t at_y) const {
    return at_y / cell < rows_ && cells_.begin()[at_y / cell * columns_ + at_x / cell] != 0;
}

void BareCrowd::move(Walker& walker) const {
    const std::int32_t front = walker[x] + walker[vx] + (walker[vx] > 0 ? width - 1 : 0);
    walker[is_at_wall] = is_solid(front, walker[y]) || is_solid(front, walker[y] + height - 1) ? 1 : 0;
    walker[x] += walker[is_at_wall] != 0 ? 0 : walker[vx];

    walker[vy] = std::min(walker[vy] + pixel / 4, 6 * pixel);
    const std::int32_t edge = walker[y] + walker[vy] + (walker[vy] > 0 ? height - 1 : 0);
    const bool is_stopped = is_solid(walker[x], edge) || is_solid(walker[x] + width - 1, edge);
    walker[is_grounded] = is_stopped && walker[vy] > 0 ? 1 : 0;
    if (is_stopped) {
        walker[y] = walker[vy] > 0 ? edge / cell * cell - height : (edge / cell + 1) * cell;
        walker[vy] = 0;
    }
    walker[y] += walker[vy];
    walker[y] = walker[y] >= rows_ * cell ? 2 * pixel : walker[y];
}

/// Each walker meets those before it, in the squares that their corners could be in.
int BareCrowd::touch() {
    const std::int32_t across = columns_ / 2 + 2;
    first_in_square_.assign(static_cast<std::size_t>(across) * static_cast<std::size_t>(rows_ / 2 + 2), -1);
    int pairs = 0;
    for (std::int32_t index = 0; index < std::ssize(walkers_); ++index) {
        Walker& walker = walkers_.begin()[index];
        for (std::int32_t row = (walker[y] - height) / square; row <= (walker[y] + height) / square; ++row) {
            for (std::int32_t column = (walker[x] - width) / square; column <= (walker[x] + width) / square; ++column) {
                for (std::int32_t at = first_in_square_.begin()[row * across + column]; at >= 0;
                     at = next_in_square_.begin()[at]) {
                    Walker& other = walkers_.begin()[at];
                    if (std::abs(other[x] - walker[x]) < width && std::abs(other[y] - walker[y]) < height) {
                        ++other[touches];
                        ++walker[touches];
                        ++pairs;
                    }
                }
            }
        }
        std::int32_t& first = first_in_square_.begin()[walker[y] / square * across + walker[x] / square];
        next_in_square_.begin()[index] = first;
        first = index;
    }
    return pairs;
}

} // namespace tactus::bench
