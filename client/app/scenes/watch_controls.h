#pragma once

#include "client/input/panner.h"
#include "client/present/presenter.h"

namespace tactus::client {

/// Chooses what someone who is not playing looks at: a player, or anywhere with a free camera. F or a gamepad's Y
/// goes to the next player, and any of the Panner's moves frees the camera.
class WatchControls : public Panner {
public:
    /// A seat that is given is waited for while it is empty, and nobody else is shown.
    WatchControls(Presenter& presenter, std::optional<std::uint16_t> seat);

    /// Call it each frame before the presenter's show(), and give that the result.
    std::span<const std::uint16_t> choose(const WorldView& view);
    void follow_next();
    void follow(std::uint16_t seat);
    /// The followed seat, which may be empty. None with a free camera.
    std::optional<std::uint16_t> seat() const { return is_free_ ? std::nullopt : std::optional(seat_); }

    bool on_event(const render::Event& event) override;

private:
    void free_camera();

    Presenter& presenter_;
    std::vector<std::uint16_t> taken_;
    std::uint16_t wanted_seat_;
    std::uint16_t seat_ = 0; ///< The wanted one, or while that is free, the lowest that is taken.
    bool waits_ = false;
    bool is_free_ = false;
};

} // namespace tactus::client
