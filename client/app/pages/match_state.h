#pragma once

#include "client/app/pages/pages.h"

namespace tactus::client {

/// The values and actions of the menus over a match or a replay: the pause menu, the save slots and the session's
/// status.
class MatchState {
public:
    explicit MatchState(Pages& pages);

    bool shows_menu_button = false;
    int view_width = 0; ///< Of each local player's part of the screen.
    std::string reload_problem;
    std::function<void()> show_scores;

    /// Call it every frame. `has_picture` is whether there is a game to see.
    void show_status(const Source::Status& status, bool has_picture);
    /// Whether the session is connecting, downloading, reconnecting or over, and a menu says so.
    bool has_status() const { return !title_.empty(); }

private:
    struct Slot {
        std::string date; ///< Empty if it has no save.
        bool is_current = false;
    };

    void provide_status();
    void provide_slots();
    bool is_joined() const { return pages_.request != nullptr && pages_.request->kind == Request::Kind::join; }
    bool is_cured_by(net::Remedy remedy) const { return is_joined() && status_.remedy == remedy; }
    void retry(bool only_watches);
    bool has_slots() const;
    void restart(const std::function<Result<void>()>& prepare = {});
    void quit();
    const std::vector<Slot>& slots();
    void erase_slot(std::size_t slot);
    std::string status_text() const;

    Pages& pages_;
    Source::Status status_;
    std::string title_; ///< A key of the wording.
    std::string retry_problem_;
    std::vector<Slot> slots_;
    int slots_age_frames_ = 0;
};

} // namespace tactus::client
