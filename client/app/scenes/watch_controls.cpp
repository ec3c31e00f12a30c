#include "client/app/scenes/watch_controls.h"

#include "client/ui/ui_layer.h"

namespace tactus::client {

WatchControls::WatchControls(Presenter& presenter, std::optional<std::uint16_t> seat)
    : presenter_(presenter), wanted_seat_(seat.value_or(0)), waits_(seat.has_value()) {
    on_grab = [this] { free_camera(); };
}

void WatchControls::free_camera() {
    bounds = presenter_.camera_view().level_bounds();
    points_per_unit = presenter_.scale().x;
    if (!std::exchange(is_free_, true)) {
        camera = {presenter_.camera_view().area().center()};
    }
}

void WatchControls::follow_next() {
    if (std::exchange(is_free_, false) || taken_.empty()) {
        return;
    }
    const auto next = std::ranges::upper_bound(taken_, seat_);
    follow(next == taken_.end() ? taken_.front() : *next);
}

void WatchControls::follow(std::uint16_t seat) {
    wanted_seat_ = seat_ = seat;
    waits_ = false;
    is_free_ = false;
}

std::span<const std::uint16_t> WatchControls::choose(const WorldView& view) {
    taken_ = view.taken_seats();
    const bool is_there = std::ranges::binary_search(taken_, wanted_seat_);
    const bool shows_nobody = taken_.empty() || (waits_ && !is_there);
    seat_ = is_there || shows_nobody ? wanted_seat_ : taken_.front();
    presenter_.free_camera = is_free_ ? std::optional(camera) : std::nullopt;
    return {&seat_, shows_nobody ? 0U : 1U};
}

bool WatchControls::on_event(const render::Event& event) {
    if (is_press(event, render::Key::f) || is_press(event, render::PadButton::y)) {
        follow_next();
        return true;
    }
    return Panner::on_event(event);
}

} // namespace tactus::client
