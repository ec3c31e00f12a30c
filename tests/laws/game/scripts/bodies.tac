# A dynamic body. Its invariants are the laws that need no second world to compare with.
object Mover : Thing {
    body { gravity 0.25, max_fall 12 }

    var was_stuck = false
    var remembered_at = 0  # Hit pause makes it miss ticks.
    var is_crushed = false
    var has_boarded = false
    var seat: fixed  # From the middle of what it rides.
    var most_energy: fixed

    fn remember() {
        remembered_at = now
        was_stuck = blocked((0, 0))
        is_crushed = is_crushed and was_stuck
        if rides != 0 and not has_boarded and ground_object and ground_object == things[rides] and is_on_the_stack() {
            has_boarded = true
            seat = x - things[rides].x
        }
        if checks == Checks.energy and now == 0 { most_energy = energy() }
    }

    fn is_on_the_stack() -> bool {
        let under = ground_object as Mover
        return not under or under.rides == 0 or under.has_boarded
    }

    # For a unit of mass. Adding gravity before each move keeps exactly this the same.
    fn energy() -> fixed {
        let gravity = 0.25 * gravity_scale
        return dot(velocity, velocity) / 2 + gravity * vy / 2 - gravity * y
    }

    fn is_in_a_hold() -> bool {
        for other in all(Thing) { if other.holder and (other == self or overlaps(other)) { return true } }
        return false
    }

    # A body and what has crushed it pass through each other.
    fn has_crushed_another() -> bool {
        for other in overlapping(Mover) { if other.is_crushed { return true } }
        return false
    }

    fn has_no_way_out() -> bool {
        return blocked((3, 0)) and blocked((-3, 0)) and blocked((0, 3)) and blocked((0, -3))
    }

    fn is_excused() -> bool {
        return is_crushed or has_crushed_another() or is_in_a_hold()
            or (was_stuck or disturbed_at >= remembered_at) and has_no_way_out()
    }

    fn keeps_its_seat() -> bool {
        let moved = abs(x - things[rides].x - seat)
        return ground_object == things[rides] and (moved == 0 or moved == level_max.x)
    }

    invariant checks == Checks.nothing or not blocked((0, 0)) or is_excused(), "solid: it has ended inside one"
    invariant not has_boarded or keeps_its_seat(), "rider: it has lost its place"
    # A pixel of height is allowed, once and not for each bounce.
    invariant checks != Checks.energy or energy() <= most_energy + 0.25, "energy: it has gained some"

    on crush { crushes += 1; is_crushed = true }
    on hit(attacker) { hits += weight(attacker) }
}

object Walker : Mover {
    body { step_up 6, corner_correction 3 }
    fn drive(way: int) {
        if stun == 0 { vx = facing * way * speed }
        if rise > 0 and grounded and age % 4 == 3 { vy = -rise * sign(gravity_scale) }
    }
}

object Feeler : Walker {
    body { step_up 0, corner_correction 0, max_slope 1 }
    on tile solid { felt += 1 }
    on tile one_way { felt += 100 }
    on tile ladder { felt += 10_000 }
    on tile water { felt += 1_000_000 }
    on tile hazard { felt += 100_000_000 }
}

object Giant : Walker { body { solid } }
object Cart : Walker { body { one_way, step_up 0 } }

object Fighter : Walker {
    sheet "sprites/fighter.toml"
    body { separation 1 }
    attack { knockback (3, -2), pause 2, stun 3 }
    fn drive(way: int) {
        super()
        if age % 10 == 0 { play "swing", restart: true }
        guarding = way < 0
    }
}

# These are thrown, and then left alone.
object Thrown : Mover { fn launch() { velocity = (facing * speed, -rise * sign(pull)) } }
object Crate : Thrown { body { pushable, friction 0.25 } }
object Raft : Thrown { body { one_way, friction 0.125 } }
object Ball : Thrown { body { bounce 1, max_slope 0, max_fall 0 } }

object Shot : Thrown {
    body { gravity 0 }
    attack body { knockback (1, -1) }
    on strike { super(); destroy(self) }
    on wall { destroy(self) }
}

object Rocket : Shot { on destroy { spawn(Blast, position) } }

object Blast {
    body { size (24, 24), offset (0, 12), ghost, roams }
    attack body { knockback (2, -2), invulnerable 2 }
    state Burn { run { wait 1; destroy(self) } }
}

object Puck : Thrown {
    body { top_down, gravity 0, bounce 1 }
    fn energy() -> fixed { return dot(velocity, velocity) / 2 }
}

object Rover : Mover {
    body { top_down, gravity 0, separation 1, corner_correction 2 }
    fn drive(way: int) { velocity = (facing * speed, -rise) * way }
}

object Hopper : Rover {
    body { height 8, gravity 0.25, separation 0 }
    fn drive(way: int) { super(); if grounded and age % 4 == 0 { vz = 2.5 } }
}

object Brawler : Rover {
    body { lane 6, gravity 0.25, separation 0 }
    fn drive(way: int) { super(); if grounded and age % 8 == 0 { vz = 3 } }
    attack body { knockback (2, -1), stun 2, repeat 5 }
}

object Bead : Mover {
    body { height 4, gravity 0.25, max_fall 0, bounce 1 }
    fn launch() { vx = facing * speed; vz = rise; z = 3 }
    fn energy() -> fixed { return (vx * vx + vz * vz) / 2 - vz / 8 + z / 4 }
}

object Lift : Thing {
    body { kinematic, solid }
    fn drive(way: int) { velocity = (facing * speed, -rise) * way }
}

object Cloud : Lift { body { one_way } }
object Table : Lift { body { height 6 } }
object Block : Thing { body { kinematic, solid } }
object Coin : Thing { body { ghost } }

object Phantom : Thing {
    body { ghost }
    fn launch() { velocity = (facing * speed, -rise) }
    on tile rim { destroy(self) }
    on tile hazard { felt += 1 }
    on hit(attacker) { hits += weight(attacker) }
}
