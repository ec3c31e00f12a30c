# The computer player. Each map has a chain of waypoints, and each waypoint says how it is reached from the one before.
# The bot follows them with the same stick and buttons as anyone, and fights whatever it meets.
enum Way { foot, jump, climb, swim, lift, spring, plunge }

object Waypoint {
    var next: Waypoint
    var by: Way
}

bot Runner {
    var target: Waypoint

    # In the air it brakes early, so as to come down on the spot.
    fn head_for(goal_x: fixed) {
        let drift = if grounded then 0 else vx * 4
        steer((clamp((goal_x - x - drift) / 6, -1, 1), 0))
    }

    # A button must come up between presses, so these press on every other tick.
    fn hop() { if now % 2 == 0 { press(jump) } }
    fn swing() { if now % 2 == 0 { press(attack) } }

    fn hero() -> Hero { return self as Hero }
    fn is_climbing() -> bool { return hero().in_state(Climbing) }

    fn is_in_reach(thing: Object) -> bool {
        if not thing { return false }
        let to = thing.center - center
        return to.x * facing > -4 and abs(to.x) < 34 and to.y > -24 and to.y < 14
    }

    fn has_foe_ahead() -> bool {
        let enemy = nearest(Enemy, 64)
        return is_in_reach(enemy) and enemy.health > 0 or is_in_reach(nearest(Spore, 48))
            or is_in_reach(nearest(Feather, 48))
    }

    fn has_straggler() -> bool {
        for friend in all(Hero) {
            if friend.x < x - 200 { return true }
        }
        return false
    }

    # Waypoints on its own floor count as nearer.
    fn nearest_waypoint() -> Waypoint {
        var best: Waypoint
        var least: fixed = 9999
        for point in all(Waypoint) {
            let cost = abs(point.x - x) + 4 * abs(point.y - y)
            if cost < least and point.by != climb {
                best = point
                least = cost
            }
        }
        return best
    }

    fn has_arrived() -> bool {
        if target.by == climb or target.by == swim { return distance(position, target.position) < 7 }
        let is_settled = grounded or in_water or target.by == foot and target.next and target.next.by == foot
        return abs(target.x - x) < 8 and y < target.y + 12 and y > target.y - (if grounded then 20 else 64) and is_settled
    }

    fn set_out() {
        if not target { goto Lost }
        if target.by == climb { goto Climb }
        if target.by == swim { goto Swim }
        if target.by == lift { goto Ride }
        if target.by == spring { goto Vault }
        if target.by == plunge { goto Dig }
        goto Walk
    }

    state Lost {
        run {
            wait random(2, 24)
            if count(Owl) > 0 { goto Duel }
            if count(Waypoint) == 0 { goto Finish }
            wait until self and hero().in_state(Alive) and (grounded or in_water or is_climbing())
            target = nearest_waypoint()
            goto Walk
        }
    }

    state Playing {
        tick {
            if not self or not hero().in_state(Alive) { goto Lost }
            if vy < 0 and not is_climbing() and not grounded { press(jump) }  # Every jump is a full one.
            if has_foe_ahead() and not is_climbing() { swing() }
        }
    }

    state Travelling : Playing {
        tick {
            if not target or state_time > seconds(if state == Ride then 14 else 5) { goto Lost }
            if has_arrived() {
                target = target.next
                if grounded and not ground_object and (has_straggler() or chance(0.05 * player_count)) { goto Linger }
                set_out()
            }
        }
    }

    state Linger : Playing {
        run {
            wait random(4, 30)
            wait until not has_straggler() or state_time > seconds(3)
            set_out()
        }
    }

    state Walk : Travelling {
        tick {
            let ahead = position + (facing * 14, 0)
            let slab = target.nearest(Slab, 8)
            if grounded and not ground_object and (has_foe_ahead() or slab and slab.state != Firm) { return }
            head_for(target.x)
            if hero().state == Swim { steer((sign(target.x - x), -1)) }
            if tile_at(ahead - (0, 8)) == block {
                swing()
            } else if not grounded {
                if in_water or is_climbing() { hop() }
            } else if wall_side == facing or tile_at(ahead + (0, 4)).is_hazard {
                hop()
            } else if target.by == jump and (ledge_ahead or target.y < y - 8 and abs(target.x - x) < 52) {
                hop()
            } else if ground_tile.is_one_way and target.y > y + 20 and abs(target.x - x) < 8 {
                steer((0, 1))
                hop()
            } else if y > target.y + 72 {
                goto Lost
            }
        }
    }

    state Climb : Travelling {
        tick {
            let to = target.position - position
            steer(if is_climbing() then normalize(to) else (clamp(to.x / 8, -1, 1), -1))
            let has_hold = tile_at(center).is_ladder or tile_at(center).is_back_wall
            if grounded and not has_hold and abs(to.x) > 8 { hop() }
        }
    }

    state Swim : Travelling {
        tick { steer(normalize(target.position - position)) }
    }

    state Dig : Travelling {
        tick {
            head_for(target.x)
            if grounded { hop() }
            if abs(vy) < 1 and not grounded and abs(target.x - x) < 8 {
                steer((0, 1))
                swing()
            }
        }
    }

    state Vault : Travelling {
        tick {
            let spring = nearest(Spring)
            head_for(if vy < -JUMP or y < spring.y - 76 then target.x else spring.x)
            if grounded and abs(spring.x - x) < 40 { hop() }
        }
    }

    state Ride : Travelling {
        run {
            let lift = nearest(Lift)
            wait until abs(lift.x - x) < 64 and abs(lift.y - y) < 24 and (lift.x - x) * lift.vx <= 0
            while ground_object != lift {
                head_for(lift.x)
                if ledge_ahead { hop() }
                if y > lift.y + 48 { goto Lost }
                wait 1
            }
            while distance(lift.position, target.position) > 72 {
                head_for(lift.x + 12 * sign(target.x - x))
                wait 1
            }
            while true {
                head_for(target.x)
                if ground_object { hop() }
                wait 1
            }
        }
    }

    # Keeps away from the owl and jumps what comes along the floor, until he is dazed.
    state Duel : Playing {
        tick {
            let owl = nearest(Owl)
            if not owl { goto Finish }
            let gap = owl.x - x
            if owl.state == Dazed or owl.state == Wait {
                if abs(gap) > 38 or sign(gap) != facing { steer((sign(gap), 0)) } else { swing() }
            } else if owl.state == Drop {
                head_for(owl.x + sign(owl.home.x + 1 - owl.x) * 72)
            } else {
                head_for(owl.home.x + (player.number * 3 % 8 - 3) * 22 + 30 * wave(now, 200))
            }
            let shockwave = nearest(Shockwave, 44)
            if shockwave and (x - shockwave.x) * shockwave.vx > 0 { hop() }
            if owl.action == "glide" and gap * owl.vx < 0 and abs(gap) < 90 { hop() }
        }
    }

    state Finish : Playing {
        tick {
            let goal = nearest(Goal)
            if not goal { goto Lost }
            head_for(goal.x)
        }
    }
}
