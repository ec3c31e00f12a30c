#include "client/app/scenes/play_scene.h"

#include "client/source/log.h"

namespace tactus::client {
namespace {

using render::Key;
using render::PadButton;

constexpr float menu_button_seconds = 2.5F; // That it shows for after the mouse has moved.

} // namespace

PlayScene::PlayScene(App& app, Request request, Source& source)
    : app_(app), request_(std::move(request)), ui_(std::make_shared<UiLayer>()), source_(source) {
    const render::Theme& theme = app.theme();
    add_child(ui_, 1);
    scoreboard_ = ui_->add<Scoreboard>(theme.font);
    scoreboard_->set_visible(false);
    messages_ = ui_->add<MessageFeed>(theme.font);
    menu_button_ = ui_->add<render::Button>(theme, "Menu", [this] { open_menu(); });
    ui_->add<render::Layer>()->event_handler = [this](const render::Event& event) { return notice(event); };
    pages_ = ui_->add<PageStack>(theme, style::veil);
    status_ = ui_->add<StatusScreen>(theme, request_);
    status_->on_leave = [this] { app_.show_title(); };
}

Result<void> PlayScene::load_art() {
    const std::shared_ptr<const content::LoadedGame> game = source_.game();
    if (presenter_ || !game) {
        return {};
    }
    const auto loaded_art = LoadedArt::load(game->art);
    if (!loaded_art) {
        return loaded_art.error();
    }
    presenter_ = add<Presenter>(game, *loaded_art, app_.audio());
    screens_ = add<GameScreens>(*presenter_, *game, app_.audio());
    watch_ = add<WatchControls>(*presenter_, request_.followed_seat);
    watch_->set_enabled(false);
    overlay_ = add<Overlay>(app_, *presenter_);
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
    const std::optional<WorldView> view = presenter_ ? source_.view() : std::nullopt;
    if (view) {
        present(*view);
    }
    show_status(view);

    for (const Source::Message& message : source_.take_messages()) {
        if (message.is_problem) {
            log_line(message.text);
        }
        messages_->post(message.from.empty() ? message.text : message.from + ": " + message.text,
                        message.is_problem ? style::alarm : render::white);
    }
    if (director()->scene().get() == this) {
        for (const std::string& loss : app_.take_losses()) {
            messages_->post(loss, style::alarm);
        }
    }

    pointer_idle_seconds_ += seconds;
    const bool wants_button = shows_touch_controls() || pointer_idle_seconds_ < menu_button_seconds;
    menu_button_->set_visible(view && wants_button && pages_->depth() == 0);
    style::pin(*menu_button_, {ui_->content_size().x / 2, 4}, {0.5F, 0});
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
    if (std::exchange(settings_revision_, app_.settings_revision()) != app_.settings_revision()) {
        context.language = app_.language_among(interface.languages);
    }
    context.shows_pointers = pages_->depth() == 0 && status_->page() == nullptr && !screens_->has_modal();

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
    scoreboard_->set_visible(is_wanted && declared.screen == ui::none && pages_->depth() == 0 &&
                             status_->page() == nullptr);
    if (scoreboard_->visible()) {
        scoreboard_->show(context, view, seats);
    }
}

void PlayScene::show_status(const std::optional<WorldView>& view) {
    const Source::Status status = source_.status();
    if (status.has_failed && std::exchange(failure_, status.end_reason) != status.end_reason) {
        report_failure(failure_);
    }
    status_->show(status, view.has_value());
    if (status_->page() != nullptr) {
        pages_->close_all();
    }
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
    if (has_picture_ && pages_->depth() == 0 && status_->page() == nullptr) {
        pins_scores_ = false;
        open_menu_page([this] { pins_scores_ = true; });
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
        const std::string name = pad->name.empty() ? "Gamepad " + std::to_string(pad->pad + 1) : pad->name;
        messages_->post(name + (pad->connected ? " is ready" : " was unplugged"));
    }
    return false;
}

} // namespace tactus::client
