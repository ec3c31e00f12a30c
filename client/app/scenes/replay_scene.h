#pragma once

#include "client/app/scenes/play_scene.h"
#include "client/app/scenes/replay_bar.h"

namespace tactus::client {

/// A recorded match, with its timeline.
class ReplayScene final : public PlayScene {
public:
    ReplayScene(App& app, Request request, std::unique_ptr<ReplaySource> replay);

private:
    void add_controls() override;
    void advance_source(float seconds) override;
    void report_failure(const std::string& message) override;
    bool is_finished() const override { return replay_->is_paused(); }

    std::unique_ptr<ReplaySource> replay_;
    std::shared_ptr<ReplayBar> bar_;
};

} // namespace tactus::client
