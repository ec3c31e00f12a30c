#include "client/present/presenter.h"

#include "render/scene/director.h"

namespace tactus::client {

Presenter::Presenter(std::shared_ptr<const content::LoadedGame> game, std::shared_ptr<const LoadedArt> loaded_art,
                     Audio& audio)
    : game_(std::move(game)), loaded_art_(std::move(loaded_art)),
      context_(std::make_shared<WidgetContext>(loaded_art_)), soundtrack_(audio, *game_) {}

void Presenter::fit() {
    const render::Viewport& window = director()->viewport();
    const render::IVec2 view_size{game_->settings.view_width, game_->settings.view_height};
    const auto picture = render::Viewport::make(window.area.size(), window.area.size(), view_size, scale_mode);
    pixels_per_unit_ = std::ceil(picture.scale); // As EvenPixels draws it.
    set_position(render::to_float(picture.area.origin()) / window.scale);
    set_scale(picture.scale / window.scale);
    set_content_size(render::to_float(view_size));
}

void Presenter::rebuild(std::size_t camera_views, std::size_t seats) {
    remove_all_children();
    camera_views_.clear();
    huds_.clear();
    for (std::size_t camera_view = 0; camera_view < camera_views; ++camera_view) {
        camera_views_.push_back(add<CameraView>(loaded_art_, context_, diagrams));
    }
    const bool has_common_hud = camera_views < seats;
    for (std::size_t seat = 0; seat < seats; ++seat) {
        huds_.push_back(add<Hud>(context_, has_common_hud ? Hud::Share::personal : Hud::Share::all));
    }
    common_hud_ = has_common_hud ? add<Hud>(context_, Hud::Share::common) : nullptr;
}

void Presenter::place(render::Node& node, std::size_t index, std::size_t parts) const {
    constexpr float gap = 2;
    const render::Vec2 whole = content_size();
    const render::Vec2 size{parts > 1 ? std::floor((whole.x - gap) / 2) : whole.x,
                            parts > 2 ? std::floor((whole.y - gap) / 2) : whole.y};
    // Quarters are drawn smaller, so that each player sees enough, but still in whole screen pixels.
    const float scale = parts > 2 && pixels_per_unit_ >= 2 ? std::ceil(pixels_per_unit_ / 2) / pixels_per_unit_ : 1;
    node.set_position({index % 2 == 1 ? whole.x - size.x : 0, index >= 2 ? whole.y - size.y : 0});
    node.set_scale(scale);
    node.set_content_size(size / scale);
}

void Presenter::show(const WorldView& view, std::span<const std::uint16_t> seats, const net::ViewEvents& events) {
    fit();
    const std::size_t watched = std::max<std::size_t>(seats.size(), 1);
    const std::size_t camera_views =
        can_share_picture(view, presentation().camera, seats, content_size()) ? 1 : watched;
    if (camera_views != camera_views_.size() || watched != huds_.size()) {
        rebuild(camera_views, watched);
    }
    const double passed = view.ticks() - std::exchange(ticks_, view.ticks());
    const bool has_jumped = std::abs(passed) > view.game->tick_rate || !std::ranges::equal(seats, seats_);
    seats_.assign(seats.begin(), seats.end());

    for (std::size_t index = 0; index < watched; ++index) {
        const auto seat = seats.empty() ? std::nullopt : std::optional(seats[index]);
        if (index < camera_views) {
            if (has_jumped) {
                camera_views_[index]->cut();
            }
            place(*camera_views_[index], index, camera_views);
            camera_views_[index]->show(view, {seat, seats}, free_camera, static_cast<float>(std::abs(passed)));
        }
        place(*huds_[index], index, watched);
        huds_[index]->show(view, seat, camera_view(index));
    }
    if (common_hud_) {
        place(*common_hud_, 0, 1);
        common_hud_->show(view, std::nullopt, camera_view());
    }
    soundtrack_.enter_level(camera_views_[0]->level());
    play(events);
}

std::vector<render::Rect> Presenter::hud_boxes() const {
    std::vector<render::Rect> boxes;
    for (const auto& hud : huds_) {
        hud->add_boxes(boxes);
    }
    if (common_hud_) {
        common_hud_->add_boxes(boxes);
    }
    return boxes;
}

void Presenter::play(const net::ViewEvents& events) {
    for (const sim::ViewEvent& event : events.started) {
        SoundOptions loudest{.volume = 0};
        for (const auto& camera_view : camera_views_) {
            if (event.kind == sim::ViewEvent::Kind::sound) {
                loudest = std::ranges::max(
                    loudest,
                    sound_options_of(event, camera_view->level(), camera_view->area_near(to_float(event.position))), {},
                    &SoundOptions::volume);
            } else if (event.kind != sim::ViewEvent::Kind::mark &&
                       (shakes || event.kind != sim::ViewEvent::Kind::shake)) {
                camera_view->start(event, game_->logic);
            }
        }
        if (loudest.volume > 0) {
            soundtrack_.play(event.name, loudest);
        }
    }
    for (const std::uint64_t id : events.cancelled) {
        soundtrack_.cancel(id);
        for (const auto& camera_view : camera_views_) {
            camera_view->cancel(id);
        }
    }
}

} // namespace tactus::client
