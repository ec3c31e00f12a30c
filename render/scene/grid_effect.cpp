#include "render/scene/grid_effect.h"

#include "render/draw/renderer.h"

#include <bit>
#include <utility>

namespace tactus::render {
namespace {

/// From -1 to 1, and always the same for the same arguments.
float noise(Vec2 place, std::uint32_t salt) {
    std::uint32_t hash = salt + 1;
    for (const float coordinate : {place.x, place.y, 0.0F}) {
        hash = (hash ^ std::bit_cast<std::uint32_t>(coordinate)) * 0x9E3779B1U;
        hash ^= hash >> 15;
    }
    return static_cast<float>(hash % 2001) / 1000 - 1;
}

} // namespace

GridEffect::GridEffect(IVec2 cells, Displacement displacement, float seconds)
    : cells_{std::max(cells.x, 1), std::max(cells.y, 1)}, displacement_(std::move(displacement)), duration_(seconds) {}

std::shared_ptr<GridEffect> GridEffect::wave(Vec2 amplitude, float waves, float hertz, float seconds) {
    const auto displacement = [=](Vec2 place, float time) {
        // Points on the view's edge only slide along it, so that no gap opens.
        const auto sway = [&](float along, float across) {
            return across == 0 || across == 1 ? 0 : direction(360 * (along * waves + time * hertz)).y;
        };
        return amplitude * Vec2{sway(place.y, place.x), sway(place.x, place.y)};
    };
    return std::make_shared<GridEffect>(IVec2{32, 32}, displacement, seconds);
}

std::shared_ptr<GridEffect> GridEffect::shake(float amplitude, float seconds, IVec2 cells) {
    const auto displacement = [=](Vec2 place, float time) {
        const Vec2 key = cells == IVec2{1, 1} ? Vec2{} : place;
        const std::uint32_t jolt = 2 * static_cast<std::uint32_t>(time * 30);
        return Vec2{noise(key, jolt), noise(key, jolt + 1)} * amplitude;
    };
    return std::make_shared<GridEffect>(cells, displacement, seconds);
}

void GridEffect::draw(Renderer& renderer, const std::function<void()>& draw_subtree) {
    renderer.capture(picture_, renderer.depth_test(), draw_subtree);

    const DrawState outer = std::exchange(renderer.state(), {.depth = renderer.state().depth});
    const Transform to_pixels{outer.transform.a, outer.transform.b, outer.transform.c, outer.transform.d};
    const Rect area = to_float(renderer.area());
    const auto corner = [&](int x, int y) {
        const Vec2 place{static_cast<float>(x) / static_cast<float>(cells_.x),
                         static_cast<float>(y) / static_cast<float>(cells_.y)};
        const Vec2 texel = place * area.size();
        return Corner{area.origin() + texel + to_pixels.apply(displacement_(place, elapsed_)), texel};
    };
    for (int y = 0; y < cells_.y; ++y) {
        for (int x = 0; x < cells_.x; ++x) {
            renderer.draw(picture_.get(), {corner(x, y), corner(x + 1, y), corner(x + 1, y + 1), corner(x, y + 1)});
        }
    }
    renderer.state() = outer;
}

} // namespace tactus::render
