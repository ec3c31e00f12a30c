#include "net/state/handover.h"

#include "sim/world/storage.h"

#include <algorithm>
#include <cmath>

namespace tactus::net {

void Handover::apply(sim::State& shown, double lag) {
    // Over twice the lag, it is drawn at no less than half its speed, and no more than one and a half times.
    const std::int64_t fade_ticks = std::max<std::int64_t>(std::llround(2 * lag), 8);
    next_.clear();
    for (sim::Object& object : shown.objects) {
        if (!object.exists()) {
            continue;
        }
        Track& track = next_.emplace_back(Track{.key = object.key,
                                                .teleports = sim::extra(shown, object, sim::Field::teleports),
                                                .level = object.level,
                                                .is_passive = object.is_passive,
                                                .position = object.position,
                                                .z = {sim::extra(shown, object, sim::Field::z)}});
        const auto last = std::ranges::lower_bound(last_, object.key, {}, &Track::key);
        if (last == last_.end() || last->key != track.key || last->level != track.level ||
            last->teleports != track.teleports) {
            continue;
        }
        track.step = track.position - last->position;
        track.offset = last->offset;
        track.z_offset = last->z_offset;
        track.ticks_left = last->ticks_left;
        if (last->is_passive != track.is_passive) {
            track.offset += last->step - std::exchange(track.step, last->step);
            track.z_offset += last->z - track.z;
            track.ticks_left = fade_ticks;
        }
        if (track.ticks_left > 0) {
            track.offset =
                track.offset - sim::Vec2{track.offset.x / track.ticks_left, track.offset.y / track.ticks_left};
            track.z_offset -= track.z_offset / track.ticks_left;
            --track.ticks_left;
            object.position = sim::clamp_either_way(object.position + track.offset, sim::limits::coordinate);
            sim::set_extra(shown, object, sim::Field::z,
                           std::clamp(track.z + track.z_offset, {}, sim::limits::reach).raw);
        }
    }
    std::ranges::sort(next_, {}, &Track::key);
    std::swap(last_, next_);
}

} // namespace tactus::net
