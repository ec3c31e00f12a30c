#pragma once

#include "net/session/client_session.h"
#include "render/geometry.h"

namespace tactus::client {

/// A moment to draw: `previous` blended toward `current`, which is a tick later.
struct WorldView {
    const sim::Game* game = nullptr;
    const sim::State* previous = nullptr;
    const sim::State* current = nullptr;
    float blend = 1;
    std::span<const net::PlayerInfo> players; ///< By seat. It may be short.

    /// With a fraction.
    double ticks() const { return static_cast<double>(current->tick) - 1 + static_cast<double>(blend); }

    /// Where to draw an object of `current`. One that is new, has teleported or has changed level is not blended.
    render::Vec2 position_of(const sim::Object& object) const;
    /// These two are blended likewise. An object is drawn `z` above its position.
    float z_of(const sim::Object& object) const;
    float rotation_of(const sim::Object& object) const;
    /// Its body, as it is drawn.
    render::Rect body_of(const sim::Object& object) const;

    /// Null for a free seat, or a player with no avatar in view.
    const sim::Object* avatar_of(std::uint16_t seat) const;
    std::string name_of(std::uint16_t seat) const;
    /// The seats that have players, lowest first.
    std::vector<std::uint16_t> taken_seats() const;
};

inline float to_float(sim::Fixed number) {
    return static_cast<float>(static_cast<double>(number.raw) / sim::Fixed::one_raw);
}

inline render::Vec2 to_float(sim::Vec2 point) {
    return {to_float(point.x), to_float(point.y)};
}

inline render::Rect to_float(const sim::Box& box) {
    return render::make_rect(to_float(box.min), to_float(box.size()));
}

inline render::Rect grown(const render::Rect& box, float by) {
    return {box.x - by, box.y - by, box.width + 2 * by, box.height + 2 * by};
}

/// The box round both.
inline render::Rect hull(const render::Rect& a, const render::Rect& b) {
    const render::Vec2 origin{std::min(a.x, b.x), std::min(a.y, b.y)};
    return make_rect(origin, render::Vec2{std::max(a.right(), b.right()), std::max(a.bottom(), b.bottom())} - origin);
}

/// "1:05".
std::string clock_text(std::int64_t seconds);

} // namespace tactus::client
