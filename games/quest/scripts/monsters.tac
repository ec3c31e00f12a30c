# Each monster starts in a state of its own, and goes back to it through `recover` once it has been hit.
object Monster : Creature {
    const COINS = 1
    body { size (12, 9), height 12, gravity 0.2, separation 0.5 }

    var home: vec

    on spawn {
        team = MONSTERS
        home = position
    }

    fn recover() { }

    # Queries see into the next room, but a monster keeps to its own.
    fn prey(range: fixed = 0) -> Hero {
        let hero = nearest(Hero, range)
        return if hero and hero.level == level then hero else none
    }

    fn take_blow(hero: Hero) {
        health -= 1 + hero.player.bag[blade]
        flash(5)
        sound "hit"
        effect("star", (0, -8))
        if health <= 0 { hero.player.monsters_beaten += 1 }
    }

    on hit(hero: Hero) {
        take_blow(hero)
        goto Reel
    }

    state Reel {
        tick { slow_down() }
        run {
            wait 16
            if health > 0 { recover() }
            sound "poof"
            effect("poof", (0, -6))
            drop_loot(COINS)
            destroy(self)
        }
        allow hit { return health > 0 }
    }
}

# Hops at whoever is near.
object Slime : Monster {
    sheet "sprites/slime.json"
    var health = 2
    start Rest

    fn recover() { goto Rest }

    state Rest { run { velocity = (0, 0); wait random(30, 80); goto Crouch } }
    state Crouch { run { wait 22; goto Hop } }

    state Hop {
        attack body { knockback (3, 0) }
        enter {
            let hero = prey(90)
            let whim = home + direction(random(0, 359)) * 32
            velocity = if hero then toward(hero, 1.3) else normalize(whim - position, 0.7)
            facing = sign(vx)
            vz = 2.2
        }
        on land { goto Rest }
    }
}

# Circles its roost and swoops. Its mask leaves out `gaps`, so it flies over pits.
object Bat : Monster {
    sheet "sprites/bat.json"
    body { gravity 0, mask [default] }
    start Circle

    fn recover() { goto Circle }

    state Circle {
        tick {
            move_toward(home + direction(now * 2) * 20, 0.8)
            z = approach(z, 12 + 3 * wave(now, 50), 0.5)
            if state_time > 100 and prey(64) { goto Swoop }
        }
    }

    state Swoop {
        attack body { knockback (2, 0) }
        run {
            let hero = prey()
            if not hero { goto Circle }
            let dive = toward(hero, 1.7)
            velocity = -dive / 4
            wait 20
            velocity = dive
            z = 6
            wait 40
            goto Circle
        }
    }
}

# Rooted to the spot, it spits orbs that can be jumped over or cut down.
object Spitter : Monster {
    sheet "sprites/spitter.json"
    const COINS = 3
    var health = 3
    start Watch

    fn recover() { goto Watch }
    fn slow_down() { velocity = (0, 0) }

    state Watch { run { wait 90; wait until can_see(prey(110)); goto Spit } }

    state Spit {
        run {
            wait until frame == 2
            let hero = prey()
            if hero { spawn(Orb, position).velocity = toward(hero, 1.5) }
            sound "spit"
            wait until animation_done
            goto Watch
        }
    }
}

# Finds its way round walls and pits, and winds up before it strikes.
object Skeleton : Monster {
    sheet "sprites/skeleton.json"
    attack { knockback (3.5, 0), pause 3 }
    const COINS = 2
    var health = 3
    start Guard

    fn recover() { goto Guard }

    state Guard {
        tick {
            velocity = (0, 0)
            show("idle_down", "idle_up", "idle_side")
            if prey(80) { goto Hunt }
        }
    }

    state Hunt {
        tick {
            let hero = prey(120)
            if not hero { goto Guard }
            if state_time % 8 == 1 { move_toward(path_step(hero.position, limit: 100), 0.75) }
            turn_to(hero.position - position)
            show("walk_down", "walk_up", "walk_side")
            if distance(position, hero.position) < 22 { goto Swing }
        }
    }

    state Swing {
        run {
            velocity = (0, 0)
            show("swing_down", "swing_up", "swing_side")
            wait until frame == 1
            sound "swing"
            wait until animation_done
            goto Guard
        }
    }
}

# Shots skim the ground: they are only 5 pixels high, and a hero who is higher than that is missed.
object Shot {
    sheet "sprites/shots.json"
    body { size (6, 6), height 5, ghost }
    attack body { knockback (2.5, 0) }

    state Fly { tick { if state_time > 110 or (is_solid(tile_at(center)) and not is_gap(center)) { destroy(self) } } }

    on strike { destroy(self) }
}

object Orb : Shot {
    on hit { destroy(self) }
    on destroy { effect "sparkle" }
}

object Flame : Shot { on spawn { play "fire" } }
