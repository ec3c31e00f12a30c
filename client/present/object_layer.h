#pragma once

#include "client/present/gallery.h"
#include "client/source/view.h"
#include "render/scene/node.h"

namespace tactus::client {

/// The objects of one level that can be seen, in the game's drawing order. One that has no picture shows as its body
/// if it falls and collides, or if the game came without art.
class ObjectLayer : public render::Node {
public:
    explicit ObjectLayer(std::shared_ptr<const Gallery> gallery) : gallery_(std::move(gallery)) {}

    /// `area` is in level pixels.
    void show(const View& view, std::uint16_t level, const render::Rect& area);

    /// Those in or near the area that are not hidden, lowest first. They live as long as the view.
    std::span<const sim::Object* const> shown() const { return objects_; }

protected:
    void draw(render::Renderer& renderer) override;

private:
    struct Figure {
        const render::SpriteFrame* frame = nullptr; ///< Or none, for a plain box.
        render::Vec2 position;
        render::Rect body;
        render::Color color;
        bool is_mirrored = false;
    };

    const render::SpriteFrame* frame_of(const sim::Game& game, const sim::Object& object) const;
    void sort(const View& view);

    std::shared_ptr<const Gallery> gallery_;
    std::vector<const sim::Object*> objects_;
    std::vector<Figure> figures_;
};

} // namespace tactus::client
