#pragma once

#include "client/app/pages/chat.h"

namespace tactus::client {

/// The values and actions of the replay viewer: its bar, its marks, the players to follow, and what it saves.
class ReplayState {
public:
    ReplayState(Pages& pages, Chat& chat);

    // Of the scene.
    ReplaySource* replay = nullptr; ///< Null outside a replay.
    bool shows_bar = false;
    std::optional<std::uint16_t> followed; ///< None with a free camera.
    std::function<void(std::uint16_t seat)> follow;
    bool wants_screenshot = false;

    /// Call it each frame before the replay advances. A drag seeks once a frame, however often it moves.
    void update();
    /// Writes the picture to the player's folder, and says where.
    void save_screenshot(const render::Image& picture);
    /// Says how an export has ended, once it has, in whichever scene.
    void tell_of_export();

private:
    void provide_bar();
    void provide_lists();
    /// An action that does nothing outside a replay.
    void handle(const std::string& name, std::function<void(ReplaySource&)> action,
                ClientValues::Trust trust = ClientValues::Trust::any_game);
    /// Units from the start of the timeline.
    int place_of(std::uint64_t tick) const;
    int timeline_width() const;
    std::string clock_of(std::uint64_t tick) const;
    std::string name_of(const ReplayMarks::Mark& mark) const;
    std::vector<std::uint16_t> seats() const;
    std::string name_in(std::uint16_t seat) const;
    void go_to_mark(int way);
    /// A name that no file has, in a folder of the player's data.
    std::filesystem::path new_path(const char* folder, const char* label, const char* ending) const;
    void tell_of(const std::filesystem::path& file, const Result<void>& saved);
    void export_video();

    Pages& pages_;
    Chat& chat_;
    std::optional<std::uint64_t> wanted_tick_;
};

} // namespace tactus::client
