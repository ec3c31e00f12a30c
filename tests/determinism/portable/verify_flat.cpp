// Verifies replays that flatten.cpp has written out. It needs only sim/ and header-only libraries, so it runs anywhere.
#include "content/pack/logic.h"
#include "sim/bytes.h"
#include "sim/canonical/canonical.h"
#include "sim/step.h"

#include <cstdio>
#include <fstream>
#include <iterator>

namespace {

using namespace tactus;

void read_inputs(sim::ByteReader& in, std::vector<sim::Input>& inputs) {
    inputs.resize(static_cast<std::size_t>(in.varint(in.remaining())));
    for (sim::Input& input : inputs) {
        input.kind = static_cast<sim::Input::Kind>(in.u8());
        input.player = static_cast<std::uint16_t>(in.varint());
        input.controls.buttons = static_cast<std::uint16_t>(in.varint());
        for (std::int8_t& axis : input.controls.axes) {
            axis = static_cast<std::int8_t>(in.signed_varint());
        }
        input.controls.aim_x = static_cast<std::int32_t>(in.signed_varint());
        input.controls.aim_y = static_cast<std::int32_t>(in.signed_varint());
        input.value = in.varint();
        input.cells.resize(static_cast<std::size_t>(in.varint(in.remaining())));
        for (sim::Cell& cell : input.cells) {
            cell = in.signed_varint();
        }
    }
}

/// The first keyframe supplies the world, or at tick 0 only its seed. Each must then be met byte for byte.
Result<void> check_keyframe(sim::ByteReader& in, const sim::Game& game, std::uint16_t level,
                            std::optional<sim::World>& world) {
    const std::span<const std::uint8_t> bytes = in.bytes(in.varint());
    const Result<sim::World> recorded = sim::from_canonical(bytes, game);
    if (!recorded) {
        return recorded.error();
    }
    if (!world) {
        world = recorded->tick == 0 ? sim::start_world(game, level, recorded->seed) : *recorded;
    }
    if (in.u64() != hash(*world, game) || !std::ranges::equal(bytes, to_canonical(*world, game))) {
        return Error{"differs at the keyframe of tick " + std::to_string(recorded->tick)};
    }
    return {};
}

/// Gives the number of ticks verified.
Result<std::uint64_t> verify(sim::ByteReader in) {
    const std::span<const std::uint8_t> logic = in.bytes(in.varint());
    const Result<sim::Game> game = content::decode_logic(std::vector(logic.begin(), logic.end()));
    if (!game) {
        return game.error();
    }
    const auto level = static_cast<std::uint16_t>(in.varint(game->levels.size() - 1));
    const std::uint64_t ticks = in.varint();
    std::optional<sim::World> world;
    std::vector<sim::Input> inputs;
    for (std::uint64_t done = 0;; ++done) {
        if (const Result<void> result = in.u8() != 0 ? check_keyframe(in, *game, level, world) : Result<void>();
            !result) {
            return result.error();
        }
        if (!in.ok() || !world) {
            return Error{"is cut short"};
        }
        if (done == ticks) {
            return ticks;
        }
        read_inputs(in, inputs);
        step(*world, *game, inputs);
        if (in.u32() != static_cast<std::uint32_t>(hash(*world, *game))) {
            return Error{"differs at tick " + std::to_string(world->tick)};
        }
    }
}

} // namespace

int main(int argc, char** argv) {
    std::uint64_t ticks = 0;
    for (const char* path : std::span(argv + 1, argv + argc)) {
        std::ifstream file(path, std::ios::binary);
        const std::vector<std::uint8_t> bytes(std::istreambuf_iterator<char>(file), {});
        const Result<std::uint64_t> result = verify(sim::ByteReader(bytes));
        if (!result) {
            std::printf("%s: %s\n", path, result.error().message.c_str());
            return 1;
        }
        ticks += *result;
    }
    std::printf("%d replays, %s ticks, all as recorded\n", argc - 1, std::to_string(ticks).c_str());
    return ticks > 0 ? 0 : 1;
}
