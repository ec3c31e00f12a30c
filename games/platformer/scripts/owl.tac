# The Owl King. He goes round three patterns, each with a warning, and only after his drop is he safe to stand beside.
# At half health he hoots, calls two bats, and does it all faster.
message Recover

object Owl {
    sheet "sprites/enemies/owl.json"
    body { ghost }
    start Wait

    const HEIGHT = 104  # At which he flies.
    var full_health = 20
    var health = 20
    var is_angry = false
    var home: vec

    on spawn {
        team = FOES
        home = position
    }

    fn pace() -> fixed { return if is_angry then 3.5 else 2.5 }

    # The side of the roost that is further from the nearest hero: -1 or 1.
    fn far_side() -> int {
        let hero = nearest(Hero)
        return if hero and hero.x > home.x then -1 else 1
    }

    state Wait {
        allow hit { return false }
        run {
            wait until state_time > seconds(4) and nearest(Hero) or nearest(Hero, 80)
            full_health += 8 * (player_count - 1)
            health = full_health
            goto Hoot
        }
    }

    state Hoot {
        allow hit { return false }
        run {
            velocity = (0, 0)
            sound "enemies/hoot"
            shake(4)
            effect("down", (0, -30))
            wait 60
            if is_angry and count(Bat) == 0 {
                for side in [-1, 1] { spawn(Bat, home + (side * 90, -HEIGHT)) }
            }
            goto Volley
        }
    }

    state Fighting {
        on hit(attacker) {
            health = max(health - hit_damage, 0)
            flash()
            effect("down", (0, -24))
            sound "enemies/hit"
            if health == 0 {
                if attacker.player.is_present { attacker.player.foes += 1 }
                goto Die
            }
            if health <= full_health / 2 and not is_angry {
                is_angry = true
                goto Hoot
            }
        }

        # When every hero is down, he gets back what he lost in this half of the fight.
        on Recover { health = if is_angry then full_health / 2 else full_health }
    }

    state Fierce : Fighting {
        attack body { damage 1, knockback (3, -4), pause 5, invulnerable 90, repeat 1 }
    }

    # From a high corner, fans of feathers. Stand in a gap, or knock them away.
    state Volley : Fighting {
        run {
            play "fly"
            let corner = home + (far_side() * 150, -HEIGHT)
            wait until move_toward(corner, pace())
            velocity = (0, 0)
            for volley in 0..2 {
                play("throw", restart: true)
                wait until animation_done
            }
            goto Swoop
        }
        on event "throw" {
            let hero = nearest(Hero)
            let aim = if hero then angle(hero.center - center) else 90
            let each_side = if is_angry then 2 else 1
            for i in -each_side..each_side + 1 { spawn(Feather, center).velocity = direction(aim + 22 * i) * 2.25 }
            sound "hero/swing"
        }
    }

    # Along the floor, from end to end. Jump him, or take to a plank.
    state Swoop : Fierce {
        run {
            play "fly"
            facing = sign(home.x - x)
            wait until move_toward(home - (facing * 215, 6), pace())
            velocity = (0, 0)
            play "hoot"
            sound "enemies/hoot"
            wait 40
            play "glide"
            velocity = (facing * (pace() + 2), 0)
            wait until (x - home.x) * facing > 215
            goto Stalk
        }
    }

    # He follows a hero from above, stops, and drops. Run, and jump the shockwaves.
    state Stalk : Fighting {
        run {
            play "fly"
            while state_time < 130 {
                let hero = nearest(Hero)
                move_toward((if hero then hero.x else home.x, home.y - HEIGHT), pace())
                wait 1
            }
            goto Drop
        }
    }

    state Drop : Fierce {
        run {
            velocity = (0, -0.5)
            sound "enemies/squeak"
            wait 30
            wait until move_toward((x, home.y), 8)
            wait 1
            shake(6)
            effect "thud"
            sound "enemies/slam"
            for side in [-1, 1] { spawn(Shockwave, position + (side * 12, 0)).facing = side }
            goto Dazed
        }
    }

    state Dazed : Fighting {
        run {
            velocity = (0, 0)
            wait seconds(2.5)
            goto Volley
        }
    }

    state Die {
        allow hit { return false }
        run {
            for bat in all(Bat) { destroy(bat) }
            for missile in all(Missile) { destroy(missile) }
            velocity = (0, -0.4)
            for burst in 0..8 {
                flash()
                shake(4)
                effect("down", (random(-20, 20), random(-48, -8)))
                sound "enemies/slam"
                wait 14
            }
            effect("confetti", (0, -24))
            spawn(Goal, home)
            destroy(self)
        }
    }
}

object Feather : Missile {
    sheet "sprites/enemies/feather.json"
    body { ghost }
    on spawn { rotation = angle(velocity) }
}

object Shockwave : Missile {
    sheet "sprites/enemies/shockwave.json"
    body { ghost }
    on spawn { vx = facing * 2.75 }
    allow hit { return false }
}
