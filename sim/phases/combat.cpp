#include "sim/phases/combat.h"

#include "sim/math/segment.h"
#include "sim/math/trig.h"
#include "sim/physics/contacts.h"
#include "sim/physics/height.h"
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
        tick.work.effort.spend(attacks.size());
        auto found = std::ranges::find(attacks, box, &AttackDef::box);
        if (found == attacks.end() && box != AttackDef::body_box) {
            found = std::ranges::find(attacks, AttackDef::any_box, &AttackDef::box);
        }
        if (found != attacks.end()) {
            return &*found;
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

void list_attacks(const Tick& tick) {
    tick.work.attacks.clear();
    if (std::ranges::none_of(tick.game.types, &ObjectType::can_attack)) {
        return;
    }
    for (std::uint32_t slot = 0; slot < tick.world.objects.size() && !tick.work.effort.is_spent(); ++slot) {
        const Object& object = tick.world.objects[slot];
        if (!is_awake(object) || !tick.type_of(object).can_attack || is_frozen(tick.world, object)) {
            continue;
        }
        if (const Frame* frame = frame_of(tick.game, object)) {
            tick.work.effort.spend(frame->attack_boxes.size() * Effort::record);
            for (const NamedBox& named : frame->attack_boxes) {
                const AttackDef* attack = attack_for(tick, object, named.name);
                tick.work.attacks.push_back(
                    {slot, attack, prism_of(tick.world, tick.game, object, named.box, attack->thickness)});
            }
        }
        const AttackDef* contact = attack_for(tick, object, AttackDef::body_box);
        if (contact != nullptr && !object.body.empty()) {
            tick.work.attacks.push_back({slot, contact, contact_prism(tick, object, contact->thickness)});
        }
    }
}

void index_targets(const Tick& tick) {
    tick.work.targets.clear();
    for (std::uint32_t slot = 0; slot < tick.world.objects.size(); ++slot) {
        const Object& object = tick.world.objects[slot];
        if (!is_target(tick, object) || object.is_passive) {
            continue;
        }
        std::optional<Box> all;
        for_each_hurt_box(tick, object, [&](const Prism& hurt) {
            const Box swept = swept_box(tick.work, slot, hurt.ground);
            all = hull(all.value_or(swept), swept);
        });
        if (all) {
            tick.work.targets.add(PixelBox::around(slot, object.level, *all));
        }
    }
    tick.work.targets.build();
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

Hit make_hit(const Tick& tick, const LiveAttack& live, std::uint32_t target_slot) {
    const Object& attacker = tick.world.objects[live.slot];
    const Object& target = tick.world.objects[target_slot];
    const AttackDef& attack = *live.attack;
    // From where the two were before they moved, so that a shot which went right through still came from its side.
    const Vec2 away =
        (center_of(target) - tick.work.travel[target_slot]) - (center_of(attacker) - tick.work.travel[live.slot]);
    const int side = away.x.raw != 0 ? sign(away.x) : attacker.facing;

    Hit hit = {live.slot, target_slot, &attack, attack.damage};
    const BodyDef& body = tick.type_of(target).body;
    const bool is_upright = body.height.stance == Stance::upright;
    if (body.top_down && !is_upright) {
        hit.knockback = with_length(away == Vec2{} ? Vec2{Fixed::from_int(side), {}} : away, attack.knockback.x);
    } else {
        hit.knockback = {attack.knockback.x * (attack.box == AttackDef::body_box ? side : attacker.facing),
                         is_upright ? Fixed{} : attack.knockback.y};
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

/// Calls `visit(slot)`, perhaps more than once, for each target that an attack box reaches.
template <typename Visit>
void for_each_reached(const Tick& tick, const LiveAttack& live, Visit visit) {
    const Object& attacker = tick.world.objects[live.slot];
    const Box& box = live.prism.ground;
    const Vec2 travel = swept_travel(tick.work, live.slot, box);
    const Box area = swept_box(tick.work, live.slot, box);
    const auto reaches = [&](const Prism& hurt, Vec2 its_travel) {
        return heights_overlap(live.prism, hurt) && swept_overlap(box, travel, hurt.ground, its_travel);
    };
    if (const auto seen = boxes_seen_by(tick.world, attacker); live.attack->compensated && !seen.empty()) {
        if (!tick.work.effort.spend(seen.size())) {
            return;
        }
        for (const PastBox& past : seen) {
            if (overlap(area, past.prism.ground) && reaches(past.prism, {}) &&
                target_of(tick, past, attacker) != nullptr) {
                visit(past.object.slot);
            }
        }
        return;
    }
    tick.work.targets.query(attacker.level, area, [&](std::uint32_t target) {
        for_each_hurt_box(tick, tick.world.objects[target], [&](const Prism& hurt) {
            if (reaches(hurt, swept_travel(tick.work, target, hurt.ground))) {
                visit(target);
            }
        });
    });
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

void apply_effects(const Tick& tick, const Hit& hit) {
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
        for_each_reached(tick, live, [&](std::uint32_t target) {
            // Of several boxes that reach a target, the first in the frame counts.
            const auto so_far = std::span(work.hits).subspan(first_of_attacker);
            if (work.effort.spend(8 + so_far.size() / 2) && may_hit(tick, live.slot, target) &&
                std::ranges::find(so_far, target, &Hit::target) == so_far.end()) {
                work.effort.spend(Effort::record);
                work.hits.push_back(make_hit(tick, live, target));
            }
        });
    }
    std::ranges::sort(work.hits, {}, [](const Hit& hit) { return std::tuple(hit.attacker, hit.target); });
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

void apply_hits(const Tick& tick, Machine& machine) {
    TACTUS_DEBUG_ASSERT(tick.work.current_hit == nullptr);
    State& world = tick.world;
    // Knockback replaces a velocity, and that of simultaneous hits adds up.
    for (const Hit& hit : tick.work.hits) {
        if (hit.knockback != Vec2{}) {
            world.objects[hit.target].velocity = {};
        }
        if (hit.lift.raw != 0) {
            set_extra(world, world.objects[hit.target], Field::vz, 0);
        }
    }
    for (const Hit& hit : tick.work.hits) {
        apply_effects(tick, hit);
    }
    // Each side's handler is chosen by the state that it fought in, whatever another hit does to it first.
    const auto event_for = [&](std::uint32_t slot, Event event, std::uint32_t other) {
        return Pending{slot, event, world.objects[other].type, {id_of(world, other).cell()}};
    };
    for (Hit& hit : tick.work.hits) {
        hit.on_strike = machine.handler_for(event_for(hit.attacker, Event::strike, hit.target));
        hit.on_hit = machine.handler_for(event_for(hit.target, Event::hit, hit.attacker));
    }
    // All strikes come before all hits, so that in a trade both fighters end where being hit sends them.
    for (const Hit& hit : tick.work.hits) {
        tick.work.current_hit = &hit;
        machine.run_handler(hit.on_strike, event_for(hit.attacker, Event::strike, hit.target));
    }
    for (const Hit& hit : tick.work.hits) {
        tick.work.current_hit = &hit;
        machine.run_handler(hit.on_hit, event_for(hit.target, Event::hit, hit.attacker));
    }
    tick.work.current_hit = nullptr;
}

void forget_old_strikes(State& world) {
    std::erase_if(world.strikes, [&](const Strike& strike) {
        const Object* attacker = find(world, strike.attacker);
        return attacker == nullptr || find(world, strike.target) == nullptr ||
               extra(world, *attacker, Field::swing) != strike.swing ||
               (strike.until != 0 && strike.until <= world.tick + 1);
    });
}

} // namespace tactus::sim
