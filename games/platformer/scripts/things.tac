# What the maps place, besides enemies.

# Where heroes begin.
object Start { }

object Coin {
    sheet "sprites/coin.json"

    on touch(hero: Hero) {
        hero.player.coins += 1
        sound "coin"
        effect("sparkle", (0, -8))
        destroy(self)
    }
}

# Three are hidden in each level.
object Gem {
    sheet "sprites/things/gem.json"

    on touch(hero: Hero) {
        gems += 1
        sound "gem"
        effect("confetti", (0, -8))
        destroy(self)
    }
}

# A checkpoint for everyone, which heals whoever passes.
object Flag {
    sheet "sprites/things/flag.json"

    state Down {
        on touch(hero: Hero) {
            if not hero.in_state(Alive) { return }
            checkpoint = position
            sound "checkpoint"
            effect("confetti", (0, -28))
            goto Up
        }
    }

    state Up {
        on touch(hero: Hero) {
            if hero.health > 0 and hero.health < FULL_HEALTH {
                hero.health = FULL_HEALTH
                sound "gem"
                effect("sparkle", (0, -12))
            }
        }
    }
}

# Glides to and fro, and rests at each end. The map sets how far.
object Lift {
    sheet "sprites/things/lift.json"
    body { kinematic, one_way }

    const PERIOD = 400
    var travel_x: fixed
    var travel_y: fixed
    var home: vec

    on spawn { home = position }

    state Idle {
        tick {
            let share = clamp(1.2 * ping_pong(state_time, PERIOD) - 0.1, 0, 1)
            velocity = home + (travel_x, travel_y) * ease_in_out(share) - position
        }
    }
}

# Gives way soon after it is stood on, and comes back.
object Slab {
    sheet "sprites/things/slab.json"
    body { kinematic, one_way }

    state Firm {
        tick {
            for hero in nearby(Hero, 24) {
                if hero.ground_object == self { goto Shaking }
            }
        }
    }

    state Shaking {
        run {
            wait 45
            goto Gone
        }
    }

    state Gone {
        enter {
            effect "rubble"
            sound "crumble"
            hidden = true
            passable = true
        }
        run {
            wait seconds(2)
            goto Firm
        }
        exit {
            effect "dust"
            hidden = false
            passable = false
        }
    }
}

object Spring {
    sheet "sprites/things/spring.json"

    state Ready { }

    state Sprung {
        enter { play "bounce" }
        tick { if animation_done { goto Ready } }
    }

    on touch(hero: Hero) {
        if hero.vy > 0 and hero.in_state(Alive) {
            send Launch(9.75) to hero  # Eight tiles high.
            sound "spring"
            goto Sprung
        }
    }
}

# The wording of each is in text/en.toml, and screens/hud.toml shows it while a hero is near.
enum Topic { jump, swim, sword, climb, plunge, drop }

object Sign {
    sheet "sprites/things/sign.json"

    var topic: Topic
    var is_read = false

    state Idle {
        tick { is_read = nearest(Hero, 40) != none }
    }
}

object Goal {
    sheet "sprites/things/goal.json"

    state Idle {
        on touch(hero: Hero) {
            if not hero.in_state(Alive) { return }
            send Cleared to match
            goto Won
        }
    }

    state Won {
        tick { if state_time % 40 == 1 { effect("confetti", (0, -24)) } }
    }
}
