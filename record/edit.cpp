#include "record/edit.h"

#include "record/translation.h"
#include "record/views.h"
#include "sim/step.h"

#include <fmt/format.h>

namespace tactus::record {
namespace {

/// Copies each of a replay's names once the recording has reached its tick.
class NameCopier {
public:
    explicit NameCopier(const Contents& contents) : waiting_(contents.names) {}

    Result<void> catch_up(Writer& writer, std::uint64_t tick) {
        Result<void> written;
        for (; !waiting_.empty() && waiting_.front().tick <= tick; waiting_ = waiting_.subspan(1)) {
            written = writer.name_player(waiting_.front().seat, waiting_.front().name);
        }
        return written;
    }

private:
    std::span<const Contents::Name> waiting_;
};

/// Records from `world` up to tick `to`, on the replay's inputs.
Result<void> play_into(Writer& writer, Playback& replay, const sim::Game& game, sim::World& world, std::uint64_t to) {
    NameCopier names(replay.contents());
    Result<void> done = writer.begin(world, game);
    if (done) {
        done = names.catch_up(writer, world.tick);
    }
    if (done) {
        done = visit_steps(replay, game, world.tick, to, [&](std::span<const sim::Input> inputs) {
            sim::step(world, game, inputs);
            const Result<void> appended = writer.append(world, game, inputs);
            return appended ? names.catch_up(writer, world.tick) : appended;
        });
    }
    return done;
}

/// `first` is the world that the cut starts with.
Result<void> copy_views(Writer& writer, Playback& replay, const sim::World& first, std::uint64_t to) {
    const sim::Game& game = replay.game().logic;
    NameCopier names(replay.contents());
    Result<void> done = writer.append_view(encode_view(first, game, replay.viewer(), {}), game, first.tick);
    for (std::uint64_t tick = first.tick; done && tick < to; ++tick) {
        done = names.catch_up(writer, tick);
        const Result<std::span<const std::uint8_t>> view = done ? replay.reader().read_view(tick + 1) : done.error();
        done = view ? writer.append_view(*view, game, tick + 1) : view.error();
    }
    return done ? writer.finish_views(game) : done;
}

} // namespace

WriterOptions options_like(const Playback& replay) {
    return {.with_art = replay.game().art != nullptr,
            .is_live = false,
            .keyframe_ticks = replay.contents().keyframe_ticks,
            .game_folder = replay.contents().game_folder,
            .level_file = replay.contents().level_file,
            .is_edited = replay.contents().edited_at.has_value() && !replay.contents().has_past};
}

Result<void> trim(Playback& replay, std::uint64_t from, std::uint64_t to, const std::filesystem::path& path,
                  const WriterOptions& options) {
    if (from > to) {
        return Error{fmt::format("{}: a cut from tick {} cannot end at tick {}", replay.path().string(), from, to)};
    }
    // Playing all of the cut first shows that recording it anew changes nothing.
    Result<void> done = replay.seek_exactly(from);
    sim::World world = replay.world();
    while (done && replay.world().tick < to) {
        done = replay.seek_exactly(replay.at_end() ? to : replay.world().tick + 1);
    }
    if (!done) {
        return done;
    }
    const sim::Game& game = replay.game().logic;
    Result<Writer> writer = Writer::create(path, replay.game(), world.seed, options);
    if (!writer) {
        return writer.error();
    }
    if (replay.contents().has_views) {
        return copy_views(*writer, replay, world, to);
    }
    if (replay.contents().has_past) {
        done = visit_steps(replay, game, 0, from, [&](auto inputs) { return writer->append_past(inputs); });
    }
    if (done) {
        done = play_into(*writer, replay, game, world, to);
    }
    return done ? writer->finish(world, game) : done;
}

Result<void> rerecord(Playback& replay, content::LoadedGame game, const std::filesystem::path& path,
                      const WriterOptions& options) {
    const Result<std::uint16_t> level = starting_level(replay, game.logic);
    if (!level) {
        return level.error();
    }
    game.first_level = *level;
    sim::World world = sim::start_world(game.logic, *level, replay.contents().seed);
    Result<Writer> writer = Writer::create(path, game, world.seed, options);
    if (!writer) {
        return writer.error();
    }
    Result<void> done = visit_steps(replay, game.logic, 0, replay.contents().first_tick, [&](auto inputs) {
        sim::step(world, game.logic, inputs);
        return writer->append_past(inputs);
    });
    if (done) {
        done = play_into(*writer, replay, game.logic, world, replay.contents().last_tick);
    }
    return done ? writer->finish(world, game.logic) : done;
}

} // namespace tactus::record
