#pragma once

#include "sim/math/box.h"

#include <cstdint>
#include <string>
#include <vector>

namespace tactus::sim {

// Boxes and points are relative to the object's origin, facing right. Names are indices in Game::names.

struct NamedBox {
    std::uint32_t name = 0;
    Box box;
};

struct NamedPoint {
    std::uint32_t name = 0;
    Vec2 point;
};

struct Frame {
    std::uint32_t ticks = 1;          ///< At least 1.
    Box body;                         ///< Meets tiles and bodies, unless the type gives one. Empty keeps the last.
    std::vector<NamedBox> hurt_boxes; ///< Where attacks land. In a sheet with none at all, they land on the body.
    std::vector<NamedBox> attack_boxes;
    std::vector<NamedPoint> points;
    std::vector<std::uint32_t> events; ///< Raised as the frame begins.

    std::uint32_t end = 0; ///< Ticks from the action's start to this frame's end. Derived by prepare().
};

/// Frames in playing order: ping-pong and repeats are written out.
struct Action {
    std::string name;
    bool loops = true; ///< Otherwise it rests on its last frame.
    std::vector<Frame> frames;

    bool has_attack_boxes = false; ///< Derived by prepare().
};

/// A sprite sheet without its pictures. The art finds those by the same indices.
struct Animation {
    std::string name; ///< The sheet's path in the game folder.
    std::vector<Action> actions;

    bool has_hurt_boxes = false; ///< Derived by prepare().
};

} // namespace tactus::sim
