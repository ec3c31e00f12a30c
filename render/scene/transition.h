#pragma once

#include "render/color.h"

#include <memory>

namespace tactus::render {

class Node;
class Renderer;
class Texture;

/// How one scene gives way to the next. The default is a cut.
struct Transition {
    enum class Kind : std::uint8_t { fade, cross_fade, slide_left, slide_right, slide_up, slide_down };

    Kind kind = Kind::fade;
    float seconds = 0;
    Color color = black; ///< What `fade` passes through.

    static Transition fade(float seconds, Color through = black) { return {Kind::fade, seconds, through}; }
};

/// One frame of a transition, `progress` (0 to 1) of the way through. `picture` is a target kept between frames.
void draw_transition(Renderer& renderer, const Transition& transition, float progress, Node& from, Node& to,
                     Color background, std::shared_ptr<Texture>& picture);

} // namespace tactus::render
