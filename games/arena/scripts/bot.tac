# A bot that plays for the wells. It knows only what a player's client does, so it also plays over a network. Looking
# round and finding a way are the costly parts, so it does each a few times a second and remembers the answer.
bot Raider {
    const SIGHT = (220, 125)  # About what a player sees, each way.
    const REACTION_TICKS = 20
    const REACH: int[Weapon] = [210, 100, 240, 200, 0]

    var site: Site
    var post: vec  # Where it means to stand, in that well's ring.
    var waypoint: vec
    var replan_at = 0
    var foe: Soldier
    var fire_at = 0
    var aim_error: fixed = 0  # Degrees.
    var strafe = 1
    var loot: Pickup

    fn me() -> Soldier { return self as Soldier }

    # A near well that its crew lacks is best. Chance spreads the crew over the lanes.
    fn choose_well() {
        var best: fixed = -9999
        for each in Site {
            if well_at[each] == (0, 0) { continue }
            var worth = random(0, 700) - distance(position, well_at[each])
            if not is_safe(each) { worth += 550 }
            if worth > best { best = worth; site = each }
        }
        choose_post()
    }

    fn is_safe(well: Site) -> bool { return held_by[well] == player.crew and claim[well] == FULL_CLAIM }
    fn choose_post() { post = well_at[site] + direction(random(0, 359)) * random(32, 48) }

    fn look_round() {
        var closest: Soldier
        var least: fixed = 9999
        for other in nearby(Soldier, SIGHT.x) {
            if other.team == team or other.health == 0 or abs(other.y - y) > SIGHT.y { continue }
            let gap = distance(position, other.position)
            if gap < least and me().gun.can_see(other) { closest = other; least = gap }  # The gun sees over water.
        }
        if not foe { fire_at = now + REACTION_TICKS }
        foe = closest
        aim_error = random(-11.0, 11.0)
        if chance(0.25) { strafe = -strafe }

        loot = nearest(Pickup, 130)
        if loot and not wants(loot) { loot = none }
    }

    fn wants(pickup: Pickup) -> bool {
        if pickup.state != Stocked { return false }
        return if pickup is Medkit then me().health <= 60 else me().gun.weapon == carbine
    }

    fn way_to(place: vec) -> vec {
        if now >= replan_at or distance(position, waypoint) < 5 {
            waypoint = path_step(place, limit: 500)
            replan_at = now + 20
        }
        return normalize(waypoint - position)
    }

    # Paths go round tiles, but know nothing of barrels.
    fn walk_along(way: vec) {
        for turn in [0, 45, -45, 90, -90] {
            let turned = rotate(way, turn * strafe)
            if not blocked(turned * 4) { steer(turned); return }
        }
    }

    # It leads a moving target by about as long as a bullet takes.
    fn shoot() {
        let gap = distance(position, foe.position)
        let lead = if me().gun.weapon == rail then (0, 0) else foe.velocity * gap / 9
        aim_at(position + rotate(foe.position + lead - position, aim_error))
        let is_in_burst = (now + 7 * player.number) % 60 < 40
        if now >= fire_at and is_in_burst and gap < REACH[me().gun.weapon] { press(fire) }
    }

    state Wait {
        run {
            if player.crew == neutral { send Enlist(neutral) }
            aim_at((level_min + level_max) / 2)
            wait 5
            if not me() or not me().in_state(Alive) { goto Wait }
            foe = none
            choose_well()
            goto Advance
        }
    }

    state Active {
        tick {
            if not me() or not me().in_state(Alive) or not me().gun { goto Wait }
            if (now + player.number) % 15 == 0 { look_round() }
            if foe { shoot() } else if velocity != (0, 0) { aim_at(position + velocity * 40) }
        }
    }

    state Advance : Active {
        tick {
            if distance(position, post) < 12 { goto Hold }
            if foe and distance(position, foe.position) < 90 and not loot { goto Duel }
            walk_along(way_to(if loot then loot.center else post))
            if foe and chance(0.004) { press(roll) }
        }
    }

    state Duel : Active {
        tick {
            if not foe or state_time > 70 { goto Advance }
            let toward = normalize(foe.position - position)
            walk_along(rotate(toward, strafe * if me().gun.weapon == scatter then 40 else 85))
            if me().health < 50 and chance(0.02) { press(roll) }
        }
    }

    # It keeps moving round the ring until the well is safe, and may then leave for another.
    state Hold : Active {
        run {
            wait if foe then 5 else 45
            if is_safe(site) and chance(0.3) { choose_well() } else { choose_post() }
            goto Advance
        }
    }
}
