#pragma once

#include "client/present/camera/follow_camera.h"
#include "client/present/level/wrap.h"
#include "client/source/world_view.h"

// What a game's camera is to look at.
namespace tactus::client {

/// Whom a picture is for.
struct Audience {
    std::optional<std::uint16_t> seat;    ///< None for a spectator who follows nobody.
    std::span<const std::uint16_t> seats; ///< All who are at this screen.
};

/// Where the player in a seat is. Nothing for a free seat.
std::optional<std::uint16_t> level_of(const WorldView& view, std::uint16_t seat);

/// Whether one picture serves all of these seats.
bool can_share_picture(const WorldView& view, const content::CameraDef& rules, std::span<const std::uint16_t> seats,
                       render::Vec2 view_size);

/// In the lap of the level that is nearest to `near`. Nothing if there is nobody to look at.
std::optional<FollowCamera::Target> find_target(const WorldView& view, const content::CameraDef& rules,
                                                const Audience& audience, std::uint16_t level, const Wrap& wrap,
                                                std::optional<render::Vec2> near);

} // namespace tactus::client
