#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

// y points down, and angles are degrees, clockwise.
namespace tactus::render {

struct Vec2 {
    float x = 0;
    float y = 0;

    friend bool operator==(Vec2, Vec2) = default;
    friend Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
    friend Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
    friend Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
    friend Vec2 operator*(Vec2 a, Vec2 b) { return {a.x * b.x, a.y * b.y}; }
    friend Vec2 operator*(Vec2 a, float k) { return {a.x * k, a.y * k}; }
    friend Vec2 operator/(Vec2 a, float k) { return {a.x / k, a.y / k}; }
    Vec2& operator+=(Vec2 b) { return *this = *this + b; }
    Vec2& operator-=(Vec2 b) { return *this = *this - b; }
};

inline float length(Vec2 v) {
    return std::hypot(v.x, v.y);
}
inline Vec2 lerp(Vec2 from, Vec2 to, float t) {
    return from * (1 - t) + to * t;
}
/// Rounds halves up, so that steps stay even across zero.
inline Vec2 rounded(Vec2 v) {
    return {std::floor(v.x + 0.5F), std::floor(v.y + 0.5F)};
}
/// The unit vector at an angle from the x axis. Exact at multiples of 90.
Vec2 direction(float degrees);

/// Whole pixels or cells.
struct IVec2 {
    int x = 0;
    int y = 0;
    friend bool operator==(IVec2, IVec2) = default;
};

/// Holds its left and top edges, but not its right and bottom ones.
template <typename Number, typename Point>
struct BasicRect {
    Number x = 0;
    Number y = 0;
    Number width = 0;
    Number height = 0;

    Number right() const { return x + width; }
    Number bottom() const { return y + height; }
    Point origin() const { return {x, y}; }
    Point size() const { return {width, height}; }
    Point center() const { return {x + width / 2, y + height / 2}; }
    bool empty() const { return !(width > 0 && height > 0); }
    bool contains(Point p) const { return p.x >= x && p.x < right() && p.y >= y && p.y < bottom(); }

    BasicRect intersection(const BasicRect& other) const {
        const Number left = std::max(x, other.x);
        const Number top = std::max(y, other.y);
        return {left, top, std::max(std::min(right(), other.right()), left) - left,
                std::max(std::min(bottom(), other.bottom()), top) - top};
    }
    friend bool operator==(const BasicRect&, const BasicRect&) = default;
};
using Rect = BasicRect<float, Vec2>;
using IRect = BasicRect<int, IVec2>;

inline Vec2 to_float(IVec2 v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y)};
}
inline Rect make_rect(Vec2 origin, Vec2 size) {
    return {origin.x, origin.y, size.x, size.y};
}
inline Rect to_float(const IRect& r) {
    return make_rect(to_float(r.origin()), to_float(r.size()));
}

/// Takes (x, y) to (a x + c y + tx, b x + d y + ty).
struct Transform {
    float a = 1;
    float b = 0;
    float c = 0;
    float d = 1;
    float tx = 0;
    float ty = 0;

    static Transform translation(Vec2 by) { return {.tx = by.x, .ty = by.y}; }
    static Transform scaling(Vec2 by) { return {.a = by.x, .d = by.y}; }
    static Transform rotation(float degrees);

    Vec2 apply(Vec2 p) const { return {a * p.x + c * p.y + tx, b * p.x + d * p.y + ty}; }
    /// The upright box round the transformed rectangle.
    Rect apply(const Rect& rect) const;
    /// A transform that flattens the plane has no inverse; the result then sends every point to the origin.
    Transform inverse() const;
    bool invertible() const { return std::isnormal(a * d - b * c); }

    /// `inner` applies first.
    friend Transform operator*(const Transform& outer, const Transform& inner) {
        const Vec2 origin = outer.apply(Vec2{inner.tx, inner.ty});
        return {outer.a * inner.a + outer.c * inner.b,
                outer.b * inner.a + outer.d * inner.b,
                outer.a * inner.c + outer.c * inner.d,
                outer.b * inner.c + outer.d * inner.d,
                origin.x,
                origin.y};
    }
    friend bool operator==(const Transform&, const Transform&) = default;
};

/// The eight ways to lay a picture down. As in Tiled, `diagonal` (swap x and y) applies first.
struct Flip {
    bool x = false;
    bool y = false;
    bool diagonal = false;
    friend bool operator==(Flip, Flip) = default;
};

} // namespace tactus::render
