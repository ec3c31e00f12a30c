#include "client/app/scenes/match_scene.h"

#include "client/app/pages/general_values.h"
#include "client/source/log.h"

namespace tactus::client {

MatchScene::MatchScene(App& app, Request request, std::unique_ptr<MatchSource> match)
    : PlayScene(app, std::move(request), *match), match_(std::move(match)) {
    menus_->match = match_.get();
    if (app_.options().make_tools != nullptr && request_.kind != Request::Kind::join) {
        tools_ = app_.options().make_tools(app_.options().loader, request_, *match_, menus_->state.reload_problem);
        add_child(tools_, 1);
    }
    if (needs_name()) {
        menus_->open("name", [this] { join_with_name(); });
    }
}

void MatchScene::join_with_name() {
    app_.settings.asked_name = true;
    app_.save_settings();
    Request named = request_;
    named.name = app_.settings.name.empty() ? UserSettings{}.name : app_.settings.name;
    if (const Result<void> opened = app_.open(named); !opened) {
        request_ = std::move(named);
        match_->give_up(opened.error().message);
    }
}

bool MatchScene::has_guests() const {
    const net::ClientSession& session = match_->session();
    const auto is_person = [](const net::PlayerInfo& player) { return !player.name.empty() && !player.is_bot; };
    return match_->hosted_at() && std::ranges::count_if(session.players(), is_person) > std::ssize(session.seats());
}

void MatchScene::add_controls() {
    screens_->skips_opening = has_presented_;
    if (controls_) {
        ui_->remove_child(*controls_);
    }
    if (tools_) {
        tools_->presenter = presenter_.get();
        overlay_->tools = tools_.get();
    }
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
    if (needs_name()) {
        return;
    }
    if (presenter() != nullptr) {
        for (const GameScreens::PendingAction& pending : screens_->take_pending_actions()) {
            menus_->perform(pending);
        }
        controls_->set_suspended(menus_->has_modal());
        controls_->send(match_->view(), seconds);
        presenter_->context()->mouse = controls_->pointer();
        shown_seconds_ += seconds;
    }
    match_->set_paused(menus_->depth() > 0);
    if (tools_) {
        tools_->advance(seconds, overlay_ && overlay_->is_open());
    } else {
        match_->advance(seconds);
    }

    // A server's game is known only once it has been downloaded, and any may be reloaded.
    if (const Result<void> loaded = is_finished() ? Result<void>() : load_art(); !loaded) {
        match_->give_up("The server's game cannot be shown: " + loaded.error().message);
    }
}

void MatchScene::on_presented(const WorldView& view, std::span<const std::uint16_t> seats) {
    if (!request_.save_problem.empty()) {
        log_line(request_.save_problem);
        menus_->tell("save_problem_title", std::exchange(request_.save_problem, ""), true, "save_problem");
    }
    if (!std::exchange(has_presented_, true)) {
        tell_of_last_crash(*menus_);
        menus_->tell_of_start_problem();
    }
    if (is_watching() && !seats.empty() && followed_ != seats.front()) {
        followed_ = seats.front();
        match_->session().follow(*followed_);
        menus_->chat.announce("watching", view.name_of(*followed_));
    }
    // The controls know of a new player a frame after the session does.
    const std::size_t players = std::min(seats.size(), controls_->player_count());
    // Hints wait for a game's screens to close, but one who has nothing to press could never close theirs.
    const bool is_stuck = players > 1 && controls_->name_of_moves(players - 1).empty();
    show_hints(is_watching() || (screens_->has_modal() && !is_stuck) || menus_->has_modal() ? 0 : players);
}

bool MatchScene::has_begun(const WorldView& view) const {
    constexpr float avatar_wait_seconds = 1; // Some games give a player none at first.
    return is_watching() || view.avatar_of(own_seats().front()) != nullptr || shown_seconds_ > avatar_wait_seconds;
}

void MatchScene::perform(const ScreenNavigator::PendingAction& pending) {
    using Kind = ui::Action::Kind;
    const std::size_t players = match_->local_players();
    switch (pending.kind) {
    case Kind::send:
        match_->session().send_command(pending.player, pending.target, pending.arguments);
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
    default:
        PlayScene::perform(pending);
    }
}

void MatchScene::leave(std::size_t player) {
    const ScreenView* screen = screens_->modal_of(player);
    const bool is_at_title =
        app_.own_game() && !request_.is_online() && screen != nullptr && screen->declared().at_start;
    if (!is_at_title) {
        menus_->values.perform("title_menu");
    } else if (!app_.platform().is_page() && app_.close_source(*match_)) {
        app_.director().stop();
    } else {
        app_.show_start_menu();
    }
}

std::string MatchScene::hint_for(std::size_t player) const {
    constexpr std::size_t most_buttons = 4;
    const std::string moves = controls_->name_of_moves(player);
    if (moves.empty()) {
        return menus_->word("hint_no_keys");
    }
    std::string hint = menus_->word("hint_move", {{"keys", moves}});
    const sim::Game& game = match_->game()->logic;
    for (std::size_t button = 0; button < std::min(game.buttons.size(), most_buttons); ++button) {
        hint += "   " + controls_->name_of_button(player, button) + ": " + button_label(*menus_, game.buttons[button]);
    }
    return hint;
}

void MatchScene::show_hints(std::size_t players) {
    // A game with a title of its own explains itself, but only to one player.
    const std::vector<ui::Screen>& screens = presenter_->context()->interface().screens;
    if (players == 1 && std::ranges::any_of(screens, &ui::Screen::at_start)) {
        hinted_players_ = std::max<std::size_t>(hinted_players_, 1);
    }
    for (; hinted_players_ < players && !app_.options().is_unattended && !app_.is_touching(); ++hinted_players_) {
        const std::string hint = hint_for(hinted_players_);
        if (players == 1) {
            const std::string key = app_.uses_pad() ? app_.pad_label("start") : "Esc";
            menus_->chat.post(hint + "   " + menus_->word("hint_menu", {{"key", key}}));
        } else {
            const std::string number = std::to_string(hinted_players_ + 1);
            menus_->chat.post(menus_->word("player_number", {{"number", number}}) + "   " + hint);
        }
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
    // Closing the window again, over the question, is an answer.
    if (std::holds_alternative<render::QuitEvent>(event) && has_guests() && !menus_->is_on_top("question") &&
        !app_.options().is_unattended) {
        menus_->ask("end_match", "end_match_question", [this] { app_.director().stop(); });
        return menus_->is_on_top("question");
    }
    // A phone may end a hidden page at any time.
    if (const auto* focus = std::get_if<render::FocusEvent>(&event);
        focus != nullptr && !focus->focused && app_.platform().is_page()) {
        match_->write_save();
    }
    if (is_interruption(event) && !request_.is_online() && !app_.options().is_unattended) {
        open_menu();
    } else if (is_press(event, render::Key::enter) && !std::get<render::KeyEvent>(event).alt && request_.is_online() &&
               presenter() != nullptr) {
        menus_->chat.open(std::get<render::KeyEvent>(event).shift);
    } else if (is_press(event, render::Key::f9) && match_->can_save_clip()) {
        app_.save_clip(*match_);
    }
    return PlayScene::on_event(event);
}

} // namespace tactus::client
