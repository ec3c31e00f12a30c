#include "net/prediction/smoother.h"

namespace tactus::net {
namespace {

constexpr sim::Fixed kept_each_tick = sim::Fixed::from_int(4) / 5;
constexpr sim::Fixed longest_slide = sim::Fixed::from_int(96); // Pixels. Anything further reads better as a cut.

} // namespace

bool Smoother::follows(const Track& track, const sim::State& world, const sim::Object& object) {
    return object.exists() && !object.is_passive && object.key == track.key &&
           sim::extra(world, object, sim::Field::teleports) == track.teleports;
}

void Smoother::before_rollback(const sim::State& predicted) {
    tracks_.resize(predicted.objects.size());
    for (std::size_t slot = 0; slot < tracks_.size(); ++slot) {
        const sim::Object& object = predicted.objects[slot];
        Track& track = tracks_[slot];
        if (!object.exists()) {
            track = {};
        } else if (follows(track, predicted, object)) {
            track.position = object.position;
        } else {
            track = {object.key, sim::extra(predicted, object, sim::Field::teleports), object.position};
        }
    }
}

void Smoother::after_rollback(const sim::State& predicted) {
    tracks_.resize(predicted.objects.size());
    for (std::size_t slot = 0; slot < tracks_.size(); ++slot) {
        Track& track = tracks_[slot];
        track.offset += track.position - predicted.objects[slot].position;
        if (!follows(track, predicted, predicted.objects[slot]) || sim::abs(track.offset.x) > longest_slide ||
            sim::abs(track.offset.y) > longest_slide) {
            track.offset = {};
        }
    }
}

void Smoother::apply(sim::State& shown) {
    for (std::size_t slot = 0; slot < std::min(tracks_.size(), shown.objects.size()); ++slot) {
        Track& track = tracks_[slot];
        if (track.offset != sim::Vec2{}) {
            track.offset = follows(track, shown, shown.objects[slot]) ? track.offset * kept_each_tick : sim::Vec2{};
            shown.objects[slot].position += track.offset;
        }
    }
}

} // namespace tactus::net
