#pragma once

#include "client/maker/live/input_replay.h"
#include "client/present/camera_view.h"

namespace tactus::client {

/// Draws a replay's old paths, the ghosts that are on them, and its new paths, over a camera's picture. The renderer is
/// in `node`'s space.
void draw_ghosts(render::Renderer& renderer, const render::Node& node, const CameraView& camera,
                 const InputReplay& replay);

} // namespace tactus::client
