#include "client/app/scenes/replay_scene.h"

namespace tactus::client {

ReplayScene::ReplayScene(App& app, Request request, std::unique_ptr<ReplaySource> replay)
    : PlayScene(app, std::move(request), *replay), replay_(std::move(replay)) {}

void ReplayScene::add_controls() {
    bar_ = std::make_shared<ReplayBar>(app_.theme(), *replay_, *watch_);
    bar_->set_visible(!app_.options().is_unattended);
    ui_->add_child(bar_, -1);
    menus_->chat.floor = ReplayBar::height;
    overlay_->seed = replay_->seed();
}

void ReplayScene::advance_source(float seconds) {
    bar_->seek_to_drag();
    replay_->advance(menus_->depth() > 0 ? 0 : seconds);
}

void ReplayScene::report_failure(const std::string& message) {
    app_.fail(ExitStatus::bad_input, message);
    if (!app_.options().is_unattended) {
        menus_->tell("damaged_replay", message);
    }
}

} // namespace tactus::client
