#pragma once

#include "client/hud/hud.h"
#include "client/present/diagram.h"
#include "client/present/effect_layer.h"
#include "client/present/follow_camera.h"
#include "client/present/object_layer.h"
#include "client/present/scenery.h"

namespace tactus::client {

/// One camera's picture of the world, within this node's content size.
class Stage : public render::Node {
public:
    Stage(const std::shared_ptr<const Gallery>& gallery, const render::FontPtr& font, const Diagrams& diagrams);

    /// Looks at the player in `seat`, unless a free camera is given. `ticks` have passed since the last call.
    void show(const View& view, std::optional<std::uint16_t> seat, const std::optional<render::Camera>& free,
              float ticks);
    /// Forgets motion and particles, when time has jumped.
    void cut();
    /// Takes an effect or a shake, if it is near enough.
    void start(const sim::ViewEvent& event, const sim::Game& game);
    void cancel(std::uint64_t id) { effects_->cancel(id); }

    std::uint16_t level() const { return level_; }
    const render::Rect& level_bounds() const { return level_bounds_; }
    /// The level's pixels that show.
    const render::Rect& area() const { return area_; }
    render::Vec2 window_to_level(render::Vec2 window_position) const;
    const Scenery& scenery() const { return *scenery_; }

protected:
    void draw(render::Renderer& renderer) override;

private:
    void enter_level(std::uint16_t level);
    void look(const render::Camera& camera);
    void draw_diagrams(render::Renderer& renderer) const;

    std::shared_ptr<const Gallery> gallery_;
    const Diagrams& diagrams_;
    FollowCamera camera_;
    View view_;
    std::uint16_t level_ = sim::no_index;
    render::Rect level_bounds_;
    render::Rect area_;
    render::NodePtr world_;
    render::NodePtr actors_; ///< Moves from one level's scenery to the next.
    std::shared_ptr<Scenery> scenery_;
    std::shared_ptr<ObjectLayer> objects_;
    std::shared_ptr<EffectLayer> effects_;
    std::shared_ptr<Nameplates> nameplates_;
};

} // namespace tactus::client
