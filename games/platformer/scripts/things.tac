# Where heroes begin.
object Start {}

object Coin {
    sheet "sprites/coin.json"
    on destroy { effect("sparkle", (0, -6)) }
}

# A checkpoint, which also heals.
object Flag {
    sheet "sprites/flag.json"

    state Down {}
    state Up {}

    on touch(hero: Hero) {
        if hero.checkpoint != position {
            hero.checkpoint = position
            hero.health = FULL_HEALTH
            sound "checkpoint"
            effect("sparkle", (0, -24))
            goto Up
        }
    }
}

# Glides to and fro. The map sets how far.
object Lift {
    sheet "sprites/lift.json"
    body { kinematic, one_way }

    var travel_x: fixed
    var travel_y: fixed
    var home: vec

    on spawn { home = position }

    state Idle {
        tick {
            let share = (1 - cos(state_time)) / 2
            velocity = home + (travel_x, travel_y) * share - position
        }
    }
}

object Goal {
    sheet "sprites/goal.json"

    on touch(hero: Hero) {
        if winner == none {
            winner = hero.player
            effect("burst", (0, -16))
        }
    }
}
