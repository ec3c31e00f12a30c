#include "sim/tick/combat.h"

#include "sim/math/segment.h"
#include "sim/math/trig.h"
#include "sim/physics/contacts.h"

#include <tuple>

namespace tactus::sim {
namespace {

constexpr AttackDef plain_attack;

/// The nearest description of a box: its state's, a parent state's, or its type's. One that names the box comes before
/// one for any box.
const AttackDef* attack_for(const ObjectType& type, const Object& object, std::uint32_t box) {
    for (std::uint16_t state = object.state;; state = type.states[state].parent) {
        const std::vector<AttackDef>& attacks = state == no_index ? type.attacks : type.states[state].attacks;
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

void list_attacks(const Tick& tick) {
    tick.work.attacks.clear();
    if (std::ranges::none_of(tick.game.types, &ObjectType::can_attack)) {
        return;
    }
    for (std::uint32_t slot = 0; slot < tick.world.objects.size(); ++slot) {
        const Object& object = tick.world.objects[slot];
        if (!is_active(object) || !tick.type_of(object).can_attack || is_frozen(tick.world, object)) {
            continue;
        }
        const ObjectType& type = tick.type_of(object);
        if (const Frame* frame = frame_of(tick.game, object)) {
            for (const NamedBox& named : frame->attack_boxes) {
                tick.work.attacks.push_back({slot, attack_for(type, object, named.name), placed(object, named.box)});
            }
        }
        const AttackDef* contact = attack_for(type, object, AttackDef::body_box);
        if (contact != nullptr && !object.body.empty()) {
            tick.work.attacks.push_back({slot, contact, object.body_box()});
        }
    }
}

template <typename Visit>
void for_each_hurt_box(const Tick& tick, const Object& object, Visit visit) {
    const Frame* frame = frame_of(tick.game, object);
    if (frame != nullptr && tick.game.animations[tick.type_of(object).animation].has_hurt_boxes) {
        for (const NamedBox& named : frame->hurt_boxes) {
            visit(placed(object, named.box));
        }
    } else if (!object.body.empty()) {
        visit(object.body_box());
    }
}

void index_targets(const Tick& tick) {
    tick.work.grid.clear();
    for (std::uint32_t slot = 0; slot < tick.world.objects.size(); ++slot) {
        const Object& object = tick.world.objects[slot];
        if (!is_active(object) || !tick.type_of(object).can_be_hit ||
            extra(tick.world, object, Field::invulnerable) > 0) {
            continue;
        }
        std::optional<Box> all;
        for_each_hurt_box(tick, object, [&](const Box& box) {
            const Box swept = swept_box(tick.work, slot, box);
            all = hull(all.value_or(swept), swept);
        });
        if (all) {
            tick.work.grid.add(slot, object.level, *all);
        }
    }
    tick.work.grid.build();
}

auto strike_place(State& world, std::uint32_t attacker, std::uint32_t target) {
    const auto pair_of = [](const Strike& strike) { return std::tuple(strike.attacker, strike.target); };
    return std::ranges::equal_range(world.strikes, std::tuple(id_of(world, attacker), id_of(world, target)), {},
                                    pair_of);
}

bool may_hit(const Tick& tick, std::uint32_t attacker_slot, std::uint32_t target_slot) {
    State& world = tick.world;
    const Object& attacker = world.objects[attacker_slot];
    const Cell team = extra(world, attacker, Field::team);
    if (attacker_slot == target_slot || extra_id(world, attacker, Field::owner) == id_of(world, target_slot) ||
        extra_id(world, world.objects[target_slot], Field::owner) == id_of(world, attacker_slot) ||
        (team != 0 && team == extra(world, world.objects[target_slot], Field::team))) {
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
    if (tick.type_of(target).body.top_down) {
        hit.knockback = with_length(away == Vec2{} ? Vec2{Fixed::from_int(side), {}} : away, attack.knockback.x);
    } else {
        hit.knockback = {attack.knockback.x * (attack.box == AttackDef::body_box ? side : attacker.facing),
                         attack.knockback.y};
    }
    hit.is_guarded = extra(tick.world, target, Field::guarding) != 0 && !attack.unblockable && side != target.facing;
    if (hit.is_guarded) {
        hit.damage = attack.guard_damage;
        hit.knockback = {hit.knockback.x / 2, tick.type_of(target).body.top_down ? hit.knockback.y / 2 : Fixed{}};
    }
    return hit;
}

void extend(State& world, std::uint32_t slot, Field timer, Cell ticks) {
    Object& object = world.objects[slot];
    set_extra(world, object, timer, std::max(extra(world, object, timer), ticks));
}

void apply_effects(State& world, const Hit& hit) {
    const AttackDef& attack = *hit.attack;
    world.objects[hit.target].velocity += hit.knockback;
    extend(world, hit.attacker, Field::pause, attack.pause);
    extend(world, hit.target, Field::pause, attack.pause);
    if (!hit.is_guarded) {
        extend(world, hit.target, Field::stun, attack.stun);
        extend(world, hit.target, Field::invulnerable, attack.invulnerable);
    }
    const auto earlier = strike_place(world, hit.attacker, hit.target);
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
        const Vec2 travel = swept_travel(work, live.slot, live.box);
        const Box area = swept_box(work, live.slot, live.box);
        work.grid.query(tick.world.objects[live.slot].level, area, [&](std::uint32_t target) {
            bool reaches = false;
            for_each_hurt_box(tick, tick.world.objects[target], [&](const Box& box) {
                reaches |= swept_overlap(live.box, travel, box, swept_travel(work, target, box));
            });
            // Of several boxes that reach a target, the first in the frame counts.
            const auto so_far = std::span(work.hits).subspan(first_of_attacker);
            if (reaches && may_hit(tick, live.slot, target) &&
                std::ranges::find(so_far, target, &Hit::target) == so_far.end()) {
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

void count_down_timers(State& world) {
    for (Extras& extras : world.extras) {
        if ((extras[Field::stun] | extras[Field::invulnerable] | extras[Field::dropping]) != 0 &&
            extras[Field::paused_for] == 0) {
            for (const Field timer : {Field::stun, Field::invulnerable, Field::dropping}) {
                extras[timer] -= extras[timer] > 0 ? 1 : 0;
            }
        }
    }
}

void apply_hits(const Tick& tick, Machine& machine) {
    State& world = tick.world;
    // Knockback replaces a velocity, and that of simultaneous hits adds up.
    for (const Hit& hit : tick.work.hits) {
        if (hit.knockback != Vec2{}) {
            world.objects[hit.target].velocity = {};
        }
    }
    for (const Hit& hit : tick.work.hits) {
        apply_effects(world, hit);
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
