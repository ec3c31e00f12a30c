#include "record/playback.h"

#include "content/game/load.h"
#include "content/pack/check_media.h"
#include "sim/canonical/canonical.h"
#include "sim/step.h"

#include <fmt/core.h>

#include <algorithm>

namespace tactus::record {
namespace {

/// Whether today's art is safe to draw an older game with, and shows its things and walls truly.
bool can_lend_art(const content::LoadedGame& today, const sim::Game& old) {
    const auto same_type = [](const sim::ObjectType& a, const sim::ObjectType& b) {
        return a.name == b.name && a.animation == b.animation;
    };
    const auto same_chunk = [](const sim::TileChunk& a, const sim::TileChunk& b) {
        return a.x == b.x && a.y == b.y && a.tiles == b.tiles;
    };
    const auto same_level = [&](const sim::Level& a, const sim::Level& b) {
        return std::ranges::equal(a.chunks, b.chunks, same_chunk);
    };
    return today.art && content::check_art(*today.art, old) && content::check_sounds(*today.sounds, old) &&
           std::ranges::equal(today.logic.types, old.types, same_type) &&
           std::ranges::equal(today.logic.levels, old.levels, same_level);
}

} // namespace

Result<Playback> Playback::open(const std::filesystem::path& path) {
    Result<Reader> reader = Reader::open(path);
    if (!reader) {
        return reader.error();
    }
    Result<content::LoadedGame> game = reader->read_game();
    if (!game) {
        return game.error();
    }
    Playback playback(std::move(*reader), std::move(*game));
    if (const Result<void> loaded = playback.load_keyframe(playback.contents().first_tick); !loaded) {
        return loaded.error();
    }
    return playback;
}

Result<void> Playback::borrow_art() {
    if (game_.art) {
        return {};
    }
    const std::filesystem::path& folder = contents().game_folder;
    content::Diagnostics ignored;
    const std::optional<content::LoadedGame> today =
        folder.empty() ? std::nullopt : content::load_game(folder, {}, ignored);
    if (!today || !can_lend_art(*today, game_.logic)) {
        return Error{path().string() + ": it has no art, and the game that it tests is gone or has changed"};
    }
    game_.art = today->art;
    game_.sounds = today->sounds;
    return {};
}

Result<void> Playback::load_keyframe(std::uint64_t tick) {
    Result<Keyframe> keyframe = reader_.read_keyframe(tick, game_.logic);
    if (!keyframe) {
        return keyframe.error();
    }
    world_ = std::move(keyframe->world);
    recorded_hash_ = static_cast<std::uint32_t>(keyframe->hash);
    inputs_.clear();
    return {};
}

Result<void> Playback::step() {
    const Result<RecordedStep> recorded = reader_.read_step(world_.tick);
    if (!recorded) {
        return recorded.error();
    }
    inputs_.assign(recorded->inputs.begin(), recorded->inputs.end());
    recorded_hash_ = recorded->hash;
    sim::step(world_, game_.logic, inputs_);
    return {};
}

Result<void> Playback::seek(std::uint64_t tick) {
    if (tick > contents().last_tick && contents().damage) {
        return *contents().damage;
    }
    if (tick < contents().first_tick || tick > contents().last_tick) {
        return Error{fmt::format("{}: it has no tick {}; expected {} to {}", path().string(), tick,
                                 contents().first_tick, contents().last_tick)};
    }
    const std::uint64_t keyframe = *(std::ranges::upper_bound(contents().keyframes, tick) - 1);
    if (world_.tick > tick || world_.tick < keyframe) {
        if (Result<void> loaded = load_keyframe(keyframe); !loaded) {
            return loaded;
        }
    }
    while (world_.tick < tick) {
        if (Result<void> stepped = step(); !stepped) {
            return stepped;
        }
    }
    return {};
}

Result<void> Playback::seek_exactly(std::uint64_t tick) {
    Result<void> moved = seek(tick);
    if (moved && !matches_recording()) {
        return Error{
            fmt::format("{}: this engine does not play it as recorded by tick {}; `tactus replay verify` says more",
                        path().string(), tick)};
    }
    return moved;
}

bool Playback::matches_recording() const {
    return static_cast<std::uint32_t>(sim::hash(world_, game_.logic)) == recorded_hash_;
}

std::string_view Playback::player_name(std::uint16_t seat) const {
    const std::vector<Contents::Name>& names = contents().names;
    const auto latest = std::find_if(names.rbegin(), names.rend(), [&](const Contents::Name& name) {
        return name.seat == seat && name.tick <= world_.tick;
    });
    return latest == names.rend() ? std::string_view() : latest->name;
}

std::string hash_text(std::uint64_t hash) {
    return fmt::format("{:016x}", hash);
}

} // namespace tactus::record
