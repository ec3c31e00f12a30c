# The hero. Speeds are pixels per tick, and times are ticks.
const RUN = 2.25
const GRIP = 0.4
const AIR_GRIP = 0.25
const JUMP = 6.3        # Three and a half tiles high.
const SHORT_JUMP = 2.5  # What is left of a jump once the button is let go.
const BOUNCE = 4.5      # Off an enemy.
const PLUNGE = 6
const CLIMB = 1.4
const SWIM = 1.5
const FULL_HEALTH = 3

message Launch(speed: fixed)
message Bounce

object Hero {
    sheet "sprites/hero.json"
    # A jump that clips a ceiling's corner by up to 4 pixels slips past it.
    body { gravity 0.35, max_fall 6, corner_correction 4, step_up 3 }
    start Idle

    var health = FULL_HEALTH
    var is_leaping = false  # Rising by its own jump, which letting go of the button cuts short.
    var is_apart = false    # Names are shown only then, since in a crowd they would cover each other.

    invariant health >= 0 and health <= FULL_HEALTH

    on spawn { team = HEROES }

    fn is_afloat() -> bool { return tile_at(center).is_water }

    fn leap() {
        consume(jump)
        vy = -JUMP
        is_leaping = true
        sound "hero/jump"
        goto Jump
    }

    # A press just before landing, or just after running off a ledge, still counts.
    fn leap_if_asked() {
        if try_drop(jump) { goto Fall }
        if pressed(jump, within: 6) and grounded(within: 5) {
            effect "dust"
            leap()
        }
    }

    # Letting go makes a jump lower, and holding on makes it hang a moment at the top.
    fn shape_leap() {
        if is_leaping { cut_jump(jump, SHORT_JUMP) }
        if vy > 1 or grounded and vy >= 0 { is_leaping = false }
        gravity_scale = if is_leaping and held(jump) and abs(vy) < 1 then 0.6 else 1
    }

    fn attack_if_asked() {
        if pressed(attack, within: 6) {
            consume(attack)
            if axis_y > 0.5 and not grounded and not is_afloat() { goto Plunge }
            goto Swing
        }
    }

    # The offset is from its feet, and forward.
    fn break_block(offset: vec) {
        let cell = cell_center(position + (offset.x * facing, offset.y))
        if tile_at(cell) == block {
            set_tile(cell, empty)
            effect("rubble", ((cell.x - x) * facing, cell.y - y))
            sound "crumble"
            shake(1.5)
            pause = 2
        }
    }

    fn lose_hearts(amount: int) {
        health = max(health - amount, 0)
        sound "hero/hurt"
        flash(6)
        shake(3)
    }

    state Alive {
        tick {
            x = clamp(x, level_min.x + 6, level_max.x - 6)
            hidden = state != Hurt and invulnerable % 8 >= 6
            is_apart = nearest(Hero, 56) == none
            gravity_scale = 1
            if axis_x != 0 or held(jump) or held(attack) { player.has_moved = true }
            if y > level_max.y + 24 {
                lose_hearts(1)
                goto Bubble
            }
        }
        exit { hidden = false }

        on hit {
            lose_hearts(hit_damage)
            goto Hurt
        }

        on tile hazard {
            if invulnerable == 0 {
                invulnerable = 75
                velocity = (-facing * 1.5, -5)
                lose_hearts(1)
                goto Hurt
            }
        }

        on Launch(speed) {
            if health == 0 { return }
            vy = -speed
            is_leaping = false
            goto Jump
        }

        on Bounce { send Launch(if held(jump) then JUMP else BOUNCE) }
    }

    # On the ground or in the air, with every move at hand.
    state Free : Alive {
        tick {
            if grounded and match.state == Cheering or match.state == Results { goto Cheer }
            walk(RUN, if grounded then GRIP else AIR_GRIP)
            shape_leap()
            leap_if_asked()
            attack_if_asked()
            if vy > -2 and wants_ladder() { goto Ladder }
            if vy > -2 and wants_back_wall() { goto Cling }
            if vy >= 0 and is_afloat() { goto Swim }
        }

        on land(speed) {
            if speed > 4 {
                effect "dust"
                sound "hero/land"
                if axis_x == 0 { goto Land }
            }
        }
    }

    state Idle : Free {
        tick {
            if not grounded { goto Fall }
            if vx != 0 { goto Run }
        }
    }

    state Land : Idle {
        tick { if animation_done { goto Idle } }
    }

    state Run : Free {
        tick {
            if not grounded { goto Fall }
            if vx == 0 and axis_x == 0 { goto Idle }
            if vx * axis_x < 0 { play "skid" } else { play "run" }
        }
        on event "step" { effect("footfall", (-3, 0)) }
    }

    state Jump : Free {
        tick { if vy >= 0 { goto Fall } }
    }

    state Fall : Free {
        tick { if grounded { goto Idle } }
    }

    state Climbing : Alive {
        tick {
            if stick == (0, 0) { play "hang" } else { play "climb" }
            if pressed(jump) { leap() }
            attack_if_asked()
        }
        exit { stop_climbing() }
    }

    state Ladder : Climbing {
        enter { play "climb" }
        tick { if not climb_ladder(CLIMB) { goto Idle } }
    }

    state Cling : Climbing {
        enter { play "climb" }
        tick { if not climb_back_wall(CLIMB) or grounded and axis_y >= 0 { goto Idle } }
    }

    # It swims any way, and floats up when left alone. The jump button takes it up, and out at the surface.
    state Swim : Alive {
        enter {
            if vy > 2 {
                effect("splash", (0, -10))
                sound "hero/splash"
            }
        }
        tick {
            if not is_afloat() { goto Fall }
            if wants_ladder() { goto Ladder }
            gravity_scale = 0
            facing = sign(axis_x)
            let wants_out = pressed(jump, within: if held(jump) then 120 else 6)
            let stroke = if wants_out then (axis_x, -1) else stick
            velocity = approach(velocity, stroke * SWIM + (0, -0.3), if vy > SWIM then 0.4 else 0.12)
            if not tile_at(center - (0, 5)).is_water { vy = max(vy, 0) }
            if wants_out and not tile_at(center - (0, 14)).is_water {
                effect("splash", (0, -14))
                leap()
            }
            if every(40) { effect("bubbles", (6, -12)) }
        }
    }

    # It keeps running, but cannot turn. A jump cuts the swing short once the blade has passed.
    state Swing : Alive {
        attack { damage 1, pause 4 }
        enter { sound "hero/swing" }
        tick {
            vx = approach(vx, axis_x * (if grounded then RUN / 2 else RUN), AIR_GRIP)
            shape_leap()
            if frame == 2 {
                for reach in [10, 22] {
                    break_block((reach, -8))
                    break_block((reach, -24))
                }
            }
            if frame > 2 { leap_if_asked() }
            if animation_done { goto Idle }
        }
    }

    # A pause in the air, and then straight down through blocks and enemies.
    state Plunge : Alive {
        attack { damage 2, pause 5 }
        enter {
            velocity = (0, -2)
            sound "hero/plunge"
        }
        tick {
            if state_time > 6 { vy = PLUNGE }
            break_block((-5, 8))
            break_block((5, 8))
            if is_afloat() { goto Swim }
        }
        on strike { send Bounce }
        on land {
            effect "thud"
            sound "hero/land"
            shake(2)
            goto Land
        }
    }

    state Hurt : Alive {
        run {
            wait 18
            if health == 0 { goto Bubble }
            goto Fall
        }
    }

    # The nearest friend who is still in the game, or none.
    fn rescuer() -> Hero {
        var best: Hero
        for friend in all(Hero) {
            if friend.in_state(Alive) and friend.health > 0
                and (not best or distance(friend.position, position) < distance(best.position, position)) {
                best = friend
            }
        }
        return best
    }

    # A fallen hero drifts through everything to a friend on firm ground, or with no friend left, to the last flag.
    state Bubble {
        enter {
            player.falls += 1
            gravity_scale = 0
            ignored_layers = [default]
            if not rescuer() and health == 0 {
                for owl in all(Owl) { send Recover to owl }
            }
        }
        run {
            velocity = (0, -1)
            wait 30
            while true {
                let friend = rescuer()
                let is_there = move_toward(if friend then friend.position else checkpoint, min(state_time / 12, 9))
                let is_safe = not friend or friend.grounded and not friend.ground_object and state_time > seconds(2)
                wait 1
                if is_there and is_safe { goto Idle }
            }
        }
        exit {
            if health == 0 { health = FULL_HEALTH }
            velocity = (0, 0)
            ignored_layers = []
            invulnerable = 90
            effect("bubbles", (0, -16))
            sound "hero/pop"
        }
    }

    state Cheer {
        tick { vx = approach(vx, 0, GRIP) }
    }
}
