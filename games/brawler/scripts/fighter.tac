# What every fighter can do. A move's timing and boxes are in the sheet; its damage is in suzu.tac or goro.tac.
import std

const FULL_HEALTH = 120
const BUFFER = 5  # A button may be pressed this many ticks early.
const MOTION_TICKS = 24  # The time allowed for a special move's motion.
const JUGGLE_LIMIT = 5  # After this many hits in a row, a falling fighter cannot be hit.

player var combo = 0  # Hits in a row by this player, while the HUD shows them.
player var best_combo = 0
player var damage_dealt = 0

message Seized(by: Fighter)
message Thrown(by: Fighter, damage: int, launch: vec)
message RoundOver(has_won: bool)

fn nearest_foe() -> Fighter {
    var foe: Fighter
    for other in all(Fighter) {
        if other != self and other.health > 0 and (not foe or abs(other.x - x) < abs(foe.x - x)) { foe = other }
    }
    return foe
}

fn has_shot_out() -> bool {
    for shot in all(Shot) { if shot.owner == self { return true } }
    return false
}

fn fighter_behind(attacker: Object) -> Fighter {
    return (if attacker is Shot then attacker.owner else attacker) as Fighter
}

object Fighter {
    const WALK_SPEED = 1.5
    const JUMP_SPEED = 6.5
    const SPECIAL_MOTION = 623  # As on a keypad, facing right: forward, down, down and forward.
    const GRAB_RANGE = 42
    const THROW_DAMAGE = 14
    const THROW_LAUNCH = (3, -5)

    body { size (26, 40), gravity 0.36, friction 0.22, separation 2.5 }

    var health = FULL_HEALTH
    var hits_taken = 0  # Since it could last act.
    var combo_ends = 0
    var has_connected = false  # A move that has hit, or been guarded, can be cancelled into a stronger one.
    var victim: Fighter

    invariant health >= 0 and health <= FULL_HEALTH, "health is {health}"

    fn shoot() { }

    fn is_fair_game() -> bool { return match.state == Fighting and health > 0 }
    fn can_be_seized() -> bool { return grounded and (in_state(Free) or in_state(Move)) and not victim }

    # Uses up a press, if there is one.
    fn takes(button: Button) -> bool {
        if not pressed(button, within: BUFFER) { return false }
        consume(button)
        return true
    }

    fn try_special() {
        if motion(SPECIAL_MOTION, within: MOTION_TICKS) and (takes(light) or takes(heavy)) { goto Special }
        if motion(236, within: MOTION_TICKS) and not has_shot_out and (takes(light) or takes(heavy)) { goto Shoot }
    }

    fn try_heavy() {
        try_special()
        if takes(heavy) { if axis_y > 0.5 { goto Low } else { goto Heavy } }
    }

    fn suffer(damage: int, by: Fighter) {
        let lost = min(damage, health)
        health -= lost
        if by { by.player.damage_dealt += lost }
        if health == 0 { send KnockedOut to match }
    }

    fn count_combo(hits: int) {
        player.combo = hits
        player.best_combo = max(player.best_combo, hits)
        combo_ends = now + seconds(1.2)
    }

    fn take_hit(by: Fighter) {
        hits_taken += 1
        suffer(hit_damage * max(11 - hits_taken, 5) / 10, by)  # Each hit of a combo does a tenth less.
        if by { by.count_combo(hits_taken) }
        flash(3)
        if hit_damage >= 10 {
            effect("smash", (8, -36)); sound "smash"; shake(3)
        } else {
            effect("spark", (8, -38)); sound "hit"
        }
    }

    # Chooses how to stagger, from the knockback that the engine has already given it.
    fn stagger() {
        if vx != 0 { facing = -sign(vx) }
        if health == 0 { velocity = (-2.5 * facing, -5.5) }
        if vy >= 0 and grounded { goto Reel }
        vy = min(vy, -3)
        goto Fall
    }

    on spawn { spawn(Shadow, position) }
    allow hit { return is_fair_game }

    on strike(target) {
        has_connected = true
        if grounded and target.blocked((6 * facing, -1)) { vx = -2.4 * facing }  # A cornered foe cannot be pushed away.
    }

    on hit(attacker) {
        let by = fighter_behind(attacker)
        if hit_guarded {
            suffer(min(hit_damage, health - 1), by)  # Nobody is knocked out through their guard.
            effect("ward", (12, -36))
            sound "guard"
            goto Brace
        }
        take_hit(by)
        stagger()
    }

    on Seized(by) {
        if by.state != Throw or not can_be_seized { return }
        facing = -by.facing
        goto Held
    }

    on event "thud" { effect("dust", (30, 0)); sound "thud"; shake(2) }

    state Waiting {
        enter { play "idle" }
        tick { if match.state == Fighting { goto Idle } }
    }

    # On its feet, and able to start anything.
    state Free {
        enter { hits_taken = 0 }
        tick {
            if not grounded { return }
            if match.state != Fighting { goto Resting }
            face(nearest_foe)
            try_heavy()
            if takes(light) { goto Light }
            if takes(grab) { goto Grab }

            if held(guard) {
                if state != Guard { goto Guard }
            } else if axis_y < -0.5 {
                goto Jump
            } else if axis_y > 0.5 {
                if state != Crouch { goto Crouch }
            } else if state != Idle {
                goto Idle
            }
        }
    }

    state Idle : Free {
        tick {
            let way = if abs(axis_x) > 0.3 then sign(axis_x) * facing else 0
            vx = facing * WALK_SPEED * if way < 0 then -0.8 else way
            play(if way > 0 then "advance" else if way < 0 then "retreat" else "idle")
        }
    }

    state Crouch : Free { }

    state Guard : Free {
        enter { guarding = true }
        exit { guarding = false }
    }

    # Stuck for a moment behind a guard that has been hit.
    state Brace {
        enter { guarding = true }
        exit { guarding = false }
        tick { if animation_done { goto Guard } }
    }

    state Jump : Airborne {
        on event "leap" {
            velocity = (round(axis_x) * (WALK_SPEED + 0.9), -JUMP_SPEED)
            sound "jump"
        }
        tick {
            if grounded { try_special() } else if takes(light) or takes(heavy) { goto Air }
        }
    }

    state Air : Airborne { enter { sound "swing" } }
    state Airborne { on land { vx = 0; effect "dust"; goto Land } }
    state Land { tick { if animation_done { goto Idle } } }

    # A move on the ground lasts as long as its action.
    state Move {
        tick { if animation_done and grounded { goto Idle } }
    }

    fn begin_move(step: fixed = 0) {
        has_connected = false
        vx = step * facing
        sound "swing"
    }

    state Light : Move {
        enter { begin_move() }
        tick { if has_connected { try_heavy(); if takes(light) { goto Follow } } }
    }

    state Follow : Move {
        enter { begin_move(step: 1.6) }
        tick { if has_connected { try_heavy() } }
    }

    state Heavy : Move {
        enter { begin_move(step: 1.4) }
        tick { if has_connected { try_special() } }
    }

    state Low : Move { enter { begin_move(step: 1.5) } }
    state Shoot : Move { on event "release" { shoot() } }
    state Special : Move { enter { begin_move(); sound "special" } }

    # A grab goes through a guard, but misses anyone who is in the air or reeling.
    state Grab : Move {
        enter { begin_move() }
        on event "seize" {
            let foe = nearest_foe
            if not foe or not foe.can_be_seized or match.state != Fighting { return }
            let ahead = (foe.x - x) * facing
            if ahead < 0 or ahead > GRAB_RANGE { return }
            if foe.state == Grab and foe.facing != facing {  # Two grabs break each other.
                vx = -3.5 * facing
                foe.vx = 3.5 * facing
                effect("ward", (16, -36))
                sound "guard"
                return
            }
            victim = foe
            goto Throw
        }
    }

    state Throw : Move {
        enter { grab(victim, "hold"); send Seized(self) to victim; sound "seize" }
        exit { let_go(victim); victim = none }
        on event "release" {
            let_go(victim)
            if victim { send Thrown(self, THROW_DAMAGE, (THROW_LAUNCH.x * facing, THROW_LAUNCH.y)) to victim }
        }
    }

    state Held : Floored {
        tick { if not holder and state_time > 1 { goto Fall } }
        on Thrown(by, damage, launch) {
            if match.state == Fighting { suffer(damage, by) }
            velocity = launch
            hits_taken = JUGGLE_LIMIT
            flash(3)
            effect("smash", (0, -18))
            sound "smash"
            shake(4)
            goto Fall
        }
    }

    state Reel { tick { if stun == 0 { goto Idle } } }

    state Fall {
        enter { passable = true }
        exit { passable = false }
        allow hit { return is_fair_game and hits_taken < JUGGLE_LIMIT }
        tick { if grounded and vy >= 0 { goto Down } }
    }

    state Down : Floored {
        enter { effect "dust"; sound "thud"; shake(2) }
        tick { if animation_done and health > 0 { goto GetUp } }
    }

    state GetUp : Floored { tick { if animation_done { goto Idle } } }

    # Out of everyone's reach, and out of their way.
    state Floored {
        enter { passable = true }
        exit { passable = false }
        allow hit { return false }
    }

    state Resting {
        enter { play "idle" }
        on RoundOver(has_won) { play(if has_won then "win" else "lose") }
    }
}

# It flies until it meets a fighter, a wall or another shot.
object Shot {
    sheet "sprites/shots.json"
    body { ghost }

    fn burst() { effect("spark", (6, -12)); destroy(self) }

    on strike { destroy(self) }
    on touch(other: Shot) { burst() }
    on tile solid { burst() }
}
