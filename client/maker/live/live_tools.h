#pragma once

#include "client/app/core/match_tools.h"
#include "client/maker/live/debugger_link.h"
#include "client/maker/live/input_replay.h"
#include "client/maker/live/profile_window.h"
#include "client/maker/live/time_control.h"

namespace tactus::client {

/// A maker's hold on a match whose room is in this process. With --watch it reloads the game when that is saved, or
/// shows its errors over the old one. Unless there may be guests, it also edits, pauses and rewinds.
class LiveTools final : public MatchTools {
public:
    /// `match` and `banner` must outlive it. It writes in `banner` what the maker must not miss.
    LiveTools(GameLoader loader, Request request, MatchSource& match, std::string& banner);

    void advance(float seconds, bool is_overlay_open) override;
    void draw_windows() override;
    bool draw_editor(const WorldView& view, const Inspected& owner, const sim::NamedValue& value) override;
    bool on_key(const render::KeyEvent& key) override;

protected:
    void on_exit() override;
    void draw(render::Renderer& renderer) override;

private:
    Result<void> reload();
    void replay_input();
    /// Does what one of F4 to F8 does. False for any other key.
    bool obey(render::Key key, bool is_shifted);
    std::string time_text() const;
    void draw_time_window();

    GameLoader loader_;
    Request request_;
    MatchSource& match_;
    std::string& banner_;
    TimeControl time_;
    InputReplay replay_;
    ProfileWindow profile_;
    std::unique_ptr<DebuggerLink> debugger_; ///< With --watch, offline.
    bool is_overlay_open_ = false;
    std::string reload_problem_;
    std::string edit_problem_;
    /// What the windows have asked for. It waits for the next frame, since they are drawn from a view that it may end.
    std::vector<std::function<void()>> due_;
};

} // namespace tactus::client
