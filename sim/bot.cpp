#include "sim/bot.h"

#include "sim/game/value_place.h"
#include "sim/math/hashing.h"
#include "sim/math/random.h"
#include "sim/script/machine.h"

namespace tactus::sim {

Bot::Bot(const Game& game, std::uint16_t seat, std::uint64_t seed, std::uint16_t type) : seat_(seat) {
    mind_.key = hash_pair(hash_text("bot", 0), seat);
    mind_.random = random_stream(seed, mind_.key);
    mind_.player = static_cast<std::uint16_t>(seat + 1);
    if (game.bot_type != no_index) {
        mind_.type = type == no_index ? game.bot_type : type;
        TACTUS_ASSERT(game.types[mind_.type].role == Role::bot);
        cells_ = game.types[mind_.type].initial_cells;
    }
}

Controls Bot::think(const State& world, const Game& game) {
    report_.clear();
    commands_.clear();
    if (seat_ >= world.players.size() || world.levels.empty()) {
        return {};
    }
    if (game.bot_type == no_index) {
        return improvise(world, game);
    }
    Workspace& work = workspace_.get();
    work.reset(world);
    held_ = {.aim_x = held_.aim_x, .aim_y = held_.aim_y};
    mind_.level = world.players[seat_].is_present ? world.players[seat_].level : world.home;
    const ObjectId avatar = world.players[seat_].avatar;
    const std::uint32_t slot = find(world, avatar) == nullptr ? no_slot : avatar.slot;
    Machine machine({world, game, work}, report_, mind_, cells_, held_, commands_);
    if (!has_started_) {
        has_started_ = true;
        machine.start(slot);
    } else if (mind_.state != no_index) {
        ++mind_.state_time;
        machine.tick_state(slot);
    }
    report_.log_what_was_dropped(world.tick);
    return held_;
}

/// Changes its mind about four times a second, and tends to keep going the same way.
Controls Bot::improvise(const State& world, const Game& game) {
    if (ticks_to_hold_ > 0) {
        --ticks_to_hold_;
        return held_;
    }
    const auto roll = [this](Cell low, Cell high) { return draw_between(mind_.random, low, high); };
    ticks_to_hold_ = static_cast<std::uint32_t>(roll(game.tick_rate / 10, game.tick_rate * 2 / 5));
    if (roll(0, 2) == 0) {
        held_.axes[0] = static_cast<std::int8_t>(std::clamp<Cell>(roll(-2, 2), -1, 1) * Controls::axis_max);
    }
    held_.axes[1] = static_cast<std::int8_t>(roll(-2, 2) / 2 * Controls::axis_max);
    held_.buttons = 0;
    for (std::size_t button = 0; button < game.buttons.size(); ++button) {
        held_.buttons |= static_cast<std::uint16_t>(roll(0, 2) == 0 ? 1U << button : 0U);
    }
    if (const Object* avatar = find(world, world.players[seat_].avatar); avatar != nullptr && roll(0, 3) == 0) {
        held_.aim_x = static_cast<std::int32_t>(avatar->position.x.round() + roll(-128, 128));
        held_.aim_y = static_cast<std::int32_t>(avatar->position.y.round() + roll(-128, 128));
    }
    if (!game.commands.empty() && roll(0, 3) == 0) {
        commands_.push_back(random_command(game, seat_, mind_.random));
    }
    return held_;
}

namespace {

void draw_argument(const ValuePlace& place, const Argument& argument, std::span<Cell> cells, std::uint64_t& random) {
    if (place.kind() == ValueKind::string) {
        constexpr std::array<std::string_view, 6> characters = {"a", "Z", "7", " ", "\"", "\u732B"};
        std::string text;
        for (Cell left = draw_between(random, 0, place.room()); left > 0; --left) {
            text += characters[static_cast<std::size_t>(draw_between(random, 0, std::ssize(characters) - 1))];
        }
        write_string(text, place.room(), place.to_change_in(cells));
    } else if (place.has_parts()) {
        if (place.kind() == ValueKind::list) {
            place.set(cells, draw_between(random, 0, place.room()));
        }
        for (std::uint32_t index = 0; index < place.count(cells); ++index) {
            draw_argument(place.part(index), {.type = place.part(index).type()}, cells, random);
        }
    } else {
        const std::pair<Cell, Cell> range = range_of(place.game(), argument);
        // Mostly small values, which a game is likelier to act on.
        const Cell near = argument.type.kind == ValueKind::integer ? 8 : 256 * Fixed::one_raw;
        const bool is_small = draw_between(random, 0, 3) != 0;
        const auto draw = [&] {
            const auto [low, high] = range;
            if (is_small) {
                return draw_between(random, std::clamp(-near, low, high), std::clamp(near, low, high));
            }
            return draw_between(random, 0, 1) == 0 ? low : high;
        };
        place.set(cells, draw());
        if (place.kind() == ValueKind::vector) {
            cells[place.cell() + 1] = draw();
        }
    }
}

} // namespace

Input random_command(const Game& game, std::uint16_t seat, std::uint64_t& random) {
    const auto index = static_cast<std::size_t>(draw_between(random, 0, std::ssize(game.commands) - 1));
    Input input = {.kind = Input::Kind::command, .player = seat, .value = index};
    for (const Argument& argument : game.commands[index].arguments) {
        const ValuePlace place(game, Part{argument.type, static_cast<std::uint32_t>(input.cells.size())});
        input.cells.resize(input.cells.size() + place.cells());
        draw_argument(place, argument, input.cells, random);
    }
    return input;
}

} // namespace tactus::sim
