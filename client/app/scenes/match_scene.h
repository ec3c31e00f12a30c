#pragma once

#include "client/app/scenes/play_scene.h"
#include "client/app/scenes/player_controls.h"

namespace tactus::client {

/// A live match, on this machine or a server, which the local players' controls go to.
class MatchScene final : public PlayScene {
public:
    MatchScene(App& app, Request request, std::unique_ptr<MatchSource> match);

    bool on_event(const render::Event& event) override;

private:
    void add_controls() override;
    void advance_source(float seconds) override;
    void on_presented(const WorldView& view, std::span<const std::uint16_t> seats) override;
    void perform(const ScreenNavigator::PendingAction& pending) override;
    void report_failure(const std::string& message) override { app_.fail(ExitStatus::session_failed, message); }
    std::span<const std::uint16_t> own_seats() const override { return match_->session().seats(); }
    bool shows_touch_controls() const override { return controls_ && controls_->shows_touch_controls(); }
    bool has_begun(const WorldView& view) const override;
    bool is_finished() const override { return match_->status().phase == net::Phase::ended; }

    /// A join whose request has no name sends nothing. It asks for one, and then opens again with that.
    bool needs_name() const { return request_.kind == Request::Kind::join && request_.name.empty(); }
    void join_with_name();
    /// Whether people at other machines are playing in a match that this one hosts.
    bool has_guests() const;
    /// To the title; or from a shipped game's own title, out of the program.
    void leave(std::size_t player);
    void show_hints(std::size_t players);
    /// One line that tells a local player what to press.
    std::string hint_for(std::size_t player) const;
    /// Whether the event says that a player at this machine can no longer play.
    bool is_interruption(const render::Event& event) const;

    std::unique_ptr<MatchSource> match_;
    std::shared_ptr<PlayerControls> controls_; ///< Null until the art has loaded.
    std::shared_ptr<MatchTools> tools_;        ///< Null for a player, and on a server.
    std::optional<std::uint16_t> followed_;
    std::size_t hinted_players_ = 0;
    float shown_seconds_ = 0;
    bool has_presented_ = false;
};

} // namespace tactus::client
