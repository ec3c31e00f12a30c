#pragma once

#include "client/present/presenter.h"
#include "client/present/screens/screen_navigator.h"

namespace tactus::client {

/// The screens that a game declares: which are up for whom, and where. It is the presenter's
/// sibling, and lies over its picture. Players are counted as the presenter shows them.
class GameScreens : public ScreenNavigator {
public:
    GameScreens(Presenter& presenter, const content::LoadedGame& game, Audio& audio);
    ~GameScreens() override { context_->play = nullptr; }
    GameScreens(const GameScreens&) = delete;
    GameScreens& operator=(const GameScreens&) = delete;

    /// Whether the game's own scoreboard is asked for, if it has one.
    bool shows_scores = false;
    bool skips_opening = false; ///< The player has seen the screens that are open at the start.

    /// Call it every frame, after the presenter's. Only the context's local players can work the screens.
    void show(const WorldView& view, std::span<const std::uint16_t> seats);

private:
    struct ScreenState {
        bool is_open = false;    ///< By an action, or from the start.
        std::uint64_t since = 0; ///< Rises with each screen that comes up; 0 while it is not up.
    };
    using Key = std::pair<std::size_t, std::size_t>; ///< A screen, and the player whose copy it is.

    void update_states(const WorldView& view, std::span<const std::uint16_t> seats, bool is_cut);
    void place(ScreenView& copy, std::size_t player, bool is_shared) const;
    bool takes_input() const override { return !context_->local_seats.empty(); }
    void open_or_close(const ScreenView& screen, const PendingAction& action) override;

    const Presenter& presenter_;
    std::shared_ptr<WidgetContext> context_;
    PassClock clock_;
    std::vector<std::vector<ScreenState>> states_; ///< By player, then by screen.
    std::uint64_t screens_opened_ = 0;
    std::map<Key, std::shared_ptr<ScreenView>> copies_;
};

} // namespace tactus::client
