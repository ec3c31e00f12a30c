#include "render/geometry.h"

#include <numbers>

namespace tactus::render {

Vec2 direction(float degrees) {
    const double radians = static_cast<double>(degrees) * std::numbers::pi / 180;
    const Vec2 unit{static_cast<float>(std::cos(radians)), static_cast<float>(std::sin(radians))};
    return std::fmod(degrees, 90.0F) == 0 ? rounded(unit) : unit;
}

Transform Transform::rotation(float degrees) {
    if (degrees == 0) {
        return {};
    }
    const Vec2 x_axis = direction(degrees);
    return {x_axis.x, x_axis.y, -x_axis.y, x_axis.x};
}

Rect Transform::apply(const Rect& rect) const {
    const Vec2 corner = apply(rect.origin());
    const Vec2 across = Vec2{a, b} * rect.width;
    const Vec2 down = Vec2{c, d} * rect.height;
    return {corner.x + std::min(across.x, 0.0F) + std::min(down.x, 0.0F),
            corner.y + std::min(across.y, 0.0F) + std::min(down.y, 0.0F), std::abs(across.x) + std::abs(down.x),
            std::abs(across.y) + std::abs(down.y)};
}

Transform Transform::inverse() const {
    if (!invertible()) {
        return {.a = 0, .d = 0};
    }
    const double determinant = double{a} * d - double{b} * c;
    const auto over = [&](double value) { return static_cast<float>(value / determinant); };
    return {over(d),
            over(-b),
            over(-c),
            over(a),
            over(double{c} * ty - double{d} * tx),
            over(double{b} * tx - double{a} * ty)};
}

} // namespace tactus::render
