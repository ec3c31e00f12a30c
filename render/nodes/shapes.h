#pragma once

#include "render/scene/node.h"

#include <functional>

namespace tactus::render {

struct ShapeStyle {
    Color fill = white;
    Color outline = transparent; ///< Lies inside the shape's edge.
    float thickness = 1;
};

/// Fills its content size.
class Rectangle : public Node {
public:
    explicit Rectangle(Vec2 size = {}, ShapeStyle shape_style = {}) : style(shape_style) { set_content_size(size); }

    ShapeStyle style;

protected:
    void draw(Renderer& renderer) override;
};

/// Anchored at its centre.
class Circle : public Node {
public:
    explicit Circle(float radius, ShapeStyle shape_style = {}) : style(shape_style) {
        set_anchor({0.5F, 0.5F});
        set_radius(radius);
    }

    float radius() const { return content_size().x / 2; }
    void set_radius(float radius) { set_content_size(Vec2{radius, radius} * 2); }

    ShapeStyle style;

protected:
    void draw(Renderer& renderer) override;
};

/// Joins points in its own space, in the Node's colour.
class Line : public Node {
public:
    explicit Line(std::vector<Vec2> path, float width = 1) : points(std::move(path)), thickness(width) {}

    std::vector<Vec2> points;
    float thickness;

protected:
    void draw(Renderer& renderer) override;
};

/// Draws whatever a function tells the Renderer to, in its own space.
class Canvas : public Node {
public:
    explicit Canvas(std::function<void(Renderer&)> painter) : painter_(std::move(painter)) {}

protected:
    void draw(Renderer& renderer) override { painter_(renderer); }

private:
    std::function<void(Renderer&)> painter_;
};

} // namespace tactus::render
