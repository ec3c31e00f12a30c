#include "net/prediction/smoother.h"

#include "sim/world/storage.h"

#include <algorithm>

namespace tactus::net {
namespace {

constexpr sim::Fixed kept_each_tick = sim::Fixed::from_int(4) / 5;
constexpr sim::Fixed longest_slide = sim::Fixed::from_int(96); // Pixels. Anything further reads better as a cut.

sim::Fixed z_of(const sim::State& world, const sim::Object& object) {
    return sim::Fixed::from_raw(sim::extra(world, object, sim::Field::z));
}

} // namespace

bool Smoother::follows(const Track& track, const sim::State& world, const sim::Object& object) {
    return object.exists() && !object.is_passive && object.key == track.key && object.level == track.level &&
           sim::extra(world, object, sim::Field::teleports) == track.teleports;
}

void Smoother::before_rollback(const sim::State& predicted) {
    tracks_.resize(predicted.objects.size());
    for (std::size_t slot = 0; slot < tracks_.size(); ++slot) {
        const sim::Object& object = predicted.objects[slot];
        Track& track = tracks_[slot];
        if (!object.exists() || object.is_passive) {
            track = {};
            continue;
        }
        if (!follows(track, predicted, object)) {
            track = {object.key, sim::extra(predicted, object, sim::Field::teleports), object.level};
        }
        track.position = object.position;
        track.z = z_of(predicted, object);
    }
}

/// What was spawned in a prediction may have another slot each time.
void Smoother::follow_slots(const sim::State& predicted) {
    std::vector<Track> moved;
    for (std::size_t slot = 0; slot < tracks_.size(); ++slot) {
        if (tracks_[slot].key != 0 &&
            (slot >= predicted.objects.size() || predicted.objects[slot].key != tracks_[slot].key)) {
            moved.push_back(std::exchange(tracks_[slot], {}));
        }
    }
    std::ranges::sort(moved, {}, &Track::key);
    tracks_.resize(predicted.objects.size());
    for (std::size_t slot = 0; !moved.empty() && slot < tracks_.size(); ++slot) {
        const auto found = std::ranges::lower_bound(moved, predicted.objects[slot].key, {}, &Track::key);
        if (found != moved.end() && found->key == predicted.objects[slot].key) {
            tracks_[slot] = *found;
        }
    }
}

void Smoother::after_rollback(const sim::State& predicted) {
    follow_slots(predicted);
    for (std::size_t slot = 0; slot < tracks_.size(); ++slot) {
        Track& track = tracks_[slot];
        const sim::Object& object = predicted.objects[slot];
        if (!follows(track, predicted, object)) {
            track = {};
            continue;
        }
        track.offset += track.position - object.position;
        track.z_offset += track.z - z_of(predicted, object);
        if (std::max({sim::abs(track.offset.x), sim::abs(track.offset.y), sim::abs(track.z_offset)}) > longest_slide) {
            track = {};
        }
    }
}

void Smoother::apply(sim::State& shown) {
    for (std::size_t slot = 0; slot < std::min(tracks_.size(), shown.objects.size()); ++slot) {
        Track& track = tracks_[slot];
        sim::Object& object = shown.objects[slot];
        if ((track.offset == sim::Vec2{} && track.z_offset.raw == 0) || !follows(track, shown, object)) {
            continue;
        }
        track.offset = track.offset * kept_each_tick;
        track.z_offset = track.z_offset * kept_each_tick;
        object.position += track.offset;
        sim::set_extra(shown, object, sim::Field::z, std::max(z_of(shown, object) + track.z_offset, {}).raw);
    }
}

} // namespace tactus::net
