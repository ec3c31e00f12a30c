#pragma once

#include "client/app/scenes/play_scene.h"

namespace tactus::client {

/// A recorded match, and the keys and gamepad buttons that work it. Its bar goes away while it plays untouched.
class ReplayScene final : public PlayScene {
public:
    ReplayScene(App& app, Request request, std::unique_ptr<ReplaySource> replay);

    bool on_event(const render::Event& event) override;

private:
    void add_controls() override;
    void advance_source(float seconds) override;
    void on_presented(const WorldView& view, std::span<const std::uint16_t> seats) override;
    void report_failure(const std::string& message) override;
    bool is_finished() const override { return replay_->is_paused(); }

    bool follow_key(const render::KeyEvent& key);
    /// Of the game alone.
    void take_screenshot();

    std::unique_ptr<ReplaySource> replay_;
    float idle_seconds_ = 0;
};

} // namespace tactus::client
