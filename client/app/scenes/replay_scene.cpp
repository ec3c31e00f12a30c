#include "client/app/scenes/replay_scene.h"

#include <array>

namespace tactus::client {
namespace {

using render::Key;
using render::PadButton;

constexpr float seconds_to_hide_bar = 3;
constexpr float replay_bar_height = 40;

struct ReplayKey {
    Key key;
    const char* action;
    bool repeats = false;
};

constexpr auto replay_keys = std::to_array<ReplayKey>({
    {Key::space, "play_or_pause"},
    {Key::left, "step_back", true},
    {Key::right, "step_on", true},
    {Key::page_up, "jump_back", true},
    {Key::page_down, "jump_on", true},
    {Key::b, "last_mark"},
    {Key::n, "next_mark"},
    {Key::i, "cut_from_here"},
    {Key::o, "cut_to_here"},
    {Key::p, "save_screenshot"},
});

constexpr auto replay_buttons = std::to_array<std::pair<PadButton, Key>>({
    {PadButton::a, Key::space},
    {PadButton::x, Key::t},
    {PadButton::left, Key::left},
    {PadButton::right, Key::right},
    {PadButton::up, Key::up},
    {PadButton::down, Key::down},
    {PadButton::left_shoulder, Key::page_up},
    {PadButton::right_shoulder, Key::page_down},
});

} // namespace

ReplayScene::ReplayScene(App& app, Request request, std::unique_ptr<ReplaySource> replay)
    : PlayScene(app, std::move(request), *replay), replay_(std::move(replay)) {
    menus_->replay.replay = replay_.get();
    request_.followed_seat = request_.followed_seat ? request_.followed_seat : replay_->viewer();
}

void ReplayScene::add_controls() {
    menus_->replay.follow = [this](std::uint16_t seat) {
        watch_->follow(seat);
        menus_->close_all();
    };
    // In front of the menus, so that it also hears of what they take.
    const auto listener = std::make_shared<render::Layer>();
    listener->event_handler = [this](const render::Event& event) {
        idle_seconds_ = std::holds_alternative<render::PadAxisEvent>(event) ? idle_seconds_ : 0;
        return false;
    };
    add_child(listener, 3);
    overlay_->seed = replay_->seed();
}

void ReplayScene::advance_source(float seconds) {
    menus_->replay.update();
    replay_->advance(menus_->depth() > 0 ? 0 : seconds);
    idle_seconds_ = replay_->is_paused() ? 0 : idle_seconds_ + seconds;
    menus_->replay.shows_bar = !app_.options().is_unattended && idle_seconds_ < seconds_to_hide_bar;
    menus_->chat.floor = menus_->replay.shows_bar ? replay_bar_height : 0;
}

void ReplayScene::on_presented(const WorldView& /*view*/, std::span<const std::uint16_t> /*seats*/) {
    menus_->replay.followed = watch_->seat();
    if (std::exchange(menus_->replay.wants_screenshot, false)) {
        take_screenshot();
    }
}

void ReplayScene::take_screenshot() {
    menus_->set_visible(false);
    const render::Image picture = app_.screenshot();
    menus_->set_visible(true);
    menus_->replay.save_screenshot(picture);
}

bool ReplayScene::follow_key(const render::KeyEvent& key) {
    if (!key.down) {
        return false;
    }
    const bool jumps = key.shift && (key.key == Key::left || key.key == Key::right);
    const Key meant = !jumps ? key.key : key.key == Key::left ? Key::page_up : Key::page_down;
    if (const auto found = std::ranges::find(replay_keys, meant, &ReplayKey::key); found != replay_keys.end()) {
        if (found->repeats || !key.repeat) {
            menus_->values.perform(found->action);
        }
    } else if (key.key == Key::up || key.key == Key::down) {
        replay_->set_speed(replay_->speed() * (key.key == Key::up ? 2 : 0.5F));
    } else if (key.key == Key::home || key.key == Key::end) {
        replay_->seek(key.key == Key::home ? replay_->first_tick() : replay_->last_tick());
    } else if (key.key == Key::t && !key.repeat) {
        menus_->open("replay_tools");
    } else {
        return false;
    }
    return true;
}

bool ReplayScene::on_event(const render::Event& event) {
    if (const auto* key = std::get_if<render::KeyEvent>(&event); key != nullptr && follow_key(*key)) {
        return true;
    }
    for (const auto& [button, key] : replay_buttons) {
        if (is_press(event, button)) {
            return follow_key({.key = key});
        }
    }
    return PlayScene::on_event(event);
}

void ReplayScene::report_failure(const std::string& message) {
    app_.fail(ExitStatus::bad_input, message);
    if (!app_.options().is_unattended) {
        menus_->tell("damaged_replay", message);
    }
}

} // namespace tactus::client
