#pragma once

#include "client/present/widgets/element.h"

namespace tactus::client {

class CameraView;

/// A game's HUD, within this node's content size.
class Hud : public render::Node {
public:
    enum class Share : std::uint8_t { all, personal, common };

    Hud(std::shared_ptr<const WidgetContext> context, Share share);

    /// `camera view` is the picture that the player is in.
    void show(const WorldView& view, std::optional<std::uint16_t> seat, const CameraView& camera_view);
    /// Adds those in the world of what it shows, but for a pointer.
    void add_boxes(std::vector<render::Rect>& boxes) const;

private:
    std::optional<render::Vec2> pointer_of(const Subject& subject, const CameraView& camera_view) const;

    std::shared_ptr<const WidgetContext> context_;
    std::vector<std::shared_ptr<Element>> elements_;
    PassClock clock_;
};

} // namespace tactus::client
