# Each feature notes that it has happened, so that tests/everything.scenario can tell that the recording covers it.
enum Feature { edge, gate, wrap, reopened, landing, pit, air_hit, lift, carried, bounce, shot, bought, returned }

world var seen: bool[13]
option price: int from 1 to 9 = 2
saved world var sales = 0
saved player var coins = 20
command Buy(count: int from 1 to 3)

fn note(feature: Feature, happened: bool = true) { if happened { seen[int(feature)] = true } }

fn features_seen() -> int {
    var total = 0
    for one in seen { if one { total += 1 } }
    return total
}

object Thug {
    sheet "sprites/fighter.toml"
    body { lane 8, gravity 0.3, friction 0.2 }
    var hits = 0
    state Idle { }
    on hit(attacker: Object) { hits += 1; note(air_hit, attacker.z > 0); note(lift, vz > 0) }
}

object Hero : Thug {
    body { friction 0 }
    state Idle {
        tick {
            if stun == 0 { velocity = stick * 2 }
            if pressed(jump) and grounded { vz = 3 }
            if pressed(attack) { goto Kick }
            note(shot, shot_hit(Thug, position, position + (60 * facing, 0)) != none)
            facing = sign(vx)
        }
    }
    state Kick {
        attack { knockback (2, -2), stun 6, compensated }
        run { wait until animation_done; goto Idle }
    }
    on land { note(landing) }
    on tile hazard { note(pit) }
    on arrive(from) { note(edge, level != "ring" and from != "ring") }
    on touch(gate: Gate) { note(Feature.gate); travel(if level == "ring" then Level.square else Level.ring, (30, 60)) }
    on touch(slug: Slug) { grab(slug, "hand") }
    on touch(chest: Chest) { chest.is_open = true }
    on Buy(p, count) { note(bought); p.coins -= count * price; sales += count }
}

object Gate { body { size (8, 40), ghost } }

object Chest {
    body { size (16, 30), ghost }
    saved var is_open = false
    on spawn { note(reopened, is_open) }
}

object Slug {
    body { size (10, 10), height 4, ghost }
    on arrive { note(carried) }
}

object Ball {
    body { size (4, 4), height 4, gravity 0.2, bounce 0.75, roams }
    var last_x: fixed
    state Roll {
        tick {
            if grounded and vz == 0 { vz = 3; velocity = direction(random(-60, 60)) * 1.5 }
            note(wrap, level == "ring" and abs(x - last_x) > 100)
            last_x = x
        }
    }
    on land { note(bounce, vz > 0) }
}

match {
    on join(p) { note(returned, p.coins != 20); control(p, spawn(Hero, (40, 40 + 8 * p.number))) }
}

bot Stroller {
    var heading = 1
    state Stroll {
        tick {
            if wall_side != 0 or chance(0.004) { heading = -heading }
            steer((heading, sin(state_time * 3)))
            if chance(0.04) { press(jump) }
            if chance(0.08) { press(attack) }
            if chance(0.01) { send Buy(random(1, 3)) }
        }
    }
}
