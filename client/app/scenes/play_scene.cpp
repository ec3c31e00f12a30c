#include "client/app/scenes/play_scene.h"

#include "client/source/log.h"
#include "client/ui/backdrop.h"

namespace tactus::client {
namespace {

using render::Key;
using render::PadButton;

constexpr float menu_button_seconds = 2.5F; // That it shows for after the mouse has moved.

} // namespace

PlayScene::PlayScene(App& app, Request request, Source& source)
    : app_(app), request_(std::move(request)), ui_(std::make_shared<UiLayer>()), menus_(Menus::add_to(*this, app)),
      source_(source) {
    add_child(ui_, 1);
    scoreboard_ = ui_->add<Scoreboard>();
    scoreboard_->set_visible(false);
    ui_->add<render::Layer>()->event_handler = [this](const render::Event& event) { return notice(event); };
    backdrop_ = ui_->add<Backdrop>();
    backdrop_->set_visible(false);

    menus_->request = &request_;
    menus_->own_context().is_online = request_.is_online();
    menus_->current_view = [this] { return source_.view(); };
    menus_->on_scene_action = [this](const ScreenNavigator::PendingAction& pending) { perform(pending); };
    menus_->state.show_scores = [this] { pins_scores_ = true; };
    if (!source.game()) {
        menus_->use_own_game();
    }
}

Result<void> PlayScene::load_art() {
    const std::shared_ptr<const content::LoadedGame> game = source_.game();
    if (game == shown_game_ || !game) {
        return {};
    }
    const auto loaded_art = LoadedArt::load(game->art);
    if (presenter_) { // It is of a game that has been reloaded, and its worlds have gone.
        remove_child(*presenter_);
        remove_child(*screens_);
        remove_child(*watch_);
        has_picture_ = false;
    }
    if (!loaded_art) {
        return loaded_art.error();
    }
    shown_game_ = game;
    presenter_ = add<Presenter>(game, *loaded_art, app_.audio());
    menus_->set_game(game, presenter_->context());
    menus_->choose_languages();
    screens_ = add<GameScreens>(*presenter_, *game, app_.audio());
    watch_ = add<WatchControls>(*presenter_, request_.followed_seat);
    watch_->set_enabled(false);
    if (overlay_) {
        remove_child(*overlay_); // So that it is in front again.
    } else {
        overlay_ = std::make_shared<Overlay>(app_);
    }
    add_child(overlay_);
    overlay_->set_presenter(*presenter_);
    add_controls();
    return {};
}

void PlayScene::on_enter() {
#ifndef __EMSCRIPTEN__ // A page has no Dear ImGui.
    director()->overlay = [this] {
        if (const std::optional<WorldView> view = source_.view(); view && has_picture_) {
            overlay_->draw_windows(*view);
        }
    };
#endif
}

void PlayScene::on_exit() {
    director()->overlay = nullptr;
    app_.platform().set_shows_cursor(true);
    app_.close_source(source_);
}

void PlayScene::update(float seconds) {
    advance_source(seconds);
    const std::optional<WorldView> view = presenter_ && shown_game_ == source_.game() ? source_.view() : std::nullopt;
    if (view) {
        present(*view);
    }
    show_status(view);
    show_messages();

    pointer_idle_seconds_ += seconds;
    const bool wants_button = shows_touch_controls() || pointer_idle_seconds_ < menu_button_seconds;
    menus_->state.shows_menu_button = view && wants_button && !menus_->has_modal() && !app_.options().is_unattended;
}

void PlayScene::show_messages() {
    if (!presenter_ && !menus_->state.has_status()) {
        return; // They wait for the game's language.
    }
    for (const Source::Message& message : source_.take_messages()) {
        if (message.is_problem) {
            log_line(message.text);
        }
        menus_->chat.add(message);
    }
    if (director()->scene().get() == this) {
        for (const std::string& loss : app_.take_losses()) {
            menus_->chat.post(loss, true);
        }
    }
    menus_->chat.keep_clear_of(has_picture_ ? presenter_->hud_boxes() : std::vector<render::Rect>());
}

void PlayScene::present(const WorldView& view) {
    if (!std::exchange(has_picture_, true)) {
        app_.platform().set_title(content::printable(view.game->name));
        app_.fit_window(source_.game()->settings);
    }
    watch_->set_enabled(is_watching());
    presenter_->free_camera.reset();
    const std::span<const std::uint16_t> seats = is_watching() ? watch_->choose(view) : own_seats();
    presenter_->scale_mode =
        app_.settings.scaling == Scaling::integer ? render::ScaleMode::integer : render::ScaleMode::fit;
    presenter_->shakes = app_.settings.screen_shake;
    update_widget_context();
    presenter_->show(view, seats, source_.take_events());
    menus_->state.view_width = static_cast<int>(presenter_->hud_width());
    show_scores(view, seats);
    screens_->show(view, seats);
    on_presented(view, seats);
}

void PlayScene::update_widget_context() {
    WidgetContext& context = *presenter_->context();
    const ui::Interface& interface = context.interface();
    const std::span<const std::uint16_t> own = own_seats();
    context.local_seats.assign(own.begin(), own.end());
    context.is_online = request_.is_online();
    context.shows_pointers = !menus_->has_modal() && !screens_->has_modal();

    const bool has_crosshair = std::ranges::any_of(interface.hud, [&](const ui::HudItem& item) {
        return interface.widgets[item.widget].anchor == ui::Anchor::pointer;
    });
    app_.platform().set_shows_cursor(!has_crosshair || !context.shows_pointers || is_watching() || overlay_->is_open());
}

void PlayScene::show_scores(const WorldView& view, std::span<const std::uint16_t> seats) {
    const WidgetContext& context = *presenter_->context();
    const ui::Scoreboard& declared = context.interface().scoreboard;
    const Subject subject =
        Subject::of_player(view, context, seats.empty() ? std::nullopt : std::optional(seats.front()));
    const bool is_wanted =
        holds_scores_ || pins_scores_ || (declared.when != ui::none && holds(declared.when, subject));
    screens_->shows_scores = is_wanted;
    scoreboard_->set_visible(is_wanted && declared.screen == ui::none && !menus_->has_modal());
    if (scoreboard_->visible()) {
        scoreboard_->show(context, view, seats);
    }
}

void PlayScene::show_status(const std::optional<WorldView>& view) {
    const Source::Status status = source_.status();
    if (status.has_failed && std::exchange(failure_, status.end_reason) != status.end_reason) {
        report_failure(failure_);
    }
    menus_->state.show_status(status, view.has_value());
    backdrop_->set_visible(!view && (menus_->state.has_status() || menus_->depth() > 0));
    if (director()->scene().get() != this) {
        return;
    }
    if (is_finished()) {
        app_.activity = Activity::finished;
    } else if (view && has_begun(*view)) {
        app_.activity = Activity::running;
    }
}

void PlayScene::open_menu() {
    if (has_picture_ && menus_->depth() == 0 && !menus_->state.has_status()) {
        pins_scores_ = false;
        menus_->open("pause");
    }
}

void PlayScene::perform(const ScreenNavigator::PendingAction& pending) {
    if (pending.kind == ui::Action::Kind::menu) {
        open_menu();
    } else if (pending.kind == ui::Action::Kind::leave) {
        menus_->values.perform("title_menu");
    }
}

bool PlayScene::notice(const render::Event& event) {
    const auto* key = std::get_if<render::KeyEvent>(&event);
    const auto* button = std::get_if<render::PadButtonEvent>(&event);
    const auto* touch = std::get_if<render::TouchEvent>(&event);
    const bool aims = presenter_ && !is_watching() && presenter_->presentation().aims_with_mouse;
    if (touch != nullptr || std::holds_alternative<render::MouseMoveEvent>(event)) {
        // Where the mouse aims, a shot must not land on the button.
        pointer_idle_seconds_ = aims && !app_.is_touching() ? pointer_idle_seconds_ : 0;
    }
    const bool is_any_press = (key != nullptr && key->down && !key->repeat) || (button != nullptr && button->down) ||
                              (touch != nullptr && touch->phase == render::TouchPhase::began);
    return is_any_press && std::exchange(pins_scores_, false);
}

// This gets only what the menus and the game's own controls have left.
bool PlayScene::on_event(const render::Event& event) {
    const auto* key = std::get_if<render::KeyEvent>(&event);
    const auto* button = std::get_if<render::PadButtonEvent>(&event);
    if (key != nullptr && key->key == Key::tab && (!key->alt || !key->down)) {
        holds_scores_ = key->down;
    } else if (button != nullptr && button->button == PadButton::back) {
        holds_scores_ = button->down;
    } else if (is_press(event, Key::escape) || is_press(event, PadButton::start) || is_press(event, PadButton::guide)) {
        open_menu();
    } else if (const auto* pad = std::get_if<render::PadConnectionEvent>(&event)) {
        const std::string name =
            pad->name.empty() ? menus_->word("gamepad") + " " + std::to_string(pad->pad + 1) : pad->name;
        menus_->chat.announce(pad->connected ? "pad_ready" : "pad_unplugged", name);
    }
    return false;
}

} // namespace tactus::client
