// Plays a game with one bot for 600 ticks, with no window, and prints where the bot ended and the world's hash.

#include "content/game/load.h"
#include "sim/bot.h"
#include "sim/canonical/canonical.h"
#include "sim/step.h"

#include <iomanip>
#include <iostream>

using namespace tactus;

int main(int argc, char** argv) {
    if (argc != 2) {
        std::cerr << "usage: headless GAME\n";
        return 2;
    }
    content::Diagnostics diagnostics;
    const std::optional<content::LoadedGame> loaded = content::load_game(argv[1], {}, diagnostics);
    std::cerr << diagnostics.text();
    if (!loaded) {
        return 2;
    }

    constexpr std::uint64_t seed = 1;
    const sim::Game& game = loaded->logic;
    sim::World world = sim::start_world(game, loaded->first_level, seed);
    sim::Bot bot(game, 0, seed);
    std::vector<sim::Input> inputs = {{.kind = sim::Input::Kind::join, .player = 0, .value = 1}};
    while (world.tick < 600) {
        sim::step(world, game, inputs);
        for (const sim::Note& fault : world.report.faults) {
            std::cerr << to_string(fault) << '\n';
        }
        inputs = {{.player = 0, .controls = bot.think(world, game)}};
        inputs.insert(inputs.end(), bot.commands().begin(), bot.commands().end());
    }

    if (const sim::Object* avatar = sim::find(world, world.players[0].avatar)) {
        std::cout << game.types[avatar->type].name << " is at " << avatar->position.x.round() << ", "
                  << avatar->position.y.round() << '\n';
    }
    std::cout << "hash " << std::hex << std::setfill('0') << std::setw(16) << sim::hash(world, game) << '\n';
}
