# A small game with rooms, commands, options, a save, texts, height and compensated attacks.
option prize: int from 1 to 9 = 1
saved world var chests_opened = 0
saved player var coins = 0
player var notes = 0
player var tally = 0
player var hits = 0
player var line: Text

command Note(number: int from 0 to 1000)
command Warp(place: Level)
command Earn()

object Hero {
    body { size (10, 8), height 14, gravity 0.25 }

    state Play {
        tick {
            velocity = (axis_x * 2, axis_y * 2)
            if pressed(jump) and z == 0 {
                vz = 5
                flash(4)
            }
            if pressed(fire) { spawn(Blow, aim) }
            if pressed(wild) { spawn(WildBlow, aim) }
        }
    }

    on Note(writer, number) {
        writer.notes += 1
        writer.tally = (writer.tally * 31 + number) % 1000003
        writer.line = text("note", number: number)
        shake(1)
    }

    on Warp(traveller, place) { travel(place, (240, 120)) }
}

object WildBlow {
    body { size (2, 2), ghost }
    attack body { damage 1 }
    on strike { player.hits += 1 }
    state Land { tick { destroy(self) } }
}

object Blow : WildBlow {
    attack body { compensated }
}

object Target {
    body { size (8, 8), ghost }
    state Circle { tick { velocity = direction(state_time * 4) * 4 } }
    on hit { }
}

object Ghost {
    body { size (8, 8), ghost }
    state Hover { tick { vx = sin(state_time * 4) } }
}

object Chest {
    body { size (12, 12), ghost }
    saved var is_open = false

    on touch(hero: Hero) {
        if not is_open {
            is_open = true
            chests_opened += 1
            hero.player.coins += prize
            set_tile((x, 40), solid)
        }
    }
}

match {
    var wages = 0

    on join(newcomer) { control(newcomer, spawn(Hero, (240, 120))) }

    on Earn(worker) {
        worker.coins += prize
        wages += prize
    }
}
