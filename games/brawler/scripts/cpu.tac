# The CPU plays with a stick and buttons like anyone else, motions and all. It sees a blow coming only after a delay.
import std

# `reaction` is the ticks between its decisions, on average, and `wits` the share of its chances that it takes.
enum Skill(reaction: int, wits: fixed) { easy(24, 0.25), normal(11, 0.6), hard(6, 0.9) }
option cpu: Skill = normal

bot Cpu {
    var way = 0  # 1 to advance, and -1 to retreat.
    var digits = 0  # The motion that it is about to make.

    fn me() -> Fighter { return self as Fighter }
    fn is_sharp() -> bool { return chance(cpu.wits) }
    fn make_motion(motion: int) { digits = motion; goto Motion }
    fn special() { make_motion(if self is Suzu then Suzu.SPECIAL_MOTION else Goro.SPECIAL_MOTION) }

    # Pushes the stick in a keypad direction.
    fn point_stick(digit: int) { steer((((digit - 1) % 3 - 1) * facing, 1 - (digit - 1) / 3)) }

    fn is_shot_coming() -> bool {
        for shot in nearby(Shot, 110) { if shot.owner != self and shot.facing * (x - shot.x) > 0 { return true } }
        return false
    }

    fn decide(foe: Fighter) {
        let gap = abs(foe.x - x) - (foe.size.x + size.x) / 2
        let is_attacked = foe.state == Air or foe.in_state(Move) and foe.frame < 3 and foe.state != Grab
        way = 1
        if foe.in_state(Floored) or foe.state == Fall { way = if gap > 60 then 1 else -1; return }
        if is_shot_coming and is_sharp { if chance(0.5) { goto JumpIn } else { goto Defend } }
        if not foe.grounded and gap < 45 and chance(0.6) and is_sharp {
            if self is Suzu { special() } else { goto LowBlow }
        }
        if is_attacked and gap < 45 and is_sharp { goto Defend }
        if foe.guarding and is_sharp { if gap < 10 { goto Throw } else { return } }
        if gap < 6 and chance(0.25) { goto Throw }
        if gap < 13 {
            if chance(0.8) { goto Combo } else { way = -1 }
        } else if gap < 26 {
            if chance(0.2) { goto LowBlow } else if chance(0.25) { goto HeavyBlow }
        } else if gap < 80 {
            if chance(0.15) { goto JumpIn } else if chance(0.25) { way = -1 }
            if gap > 45 and chance(0.25) and not has_shot_out { make_motion(236) }
            if self is Goro and chance(0.12) { special() }
        } else if chance(0.35) and not has_shot_out {
            make_motion(236)
        }
    }

    state Menus {
        run {
            while match.state != Fighting or not self {
                wait 30
                if match.state == Choosing and not player.is_ready {
                    send Ready(if chance(0.5) then Character.suzu else Character.goro)
                }
                if match.state == Results and match.state_time > seconds(3) and not player.is_ready { send Rematch }
            }
            goto Footwork
        }
    }

    state Fight { tick { if match.state != Fighting or not self { goto Menus } } }

    state Footwork : Fight {
        tick {
            let foe = nearest_foe
            if foe and me.in_state(Free) and chance(fixed(1) / cpu.reaction) { decide(foe) }
            steer((way * facing, 0))
        }
    }

    state Defend : Fight {
        tick { press(guard); if state_time > 22 and not is_shot_coming { goto Footwork } }
    }

    state Throw : Fight { run { press(grab); wait 10; goto Footwork } }
    state LowBlow : Fight { run { point_stick(2); press(heavy); wait 10; goto Footwork } }

    # Each blow goes on to the next only if it lands.
    state Combo : Fight {
        run {
            for blow in 0..2 {
                press(light)
                wait 2
                wait until me.has_connected or not me.in_state(Move)
                if not me.has_connected or not is_sharp { goto Footwork }
                wait until pause == 0
                wait 1
            }
            goto HeavyBlow
        }
    }

    state HeavyBlow : Fight {
        run {
            press(heavy)
            wait 2
            wait until me.has_connected or not me.in_state(Move)
            let foe = nearest_foe
            if foe and foe.state == Reel and is_sharp { special() }
            goto Footwork
        }
    }

    state JumpIn : Fight {
        run {
            for i in 0..6 { point_stick(9); wait 1 }
            wait until vy > 1 or grounded
            press(heavy)
            wait until grounded
            wait 4
            if nearest_foe and nearest_foe.state == Reel { goto Combo }
            goto Footwork
        }
    }

    state Motion : Fight {
        run {
            for digit in [digits / 100, digits / 10 % 10, digits % 10] {
                for i in 0..2 { point_stick(digit); wait 1 }
            }
            press(heavy)
            wait 10
            goto Footwork
        }
    }
}
