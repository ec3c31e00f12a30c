#pragma once

#include "client/present/audio/soundtrack.h"
#include "client/present/camera_view.h"
#include "client/present/even_pixels.h"
#include "client/present/hud.h"
#include "render/scene/viewport.h"

namespace tactus::client {

/// Turns views of a game into pictures and sounds, whichever source they come from. Its parent covers the window,
/// and it scales the game's view to fit in the middle.
///
/// Each watched seat gets a part of the screen. Seats that are all in one level share a picture if the camera
/// frames a group or follows something else, or if the whole level fits in it.
class Presenter : public EvenPixels {
public:
    Presenter(std::shared_ptr<const content::LoadedGame> game, std::shared_ptr<const LoadedArt> loaded_art,
              Audio& audio);

    Diagrams diagrams;
    std::optional<render::Camera> free_camera; ///< In place of the game's.
    render::ScaleMode scale_mode = render::ScaleMode::integer;
    bool shakes = true;

    /// Call it every frame. The view must last until the frame is drawn.
    void show(const WorldView& view, std::span<const std::uint16_t> seats, const net::ViewEvents& events);

    bool has_shown() const { return !camera_views_.empty(); }
    /// That of the first watched seat, or null.
    const sim::Object* first_avatar(const WorldView& view) const {
        return seats_.empty() ? nullptr : view.avatar_of(seats_[0]);
    }
    /// The picture of the nth watched seat, once it has shown anything.
    const CameraView& camera_view(std::size_t index = 0) const {
        return *camera_views_[std::min(index, camera_views_.size() - 1)];
    }
    /// What the HUD covers, in the world.
    std::vector<render::Rect> hud_boxes() const;
    /// Of each watched seat's part of the screen, once it has shown anything.
    float hud_width() const { return huds_.front()->content_size().x; }
    const content::Presentation& presentation() const { return loaded_art_->art().presentation; }
    const std::shared_ptr<WidgetContext>& context() const { return context_; }

private:
    void fit();
    void rebuild(std::size_t camera_views, std::size_t seats);
    /// Gives a node the nth of some equal parts of the screen.
    void place(render::Node& node, std::size_t index, std::size_t parts) const;
    void play(const net::ViewEvents& events);

    std::shared_ptr<const content::LoadedGame> game_;
    std::shared_ptr<const LoadedArt> loaded_art_;
    std::shared_ptr<WidgetContext> context_;
    Soundtrack soundtrack_;
    std::vector<std::shared_ptr<CameraView>> camera_views_;
    std::vector<std::shared_ptr<Hud>> huds_; ///< For each seat.
    std::shared_ptr<Hud> common_hud_;        ///< While several seats share a camera view.
    std::vector<std::uint16_t> seats_;
    double ticks_ = 0;
    float pixels_per_unit_ = 1;
};

} // namespace tactus::client
