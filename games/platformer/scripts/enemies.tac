# What every enemy does: it waits, walks, attacks when it notices a hero, reels when hit, and dies.
# Each state shows the action of its own name, so a new kind needs only a sheet with those five, and its own Attack.
object Enemy {
    const SPEED = 0.5
    const SIGHT = (96, 24)  # How far it notices heroes, to the side and up or down.
    var health = 2
    var range: fixed = 40  # How far it strolls from where the map put it.
    var home_x: fixed

    body { gravity 0.35, max_fall 6 }
    start Wait

    on spawn {
        team = FOES
        home_x = x
    }

    fn prey() -> Hero {
        for hero in nearby(Hero, SIGHT.x) {
            if hero.in_state(Alive) and abs(hero.y - y) < SIGHT.y and can_see(hero) { return hero }
        }
        return none
    }

    fn suffer(damage: int, by: Object) {
        health -= damage
        flash()
        effect("sparks", (0, -8))
        if health > 0 { goto Hurt }
        if by.player.is_present { by.player.foes += 1 }
        goto Die
    }

    state Alive {
        tick { if in_water or in_hazard or out_of_level(32) { goto Die } }

        on hit(attacker) {
            velocity = (attacker.facing * 2, -2.5)
            sound "enemies/hit"
            suffer(hit_damage, attacker)
        }

        on touch(hero: Hero) {
            if is_stomping(hero) {
                send Bounce to hero
                hero.pause = 3
                sound "enemies/stomp"
                suffer(2, hero)
            }
        }
    }

    # It hurts to touch, from any side but above.
    state Fierce : Alive {
        attack body { damage 1, knockback (2.5, -3), pause 4, invulnerable 90, repeat 1 }
        allow strike(hero: Hero) { return not is_stomping(hero) }
    }

    state Wait : Fierce {
        run {
            vx = 0
            wait random(40, 70)
            goto Walk
        }
    }

    state Walk : Fierce {
        tick {
            if (x - home_x) * facing > range { facing = -facing }
            patrol(SPEED)
            if prey() { goto Attack }
            if every(180) { goto Wait }
        }
    }

    state Attack : Fierce {
        enter {
            velocity = (0, 0)
            face(prey())
        }
    }

    state Hurt : Alive {
        tick { vx = approach(vx, 0, 0.08) }
        run {
            wait 26
            goto Walk
        }
    }

    state Die {
        allow hit { return false }
        run {
            velocity = (0, 0)
            wait until animation_done
            destroy(self)
        }
    }
}

# Whether a hero is coming down on the caller: its feet were above the caller's middle a tick ago.
fn is_stomping(hero: Hero) -> bool {
    return hero.in_state(Alive) and hero.state != Hurt and hero.vy > 0 and hero.y - hero.vy <= center.y
}

# Rears up, and then charges as far as a wall or a ledge.
object Beetle : Enemy {
    sheet "sprites/enemies/beetle.json"
    const CHARGE = 2.5

    state Attack : Fierce {
        run {
            sound "enemies/snort"
            wait until animation_done
            play "charge"
            while state_time < 85 and wall_side != facing and not ledge_ahead {
                vx = facing * CHARGE
                if every(5) { effect("footfall", (-8, 0)) }
                wait 1
            }
            goto Wait
        }
    }
}

# Lobs a spore at where the hero stands.
object Puffcap : Enemy {
    sheet "sprites/enemies/puffcap.json"
    const SPEED = 0.3
    const SIGHT = (140, 64)

    state Attack : Fierce {
        run {
            wait until animation_done
            goto Wait
        }
        on event "throw" {
            let hero = prey()
            let reach = if hero then hero.x - x else facing * 64
            spawn(Spore, position - (0, 24)).velocity = (reach / Spore.FLIGHT, -3.5)
            sound "enemies/puff"
        }
    }
}

# Hangs from the roof until a hero passes, and then flutters overhead and dives.
object Bat : Enemy {
    sheet "sprites/enemies/bat.json"
    const SPEED = 0.9
    const SIGHT = (130, 130)
    var health = 1

    body { gravity 0 }

    state Wait : Fierce {
        run {
            velocity = (0, 0)
            wait until prey()
            sound "enemies/squeak"
            goto Walk
        }
    }

    state Walk : Fierce {
        tick {
            let hero = prey()
            let perch = if hero then hero.position + (sign(x - hero.x) * 40, -48) else position
            velocity = approach(position, perch, SPEED) - position + (0, wave(state_time, 40) / 2)
            face(hero)
            if hero and state_time > 70 { goto Attack }
        }
    }

    state Attack : Fierce {
        run {
            let hero = prey()
            let aim = if hero then hero.center - center else (0, 1)
            sound "enemies/squeak"
            wait 24
            play "dive"
            velocity = normalize(aim, 2.5)
            wait 32
            goto Walk
        }
    }
}

# Something thrown, which a sword can knock away.
object Missile {
    attack body { damage 1, knockback (2, -3), pause 3, invulnerable 90 }

    state Flying {
        tick { if out_of_level(32) { destroy(self) } }
    }

    on tile solid { destroy(self) }
    on strike { destroy(self) }
    on hit {
        sound "enemies/hit"
        destroy(self)
    }
    on destroy { effect "sparks" }
}

object Spore : Missile {
    sheet "sprites/enemies/spore.json"
    const FLIGHT = 62  # Ticks until it is back on the ground that it came from.

    body { ghost }

    state Flying {
        tick {
            super()
            vy += 0.125
        }
    }
}
