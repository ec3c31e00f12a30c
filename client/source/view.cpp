#include "client/source/view.h"

namespace tactus::client {

render::Vec2 View::position_of(const sim::Object& object) const {
    const auto slot = static_cast<std::size_t>(&object - current->objects.data());
    const render::Vec2 now = to_float(object.position);
    if (slot >= previous->objects.size()) {
        return now;
    }
    const sim::Object& before = previous->objects[slot];
    const bool moved_smoothly =
        before.exists() && before.key == object.key && before.level == object.level &&
        sim::extra(*previous, before, sim::Field::teleports) == sim::extra(*current, object, sim::Field::teleports);
    return moved_smoothly ? now + to_float(before.position - object.position) * (1 - blend) : now;
}

render::Rect View::body_of(const sim::Object& object) const {
    const render::Rect body = to_float(object.body.box());
    return render::make_rect(body.origin() + position_of(object), body.size());
}

const sim::Object* View::avatar_of(std::uint16_t seat) const {
    const bool is_present = seat < current->players.size() && current->players[seat].is_present;
    return is_present ? sim::find(*current, current->players[seat].avatar) : nullptr;
}

std::string View::name_of(std::uint16_t seat) const {
    const bool is_named = seat < players.size() && !players[seat].name.empty();
    return is_named ? players[seat].name : "Player " + std::to_string(seat + 1);
}

std::vector<std::uint16_t> View::taken_seats() const {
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
