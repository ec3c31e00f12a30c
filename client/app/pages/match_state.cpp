#include "client/app/pages/match_state.h"

#include "client/source/save_slots.h"
#include "net/session/room_finder.h"

#include <fmt/format.h>

#include <algorithm>

namespace tactus::client {

MatchState::MatchState(Pages& pages) : pages_(pages) {
    ClientValues& values = pages.values;
    App& app = pages.app;
    const auto is_local = [&pages] { return pages.match != nullptr && !pages.request->is_online(); };
    values.provide("in_match", [&pages] { return pages.match != nullptr; });
    values.provide("in_replay", [&pages] { return pages.request != nullptr && pages.match == nullptr; });
    const auto least_players = [&pages] {
        return pages.request != nullptr && pages.request->local_players == 0 ? 0 : 1;
    };
    values.provide("least_players", least_players);
    values.provide(
        "players_here", [&pages] { return pages.match != nullptr ? pages.match->local_players() : 0; },
        [&pages, least_players](std::int64_t count) {
            if (pages.match != nullptr) {
                pages.match->set_local_players(static_cast<std::size_t>(
                    std::clamp<std::int64_t>(count, least_players(), UserSettings::max_local_players)));
            }
        });
    values.provide("can_restart", [&pages, is_local] {
        return is_local() && pages.request->recording.empty() && !pages.app.has_own_title();
    });
    values.provide("can_clip", [&pages] { return pages.match != nullptr && pages.match->can_save_clip(); });
    values.provide("can_customize", [&app, is_local] {
        return is_local() && app.has_own_title() &&
               (app.own_game()->logic.max_players > 1 || !app.own_game()->logic.options.empty());
    });
    values.provide("view_width", [this] { return view_width; });
    values.provide("shows_menu_button", [this] { return shows_menu_button; });
    values.provide("warning", [this] {
        const std::string failure = pages_.match != nullptr ? pages_.match->save_failure() : "";
        return failure.empty() ? reload_problem : pages_.word("not_saving", {{"reason", abridged(failure)}});
    });

    values.handle("show_scores", [this] {
        if (show_scores) {
            pages_.close_all();
            show_scores();
        }
    });
    values.handle("save_clip", [&pages] {
        if (pages.match != nullptr && pages.match->can_save_clip()) {
            pages.close_all();
            pages.app.save_clip(*pages.match);
        }
    });
    values.handle("restart", [this, is_local] {
        if (is_local()) {
            restart();
        }
    });
    values.handle("start_menu", [&pages] { pages.confirm_leaving([&pages] { pages.app.show_start_menu(); }); });
    values.handle("title_menu", [&pages] { pages.confirm_leaving([&pages] { pages.app.show_title(); }); });
    values.handle("quit", [this] { pages_.confirm_leaving([this] { quit(); }); });
    provide_status();
    provide_slots();
}

void MatchState::restart(const std::function<Result<void>()>& prepare) {
    Request next = *pages_.request;
    next.local_players = pages_.match->local_players();
    next.recording.clear();
    pages_.start(next, prepare);
}

void MatchState::quit() {
    App& app = pages_.app;
    if (app.platform().is_page()) {
        return;
    }
    if (pages_.match == nullptr || app.close_source(*pages_.match)) {
        app.director().stop();
    } else {
        app.show_title(); // Which says what was lost.
    }
}

void MatchState::provide_status() {
    ClientValues& values = pages_.values;
    const auto has_ended = [this] { return status_.phase == net::Phase::ended; };
    values.provide("status", [this] { return title_.empty() ? "" : pages_.word(title_); });
    values.provide("status_text", [this] { return status_text(); });
    values.provide("progress", [this] {
        const auto [bytes, total] = status_.progress;
        return status_.phase == net::Phase::downloading && total > 0 ? static_cast<int>(bytes * 100 / total) : -1;
    });
    values.provide("has_ended", has_ended);
    values.provide("has_failed", [this] { return status_.has_failed; });
    values.provide("can_retry", [this, has_ended] { return has_ended() && is_joined(); });
    values.provide("link_trouble", [this] {
        const bool is_well = status_.trouble == net::LinkTrouble::none || has_status();
        return is_well ? "" : pages_.word(status_.trouble == net::LinkTrouble::lag ? "lag" : "packet_loss");
    });
    values.provide("needs_password", [this] { return is_cured_by(net::Remedy::password); });
    values.provide("can_watch", [this] { return is_cured_by(net::Remedy::watch); });
    values.handle("retry", [this] { retry(false); });
    values.handle("watch_instead", [this] { retry(true); });
}

void MatchState::retry(bool only_watches) {
    if (status_.phase != net::Phase::ended || !is_joined()) {
        return;
    }
    Request next = *pages_.request;
    const net::ClientSession& session = pages_.match->session();
    const auto is_person = [](const net::PlayerInfo& player) { return !player.name.empty() && !player.is_bot; };
    const bool had_company = std::ranges::count_if(session.players(), is_person) > std::ssize(session.seats());
    // Back to where the friends are. A room that nobody else was in has closed.
    if (const std::string& code = pages_.match->finder()->code(); !code.empty() && had_company) {
        next.room = code;
        next.opening = net::Opening::none;
    }
    next.local_players = only_watches ? 0 : next.local_players;
    if (is_cured_by(net::Remedy::password)) {
        next.password = std::get<std::string>(pages_.values.get("client.password"));
    }
    if (const Result<void> opened = pages_.app.open(next); !opened) {
        retry_problem_ = opened.error().message;
    }
}

void MatchState::show_status(const Source::Status& status, bool has_picture) {
    using net::Phase;
    const bool had_status = has_status();
    status_ = status;
    ++slots_age_frames_;
    if (status.phase == Phase::ended) {
        const char* failure = has_picture ? "disconnected" : "cannot_join";
        title_ = status.has_failed ? failure : "match_over";
    } else if (status.phase == Phase::playing || !is_joined() || pages_.request->name.empty()) {
        // A match on this machine starts within a few frames, in which a page would only flicker. A join that has no
        // name has not begun.
        title_.clear();
    } else if (status.phase == Phase::downloading) {
        title_ = "downloading";
    } else if (status.phase == Phase::resuming) {
        title_ = "reconnecting";
    } else {
        title_ = status.phase == Phase::joining ? "joining" : "connecting";
    }
    if (has_status() && !had_status) {
        pages_.close_all();
        if (has_picture) {
            pages_.ignore_mashing();
        }
    }
}

std::string MatchState::status_text() const {
    if (retry_problem_.empty() && is_cured_by(net::Remedy::password)) {
        return pages_.word(pages_.request->password.empty() ? "password_needed" : "password_wrong");
    }
    if (retry_problem_.empty() && is_cured_by(net::Remedy::watch)) {
        return pages_.word("seats_taken");
    }
    if (status_.phase == net::Phase::ended) {
        return abridged(retry_problem_.empty() ? status_.end_reason : retry_problem_);
    }
    std::string text = is_joined() && !pages_.request->uses_game_servers ? net::to_string(pages_.request->address) : "";
    if (const auto [bytes, total] = status_.progress; status_.phase == net::Phase::downloading && total > 0) {
        const bool is_small = total < 1'000'000;
        const double unit = is_small ? 1e3 : 1e6;
        const int decimals = is_small ? 0 : 1;
        const std::string done = fmt::format("{:.{}f}", static_cast<double>(bytes) / unit, decimals);
        const std::string all =
            fmt::format("{:.{}f} {}", static_cast<double>(total) / unit, decimals, is_small ? "kB" : "MB");
        text = pages_.word("downloaded", {{"done", done}, {"total", all}});
    } else if (status_.phase == net::Phase::resuming) {
        text = pages_.word("link_dropped", {{"address", text}});
    }
    if (status_.tries > 0) {
        text += "\n" + pages_.word("trying_again", {{"number", std::to_string(status_.tries)}});
    }
    return text;
}

bool MatchState::has_slots() const {
    const bool is_in_local_match = pages_.match != nullptr && !pages_.request->is_online() && !pages_.request->save;
    return pages_.game() && pages_.game()->logic.has_saved_variables &&
           (pages_.request == nullptr || is_in_local_match);
}

const std::vector<MatchState::Slot>& MatchState::slots() {
    constexpr int frames_between_looks = 60;
    if (has_slots() && (slots_.empty() || slots_age_frames_ > frames_between_looks)) {
        slots_.clear();
        slots_age_frames_ = 0;
        const std::size_t current = chosen_save_slot(*pages_.game());
        for (std::size_t slot = 0; slot < save_slot_count; ++slot) {
            slots_.push_back({date_of(save_slot_path(*pages_.game(), slot)), slot == current});
        }
    }
    return slots_;
}

void MatchState::erase_slot(std::size_t slot) {
    const auto erase = [game = pages_.game(), slot] { return erase_save_slot(*game, slot); };
    slots_.clear();
    if (pages_.match != nullptr && slot == chosen_save_slot(*pages_.game())) {
        restart(erase);
    } else if (const Result<void> erased = erase(); !erased) {
        pages_.tell("erase", erased.error().message);
    }
}

void MatchState::provide_slots() {
    constexpr ClientValues::Trust own_games = ClientValues::Trust::own_games;
    ClientValues& values = pages_.values;
    values.provide("has_slots", [this] { return has_slots(); });
    values.provide("slots", [this] { return slots().size(); });
    values.provide_column("slots.is_used", [this](std::size_t row) { return !slots_[row].date.empty(); });
    values.provide_column("slots.is_current", [this](std::size_t row) { return slots_[row].is_current; });
    values.provide_column("slots.date", [this](std::size_t row) { return slots_[row].date; });
    values.handle_row(
        "load_slot", "slots",
        [this](std::size_t row, std::int64_t /*value*/) {
            const auto choose = [game = pages_.game(), row] { return choose_save_slot(*game, row); };
            if (pages_.match == nullptr) {
                pages_.start({.name = pages_.app.settings.name}, choose);
            } else if (slots_[row].is_current) {
                pages_.close_all();
            } else {
                restart(choose);
            }
        },
        own_games);
    values.handle_row(
        "erase_slot", "slots",
        [this](std::size_t row, std::int64_t /*value*/) {
            pages_.ask("erase", "erase_question", [this, row] { erase_slot(row); });
        },
        own_games);
}

} // namespace tactus::client
