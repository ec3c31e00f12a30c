#include "client/present/presenter.h"

#include "render/scene/director.h"

namespace tactus::client {

Presenter::Presenter(std::shared_ptr<const content::LoadedGame> game, std::shared_ptr<const Gallery> gallery,
                     Audio& audio)
    : game_(std::move(game)), gallery_(std::move(gallery)), kit_(std::make_shared<Kit>(gallery_)),
      soundtrack_(audio, *game_) {}

void Presenter::fit() {
    const render::Viewport& window = director()->viewport();
    const render::IVec2 view_size{game_->settings.view_width, game_->settings.view_height};
    const auto picture = render::Viewport::make(window.area.size(), window.area.size(), view_size, scale_mode);
    pixels_per_unit_ = picture.scale;
    set_position(render::to_float(picture.area.origin()) / window.scale);
    set_scale(picture.scale / window.scale);
    set_content_size(render::to_float(view_size));
}

void Presenter::rebuild(std::size_t stages, std::size_t seats) {
    remove_all_children();
    stages_.clear();
    huds_.clear();
    for (std::size_t stage = 0; stage < stages; ++stage) {
        stages_.push_back(add<Stage>(gallery_, kit_, diagrams));
    }
    const bool has_common_hud = stages < seats;
    for (std::size_t seat = 0; seat < seats; ++seat) {
        huds_.push_back(add<Hud>(kit_, has_common_hud ? Hud::Share::personal : Hud::Share::all));
    }
    common_hud_ = has_common_hud ? add<Hud>(kit_, Hud::Share::common) : nullptr;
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

void Presenter::show(const View& view, std::span<const std::uint16_t> seats, const net::ViewEvents& events) {
    fit();
    const std::size_t watched = std::max<std::size_t>(seats.size(), 1);
    const std::size_t stages = can_share_picture(view, presentation().camera, seats, content_size()) ? 1 : watched;
    if (stages != stages_.size() || watched != huds_.size()) {
        rebuild(stages, watched);
    }
    const double passed = view.ticks() - std::exchange(ticks_, view.ticks());
    const bool has_jumped = std::abs(passed) > view.game->tick_rate || !std::ranges::equal(seats, seats_);
    seats_.assign(seats.begin(), seats.end());

    for (std::size_t index = 0; index < watched; ++index) {
        const auto seat = seats.empty() ? std::nullopt : std::optional(seats[index]);
        if (index < stages) {
            if (has_jumped) {
                stages_[index]->cut();
            }
            place(*stages_[index], index, stages);
            stages_[index]->show(view, {seat, seats}, free_camera, static_cast<float>(std::abs(passed)));
        }
        place(*huds_[index], index, watched);
        huds_[index]->show(view, seat, stage(index));
    }
    if (common_hud_) {
        place(*common_hud_, 0, 1);
        common_hud_->show(view, std::nullopt, stage());
    }
    soundtrack_.enter_level(stages_[0]->level());
    play(events);
}

void Presenter::play(const net::ViewEvents& events) {
    for (const sim::ViewEvent& event : events.started) {
        Playback loudest{.volume = 0};
        for (const auto& stage : stages_) {
            if (event.kind == sim::ViewEvent::Kind::sound) {
                loudest = std::ranges::max(
                    loudest, playback_of(event, stage->level(), stage->area_near(to_float(event.position))), {},
                    &Playback::volume);
            } else if (shakes || event.kind != sim::ViewEvent::Kind::shake) {
                stage->start(event, game_->logic);
            }
        }
        if (loudest.volume > 0) {
            soundtrack_.play(event.name, loudest);
        }
    }
    for (const std::uint64_t id : events.cancelled) {
        soundtrack_.cancel(id);
        for (const auto& stage : stages_) {
            stage->cancel(id);
        }
    }
}

} // namespace tactus::client
