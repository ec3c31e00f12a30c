#include "client/source/recent_play.h"

#include "record/writer.h"
#include "sim/step.h"

#include <ctime>
#include <fmt/chrono.h>

namespace tactus::client {

RecentPlay::RecentPlay(std::shared_ptr<const content::LoadedGame> game, const sim::State& start)
    : game_(std::move(game)), stretches_{{start}} {}

void RecentPlay::append(const sim::State& world, std::span<const sim::Input> inputs) {
    stretches_.back().ticks.emplace_back(inputs.begin(), inputs.end());
    if (stretches_.back().ticks.size() == seconds * game_->logic.tick_rate) {
        stretches_.erase(stretches_.begin(), stretches_.end() - 1);
        stretches_.push_back({world});
    }
}

Result<void> RecentPlay::save(const std::filesystem::path& path, std::span<const net::PlayerInfo> players) const {
    const sim::Game& game = game_->logic;
    std::vector<std::span<const sim::Input>> ticks;
    for (const Stretch& stretch : stretches_) {
        ticks.insert(ticks.end(), stretch.ticks.begin(), stretch.ticks.end());
    }
    sim::World world;
    sim::restore(world, stretches_.front().start);
    auto next = ticks.begin();
    for (; static_cast<std::uint64_t>(ticks.end() - next) > seconds * game.tick_rate; ++next) {
        sim::step(world, game, *next);
    }

    std::error_code ignored; // The writer says what is wrong with the folder.
    std::filesystem::create_directories(path.parent_path(), ignored);
    Result<record::Writer> writer = record::Writer::start(path, *game_, world, {.is_live = false});
    if (!writer) {
        return writer.error();
    }
    Result<void> written;
    for (std::size_t seat = 0; written && seat < players.size(); ++seat) {
        if (!players[seat].name.empty()) {
            written = writer->name_player(static_cast<std::uint16_t>(seat), players[seat].name);
        }
    }
    for (; written && next != ticks.end(); ++next) {
        sim::step(world, game, *next);
        written = writer->append(world, game, *next);
    }
    return written ? writer->finish(world, game) : written;
}

std::filesystem::path new_replay_path(const std::filesystem::path& data_folder, const std::string& label) {
    const std::time_t now = std::time(nullptr);
    const std::string stem = fmt::format("{:%Y-%m-%d-%H%M%S}-{}", *std::localtime(&now), label);
    std::filesystem::path path = data_folder / "replays" / (stem + ".trp");
    std::error_code error;
    for (int copy = 2; std::filesystem::exists(path, error); ++copy) {
        path.replace_filename(fmt::format("{}-{}.trp", stem, copy));
    }
    return path;
}

} // namespace tactus::client
