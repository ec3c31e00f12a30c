# The things on the pier that take no part in the fight.
import std

object Ring { }  # The middle of the floor.

object Shadow {
    sheet "sprites/shadow.json"
    state Following {
        tick {
            if not owner { destroy(self); return }
            x = owner.x
            vx = if owner.pause > 0 or owner.holder or owner.wall_side != 0 then 0 else owner.vx
        }
    }
}

object Fan {
    sheet "sprites/crowd.json"
    const WATCHING: Action[3] = ["watch_0", "watch_1", "watch_2"]
    const CHEERING: Action[3] = ["cheer_0", "cheer_1", "cheer_2"]
    var looks = 0

    on spawn { looks = random(0, 2); face(nearest(Ring)) }
    state Watching {
        tick { play(if match.in_state(Over) or match.state == Results then CHEERING[looks] else WATCHING[looks]) }
    }
}

object Bough { state Shedding { tick { if every(25) { effect "petal" } } } }
