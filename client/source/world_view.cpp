#include "client/source/world_view.h"

#include <algorithm>

namespace tactus::client {
namespace {

/// The same object a tick earlier, unless it is new or has jumped.
const sim::Object* smoothly_before(const WorldView& view, const sim::Object& object) {
    const auto slot = static_cast<std::size_t>(&object - view.current->objects.data());
    const std::vector<sim::Object>& earlier = view.previous->objects;
    auto found = earlier.begin() + static_cast<std::ptrdiff_t>(std::min(slot, earlier.size()));
    if (view.current->is_partial && object.player != 0 && (found == earlier.end() || found->key != object.key)) {
        found = std::ranges::find(earlier, object.key, &sim::Object::key); // A predicted shot changes its slot.
    }
    if (found == earlier.end()) {
        return nullptr;
    }
    const sim::Object& before = *found;
    const bool moved_smoothly = before.exists() && before.key == object.key && before.level == object.level &&
                                sim::extra(*view.previous, before, sim::Field::teleports) ==
                                    sim::extra(*view.current, object, sim::Field::teleports);
    return moved_smoothly ? &before : nullptr;
}

float number_in(const sim::State& world, const sim::Object& object, sim::Field field) {
    return to_float(sim::Fixed{sim::extra(world, object, field)});
}

} // namespace

render::Vec2 WorldView::position_of(const sim::Object& object) const {
    const render::Vec2 now = to_float(object.position);
    const sim::Object* before = smoothly_before(*this, object);
    return before != nullptr ? now + to_float(before->position - object.position) * (1 - blend) : now;
}

float WorldView::z_of(const sim::Object& object) const {
    const float now = number_in(*current, object, sim::Field::z);
    const sim::Object* before = smoothly_before(*this, object);
    return before != nullptr ? std::lerp(number_in(*previous, *before, sim::Field::z), now, blend) : now;
}

float WorldView::rotation_of(const sim::Object& object) const {
    constexpr float fastest_turn = 45; // Degrees in a tick. More is a change of direction, and not a spin.
    const float now = number_in(*current, object, sim::Field::rotation);
    const sim::Object* before = smoothly_before(*this, object);
    const float turn =
        before != nullptr ? std::remainder(now - number_in(*previous, *before, sim::Field::rotation), 360.0F) : 0;
    return std::abs(turn) < fastest_turn ? now - turn * (1 - blend) : now;
}

render::Rect WorldView::body_of(const sim::Object& object) const {
    render::Rect body = to_float(object.body.box());
    if (game->types[object.type].body.height.stance == sim::Stance::upright) { // Then that is only its footprint.
        const sim::Prism prism = sim::body_prism(*current, *game, object);
        body.y = number_in(*current, object, sim::Field::z) - to_float(prism.high);
        body.height = to_float(prism.high - prism.low);
    }
    return render::make_rect(body.origin() + position_of(object) - render::Vec2{0, z_of(object)}, body.size());
}

const sim::Object* WorldView::avatar_of(std::uint16_t seat) const {
    const bool is_present = seat < current->players.size() && current->players[seat].is_present;
    return is_present ? sim::find(*current, current->players[seat].avatar) : nullptr;
}

std::string WorldView::name_of(std::uint16_t seat) const {
    const bool is_named = seat < players.size() && !players[seat].name.empty();
    return is_named ? players[seat].name : "Player " + std::to_string(seat + 1);
}

std::vector<std::uint16_t> WorldView::taken_seats() const {
    std::vector<std::uint16_t> seats;
    for (std::size_t seat = 0; seat < current->players.size(); ++seat) {
        if (current->players[seat].is_present) {
            seats.push_back(static_cast<std::uint16_t>(seat));
        }
    }
    return seats;
}

std::string clock_text(std::int64_t seconds) {
    const std::uint64_t length = sim::magnitude(seconds);
    return (seconds < 0 ? "-" : "") + std::to_string(length / 60) + (length % 60 < 10 ? ":0" : ":") +
           std::to_string(length % 60);
}

} // namespace tactus::client
