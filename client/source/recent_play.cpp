#include "client/source/recent_play.h"

#include "record/writer.h"
#include "sim/canonical/canonical.h"
#include "sim/step.h"

#include <fmt/chrono.h>

#include <algorithm>
#include <ctime>

namespace tactus::client {
namespace {

constexpr std::size_t stretch_seconds = 15;

} // namespace

std::size_t RecentPlay::stretch_ticks() const {
    return stretch_seconds * game_->logic.tick_rate;
}

void RecentPlay::restart(std::shared_ptr<const content::LoadedGame> game, const sim::State& world) {
    game_ = std::move(game);
    stretches_.clear();
    begin_stretch(world);
}

void RecentPlay::begin_stretch(const sim::State& world) {
    Stretch next{.start = sim::to_canonical(world, game_->logic), .tick = world.tick};
    next.steps.reserve(stretch_ticks());
    next.bytes = next.start.size() + stretch_ticks() * sizeof(Step);
    stretches_.push_back(std::move(next));

    std::size_t bytes = 0;
    for (const Stretch& stretch : stretches_) {
        bytes += stretch.bytes;
    }
    while (stretches_.size() - 1 > (bytes > max_bytes ? clip_seconds : kept_seconds) / stretch_seconds) {
        bytes -= stretches_.front().bytes;
        stretches_.pop_front();
    }
}

void RecentPlay::append(const sim::State& world, std::span<const sim::Input> inputs) {
    Stretch& stretch = stretches_.back();
    stretch.steps.push_back({{inputs.begin(), inputs.end()}, sim::hash(world, game_->logic)});
    for (const sim::Input& input : inputs) {
        stretch.bytes += sizeof(input) + std::span(input.cells).size_bytes();
    }
    if (stretch.steps.size() == stretch_ticks()) {
        begin_stretch(world);
    }
}

std::span<const sim::Input> RecentPlay::inputs_from(std::uint64_t tick) const {
    const std::size_t index = steps_before(tick);
    return stretches_[index / stretch_ticks()].steps[index % stretch_ticks()].inputs;
}

void RecentPlay::rewind(std::uint64_t tick) {
    const std::size_t steps = steps_before(tick);
    stretches_.resize(steps / stretch_ticks() + 1);
    stretches_.back().steps.resize(steps % stretch_ticks());
}

void RecentPlay::name_players(std::span<const net::PlayerInfo> players) {
    names_.resize(players.size());
    for (std::size_t seat = 0; seat < players.size(); ++seat) {
        if (!players[seat].name.empty()) {
            names_[seat] = players[seat].name;
        }
    }
}

Result<sim::World> RecentPlay::world_after(std::size_t steps) const {
    const std::size_t index = std::min(steps / stretch_ticks(), stretches_.size() - 1);
    Result<sim::World> world = sim::from_canonical(stretches_[index].start, game_->logic);
    for (std::size_t step = 0; world && step < steps - index * stretch_ticks(); ++step) {
        sim::step(*world, game_->logic, stretches_[index].steps[step].inputs);
    }
    return world;
}

Result<void> RecentPlay::write_steps(record::Writer& writer, std::size_t from, std::size_t to) const {
    Result<void> written;
    for (std::size_t index = from; written && index < to; ++index) {
        const Step& step = stretches_[index / stretch_ticks()].steps[index % stretch_ticks()];
        if ((index + 1) % stretch_ticks() != 0) {
            written = writer.append_step(step.inputs, step.hash);
        } else if (const Result<sim::World> world = world_after(index + 1)) {
            written = writer.append(*world, game_->logic, step.inputs, step.hash);
        } else {
            written = world.error();
        }
    }
    return written;
}

Result<void> RecentPlay::save(const std::filesystem::path& path, const SaveOptions& options) const {
    const std::size_t last = (stretches_.size() - 1) * stretch_ticks() + stretches_.back().steps.size();
    const auto clip_ticks = static_cast<std::size_t>(clip_seconds * game_->logic.tick_rate);
    const std::size_t first = options.is_clip ? last - std::min(last, clip_ticks) : 0;
    const Result<sim::World> start = world_after(first);
    Result<record::Writer> writer =
        start ? record::Writer::start(path, *game_, *start, {.is_live = options.is_after_crash, .is_edited = is_edited})
              : start.error();
    if (!writer) {
        return writer.error();
    }
    Result<void> written = options.log.empty() ? Result<void>() : writer->attach_log(options.log);
    for (std::size_t seat = 0; written && seat < names_.size(); ++seat) {
        if (!names_[seat].empty()) {
            written = writer->name_player(static_cast<std::uint16_t>(seat), names_[seat]);
        }
    }
    if (written) {
        written = write_steps(*writer, first, last);
    }
    if (!written || options.is_after_crash) {
        return written ? writer->flush() : written;
    }
    const Result<sim::World> end = world_after(last);
    return end ? writer->finish(*end, game_->logic) : end.error();
}

std::filesystem::path new_replay_path(const std::filesystem::path& folder, const std::string& label,
                                      const std::string& ending) {
    const std::time_t now = std::time(nullptr);
    const std::string stem = fmt::format("{:%Y-%m-%d-%H%M%S}-{}", *std::localtime(&now), label);
    std::filesystem::path path = folder / (stem + ending);
    std::error_code error;
    for (int copy = 2; std::filesystem::exists(path, error); ++copy) {
        path.replace_filename(fmt::format("{}-{}{}", stem, copy, ending));
    }
    return path;
}

} // namespace tactus::client
