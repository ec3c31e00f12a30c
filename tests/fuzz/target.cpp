#include "tests/fuzz/target.h"

#include "content/game/load.h"
#include "sim/bot.h"
#include "sim/canonical/canonical.h"
#include "sim/canonical/describe.h"
#include "sim/index/effort.h"
#include "sim/step.h"
#include "tests/support/files.h"

#include <algorithm>
#include <cstdlib>
#include <iostream>

namespace tactus::fuzz {

void fail(std::string_view what, std::string_view error) {
    std::cerr << what << ": " << error << '\n';
    std::abort();
}

GamePointer load(const std::filesystem::path& folder, const std::string& level) {
    content::Diagnostics diagnostics;
    std::optional<content::LoadedGame> game =
        content::load_game(test::source_dir() / folder, {.level = level}, diagnostics);
    if (!game) {
        fail(folder.string(), diagnostics.text());
    }
    return std::make_shared<const content::LoadedGame>(std::move(*game));
}

void describe(const sim::State& world, const sim::Game& game) {
    int left = 8;
    for (const sim::Object& object : world.objects) {
        if (object.exists() && left-- > 0) {
            sim::describe_object(world, game, object);
        }
    }
    sim::describe_player(world, game, 0);
    sim::describe_globals(world, game);
}

bool is_heavy(const sim::World& world) {
    const auto says_so = [](const sim::Note& fault) { return fault.message == sim::Effort::complaint; };
    return world.object_count > 64 || std::ranges::any_of(world.report.faults, says_so);
}

void play(sim::Game game, std::uint16_t level, const std::function<void(const sim::World&)>& watch) {
    constexpr int ticks = 8;
    // Endless loops are common here, and end the same way on any budget.
    game.object_budget = std::min(game.object_budget, 100U);
    game.tick_budget = std::min(game.tick_budget, 200U);

    sim::World world = sim::start_world(game, level, 1);
    std::vector<sim::Bot> bots;
    std::vector<sim::Input> inputs;
    for (std::uint16_t seat = 0; seat < std::min(game.max_players, 2U); ++seat) {
        bots.emplace_back(game, seat, 1);
        inputs.push_back({.kind = sim::Input::Kind::join, .player = seat, .value = seat + 1U});
    }
    for (int tick = 0; tick < ticks; ++tick) {
        sim::step(world, game, inputs);
        if (is_heavy(world)) {
            return;
        }
        if (watch) {
            watch(world);
        }
        inputs.clear();
        for (std::uint16_t seat = 0; sim::Bot & bot : bots) {
            inputs.push_back({.player = seat++, .controls = bot.think(world, game)});
            inputs.insert(inputs.end(), bot.commands().begin(), bot.commands().end());
        }
    }
    describe(world, game);

    Result<sim::World> copy = sim::from_canonical(sim::to_canonical(world, game), game);
    if (!copy) {
        fail("a world that was played cannot be read back", copy.error().message);
    }
    inputs.push_back({.kind = sim::Input::Kind::leave});
    sim::step(world, game, inputs);
    sim::step(*copy, game, inputs);
    TACTUS_ASSERT(sim::hash(world, game) == sim::hash(*copy, game));
}

std::vector<ByteSpan> split(ByteSpan input) {
    std::vector<ByteSpan> parts;
    for (std::size_t end = 0; (end = text_of(input).find(separator)) != std::string_view::npos;) {
        parts.push_back(input.first(end));
        input = input.subspan(end + separator.size());
    }
    parts.push_back(input);
    return parts;
}

void append_part(Bytes& input, ByteSpan part) {
    input.insert(input.end(), separator.begin(), separator.end());
    input.insert(input.end(), part.begin(), part.end());
}

} // namespace tactus::fuzz
