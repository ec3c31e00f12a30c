// Steps the pack that it is given 60 times, with no player, and prints the hash.
#include "content/pack/pack.h"
#include "os/files.h"
#include "sim/canonical/canonical.h"
#include "sim/step.h"

#include <fmt/format.h>

int main(int /*argc*/, char** argv) {
    using namespace tactus;
    const content::LoadedGame game =
        content::decode_pack(os::read_file(argv[1], content::max_pack_bytes).value()).value();
    sim::World world = sim::start_world(game.logic, game.first_level, 1);
    while (world.tick < 60) {
        sim::step(world, game.logic, {});
    }
    fmt::print("{:016x}\n", sim::hash(world, game.logic));
}
