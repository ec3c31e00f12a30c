#include "sim/tick/hurt_boxes.h"

#include "sim/game/rules.h"

namespace tactus::sim {

bool are_friends(const State& world, std::uint32_t attacker, std::uint32_t target) {
    if (attacker == no_slot) {
        return false;
    }
    const Cell team = extra(world, world.objects[attacker], Field::team);
    return extra_id(world, world.objects[attacker], Field::owner) == id_of(world, target) ||
           extra_id(world, world.objects[target], Field::owner) == id_of(world, attacker) ||
           (team != 0 && team == extra(world, world.objects[target], Field::team));
}

std::uint16_t steering_player(const State& world, const Game& game, const Object& object) {
    const ObjectType& type = game.types[object.type];
    if (is_platform(type.body)) {
        return 0;
    }
    if (const Object* holder = find(world, extra_id(world, object, Field::holder)); holder != nullptr) {
        return object.player != 0 ? object.player : holder->player;
    }
    if (object.player == 0) {
        return 0;
    }
    const bool is_avatar = world.players[object.player - 1U].avatar.generation == object.generation;
    return is_avatar || type.can_attack || !type.can_touch ? object.player : std::uint16_t{0};
}

bool is_seen_late(const TickView& view, const Object& viewer, const Object& target) {
    if (rules_1::compensates_only_on_request(view.game)) {
        return true;
    }
    const std::uint16_t player = steering_player(view.world, view.game, target);
    return player != 0 && player != viewer.player;
}

void record_hurt_boxes(const Tick& tick) {
    State& world = tick.world;
    if (!tick.game.compensates_lag || world.is_partial) {
        return;
    }
    if (std::ranges::all_of(world.players, [](const Player& player) { return player.lag == 0; })) {
        return world.past_boxes.clear();
    }
    const std::uint64_t oldest = world.tick - std::min<std::uint64_t>(world.tick, max_lag(tick.game));
    world.past_boxes.erase(world.past_boxes.begin(),
                           std::ranges::lower_bound(world.past_boxes, oldest, {}, &PastBox::tick));
    const bool keeps_all = rules_1::compensates_only_on_request(tick.game);
    const std::size_t before = world.past_boxes.size();
    for (std::uint32_t slot = 0; slot < world.objects.size() && world.past_boxes.size() <= limits::past_boxes; ++slot) {
        const Object& object = world.objects[slot];
        if (is_target(tick, object) && (keeps_all || steering_player(world, tick.game, object) != 0)) {
            for_each_hurt_box(tick, object, [&](const Prism& prism) {
                world.past_boxes.push_back({world.tick, id_of(world, slot), prism});
            });
        }
    }
    if (world.past_boxes.size() > limits::past_boxes) {
        world.past_boxes.resize(before); // Half a tick's boxes would make the other half untouchable.
        tick.report_fault("there are over " + std::to_string(limits::past_boxes) +
                          " hurt boxes to keep for lag compensation, so this tick has none");
    }
}

std::span<const PastBox> boxes_seen_by(const State& world, const Object& viewer) {
    const std::uint8_t lag = viewer.player == 0 ? std::uint8_t{0} : world.players[viewer.player - 1U].lag;
    if (lag == 0 || lag > world.tick) {
        return {};
    }
    return std::ranges::equal_range(world.past_boxes, world.tick - lag, {}, &PastBox::tick);
}

} // namespace tactus::sim
