#pragma once

#include "client/present/camera/framing.h"
#include "client/present/level/level_view.h"
#include "client/present/widgets/nameplates.h"

namespace tactus::client {

/// One camera's picture of the world, within this node's content size.
class CameraView : public render::Node {
public:
    CameraView(const std::shared_ptr<const LoadedArt>& loaded_art, const std::shared_ptr<WidgetContext>& context,
               const Diagrams& diagrams);

    /// Looks where the game's camera does, unless a free one is given. `ticks` have passed since the last call.
    void show(const WorldView& view, const Audience& audience, const std::optional<render::Camera>& free, float ticks);
    /// Forgets motion and particles, when time has jumped.
    void cut();
    /// Takes an effect, a flash or a shake, if it is near enough.
    void start(const sim::ViewEvent& event, const sim::Game& game);
    void cancel(std::uint64_t id);

    std::uint16_t level() const { return here_ ? here_->level() : sim::no_index; }
    render::Rect level_bounds() const { return here_ ? here_->wrap().bounds : render::Rect{}; }
    /// The level's pixels that show. Where it wraps, they run on past its bounds from what the camera follows.
    render::Rect area() const { return make_rect(area_.origin() - lap_, area_.size()); }
    /// The same, in the lap of a wrapping level that is nearest to a point.
    render::Rect area_near(render::Vec2 point) const;
    render::Vec2 window_to_level(render::Vec2 window_position) const;
    const Scenery& scenery() const { return here_->scenery(); }

protected:
    void draw(render::Renderer& renderer) override;

private:
    /// The level that the view is leaving.
    struct LevelTransition {
        std::shared_ptr<LevelView> from;
        bool is_slide = false;
        render::Transform
            placement;       ///< Of its pixels: in a slide among the new level's, and in a fade on the camera view.
        render::Vec2 frame;  ///< frame_size() of it.
        float time_left = 1; ///< A share of the whole.
    };

    const content::CameraDef& rules() const { return loaded_art_->art().presentation.camera; }
    std::uint16_t level_to_show(const WorldView& view, const Audience& audience) const;
    void enter_level(const WorldView& view, const Audience& audience, std::uint16_t level);
    void end_transition();
    void move_camera(const WorldView& view, const Audience& audience, float ticks);
    void look(const render::Camera& camera);
    /// Of the middle part of the camera view that the level fills.
    render::Vec2 frame_size() const;
    void draw_level_left(render::Renderer& renderer) const;
    void draw_curtains(render::Renderer& renderer) const;
    void draw_diagrams(render::Renderer& renderer) const;

    std::shared_ptr<const LoadedArt> loaded_art_;
    const Diagrams& diagrams_;
    FollowCamera camera_;
    WorldView view_;
    std::optional<render::Vec2> target_; ///< Where the camera's was last.
    render::Vec2 lap_;                   ///< That the target is in. The camera runs on, so that parallax has no seam.
    render::Rect area_;
    bool is_cut_ = true;
    bool is_free_ = false;
    render::NodePtr world_;
    std::shared_ptr<Repeater> overlays_;
    std::shared_ptr<LevelView> here_;
    std::vector<std::shared_ptr<LevelView>> recent_; ///< Kept with their tile buffers; the latest last.
    std::optional<LevelTransition> transition_;
    std::shared_ptr<Nameplates> nameplates_;
};

} // namespace tactus::client
