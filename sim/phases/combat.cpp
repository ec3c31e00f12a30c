#include "sim/phases/combat.h"

#include "sim/game/rules.h"
#include "sim/math/trig.h"
#include "sim/physics/gravity.h"
#include "sim/physics/height.h"
#include "sim/physics/move_path.h"
#include "sim/tick/hurt_boxes.h"

#include <tuple>

namespace tactus::sim {
namespace {

constexpr AttackDef plain_attack;

/// The nearest description of a box: its state's, a parent state's, or its type's. One that names the box comes before
/// one for any box.
const AttackDef* attack_for(const Tick& tick, const Object& object, std::uint32_t box) {
    const ObjectType& type = tick.type_of(object);
    for (std::uint16_t state = object.state;; state = type.states[state].parent) {
        const std::vector<AttackDef>& attacks = state == no_index ? type.attacks : type.states[state].attacks;
        if (!attacks.empty()) {
            tick.work.effort.spend(attacks.size());
            auto found = std::ranges::find(attacks, box, &AttackDef::box);
            if (found == attacks.end() && box != AttackDef::body_box) {
                found = std::ranges::find(attacks, AttackDef::any_box, &AttackDef::box);
            }
            if (found != attacks.end()) {
                return &*found;
            }
        }
        if (state == no_index) {
            return box == AttackDef::body_box ? nullptr : &plain_attack;
        }
    }
}

/// The body, with an attack's own lane or height if that has one.
Prism contact_prism(const Tick& tick, const Object& object, Fixed thickness) {
    Prism prism = body_prism(tick.world, tick.game, object);
    const Stance stance = thickness.raw > 0 ? tick.type_of(object).body.height.stance : Stance::none;
    if (stance == Stance::upright) {
        prism.ground.min.y = object.position.y - thickness / 2;
        prism.ground.max.y = object.position.y + thickness / 2;
    } else if (stance == Stance::flat) {
        prism.high = prism.low + thickness;
    }
    return prism;
}

[[gnu::flatten]] void list_attacks(const Tick& tick) {
    tick.work.attacks.clear();
    if (std::ranges::none_of(tick.game.types, &ObjectType::can_attack)) {
        return;
    }
    const std::span<const Object> objects = tick.world.objects;
    for (std::uint32_t slot = 0; slot < objects.size() && !tick.work.effort.is_spent(); ++slot) {
        const Object& object = objects[slot];
        if (!is_awake(object) || !tick.type_of(object).can_attack) {
            continue;
        }
        if (const Frame* frame = frame_of(tick.game, object); frame != nullptr && !frame->attack_boxes.empty()) {
            tick.work.effort.spend(frame->attack_boxes.size() * Effort::record);
            for (const NamedBox& named : frame->attack_boxes) {
                const AttackDef* attack = attack_for(tick, object, named.name);
                if (attack->during_pause || !is_frozen(tick.world, object)) {
                    tick.work.attacks.push_back(
                        {slot, attack, prism_of(tick.world, tick.game, object, named.box, attack->thickness)});
                }
            }
        }
        const AttackDef* contact = attack_for(tick, object, AttackDef::body_box);
        if (contact != nullptr && !object.body.empty() && (contact->during_pause || !is_frozen(tick.world, object))) {
            tick.work.attacks.emplace_back() = {slot, contact, contact_prism(tick, object, contact->thickness)};
        }
    }
}

[[gnu::flatten]] void index_targets(const Tick& tick) {
    tick.work.targets.clear();
    const std::span<const Object> objects = tick.world.objects;
    for (std::uint32_t slot = 0; slot < objects.size(); ++slot) {
        prefetch_extras_after<Field::invulnerable>(tick.world, slot);
        const Object& object = objects[slot];
        if (!is_target(tick, object) || object.is_passive) {
            continue;
        }
        Box all;
        bool has_any = false;
        for_each_hurt_box(tick, object, [&](const Prism& hurt) {
            const Box swept = area_met(tick, slot, hurt.ground);
            all = has_any ? hull(all, swept) : swept;
            has_any = true;
        });
        if (has_any) {
            tick.work.targets.add(PixelBox::around(slot, object.level, all));
        }
    }
    tick.work.targets.build();
    if (tick.game.has_seams) {
        tick.work.extents.clear(tick.game);
        tick.work.targets.for_each([&](const PixelBox& box) { tick.work.extents.add(box); });
    }
}

auto strike_place(State& world, std::uint32_t attacker, std::uint32_t target) {
    const auto pair_of = [](const Strike& strike) { return std::tuple(strike.attacker, strike.target); };
    return std::ranges::equal_range(world.strikes, std::tuple(id_of(world, attacker), id_of(world, target)), {},
                                    pair_of);
}

bool may_hit(const Tick& tick, std::uint32_t attacker_slot, std::uint32_t target_slot) {
    State& world = tick.world;
    const Object& attacker = world.objects[attacker_slot];
    if (attacker_slot == target_slot || are_friends(world, attacker_slot, target_slot)) {
        return false;
    }
    const auto earlier = strike_place(world, attacker_slot, target_slot);
    return earlier.empty() || earlier.front().swing != extra(world, attacker, Field::swing);
}

/// An attack box has met a target.
struct Reach {
    std::uint32_t target = 0;
    std::int64_t time = 0;
    Vec2 shift; ///< From the target's level, or its side of a seam, to the attacker's.
};

Hit make_hit(const Tick& tick, const LiveAttack& live, const Reach& reach) {
    const std::uint32_t target_slot = reach.target;
    const Object& attacker = tick.world.objects[live.slot];
    const Object& target = tick.world.objects[target_slot];
    const AttackDef& attack = *live.attack;
    // From where the two were before they moved, so that a shot which went right through still came from its side.
    const Vec2 away = (center_of(target) + reach.shift - tick.work.travel[target_slot]) -
                      (center_of(attacker) - tick.work.travel[live.slot]);
    const int side = away.x.raw != 0 ? sign(away.x) : attacker.facing;

    Hit hit = {live.slot, target_slot, &attack, attack.damage};
    hit.time = reach.time;
    hit.distance = rules_1::ignores_path_order(tick.game) ? Fixed{} : abs(away.x) + abs(away.y);
    const BodyDef& body = tick.type_of(target).body;
    const bool is_upright = body.height.stance == Stance::upright;
    if (body.top_down && !is_upright) {
        hit.knockback = with_length(away == Vec2{} ? Vec2{Fixed::from_int(side), {}} : away, attack.knockback.x);
    } else {
        hit.knockback = {attack.knockback.x * (attack.box == AttackDef::body_box ? side : attacker.facing),
                         is_upright ? Fixed{} : attack.knockback.y * down_of(tick, target)};
    }
    hit.lift = body.height.stance == Stance::none ? Fixed{} : -attack.knockback.y;
    if (body.motion == Motion::kinematic) {
        hit.knockback = {}; // Nothing would stop it again.
        hit.lift = {};
    }
    hit.is_guarded = extra(tick.world, target, Field::guarding) != 0 && !attack.unblockable && side != target.facing;
    if (hit.is_guarded) {
        hit.damage = attack.guard_damage;
        hit.knockback = {hit.knockback.x / 2, body.top_down ? hit.knockback.y / 2 : Fixed{}};
        hit.lift = {};
    }
    return hit;
}

/// Calls `visit(Reach)`, perhaps more than once, for each target that an attack box reaches.
template <typename Visit>
void for_each_reached(const Tick& tick, const LiveAttack& live, Visit visit) {
    Workspace& work = tick.work;
    const Object& attacker = tick.world.objects[live.slot];
    const Box area = area_met(tick, live.slot, live.prism.ground);
    const auto try_box = [&](std::uint32_t target, const Prism& hurt, const MovingBox& moving, Vec2 shift) {
        if (heights_overlap(live.prism, hurt)) {
            if (const auto time = meeting_time(tick, {tick, live.slot, live.prism.ground}, moving)) {
                visit(Reach{target, *time, shift});
            }
        }
    };
    const bool is_on_request = rules_1::compensates_only_on_request(tick.game);
    const std::span<const PastBox> seen = boxes_seen_by(tick.world, attacker);
    const bool looks_back = !seen.empty() && (live.attack->compensated || !is_on_request);
    if (looks_back && work.effort.spend(seen.size())) {
        for_each_seen_in(tick, seen, attacker, area, [&](const PastBox& past, Vec2 shift) {
            try_box(past.object.slot, past.prism, MovingBox(past.prism.ground.moved(shift)), shift);
        });
    }
    if (looks_back && is_on_request) {
        return;
    }
    const auto look_in = [&](std::uint16_t level, const Box& there, Vec2 shift) {
        work.targets.query(level, there, [&](std::uint32_t target) {
            if (target != live.slot && !(looks_back && is_seen_late(tick, attacker, tick.world.objects[target]))) {
                for_each_hurt_box(tick, tick.world.objects[target], [&](const Prism& hurt) {
                    try_box(target, hurt, {tick, target, hurt.ground.moved(shift)}, shift);
                });
            }
        });
    };
    if (tick.game.has_seams) {
        work.extents.for_each_place(tick.game, work.effort, attacker.level, area, look_in);
    } else {
        look_in(attacker.level, area, {});
    }
}

void order_hits(std::vector<Hit>& hits) {
    const auto pair_of = [](const Hit& hit) { return Pair{hit.attacker, hit.target}; };
    std::ranges::sort(hits, {}, pair_of);
    for (Hit& hit : hits) {
        hit.is_returned = std::ranges::binary_search(hits, Pair{hit.target, hit.attacker}, {}, pair_of);
    }
    std::ranges::sort(hits, {},
                      [](const Hit& hit) { return std::tuple(hit.time, hit.attacker, hit.distance, hit.target); });
}

void count_down(Extras& extras) {
    if ((extras[Field::stun] | extras[Field::invulnerable] | extras[Field::dropping]) != 0 &&
        extras[Field::paused_for] == 0) {
        for (const Field timer : {Field::stun, Field::invulnerable, Field::dropping}) {
            extras[timer] -= extras[timer] > 0 ? 1 : 0;
        }
    }
}

void extend(State& world, std::uint32_t slot, Field timer, Cell ticks) {
    Object& object = world.objects[slot];
    set_extra(world, object, timer, std::max(extra(world, object, timer), ticks));
}

void apply_effect(const Tick& tick, const Hit& hit) {
    State& world = tick.world;
    const AttackDef& attack = *hit.attack;
    Object& target = world.objects[hit.target];
    target.velocity += hit.knockback;
    set_extra(world, target, Field::vz, wrapping_add(extra(world, target, Field::vz), hit.lift.raw));
    extend(world, hit.attacker, Field::pause, attack.pause);
    extend(world, hit.target, Field::pause, attack.pause);
    if (!hit.is_guarded) {
        extend(world, hit.target, Field::stun, attack.stun);
        extend(world, hit.target, Field::invulnerable, attack.invulnerable);
    }
    const auto earlier = strike_place(world, hit.attacker, hit.target);
    if (!tick.work.effort.spend_on_moving(std::span(earlier.begin(), world.strikes.end()).size())) {
        return;
    }
    world.strikes.insert(world.strikes.erase(earlier.begin(), earlier.end()),
                         {id_of(world, hit.attacker), id_of(world, hit.target),
                          extra(world, world.objects[hit.attacker], Field::swing),
                          attack.repeat == 0 ? 0 : world.tick + static_cast<std::uint64_t>(attack.repeat)});
}

} // namespace

void find_hits(const Tick& tick) {
    Workspace& work = tick.work;
    work.hits.clear();
    list_attacks(tick);
    if (work.attacks.empty()) {
        return;
    }
    index_targets(tick);
    std::size_t first_of_attacker = 0;
    for (const LiveAttack& live : work.attacks) {
        if (first_of_attacker < work.hits.size() && work.hits[first_of_attacker].attacker != live.slot) {
            first_of_attacker = work.hits.size();
        }
        const std::size_t first_of_box = work.hits.size();
        for_each_reached(tick, live, [&](const Reach& reach) {
            const auto so_far = std::span(work.hits).subspan(first_of_attacker);
            if (!work.effort.spend(8 + so_far.size() / 2) || !may_hit(tick, live.slot, reach.target)) {
                return;
            }
            // Of several boxes that reach a target, the first in the frame counts, from when it first did.
            const auto same = std::ranges::find(so_far, reach.target, &Hit::target);
            if (same == so_far.end()) {
                work.effort.spend(Effort::record);
                work.hits.push_back(make_hit(tick, live, reach));
            } else if (&*same >= work.hits.data() + first_of_box && reach.time < same->time) {
                *same = make_hit(tick, live, reach);
            }
        });
    }
    order_hits(work.hits);
}

void veto_hits(const Tick& tick, Machine& machine) {
    const auto allows = [&](std::uint32_t slot, Event event, std::uint32_t other) {
        return machine.raise({slot, event, tick.world.objects[other].type, {id_of(tick.world, other).cell()}}) != 0;
    };
    std::size_t kept = 0;
    for (const Hit& hit : tick.work.hits) {
        tick.work.current_hit = &hit;
        if (allows(hit.attacker, Event::allow_strike, hit.target) &&
            allows(hit.target, Event::allow_hit, hit.attacker)) {
            tick.work.hits[kept++] = hit;
        }
    }
    tick.work.hits.resize(kept);
    tick.work.current_hit = nullptr;
}

void count_down_timers(const Tick& tick) {
    if (!tick.work.has_sleepers) {
        std::ranges::for_each(tick.world.extras, count_down);
        return;
    }
    for (const Object& object : tick.world.objects) {
        if (!object.is_asleep) {
            count_down(tick.world.extras[object.extras]);
        }
    }
}

void apply_effects(const Tick& tick, std::span<const Hit> hits) {
    State& world = tick.world;
    for (const Hit& hit : hits) {
        // Knockback replaces a velocity, and that of all the hits of a tick adds up.
        Progress& target = tick.work.progress[hit.target];
        if (hit.knockback != Vec2{} && !target.has_knockback) {
            target.has_knockback = true;
            world.objects[hit.target].velocity = {};
        }
        if (hit.lift.raw != 0 && !target.has_lift) {
            target.has_lift = true;
            set_extra(world, world.objects[hit.target], Field::vz, 0);
        }
        apply_effect(tick, hit);
    }
}

Pending strike_event(const State& world, const Hit& hit) {
    return {hit.attacker, Event::strike, world.objects[hit.target].type, {id_of(world, hit.target).cell()}};
}

Pending hit_event(const State& world, const Hit& hit) {
    return {hit.target, Event::hit, world.objects[hit.attacker].type, {id_of(world, hit.attacker).cell()}};
}

void forget_old_strikes(const Tick& tick) {
    const State& world = tick.world;
    std::erase_if(tick.world.strikes, [&](const Strike& strike) {
        const Object* attacker = find(world, strike.attacker);
        if (attacker == nullptr || find(world, strike.target) == nullptr ||
            extra(world, *attacker, Field::swing) != strike.swing) {
            return true;
        }
        // An attack that repeated during its own pause would never let it end.
        return strike.until != 0 && strike.until <= world.tick + 1 &&
               (extra(world, *attacker, Field::pause) == 0 || rules_1::forgets_strikes_in_pause(tick.game));
    });
}

} // namespace tactus::sim
