#include "client/present/screens/game_screens.h"

#include "client/present/audio/unplayable.h"

namespace tactus::client {

GameScreens::GameScreens(Presenter& presenter, const content::LoadedGame& game, Audio& audio)
    : presenter_(presenter), context_(presenter.context()), game_(game.logic), audio_(audio) {
    for (const std::string& name : context_->interface().sounds) {
        auto& [decoded, playback] = sounds_.emplace_back();
        const std::vector<content::Sound>& known = game.sounds->sounds;
        if (const auto sound = std::ranges::find(known, name, &content::Sound::name); sound != known.end()) {
            const Result<Sound> result = audio.decode(sound->bytes);
            if (!result) {
                warn_of_unplayable(*sound, result.error());
            }
            decoded = result ? *result : nullptr;
            playback.volume = static_cast<float>(sound->volume) / 100;
        }
    }
    was_played_.resize(sounds_.size());
    context_->play = [this](ui::Ref sound) { play(sound); };
}

void GameScreens::play(ui::Ref sound) {
    if (sound != ui::none && !was_played_[sound]) {
        was_played_[sound] = true;
        audio_.play(sounds_[sound].first, sounds_[sound].second);
    }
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
    was_played_.assign(was_played_.size(), false);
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
}

ScreenView* GameScreens::modal_of(std::size_t player) const {
    const auto found = std::ranges::find_if(
        front_first_, [&](const auto& copy) { return copy->declared().is_modal && copy->is_seen_by(player); });
    return found == front_first_.end() || context_->local_seats.empty() ? nullptr : found->get();
}

bool GameScreens::has_modal() const {
    return !context_->local_seats.empty() &&
           std::ranges::any_of(front_first_, [](const auto& copy) { return copy->declared().is_modal; });
}

} // namespace tactus::client
