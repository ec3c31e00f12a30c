#include "client/maker/live/input_replay.h"

#include "record/translation.h"
#include "sim/reload.h"
#include "sim/step.h"

#include <algorithm>

namespace tactus::client {
namespace {

constexpr std::uint64_t seconds_of_input = 5;
constexpr std::uint64_t seconds_to_settle = 2; // After the last input, so that a jump lands.
/// Of no input, after which it is kept unasked: the maker is in an editor, and the history does not last.
constexpr std::uint64_t idle_seconds = 20;

bool holds_anything(const sim::Controls& controls) {
    return controls.buttons != 0 || controls.axes != sim::Controls{}.axes;
}

} // namespace

bool InputReplay::is_pressing(const sim::Input& input) const {
    return input.kind == sim::Input::Kind::controls && std::ranges::count(seats_, input.player) != 0 &&
           holds_anything(input.controls);
}

void InputReplay::follow(const RecentPlay& history, std::span<const std::uint16_t> seats) {
    if (!seats.empty()) {
        seats_.assign(seats.begin(), seats.end());
    }
    followed_to_ = std::clamp(followed_to_, history.first_tick(), history.last_tick());
    for (; followed_to_ < history.last_tick(); ++followed_to_) {
        for (const sim::Input& input : history.inputs_from(followed_to_)) {
            if (is_pressing(input)) {
                pressing_.insert(input.player);
            } else if (input.kind == sim::Input::Kind::controls || input.kind == sim::Input::Kind::leave) {
                pressing_.erase(input.player);
            }
        }
        if (!pressing_.empty()) {
            last_active_ = followed_to_ + 1;
            new_paths_.clear();
        }
    }
    if (last_active_ && history.last_tick() > *last_active_ + idle_seconds * history.game()->logic.tick_rate) {
        keep(history);
    }
}

void InputReplay::keep(const RecentPlay& history) {
    const std::uint64_t active = std::min(std::exchange(last_active_, std::nullopt).value_or(0), history.last_tick());
    if (active <= history.first_tick()) {
        return;
    }
    kept_game_ = history.game();
    kept_seats_ = seats_;
    const sim::Game& game = kept_game_->logic;
    const std::uint64_t earliest = std::max(
        {history.first_tick(), std::uint64_t{1}, active - std::min(active, seconds_of_input * game.tick_rate)});
    sim::World world = history.world_at(earliest).value();

    // Standing still before the first press is not worth watching.
    const auto presses = [this](const sim::Input& input) { return is_pressing(input); };
    const auto holds = [&](std::uint16_t seat) { return holds_anything(world.players[seat].controls); };
    std::uint64_t first_press = earliest;
    if (std::ranges::none_of(seats_, holds)) {
        while (first_press < active && std::ranges::none_of(history.inputs_from(first_press), presses)) {
            ++first_press;
        }
    }
    while (world.tick + game.tick_rate / 2 < first_press) {
        sim::step(world, game, history.inputs_from(world.tick));
    }

    sim::save(world, kept_start_);
    kept_steps_.clear();
    old_paths_.clear();
    add_spots(old_paths_, world, game);
    while (world.tick < std::min(history.last_tick(), active + seconds_to_settle * game.tick_rate)) {
        const std::span<const sim::Input> inputs = history.inputs_from(world.tick);
        kept_steps_.emplace_back(inputs.begin(), inputs.end());
        sim::step(world, game, inputs);
        add_spots(old_paths_, world, game);
    }
}

void InputReplay::add_spots(std::vector<Path>& paths, const sim::State& world, const sim::Game& game) const {
    const WorldView view{&game, &world, &world};
    paths.resize(kept_seats_.size());
    for (std::size_t player = 0; player < paths.size(); ++player) {
        const sim::Object* avatar = view.avatar_of(kept_seats_[player]);
        paths[player].push_back(avatar == nullptr ? Spot{} : Spot{avatar->level, view.body_of(*avatar)});
    }
}

bool InputReplay::start(const GamePtr& game) {
    if (!kept_game_) {
        return false;
    }
    game_ = game;
    if (game == kept_game_) {
        sim::restore(world_.emplace(), kept_start_);
    } else {
        world_ = sim::carry_over(kept_start_, kept_game_->logic, game->logic, game->first_level);
    }
    record::Translation translate(kept_game_->logic, game->logic);
    steps_.clear();
    for (const std::vector<sim::Input>& inputs : kept_steps_) {
        const std::span<const sim::Input> translated = translate(inputs);
        steps_.emplace_back(translated.begin(), translated.end());
    }
    sim::save(*world_, previous_);
    steps_taken_ = 0;
    blend_ = 0;
    new_paths_.clear();
    add_spots(new_paths_, *world_, game->logic);
    return true;
}

void InputReplay::advance(float seconds) {
    if (!world_) {
        return;
    }
    blend_ += seconds * static_cast<float>(game_->logic.tick_rate);
    while (blend_ >= 1) {
        if (steps_taken_ == steps_.size()) {
            stop();
            return;
        }
        blend_ -= 1;
        sim::save(*world_, previous_);
        sim::step(*world_, game_->logic, steps_[steps_taken_++]);
        add_spots(new_paths_, *world_, game_->logic);
    }
}

std::optional<WorldView> InputReplay::view() const {
    return world_ ? std::optional(WorldView{&game_->logic, &previous_, &*world_, blend_}) : std::nullopt;
}

} // namespace tactus::client
