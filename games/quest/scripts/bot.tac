# A bot that can finish the quest alone. The map gives it a Trail through each room for each errand, as a walkthrough
# would; the fighting, jumping, talking and shopping are its own.
enum Errand { any, elder, shop, key, lever, ember }

object Trail {
    var errand: Errand  # `any` leads back toward the village, for errands that have no trail in this room.
    var route: Path
}

bot Adventurer {
    var trail: Trail
    var leg = 1  # The point of the trail that it is heading for.

    fn me() -> Hero { return self as Hero }
    fn potions() -> int { return player.bag[Item.potion] }
    fn tap(button: Button) { if now % 6 == 0 { press(button) } }

    fn errand() -> Errand {
        let is_home = level == "Village" or level == "Shop"
        if goal == rest { return any }
        if goal == elder or (is_home and not player.has_allowance) { return elder }
        if is_home and potions() == 0 and player.coins >= PRICE[Item.potion] { return shop }
        if goal == key { return key }
        for lever in all(Lever) { if not lever.is_pulled { return Errand.lever } }
        return ember
    }

    # Of the room's trails for this errand, the nearest leg.
    fn find_trail(wanted: Errand) -> bool {
        var least: fixed = 9999
        for each in all(Trail) {
            if each.errand != wanted { continue }
            for i in 1..point_count(each.route) {
                let from = point_at(each.route, i - 1)
                let to = point_at(each.route, i)
                let detour = distance(from, center) + distance(center, to) - distance(from, to)
                if detour <= least {
                    least = detour
                    trail = each
                    leg = i
                }
            }
        }
        return least < 9999
    }

    fn is_worth_using(thing: Usable) -> bool {
        if thing is Elder { return errand() == elder }
        if thing is Merchant { return errand() == shop }
        if thing is Gate { return has_key }
        return thing is Chest or thing is Lever
    }

    # Whether it can walk straight there without meeting a wall or a gap.
    fn is_clear_to(other: Object) -> bool {
        if other.level != level or not can_see(other) { return false }
        for step in 1..7 { if is_gap(lerp(center, other.center, fixed(step) / 6)) { return false } }
        return true
    }

    fn go_to(place: vec) {
        var way = normalize(place - center)
        if ray(center, place) != place { way = normalize(path_step(place + position - center) - position) }
        if blocked(way * 3) { way = rotate(way, if now % 180 < 90 then 70 else -70) }
        if grounded and is_gap(center + way * 6) {
            if is_gap(center + way * 43) { way = along_edge(way) } else { press(jump) }
        }
        steer(way)
    }

    # The nearest direction that keeps out of a gap too wide to jump.
    fn along_edge(way: vec) -> vec {
        for turn in [45, -45, 90, -90, 135, -135] {
            if not is_gap(center + rotate(way, turn) * 6) { return rotate(way, turn) }
        }
        return -way
    }

    # It heads for a point a little further along the leg. The last leg goes on, through the edge of the room.
    fn follow_trail() {
        let from = point_at(trail.route, leg - 1)
        let to = point_at(trail.route, leg)
        let is_last = leg == point_count(trail.route) - 1
        let ahead = max(dot(center - from, normalize(to - from)), 0) + 20
        go_to(from + normalize(to - from, min(ahead, distance(from, to) + if is_last then 16 else 0)))
        if not is_last and distance(center, to) < 5 { leg += 1 }
    }

    fn foe() -> Monster {
        let monster = nearest(Monster, if level == "Sanctum" then 130 else 44)
        return if monster and monster.health > 0 and is_clear_to(monster) then monster else none
    }

    fn loot() -> Pickup {
        var pickup: Pickup = nearest(Ember)
        if not pickup { pickup = nearest(Pickup, 50) }
        return if pickup and is_clear_to(pickup) then pickup else none
    }

    state Rest {
        run {
            wait 10 * player.number
            wait until me() and me().state != Fall
            goto Travel
        }
    }

    state Active {
        tick {
            if not me() or me().state == Fall { goto Rest }
            if me().in_state(Busy) { goto Choose }
            if not grounded and is_gap(center) { goto Soar }
            if me().health <= 2 and me().health < me().max_health and potions() > 0 { tap(bag) }
            for shot in nearby(Shot, 20) { if dot(shot.velocity, way_to(shot)) < 0 { press(jump) } }
        }
    }

    # Whatever else comes up, a jump over a gap is seen through.
    state Soar { tick { if me() and not grounded { steer(normalize(velocity)) } else { goto Travel } } }

    state Travel : Active {
        tick {
            if grounded and foe() { goto Fight }
            if grounded and loot() { goto Gather }
            if not trail or trail.level != level or (grounded and every(40)) or state_time == 1 {
                if not find_trail(errand()) and not find_trail(any) { goto Rest }
            }
            if me().target and is_worth_using(me().target) {
                tap(act)
                return
            }
            follow_trail()
        }
    }

    state Fight : Active {
        tick {
            let monster = foe()
            if not monster { goto Travel }
            let gap = distance(center, monster.center) - monster.size.x / 2
            let is_dangerous = monster is Warden and (monster.state == Leap or monster.state == Stalk)
            if is_dangerous {
                if gap < 24 and monster.vz < 0 and monster.z < 20 { press(jump) }  # Before the fire, which starts here.
                if gap < 36 { go_to(center + rotate(normalize(center - monster.center, 16), 50)) }
            } else if gap > 15 {
                go_to(monster.center)
            } else {
                steer(normalize(monster.center - center, 0.3))
                tap(act)
            }
        }
    }

    state Gather : Active {
        tick {
            let pickup = loot()
            if not pickup or foe() { goto Travel }
            go_to(pickup.center)
        }
    }

    # A bot sees no screens. It sends the commands that their buttons would.
    state Choose {
        run {
            while me() and me().in_state(Busy) {
                wait 40
                if player.line {
                    send Next
                } else if me() and me().state == Shop and errand() == shop {
                    send Buy(potion)
                } else {
                    send Drink
                    send Close
                }
                wait 10
            }
            goto Travel
        }
    }
}
