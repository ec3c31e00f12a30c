#pragma once

#include "client/app/pages/file_lists.h"
#include "client/input/rebinding.h"

namespace tactus::client {

/// The values and actions by which a player rebinds a game's controls.
class ControlsForm {
public:
    ControlsForm(Pages& pages, FileLists& files);

    /// Call it every frame.
    void update(float seconds);
    /// Takes the key or gamepad input that is being waited for. False if it has no use for the event.
    bool capture(const render::Event& event);

private:
    /// An input that waits for the player to say what becomes of the controls that have it.
    struct Clash {
        std::string input;
        std::vector<PlayerControl> others;
    };
    enum class Settlement : std::uint8_t { swap, move, share };

    void open();
    /// Null if none has been chosen.
    const content::LoadedGame* game() const { return chosen_game_ ? chosen_game_.get() : pages_.game().get(); }
    Device device() const { return static_cast<Device>(device_); }
    std::size_t most_players() const;
    const std::vector<std::size_t>& rows();
    PlayerControl control_in(std::size_t row) { return {static_cast<std::size_t>(player_ - 1), rows()[row]}; }
    std::vector<std::string> inputs(PlayerControl control) const;
    std::string label_of(const std::string& input) const;
    std::string name_of_control(std::size_t control) const;
    std::string describe_clash() const;
    void begin_capture(std::size_t row, bool adds);
    void offer(const std::string& input);
    void settle(Settlement settlement);
    /// Gives the input to the control that is being changed.
    void give(const std::string& input);

    Pages& pages_;
    FileLists& files_;
    GamePtr chosen_game_; ///< Where the scene has none.
    int player_ = 1;
    int device_ = 0;
    std::vector<std::size_t> rows_;
    std::pair<const content::LoadedGame*, int> rows_for_{}; ///< A game and a device.

    std::optional<PlayerControl> changed_;
    bool adds_ = false; ///< Rather than replaces.
    float capture_seconds_left_ = 0;
    bool is_on_button_ = false; ///< The mouse's last press was on one of the page's own.
    Clash clash_;
};

/// What a game calls one of its buttons, in the player's language.
std::string button_label(const Pages& pages, const std::string& button);

} // namespace tactus::client
