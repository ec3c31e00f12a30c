#include "net/state/state_receiver.h"
#include "sim/tick/hurt_boxes.h"
#include "sim/world/storage.h"

#include <cmath>

// The part of StateReceiver that looks into the past: to draw what is not predicted, and to hit it there.

namespace tactus::net {
namespace {

using sim::Field;

/// Ticks between two versions that are drawn as one steady move.
constexpr double longest_gap = 32;

/// How long an object is drawn carrying on when its next snapshot is late. Any longer would take it into walls.
constexpr double longest_guess_ticks = 2;

sim::Fixed to_fixed(double value) {
    return sim::Fixed::from_raw(std::llround(value * sim::Fixed::one_raw));
}

sim::Fixed shortest_turn(sim::Fixed degrees) {
    constexpr Cell circle = 360 * sim::Fixed::one_raw;
    return sim::Fixed::from_raw((degrees.raw % circle + circle + circle / 2) % circle - circle / 2);
}

bool is_same_object(const Row& a, const Row& b) {
    return a.cells[generation_cell] == b.cells[generation_cell] && type_in(a.shape) == type_in(b.shape);
}

bool is_continuous(const Row& from, const Row& to) {
    return is_same_object(from, to) && from.cells[at(Field::teleports)] == to.cells[at(Field::teleports)] &&
           from.cells[at(Field::level)] == to.cells[at(Field::level)];
}

} // namespace

/// Then it does not go on between snapshots.
bool StateReceiver::is_paused(std::uint32_t slot) const {
    return slot < world_.objects.size() && world_.objects[slot].exists() &&
           sim::is_paused(world_, game_, world_.objects[slot]);
}

std::optional<StateReceiver::Moment> StateReceiver::look_back(std::uint32_t slot, double tick) const {
    const auto found = rows_.find({0, RowKind::object, slot});
    if (found == rows_.end() || !found->second.back().row) {
        return std::nullopt;
    }
    const History& history = found->second;
    auto before = history.end() - 1;
    while (before != history.begin() && static_cast<double>(before->tick) > tick && (before - 1)->row &&
           is_same_object(*(before - 1)->row, *before->row)) {
        --before;
    }
    const auto number = [](const Version& version, Field field) { return RowLayout::number_in(*version.row, field); };
    Moment moment{&*before,
                  {number(*before, Field::x), number(*before, Field::y)},
                  number(*before, Field::z),
                  number(*before, Field::rotation)};
    if (const auto after = before + 1; after != history.end() && is_continuous(*before->row, *after->row)) {
        const auto end = static_cast<double>(after->tick);
        const double start = std::max(static_cast<double>(before->held_until), end - longest_gap);
        const sim::Fixed share = to_fixed(end > start ? std::clamp((tick - start) / (end - start), 0.0, 1.0) : 0);
        moment.position += (sim::Vec2{number(*after, Field::x), number(*after, Field::y)} - moment.position) * share;
        moment.z += (number(*after, Field::z) - moment.z) * share;
        moment.rotation += shortest_turn(number(*after, Field::rotation) - moment.rotation) * share;
    } else { // It carries on until its next snapshot, or its teleport.
        const std::uint64_t known = after == history.end() ? std::max(before->tick, whole_tick_) : before->held_until;
        const double longest = is_paused(slot) ? 0 : longest_guess_ticks;
        const sim::Fixed overdue = to_fixed(std::clamp(tick - static_cast<double>(known), 0.0, longest));
        moment.position += sim::Vec2{number(*before, Field::vx), number(*before, Field::vy)} * overdue;
        moment.z += number(*before, Field::vz) * overdue;
    }
    return moment;
}

/// The lag covers the longest recent wait for a snapshot, and changes too slowly to be seen.
double StateReceiver::next_lag(std::uint64_t ticks_ahead) {
    constexpr double cushion = 0.5;
    constexpr double most_change = 0.1;
    constexpr double forgetting = 0.002;
    constexpr double longest_slack = 10; // Any more is left over from a blackout, and goes quickly.
    const double needed = static_cast<double>(ticks_ahead) + cushion;
    const double lag = lag_.value_or(needed + 2);
    const double remembered = wanted_lag_ - (wanted_lag_ > needed + longest_slack ? most_change : forgetting);
    wanted_lag_ = std::max(remembered, std::min(needed, lag + longest_slack / 2));
    lag_ = lag + std::clamp(wanted_lag_ - lag, -most_change, most_change);
    return *lag_;
}

/// Makes the slot hold its object as it was at `tick`. Nothing if that is not known.
std::optional<StateReceiver::Moment> StateReceiver::put_as_it_was(sim::State& world, std::uint32_t slot, double tick) {
    const std::optional<Moment> moment = look_back(slot, tick);
    const std::uint64_t clock = is_paused(slot) ? 0 : static_cast<std::uint64_t>(tick);
    if (!moment || !put_object(world, slot, *moment->before->row, std::max(clock, moment->before->tick))) {
        return std::nullopt;
    }
    sim::Object& object = world.objects[slot];
    object.is_passive = true; // Though it may have been predicted then.
    object.position = sim::clamp_either_way(moment->position, sim::limits::coordinate);
    sim::set_extra(world, object, Field::z, std::clamp(moment->z, {}, sim::limits::reach).raw);
    sim::set_extra(world, object, Field::rotation, moment->rotation.raw);
    return moment;
}

/// What the server recorded in the step from `tick`, as near as the rows tell.
std::vector<sim::PastBox> StateReceiver::hurt_boxes_of(std::uint64_t tick) {
    std::vector<sim::PastBox> boxes;
    const sim::TickView view{past_, game_, past_.workspace.get()};
    view.work.reset(past_);
    for (std::uint32_t slot = 0; slot < world_.objects.size(); ++slot) {
        const sim::Object& now = world_.objects[slot];
        if (!now.exists() || !game_.types[now.type].can_be_hit ||
            !put_as_it_was(past_, slot, static_cast<double>(tick + 1))) {
            continue;
        }
        const sim::Object& then = past_.objects[slot];
        if (sim::is_target(view, then) &&
            sim::extra(past_, then, Field::teleports) == sim::extra(world_, now, Field::teleports)) {
            sim::for_each_hurt_box(
                view, then, [&](const sim::Prism& prism) { boxes.push_back({tick, sim::id_of(past_, slot), prism}); });
        }
    }
    return boxes;
}

void StateReceiver::prepare_step(sim::State& predicted) {
    const std::uint64_t lag = seats_.empty() ? 0 : predicted.players[seats_.front()].lag;
    predicted.past_boxes.clear();
    if (lag == 0 || lag > predicted.tick) {
        return;
    }
    const auto [boxes, is_new] = hurt_boxes_.try_emplace(predicted.tick - lag);
    if (is_new) {
        boxes->second = hurt_boxes_of(boxes->first);
    }
    predicted.past_boxes = boxes->second;
}

void StateReceiver::interpolate(sim::State& shown) {
    const double lag = next_lag(shown.tick - world_.tick);
    const double tick = std::max(static_cast<double>(shown.tick) - lag, 0.0);
    for (std::uint32_t slot = 0; slot < shown.objects.size(); ++slot) {
        if (!shown.objects[slot].exists() || !shown.objects[slot].is_passive ||
            shown.objects[slot].type == game_.match_type) {
            continue;
        }
        const std::optional<Moment> moment = put_as_it_was(shown, slot, tick);
        if (!moment) {
            continue;
        }
        sim::Object& object = shown.objects[slot];

        // A rider stays on its platform, though that is drawn where it will be.
        const auto ground = sim::ObjectId::from_cell(sim::extra(shown, object, Field::ground_object));
        if (const sim::Object* platform = sim::find(shown, ground); platform != nullptr && !platform->is_passive) {
            if (const std::optional<Moment> then = look_back(ground.slot, tick)) {
                object.position += platform->position - then->position;
                const sim::Fixed risen = sim::Fixed{sim::extra(shown, *platform, Field::z)} - then->z;
                sim::set_extra(shown, object, Field::z, std::clamp(moment->z + risen, {}, sim::limits::reach).raw);
            }
        }
        object.position = sim::clamp_either_way(object.position, sim::limits::coordinate);
    }
    handover_.apply(shown, lag);

    // A view that follows another player changes level when they are seen to.
    for (sim::Player& player : shown.players) {
        if (const sim::Object* avatar = sim::find(shown, player.avatar)) {
            player.level = avatar->level;
        }
    }
}

} // namespace tactus::net
