#include "content/game/load.h"
#include "sim/bot.h"
#include "sim/canonical/canonical.h"
#include "sim/step.h"
#include "tests/support/files.h"

#include <gtest/gtest.h>

#include <cstdlib>

namespace {

std::size_t allocations = 0;

} // namespace

void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    ++allocations;
    return std::malloc(size == 0 ? 1 : size);
}

void* operator new(std::size_t size) {
    return operator new(size, std::nothrow);
}

void operator delete(void* memory) noexcept {
    std::free(memory);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}

namespace tactus::test {
namespace {

TEST(SteadyTick, RestoringSteppingAndHashingAllocateNothingOnceBuffersHaveGrown) {
    content::Diagnostics diagnostics;
    const auto loaded = content::load_game(source_dir() / "games/platformer", {}, diagnostics);
    ASSERT_TRUE(loaded) << diagnostics.text();
    const sim::Game& game = loaded->logic;
    sim::World world = start_world(game, 0, 1);
    const sim::Snapshot start = world;

    const std::size_t at_start = allocations;
    sim::Bot first(game, 0, 1);
    sim::Bot second(game, 1, 1);
    std::vector<std::array<sim::Input, 2>> inputs = {{{{sim::Input::Kind::join, 0}, {sim::Input::Kind::join, 1}}}};
    step(world, game, inputs.back());
    while (world.tick < 900) {
        inputs.push_back({{{.player = 0, .controls = first.think(world, game)},
                           {.player = 1, .controls = second.think(world, game)}}});
        step(world, game, inputs.back());
    }
    const std::uint64_t expected = hash(world, game);
    ASSERT_GT(allocations, at_start);

    const std::size_t once_grown = allocations;
    restore(world, start);
    for (const auto& tick : inputs) {
        step(world, game, tick);
    }
    EXPECT_EQ(hash(world, game), expected);
    EXPECT_EQ(allocations, once_grown);
}

} // namespace
} // namespace tactus::test
