# Heads for the goal by ladder and lift, fights what is in the way, and turns back when it is stuck.
bot Runner {
    var way = 1
    var furthest: fixed
    var stuck_for = 0
    var lift: Lift

    fn head_for(target: fixed) { steer((clamp((target - x) / 8, -1, 1), 0)) }

    fn pursue() {
        steer((way, 0))
        let pest = nearest(Beetle, 36)
        if pest and sign(pest.x - x) == way and now % 4 == 0 { press(attack) }
    }

    fn should_jump() -> bool {
        if in_water { return true }
        let spikes = is_hazard(tile_at(position + (way * 10, 4)))
        return grounded and (wall_side == way or ledge_ahead or spikes or chance(0.005))
    }

    fn mind_progress() {
        stuck_for += 1
        if (x - furthest) * way > 16 {
            furthest = x
            stuck_for = 0
        }
        if stuck_for > 45 { way = -way }
        if stuck_for > 45 or abs(x - furthest) > 64 {
            furthest = x
            stuck_for = 0
        }
    }

    state Think {
        run {
            wait random(5, 40)
            goto Go
        }
    }

    state Go {
        tick {
            pursue()
            mind_progress()
            if is_ladder(tile_at(center)) { goto Climb }
            lift = nearest(Lift, 240)
            if lift and grounded and abs(lift.home.x - 36 - x) < 8 and abs(lift.home.y - y) < 24 { goto Ride }
            if should_jump() { goto Leap }
        }
    }

    state Leap {
        tick {
            pursue()
            press(jump)
            if state_time > 22 or (state_time > 2 and grounded) { goto Go }
        }
    }

    state Climb {
        tick {
            steer((clamp((cell_center(center).x - x) / 4, -1, 1), -1))
            way = 1
            if not on_ladder { goto Go }
        }
    }

    state Ride {
        tick {
            if not lift or y > lift.home.y + 24 { goto Go }
        }
        run {
            wait until distance(lift.position, lift.home) < 1
            while ground_object != lift and state_time < 600 {
                head_for(lift.x)
                if ledge_ahead or vy < 0 { press(jump) }
                wait 1
            }
            wait until distance(lift.position, lift.home + (lift.travel_x, lift.travel_y)) < 2
            way = 1
            goto Leap
        }
    }
}
