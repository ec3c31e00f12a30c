#include "client/scenes/play_scene.h"

#include "client/menus/pause_pages.h"
#include "client/menus/settings_pages.h"
#include "client/watch/reloader.h"

#include <cstdio>

namespace tactus::client {
namespace {

using render::Key;
using render::PadButton;

constexpr float menu_button_seconds = 2.5F; // That it shows for after the mouse has moved.
constexpr float avatar_wait_seconds = 1;    // Some games give a player none at first.

} // namespace

PlayScene::PlayScene(App& app, Request request, std::unique_ptr<Source> source)
    : app_(app), request_(std::move(request)), source_(std::move(source)),
      match_(dynamic_cast<MatchSource*>(source_.get())), replay_(dynamic_cast<ReplaySource*>(source_.get())),
      ui_(std::make_shared<UiLayer>()) {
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
    if (request_.watcher) {
        ui_->add<Reloader>(app_, request_, *match_);
        hinted_players_ = match_->is_reloaded() ? Settings::max_local_players : 0;
    }
    if (request_.kind == Request::Kind::join) {
        status_->on_retry = [this] {
            if (const Result<void> opened = app_.open(request_); !opened) {
                status_->page()->set_text(abridged(opened.error().message), style::alarm);
            }
        };
    }
}

Result<void> PlayScene::load_art() {
    const std::shared_ptr<const content::LoadedGame> game = source_->game();
    if (presenter_ || !game) {
        return {};
    }
    const auto gallery = Gallery::load(game->art);
    if (!gallery) {
        return gallery.error();
    }
    presenter_ = add<Presenter>(game, *gallery, app_.audio());
    screens_ = add<GameScreens>(*presenter_, *game, app_.audio());
    screens_->skips_opening = match_ != nullptr && match_->is_reloaded();
    watch_ = add<WatchControls>(*presenter_, request_.followed_seat);
    watch_->set_enabled(false);
    overlay_ = add<Overlay>(app_, *presenter_, match_ != nullptr ? &match_->session() : nullptr);
    if (match_ != nullptr) {
        controls_ = std::make_shared<PlayerControls>(app_, game, *screens_);
        presenter_->kit()->name_control = [this](std::size_t player, std::size_t button) {
            return controls_->name_of_button(player, button);
        };
        ui_->add_child(controls_, -1);
    } else {
        replay_bar_ = std::make_shared<ReplayBar>(app_.theme(), *replay_, *watch_);
        replay_bar_->set_visible(!app_.options().is_unattended);
        ui_->add_child(replay_bar_, -1);
        messages_->floor = ReplayBar::height;
    }
    return {};
}

void PlayScene::on_enter() {
    director()->overlay = [this] {
        if (const std::optional<View> view = source_->view(); view && has_picture_) {
            overlay_->draw_windows(*view);
        }
    };
}

void PlayScene::on_exit() {
    director()->overlay = nullptr;
    app_.platform().set_shows_cursor(true);
    if (const Result<void> closed = source_->close(); !closed) {
        app_.fail(ExitStatus::bad_input, closed.error().message);
    }
}

bool PlayScene::is_watching() const {
    return match_ == nullptr || match_->session().seats().empty();
}

void PlayScene::update(float seconds) {
    for (const GameScreens::Wish& wish : screens_ ? screens_->take_wishes() : std::vector<GameScreens::Wish>()) {
        grant(wish);
    }
    advance_source(seconds);
    if (!is_art_broken_) {
        if (const Result<void> loaded = load_art(); !loaded) {
            is_art_broken_ = true;
            failure_ = "The server's game cannot be shown: " + loaded.error().message;
            app_.fail(ExitStatus::session_failed, failure_);
            match_->session().leave();
        }
    }
    const std::optional<View> view = presenter_ ? source_->view() : std::nullopt;
    if (view) {
        shown_seconds_ += seconds;
        present(*view);
    }
    show_status(view);

    for (const Source::Message& message : source_->take_messages()) {
        if (message.is_problem) {
            std::fprintf(stderr, "%s\n", message.text.c_str());
        }
        messages_->post(message.text, message.is_problem ? style::alarm : render::white);
    }
    pointer_idle_seconds_ += seconds;
    const bool wants_button =
        (controls_ && controls_->shows_touch_controls()) || pointer_idle_seconds_ < menu_button_seconds;
    menu_button_->set_visible(view && wants_button && pages_->depth() == 0);
    style::pin(*menu_button_, {ui_->content_size().x / 2, 4}, {0.5F, 0});
}

void PlayScene::advance_source(float seconds) {
    const bool is_in_menu = pages_->depth() > 0;
    if (replay_ != nullptr) {
        replay_bar_->seek_to_drag();
        replay_->advance(is_in_menu ? 0 : seconds);
        return;
    }
    match_->set_paused(is_in_menu);
    if (has_picture_) {
        controls_->set_suspended(is_in_menu || status_->page() != nullptr);
        controls_->send(match_->session(), match_->view(), *presenter_, seconds);
    }
    match_->advance(seconds);
    if (const sim::State* predicted = match_->session().predicted(); predicted != nullptr && controls_) {
        controls_->note_tick(predicted->tick);
    }
}

void PlayScene::present(const View& view) {
    if (!std::exchange(has_picture_, true)) {
        app_.platform().set_title(content::printable(view.game->name));
        app_.fit_window(source_->game()->settings);
        if (!request_.save_problem.empty()) {
            std::fprintf(stderr, "%s\n", request_.save_problem.c_str());
            open_save_problem_page(app_, *pages_, std::exchange(request_.save_problem, ""));
        }
    }
    watch_->set_enabled(is_watching());
    presenter_->free_camera.reset();
    const std::span<const std::uint16_t> seats = is_watching() ? watch_->choose(view) : match_->session().seats();
    if (match_ != nullptr && is_watching() && !seats.empty() && followed_ != seats.front()) {
        followed_ = seats.front();
        match_->session().follow(*followed_);
        messages_->post("Watching " + view.name_of(*followed_) + ". F: next player");
    }
    presenter_->scale_mode =
        app_.settings.scaling == Scaling::integer ? render::ScaleMode::integer : render::ScaleMode::fit;
    presenter_->shakes = app_.settings.screen_shake;
    inform_kit();
    presenter_->show(view, seats, source_->take_events());
    show_scores(view, seats);
    screens_->show(view, seats);
    show_hints(is_watching() || screens_->has_modal() ? 0 : seats.size());
}

void PlayScene::inform_kit() {
    Kit& kit = *presenter_->kit();
    const ui::Interface& interface = kit.interface();
    const std::span<const std::uint16_t> own =
        match_ != nullptr ? match_->session().seats() : std::span<const std::uint16_t>();
    kit.local_seats.assign(own.begin(), own.end());
    kit.is_online = request_.is_online();
    kit.language = ui::best_language(interface.languages, app_.language());
    kit.mouse = controls_ ? controls_->pointer() : std::nullopt;
    kit.shows_pointers = pages_->depth() == 0 && status_->page() == nullptr && !screens_->has_modal();

    const bool has_crosshair = std::ranges::any_of(interface.hud, [&](const ui::HudItem& item) {
        return interface.widgets[item.widget].anchor == ui::Anchor::pointer;
    });
    app_.platform().set_shows_cursor(!has_crosshair || !kit.shows_pointers || is_watching() || overlay_->is_open());
}

void PlayScene::grant(const GameScreens::Wish& wish) {
    using Kind = ui::Action::Kind;
    const Kit& kit = *presenter_->kit();
    const std::vector<ui::Language>& languages = kit.interface().languages;
    const std::size_t players = match_->local_players();
    switch (wish.kind) {
    case Kind::send:
        match_->session().send_command(wish.player, wish.target, wish.cells);
        break;
    case Kind::language:
        app_.choose_language(languages[wish.target].code);
        break;
    case Kind::next_language:
        if (!languages.empty()) {
            app_.choose_language(languages[(kit.language + 1) % languages.size()].code);
        }
        break;
    case Kind::menu:
        open_menu();
        break;
    case Kind::settings:
        open_settings_page(app_, *pages_, source_->game());
        break;
    case Kind::controls:
        open_controls_page(app_, *pages_, source_->game());
        break;
    case Kind::add_player:
        match_->set_local_players(std::min(players + 1, Settings::max_local_players));
        break;
    case Kind::remove_player:
        match_->set_local_players(std::max<std::size_t>(players, 2) - 1);
        break;
    case Kind::leave:
        app_.show_title();
        break;
    case Kind::open:
    case Kind::close:
        break; // The screens see to these themselves.
    }
}

void PlayScene::show_scores(const View& view, std::span<const std::uint16_t> seats) {
    const Kit& kit = *presenter_->kit();
    const ui::Scoreboard& declared = kit.interface().scoreboard;
    const Subject subject = Subject::of_player(view, kit, seats.empty() ? std::nullopt : std::optional(seats.front()));
    const bool is_wanted =
        holds_scores_ || pins_scores_ || (declared.when != ui::none && holds(declared.when, subject));
    screens_->shows_scores = is_wanted;
    scoreboard_->set_visible(is_wanted && declared.screen == ui::none && pages_->depth() == 0 &&
                             status_->page() == nullptr);
    if (scoreboard_->visible()) {
        scoreboard_->show(kit, view, seats);
    }
}

void PlayScene::show_hints(std::size_t players) {
    // The hints are in English, and a game with a title of its own explains itself.
    const Kit& kit = *presenter_->kit();
    const ui::Interface& interface = kit.interface();
    if ((!interface.languages.empty() && !interface.languages[kit.language].code.starts_with("en")) ||
        std::ranges::any_of(interface.screens, &ui::Screen::at_start)) {
        return;
    }
    for (; hinted_players_ < players && !app_.options().is_unattended && !app_.is_touching(); ++hinted_players_) {
        const std::string hint = controls_hint(app_, *source_->game(), hinted_players_);
        messages_->post(players == 1 ? hint + "   Esc: menu"
                                     : "Player " + std::to_string(hinted_players_ + 1) + "   " + hint);
    }
}

void PlayScene::show_status(const std::optional<View>& view) {
    Source::Status status = source_->status();
    if (is_art_broken_) {
        status = {.phase = net::Phase::ended, .end_reason = failure_, .has_failed = true};
    }
    if (status.has_failed && std::exchange(failure_, status.end_reason) != status.end_reason) {
        app_.fail(replay_ != nullptr ? ExitStatus::bad_input : ExitStatus::session_failed, failure_);
        if (replay_ != nullptr && !app_.options().is_unattended) {
            pages_->show_error("The rest of this replay is damaged", failure_);
        }
    }
    status_->show(status, view.has_value());
    if (status_->page() != nullptr) {
        pages_->close_all();
    }

    if (director()->scene().get() != this) {
        return;
    }
    if (status.phase == net::Phase::ended || (replay_ != nullptr && replay_->is_paused())) {
        app_.activity = Activity::finished;
    } else if (view && (is_watching() || view->avatar_of(match_->session().seats().front()) != nullptr ||
                        shown_seconds_ > avatar_wait_seconds)) {
        app_.activity = Activity::running;
    }
}

void PlayScene::open_menu() {
    if (has_picture_ && pages_->depth() == 0 && status_->page() == nullptr) {
        pins_scores_ = false;
        open_pause_page(app_, *pages_, request_, *source_, match_, [this] { pins_scores_ = true; });
    }
}

void PlayScene::on_pad_connection(const render::PadConnectionEvent& pad) {
    const std::string name = pad.name.empty() ? "Gamepad " + std::to_string(pad.pad + 1) : pad.name;
    messages_->post(name + (pad.connected ? " is ready" : " was unplugged"));
    if (!pad.connected && request_.kind == Request::Kind::play && !app_.options().is_unattended) {
        open_menu();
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
    const auto* focus = std::get_if<render::FocusEvent>(&event);
    const bool is_plain_key = key != nullptr && !key->alt;
    const bool player_has_gone = focus != nullptr && !focus->focused && request_.kind == Request::Kind::play &&
                                 !app_.options().is_unattended && !request_.watcher &&
                                 !(overlay_ && overlay_->is_open());
    if (key != nullptr && key->key == Key::tab && (is_plain_key || !key->down)) {
        holds_scores_ = key->down;
    } else if (button != nullptr && button->button == PadButton::back) {
        holds_scores_ = button->down;
    } else if (is_press(event, Key::escape) || is_press(event, PadButton::start) || is_press(event, PadButton::guide) ||
               player_has_gone) {
        open_menu();
    } else if (is_plain_key && is_press(event, Key::enter) && request_.is_online() && has_picture_) {
        open_chat_prompt(*pages_, *match_);
    } else if (is_press(event, Key::f9) && match_ != nullptr && match_->has_room()) {
        match_->save_recent_play(app_.folders().data);
    } else if (const auto* pad = std::get_if<render::PadConnectionEvent>(&event)) {
        on_pad_connection(*pad);
    }
    return false;
}

} // namespace tactus::client
