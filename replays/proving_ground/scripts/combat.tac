object Fighter {
    sheet "sprites/fighter.toml"
    body { gravity 0.3, friction 0.2, separation 1, step_up 6 }
    var health = 1000
    var home: vec

    on spawn { home = position }

    fn decide() {
        let rival = nearest(Fighter)
        facing = sign(rival.x - x)
        if chance(0.3) { vx = facing * 1.5 }
        if grounded and chance(0.02) { vy = -5.5 }
        if chance(0.05) { guarding = chance(0.4) }
        if chance(0.02) { goto Crouch }
        if abs(rival.x - x) < 30 and chance(0.1) { goto Swing }
        if abs(rival.x - x) < 12 and not rival.holder and chance(0.01) { goto Throw }
    }

    state Idle {
        tick {
            note(cramped, cramped)
            if cramped and state_time > 20 { teleport(home) }
            note(stun, stun > 0)
            if stun == 0 and not holder { decide() }
        }
    }

    # Now and then it crouches in a crawl space, where it cannot stand up again.
    state Crouch {
        allow hit(attacker) { return attacker is Fighter }
        run {
            if chance(0.3) { teleport((424, 176)) }
            wait 20
            goto Idle
        }
    }

    state Swing {
        attack { damage 2, guard_damage 1, knockback (2, -1.5), pause 3, stun 8 }
        attack "tip" { damage 5, knockback (4, -3), invulnerable 20, unblockable }
        on event "out" { note(event) }
        run { guarding = false; wait until animation_done; goto Idle }
    }

    state Throw {
        run {
            let prey = nearest(Fighter)
            grab(prey, "hand")
            wait 12
            if prey {
                note(grab, prey.holder == self)
                let_go(prey)
                prey.velocity = (facing * 5, -3)
            }
            goto Idle
        }
    }

    on crush { teleport(home) }

    on hit(attacker: Object) {
        health -= hit_damage
        note(hit)
        note(tip, hit_damage == 5)
        note(guard, hit_guarded)
        note(pause, pause > 0)
        if not hit_guarded { goto Idle }
    }
}

object Champion : Fighter {
    fn decide() {
        vx = approach(vx, stick.x * 2, 0.5)
        if pressed(jump, within: 5) and grounded(within: 4) { consume(jump); vy = -5.5 }
        if pressed(attack) and motion(236) {
            note(motion)
            spawn(Shot, center).velocity = normalize(aim - center, 40)
        } else if pressed(attack) {
            goto Swing
        }
    }
}

object Shot {
    body { size (2, 2), max_slope 0 }
    attack body { damage 3, knockback (1, -1), repeat 5 }
    state Fly { run { wait 20; destroy(self) } }
    on strike { note(shot); destroy(self) }
    on wall { destroy(self) }
}

object Sniper {
    state Watch {
        run {
            while true {
                wait 25
                teleport((random(100, 340), 200))
                let target = ray_hit(Fighter, position, position + (random(-200, 200), 20))
                note(ray, target != none and ray(position, position + (0, 100)).y < 240)
                if target {
                    note(veto, target.state == Crouch)
                    spawn(Shot, position).velocity = normalize(target.center - position, 30)
                }
            }
        }
    }
}

match {
    on join(newcomer) {
        let champion = spawn(Champion, (260, 224))
        champion.team = newcomer.number
        control(newcomer, champion)
    }
}
