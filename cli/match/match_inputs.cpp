#include "cli/match/match_inputs.h"

#include "sim/step.h"

namespace tactus::cli {

sim::Input join_input(std::size_t seat) {
    return {.kind = sim::Input::Kind::join, .player = static_cast<std::uint16_t>(seat), .value = seat + 1};
}

sim::Input bot_join_input(std::size_t seat) {
    sim::Input input = join_input(seat);
    input.cells = {1};
    return input;
}

Result<void> save_replay(const std::filesystem::path& path, const content::LoadedGame& game, const MatchInputs& match,
                         record::WriterOptions options) {
    sim::World world = sim::start_world(game.logic, game.first_level, match.seed);
    options.is_live = false;
    Result<record::Writer> writer = record::Writer::start(path, game, world, options);
    if (!writer) {
        return writer.error();
    }
    for (const std::vector<sim::Input>& inputs : match.steps) {
        sim::step(world, game.logic, inputs);
        if (Result<void> appended = writer->append(world, game.logic, inputs); !appended) {
            return appended;
        }
    }
    return writer->finish(world, game.logic);
}

} // namespace tactus::cli
