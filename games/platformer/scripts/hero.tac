# Speeds are pixels per tick, and times are ticks.
const RUN = 2.25
const GRIP = 0.4
const AIR_GRIP = 0.25
const JUMP = 6.45      # Three and a half tiles high.
const SHORT_JUMP = 2.5 # What is left of a jump once the button is let go.
const STOMP_BOUNCE = 5
const CLIMB = 1.25
const SWIM = 1.5
const FULL_HEALTH = 3

object Hero {
    sheet "sprites/hero.json"
    body { gravity 0.35, max_fall 6, corner_correction 4, step_up 3 }

    var health = FULL_HEALTH
    var checkpoint: vec

    invariant health >= 0 and health <= FULL_HEALTH

    on spawn {
        team = HEROES
        checkpoint = position
    }

    fn steer(grip: fixed) {
        vx = approach(vx, axis_x * (if in_water then SWIM else RUN), grip)
        facing = sign(axis_x)
    }

    # A press just before landing, or just after leaving a ledge, still counts.
    fn try_jump() {
        if pressed(jump, within: 6) and (grounded(within: 5) or in_water) {
            consume(jump)
            if axis_y > 0.5 and is_one_way(ground_tile) {
                drop_through()
            } else {
                goto Jump
            }
        }
    }

    fn try_climb() {
        if axis_y < -0.5 and on_ladder and vy > -2 { goto Climb }
        if axis_y > 0.5 and is_ladder(tile_at(position + (0, 1))) { goto Climb }
    }

    fn come_back() {
        teleport(checkpoint)
        velocity = (0, 0)
        invulnerable = 90
        effect "sparkle"
        goto Idle
    }

    fn take_damage(amount: int) {
        health = max(health - amount, 0)
        sound "hurt"
        shake(3)
        goto Hurt
    }

    state Alive {
        tick {
            x = clamp(x, level_min.x + 6, level_max.x - 6)
            if in_water { vy = min(vy, 1.25) }
            if y > level_max.y + 64 { come_back() }
        }
    }

    state Moving : Alive {
        tick {
            steer(if grounded then GRIP else AIR_GRIP)
            try_jump()
            try_climb()
            if pressed(attack, within: 4) {
                consume(attack)
                goto Swing
            }
        }
    }

    state Idle : Moving {
        tick {
            if not grounded { goto Fall }
            if vx != 0 { goto Run }
        }
    }

    state Run : Moving {
        tick {
            if not grounded { goto Fall }
            if vx == 0 { goto Idle }
        }
    }

    state Jump : Moving {
        enter {
            vy = -JUMP
            sound "jump"
        }
        tick {
            if not held(jump) { vy = max(vy, -SHORT_JUMP) }
            if vy >= 0 { goto Fall }
        }
    }

    state Fall : Moving {
        tick {
            if grounded { goto Idle }
        }
    }

    state Climb : Alive {
        enter { gravity_scale = 0 }
        tick {
            velocity = stick * CLIMB
            if axis_y > 0 and not is_one_way(ground_tile) { drop_through() }
            if pressed(jump) {
                consume(jump)
                goto Jump
            }
            if not on_ladder or (grounded and axis_y >= 0 and state_time > 2) {
                if state_time > 1 {
                    vy = 0
                    goto Fall
                }
            }
        }
        exit { gravity_scale = 1 }
    }

    state Swing : Alive {
        attack { damage 1, knockback (2, -2.5), pause 4 }
        tick { vx = approach(vx, 0, if grounded then 0.2 else 0.02) }
        run {
            sound "swing"
            wait until animation_done
            goto Idle
        }
    }

    state Hurt : Alive {
        run {
            wait 18
            if health > 0 { goto Fall }
            health = FULL_HEALTH
            come_back()
        }
    }

    start Idle

    on land(speed) {
        if speed > 3 { effect "dust" }
    }

    on tile hazard {
        if invulnerable == 0 {
            invulnerable = 60
            velocity = (-facing * 1.5, -5)
            take_damage(1)
        }
    }

    on hit(attacker: Object) { take_damage(hit_damage) }

    on Stomped {
        vy = if held(jump) then -JUMP else -STOMP_BOUNCE
        goto Fall
    }

    on touch(coin: Coin) {
        player.coins += 1
        sound "coin"
        destroy(coin)
    }
}
