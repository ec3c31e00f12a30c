# The furniture of a room. A `saved var` is kept under the id that LDtk gave the entity, so a chest stays open when its
# room resets, and in tomorrow's game.
object Chest : Usable {
    sheet "sprites/chest.json"
    body { size (16, 12) }
    var verb = Verb.open
    var item: Item
    var amount = 1
    saved var is_open = false

    on spawn { if is_open { goto Open } }

    state Shut {
        on Used(user) {
            is_open = true
            give(user, item, amount)
            let news = if item == coin then text("chest.coins", coins: amount) else text("chest.item", item: item)
            say(user, chest, news)
            send Found(item) to user.avatar
            sound "treasure"
            effect("sparkle", (0, -12))
            goto Open
        }
    }

    state Open { enter { verb = nothing } }
}

object Gate : Usable {
    sheet "sprites/gate.json"
    body { size (16, 12) }
    var verb = Verb.open
    saved var is_open = false

    on spawn { if is_open { goto Open } }

    state Locked {
        on Used(user, page) {
            if page > 0 { return }
            if not has_key {
                say(user, hero, "gate.locked")
                return
            }
            has_key = false
            is_open = true
            sound "unlock"
            shake(2)
            send Reached(Goal.warden) to match
            goto Open
        }
    }

    state Open { enter { verb = nothing; passable = true } }
}

object Lever : Usable {
    sheet "sprites/lever.json"
    var verb = Verb.pull
    saved var is_pulled = false

    on spawn { if is_pulled { goto Pulled } }

    state Set {
        on Used {
            is_pulled = true
            sound "unlock"
            shake(2)
            goto Pulled
        }
    }

    state Pulled { enter { verb = nothing } }
}

object Bars {
    sheet "sprites/bars.json"
    body { size (16, 16), solid, kinematic }
    var lever: Lever  # An entity reference in the map.

    state Raised { tick { if lever and lever.is_pulled { goto Sunk } } }
    state Sunk { enter { passable = true } }
}

# The map's `to` refers to a Landing in another room, which sets both variables.
object Doorway {
    body { size (12, 8), offset (0, -6), ghost }
    var to: vec
    var to_level: Level

    on touch(hero: Hero) {
        sound "door"
        hero.travel(to_level, to)
    }
}

object Landing { }

# While a hero is inside its rectangle in the map, their camera keeps to it: see [camera] in game.toml.
object Arena { body { ghost } }

object Breakable {
    sheet "sprites/breakables.json"
    body { size (14, 12), solid, kinematic }

    on spawn { team = MONSTERS }  # So only heroes break it.

    on hit {
        sound "smash"
        if chance(0.7) { drop_loot(1) }
        destroy(self)
    }
}

object Bush : Breakable { on destroy { effect("leaves", (0, -8)) } }

object Pot : Breakable {
    on spawn { super(); play "pot" }
    on destroy { effect("shards", (0, -8)) }
}

object Beacon {
    sheet "sprites/beacon.json"
    body { solid, kinematic }

    on spawn { if goal == rest and match.state != Ending { goto Lit } }

    state Cold { on Rejoice { shake(3); effect("blaze", (0, -50)); goto Lit } }
    state Lit { tick { if every(20) { effect("embers", (0, -64)) } } }
}

object Brazier {
    sheet "sprites/brazier.json"
    body { solid, kinematic }
}

object Ripple {
    sheet "sprites/effects.json"
    state Still { run { hidden = true; wait random(1, 140); hidden = false; play("ripple", restart: true) } }
}

object Hen {
    sheet "sprites/hen.json"
    body { size (8, 6), top_down }
    var home: vec

    on spawn { home = position }

    state Peck { run { velocity = (0, 0); wait random(60, 240); goto Stroll } }

    state Stroll {
        run {
            velocity = normalize(home + direction(random(0, 359)) * 24 - position, 0.4)
            facing = sign(vx)
            wait 45
            goto Peck
        }
    }
}
