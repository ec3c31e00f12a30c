#include "record/playback.h"

#include "content/pack/check_media.h"
#include "record/views.h"
#include "sim/canonical/canonical.h"
#include "sim/step.h"

#include <fmt/format.h>

#include <algorithm>

namespace tactus::record {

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

Result<void> Playback::load_view(std::uint64_t tick) {
    const Result<std::span<const std::uint8_t>> bytes = reader_.read_view(tick);
    if (!bytes) {
        return bytes.error();
    }
    Result<View> view = decode_view(*bytes, game_.logic, tick);
    if (!view) {
        return Error{fmt::format("{}: damaged: the view of tick {}: {}", path().string(), tick, view.error().message)};
    }
    world_ = std::move(view->world);
    viewer_ = view->seat;
    recorded_hash_ = static_cast<std::uint32_t>(sim::hash(world_, game_.logic));
    return {};
}

Result<void> Playback::step() {
    if (contents().has_views) {
        return load_view(world_.tick + 1);
    }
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
    if (contents().has_views && tick > contents().first_tick) {
        return load_view(tick);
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
