#include "client/present/screens/game_screens.h"

namespace tactus::client {

GameScreens::GameScreens(Presenter& presenter, const content::LoadedGame& game, Audio& audio)
    : ScreenNavigator(audio), presenter_(presenter), context_(presenter.context()) {
    load_sounds(game, context_->interface());
    context_->play = [this](ui::Ref sound) { play(sound); };
}

void GameScreens::update_states(const WorldView& view, std::span<const std::uint16_t> seats, bool is_cut) {
    const ui::Interface& interface = context_->interface();
    const bool is_playing = !context_->local_seats.empty();
    if (states_.empty()) {
        for (const ui::Screen& screen : interface.screens) {
            states_.resize(1);
            states_[0].push_back({.is_open = screen.at_start && is_playing && !skips_opening});
        }
    }
    // Someone who sits down beside the first player finds the same title or menu open.
    const std::vector<ScreenState> first = states_.empty() ? std::vector<ScreenState>() : states_[0];
    states_.resize(std::max<std::size_t>(seats.size(), 1), first);

    for (std::size_t player = 0; player < states_.size(); ++player) {
        const Subject subject =
            Subject::of_player(view, *context_, seats.empty() ? std::nullopt : std::optional(seats[player]));
        for (std::size_t index = 0; index < interface.screens.size(); ++index) {
            const ui::Screen& screen = interface.screens[index];
            ScreenState& state = states_[player][index];
            const bool is_up = (screen.when == ui::none ? state.is_open && is_playing : holds(screen.when, subject)) ||
                               (shows_scores && index == interface.scoreboard.screen);
            if (is_up != (state.since != 0)) {
                state.since = is_up ? ++screens_opened_ : 0;
                play(is_cut ? ui::none : is_up ? screen.open_sound : screen.close_sound);
            }
        }
    }
}

void GameScreens::place(ScreenView& copy, std::size_t player, bool is_shared) const {
    const CameraView& camera_view = presenter_.camera_view(player);
    const ui::Screen::Area area = copy.declared().area;
    const bool has_own_view = area != ui::Screen::Area::window && !is_shared;
    const bool is_slice = area == ui::Screen::Area::slice && is_shared;
    const float slice = std::floor(content_size().x / static_cast<float>(is_slice ? states_.size() : 1));
    copy.set_position(has_own_view ? camera_view.position()
                                   : render::Vec2{is_slice ? slice * static_cast<float>(player) : 0, 0});
    copy.set_scale(has_own_view ? camera_view.scale() : render::Vec2{1, 1});
    copy.set_content_size(has_own_view ? camera_view.content_size() : render::Vec2{slice, content_size().y});
}

void GameScreens::show(const WorldView& view, std::span<const std::uint16_t> seats) {
    set_position(presenter_.position());
    set_scale(presenter_.scale());
    set_content_size(presenter_.content_size());
    set_clips(true);
    begin_frame();
    const WidgetPass pass = clock_.start(view);
    update_states(view, seats, pass.is_cut);

    const std::vector<ui::Screen>& screens = context_->interface().screens;
    const bool is_shared = &presenter_.camera_view(0) == &presenter_.camera_view(states_.size() - 1);
    std::map<Key, std::vector<ScreenView::Viewer>> wanted;
    for (std::size_t player = 0; player < states_.size(); ++player) {
        for (std::size_t index = 0; index < screens.size(); ++index) {
            const ui::Screen::Area area = screens[index].area;
            const bool has_one_copy = area == ui::Screen::Area::window || (area == ui::Screen::Area::view && is_shared);
            if (states_[player][index].since != 0) {
                wanted[{index, has_one_copy ? 0 : player}].push_back(
                    {player, seats.empty() ? std::nullopt : std::optional(seats[player])});
            }
        }
    }

    auto earlier = std::exchange(copies_, {});
    std::multimap<std::pair<std::int32_t, std::uint64_t>, std::shared_ptr<ScreenView>> back_first;
    for (auto& [key, viewers] : wanted) {
        auto known = earlier.extract(key);
        const auto copy = known ? known.mapped() : add<ScreenView>(screens[key.first], *context_);
        copies_.emplace(key, copy);
        back_first.emplace(std::pair(screens[key.first].layer, states_[viewers.front().player][key.first].since), copy);
        place(*copy, key.second, is_shared);
        copy->show(view, std::move(viewers), pass, !context_->local_seats.empty());
    }
    for (const auto& [key, gone] : earlier) {
        gone->remove_from_parent();
    }
    front_first_.clear();
    for (const auto& [order, copy] : back_first) {
        copy->set_z_order(static_cast<int>(front_first_.size()));
        front_first_.insert(front_first_.begin(), copy);
    }
    follow_editing();
}

void GameScreens::open_or_close(const ScreenView& screen, const PendingAction& action) {
    const auto own = static_cast<std::size_t>(&screen.declared() - context_->interface().screens.data());
    // Those who share a menu move through it together.
    for (const ScreenView::Viewer& viewer : screen.viewers()) {
        if (viewer.player == action.player || screen.declared().is_modal) {
            states_[viewer.player][action.target != ui::none ? action.target : own].is_open =
                action.kind == ui::Action::Kind::open;
        }
    }
}

} // namespace tactus::client
