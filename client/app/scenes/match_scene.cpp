#include "client/app/scenes/match_scene.h"

#include "client/app/menus/about_pages.h"
#include "client/app/menus/pause_pages.h"
#include "client/app/menus/settings_pages.h"
#include "client/source/log.h"

namespace tactus::client {

MatchScene::MatchScene(App& app, Request request, std::unique_ptr<MatchSource> match)
    : PlayScene(app, std::move(request), *match), match_(std::move(match)),
      save_banner_(ui_->add<Banner>(app.theme().font)) {
    if (request_.watcher) {
        app_.options().add_reloader(*ui_, app_, request_, *match_);
        hinted_players_ = match_->is_reloaded() ? UserSettings::max_local_players : 0;
    }
    if (request_.kind == Request::Kind::join) {
        status_->on_retry = [this] {
            if (const Result<void> opened = app_.open(request_); !opened) {
                status_->page()->set_text(abridged(opened.error().message), style::alarm);
            }
        };
    }
}

void MatchScene::add_controls() {
    screens_->skips_opening = match_->is_reloaded();
    overlay_->show_network(match_->session());
    overlay_->seed = match_->seed();
    controls_ = std::make_shared<PlayerControls>(app_, match_->session(), *presenter_, *screens_);
    presenter_->context()->name_control = [this](std::size_t player, std::size_t button) {
        return controls_->name_of_button(player, button);
    };
    controls_->on_join = [this] { match_->set_local_players(match_->local_players() + 1); };
    ui_->add_child(controls_, -1);
}

void MatchScene::advance_source(float seconds) {
    if (presenter() != nullptr) {
        for (const GameScreens::PendingAction& pending : screens_->take_pending_actions()) {
            perform(pending);
        }
        controls_->set_suspended(pages_->depth() > 0 || status_->page() != nullptr);
        controls_->send(match_->view(), seconds);
        presenter_->context()->mouse = controls_->pointer();
        shown_seconds_ += seconds;
    }
    match_->set_paused(pages_->depth() > 0);
    match_->advance(seconds);
    const std::string failure = match_->save_failure();
    save_banner_->set_text(failure.empty() ? "" : "Your progress is not being saved: " + abridged(failure));

    // A server's game is known only once it has been downloaded.
    if (const Result<void> loaded = is_finished() ? Result<void>() : load_art(); !loaded) {
        match_->give_up("The server's game cannot be shown: " + loaded.error().message);
    }
}

void MatchScene::on_presented(const WorldView& view, std::span<const std::uint16_t> seats) {
    if (!request_.save_problem.empty()) {
        log_line(request_.save_problem);
        open_save_problem_page(app_, *pages_, std::exchange(request_.save_problem, ""));
    }
    if (!std::exchange(has_presented_, true)) {
        tell_of_last_crash(app_, *pages_);
    }
    if (is_watching() && !seats.empty() && followed_ != seats.front()) {
        followed_ = seats.front();
        match_->session().follow(*followed_);
        messages_->post("Watching " + view.name_of(*followed_) + ". F: next player");
    }
    show_hints(is_watching() || screens_->has_modal() ? 0 : seats.size());
}

bool MatchScene::has_begun(const WorldView& view) const {
    constexpr float avatar_wait_seconds = 1; // Some games give a player none at first.
    return is_watching() || view.avatar_of(own_seats().front()) != nullptr || shown_seconds_ > avatar_wait_seconds;
}

void MatchScene::open_menu_page(const std::function<void()>& show_scores) {
    open_match_menu(app_, *pages_, request_, *match_, show_scores);
}

void MatchScene::perform(const GameScreens::PendingAction& pending) {
    using Kind = ui::Action::Kind;
    const WidgetContext& context = *presenter_->context();
    const std::vector<ui::Language>& languages = context.interface().languages;
    const std::size_t players = match_->local_players();
    switch (pending.kind) {
    case Kind::send:
        match_->session().send_command(pending.player, pending.target, pending.arguments);
        break;
    case Kind::language:
        app_.choose_language(languages[pending.target].code);
        break;
    case Kind::next_language:
        if (!languages.empty()) {
            app_.choose_language(languages[(context.language + 1) % languages.size()].code);
        }
        break;
    case Kind::menu:
        open_menu();
        break;
    case Kind::settings:
        open_settings_page(app_, *pages_, match_->game());
        break;
    case Kind::controls:
        open_controls_page(app_, *pages_, match_->game());
        break;
    case Kind::add_player:
        match_->set_local_players(std::min(players + 1, UserSettings::max_local_players));
        break;
    case Kind::remove_player:
        match_->set_local_players(std::max<std::size_t>(players, 2) - 1);
        break;
    case Kind::leave:
        leave(pending.player);
        break;
    case Kind::open:
    case Kind::close:
    case Kind::open_menu:
    case Kind::set:
    case Kind::client:
        break; // The screens see to these themselves.
    }
}

void MatchScene::leave(std::size_t player) {
    const ScreenView* screen = screens_->modal_of(player);
    const bool is_at_title =
        app_.own_game() && !request_.is_online() && screen != nullptr && screen->declared().at_start;
    if (!is_at_title) {
        app_.show_title();
    } else if (!app_.platform().is_page() && app_.close_source(*match_)) {
        app_.director().stop();
    } else {
        app_.show_start_menu();
    }
}

void MatchScene::show_hints(std::size_t players) {
    // The hints are in English, and a game with a title of its own explains itself.
    const WidgetContext& context = *presenter_->context();
    const ui::Interface& interface = context.interface();
    if ((!interface.languages.empty() && !interface.languages[context.language].code.starts_with("en")) ||
        std::ranges::any_of(interface.screens, &ui::Screen::at_start)) {
        return;
    }
    for (; hinted_players_ < players && !app_.options().is_unattended && !app_.is_touching(); ++hinted_players_) {
        const std::string hint = controls_hint(app_, *match_->game(), hinted_players_);
        messages_->post(players == 1 ? hint + "   Esc: menu"
                                     : "Player " + std::to_string(hinted_players_ + 1) + "   " + hint);
    }
}

bool MatchScene::is_interruption(const render::Event& event) const {
    if (const auto* pad = std::get_if<render::PadConnectionEvent>(&event)) {
        return !pad->connected;
    }
    // A maker who is editing or inspecting the game wants to see it run.
    const auto* focus = std::get_if<render::FocusEvent>(&event);
    return focus != nullptr && !focus->focused && !request_.watcher && !(overlay_ && overlay_->is_open());
}

bool MatchScene::on_event(const render::Event& event) {
    // A phone may end a hidden page at any time.
    if (const auto* focus = std::get_if<render::FocusEvent>(&event);
        focus != nullptr && !focus->focused && app_.platform().is_page()) {
        match_->write_save();
    }
    if (is_interruption(event) && !request_.is_online() && !app_.options().is_unattended) {
        open_menu();
    } else if (is_press(event, render::Key::enter) && !std::get<render::KeyEvent>(event).alt && request_.is_online() &&
               presenter() != nullptr) {
        open_chat_prompt(*pages_, *match_);
    } else if (is_press(event, render::Key::f9) && match_->can_save_clip()) {
        app_.save_clip(*match_);
    }
    return PlayScene::on_event(event);
}

} // namespace tactus::client
